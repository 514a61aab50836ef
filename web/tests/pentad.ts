// The page as a player uses it. Every test also fails on a console error or an outside request.

import { test as base, expect, type Page } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { join } from "node:path";

export { expect };
export const PROJECT = join(import.meta.dirname, "../..");

export class Pentad {
  constructor(
    readonly page: Page,
    readonly isTouch = false,
  ) {}

  get board() {
    return this.page.getByRole("application");
  }
  /** Without the one that is about to be played, or those of a line that is only shown. */
  get stones() {
    return this.board.locator("[data-point] > :is(.stone, .token):not(.ghost)");
  }
  get ghosts() {
    return this.board.locator("[data-point] > .ghost");
  }
  get ply() {
    return this.page.getByTestId("ply");
  }
  get alert() {
    return this.page.getByRole("alert");
  }
  get lines() {
    return this.page.getByRole("list", { name: "Best moves" }).getByRole("listitem");
  }

  /** What is drawn on a point, which is given as `x,y` from the top left. */
  at(point: string, selector: string) {
    return this.board.locator(`[data-point="${point}"] > ${selector}`);
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async click(...names: (string | RegExp)[]) {
    for (const name of names) await this.button(name).click();
  }

  async sees(text: string | RegExp) {
    await expect(this.page.getByText(text).first()).toBeVisible();
  }

  /** With the fields of a link, or else at a new game. */
  async visit(link?: string) {
    await this.page.goto(link === undefined ? "." : `#v=1&${link}`);
    await expect(this.board).toBeVisible();
  }

  async reload() {
    await this.stored();
    await this.page.reload();
    await expect(this.board).toBeVisible();
  }

  async stored() {
    await expect(this.page.getByTestId("pending-changes")).toHaveAttribute("value", "0");
  }

  async choose(label: string, option: string) {
    await this.page.getByLabel(label, { exact: true }).last().selectOption({ label: option });
  }

  async newGame(options: Record<string, string>, side?: string) {
    await this.click("New");
    for (const [label, option] of Object.entries(options)) await this.choose(label, option);
    if (side) await this.page.getByRole("radio", { name: side }).check();
    await this.click("Start");
    await expect(this.page.getByRole("dialog")).toBeHidden();
  }

  /** Where the labels of a point such as `h8` or `3,-2` meet on the screen. */
  async locate(name: string) {
    const [column = "", row = ""] = name.includes(",") ? name.split(",") : [name[0], name.slice(1)];
    await this.board.scrollIntoViewIfNeeded();
    const label = (text: string) => this.board.locator(".labels").getByText(text, { exact: true });
    const [across, down] = await Promise.all([
      label(column).first().boundingBox(),
      label(row).last().boundingBox(),
    ]);
    if (!across || !down) throw new Error(`${name} is not in sight`);
    return { x: across.x + across.width / 2, y: down.y + down.height / 2 };
  }

  async press(...names: string[]) {
    for (const name of names) {
      const { x, y } = await this.locate(name);
      if (this.isTouch) {
        await this.page.touchscreen.tap(x, y);
        await this.page.touchscreen.tap(x, y);
      } else await this.page.mouse.click(x, y);
    }
  }

  async open(file: string | { name: string; buffer: Buffer }) {
    await this.click("Open");
    const files = typeof file === "string" ? file : { ...file, mimeType: "" };
    await this.page.getByLabel("Choose a file").setInputFiles(files);
  }

  async download(...buttons: string[]) {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.click(...buttons),
    ]);
    return { name: download.suggestedFilename(), buffer: await readFile(await download.path()) };
  }

  async sgf() {
    return (await this.download("Save", "SGF file")).buffer.toString().replaceAll("\n", "");
  }
}

export const textFile = (name: string, text: string) => ({ name, buffer: Buffer.from(text) });

export const test = base.extend<{ pentad: Pentad }>({
  pentad: async ({ page, context, hasTouch, baseURL }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => {
      const isOffline = message.text().includes("ERR_");
      if (message.type() === "error" && !isOffline) faults.push(message.text());
    });
    context.on("request", (request) => {
      const url = request.url();
      if (url.startsWith("http") && !url.startsWith(String(baseURL))) faults.push(url);
    });
    await use(new Pentad(page, hasTouch));
    expect(faults).toEqual([]);
  },
});

// The page as a player uses it. Every test also fails on a console error or an outside request.

import { test as base, expect, type Locator, type Page } from "@playwright/test";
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
    for (const name of names) {
      await this.button(name).click();
      await this.stored();
    }
  }

  async sees(text: string | RegExp) {
    await expect(this.page.getByText(text).first()).toBeVisible();
  }

  /** With the fields of a link, or else at a new game. */
  async visit(link?: string) {
    await this.page.goto(link === undefined ? "." : `#v=1&${link}`);
    await expect(this.board).toBeVisible();
    // The page takes a link out of the address once it has opened it.
    await expect(this.page).not.toHaveURL(/#/);
  }

  /** For a test that needs no analysis. It holds from the next visit. */
  async restEngine() {
    await this.page.addInitScript(() => {
      const key = "pentad.settings.1";
      if (!localStorage.getItem(key)) localStorage.setItem(key, '{"isEngineOn":false}');
    });
  }

  /** The second click comes once the page has answered the first, and at the same place. */
  async doubleClick(target: Locator) {
    await target.hover();
    const { x = 0, y = 0, width = 0, height = 0 } = (await target.boundingBox()) ?? {};
    const place = { x: x + width / 2, y: y + height / 2 };
    const touch = await this.page.context().newCDPSession(this.page);
    const start = Date.now() / 1000;
    for (const clickCount of [1, 2]) {
      if (this.isTouch) {
        // The taps carry their times, so a slow machine does not part them.
        const timestamp = start + 0.15 * clickCount;
        await touch.send("Input.dispatchTouchEvent", {
          type: "touchStart",
          touchPoints: [place],
          timestamp,
        });
        await touch.send("Input.dispatchTouchEvent", {
          type: "touchEnd",
          touchPoints: [],
          timestamp,
        });
      } else {
        await this.page.mouse.down({ clickCount });
        await this.page.mouse.up({ clickCount });
      }
      await this.stored();
    }
  }

  /** Goes to a move of the tree. */
  async goTo(name: string) {
    await this.page.locator(".tree").getByText(name, { exact: true }).click();
    await this.stored();
  }

  /** The parts that scroll sideways or reach past the screen, though they are not meant to. */
  tooWide() {
    return this.page.evaluate(() =>
      [
        ...document.querySelectorAll(
          "html, .top, .heading, .panel, .notices, .modes *, .card .button, dialog",
        ),
      ]
        .filter(
          (it) =>
            it.scrollWidth > it.clientWidth + 1 ||
            it.getBoundingClientRect().right > screen.width + 1,
        )
        .map((it) => `${it.tagName} ${it.getAttribute("class")}`),
    );
  }

  async reload() {
    await this.stored();
    await this.page.reload();
    await expect(this.board).toBeVisible();
  }

  async stored() {
    await this.page
      .locator("[data-testid=pending-changes][value='0']")
      .waitFor({ state: "attached" });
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
      await this.stored();
    }
  }

  async open(file: string | { name: string; buffer: Buffer }) {
    await this.click("Open");
    const files = typeof file === "string" ? file : { ...file, mimeType: "" };
    await this.page.getByLabel("Choose a file").setInputFiles(files);
    await this.stored();
  }

  async paste(text: string) {
    await this.click("Open");
    await this.page.getByLabel("Or paste").fill(text);
    await this.click("Open the text");
    await this.stored();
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
      const isOffline = /ERR_|status of 503/.test(message.text());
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

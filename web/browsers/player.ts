// The page as a player uses it, through any driver.

import { expect } from "@playwright/test";
import type { Driver } from "./drivers";

export class Player {
  #visits = 0;

  constructor(
    readonly driver: Driver,
    readonly site: string,
  ) {}

  /** Loads the page afresh, with the fields of a link if there are any. */
  async visit(link?: string) {
    await this.driver.visit(`${this.site}?visit=${++this.#visits}${link ? `#v=1&${link}` : ""}`);
    await this.counts(".board", 1);
    await this.#settled();
  }

  /** Runs `look` in the page, so it may use nothing but its argument. */
  async read<Given, Found>(look: (given: Given) => Found, given?: Given): Promise<Awaited<Found>> {
    const call = `(${look.toString()})(${JSON.stringify(given)})`;
    return (await this.driver.evaluate(call)) as Awaited<Found>;
  }

  async sees(text: RegExp, timeout?: number) {
    await expect.poll(() => this.read(() => document.body.innerText), { timeout }).toMatch(text);
  }

  async counts(selector: string, count: number) {
    const look = (it: string) => document.querySelectorAll(it).length;
    await expect.poll(() => this.read(look, selector), selector).toBe(count);
  }

  async hasStones(count: number) {
    await this.counts(".board [data-point] > .stone:not(.ghost)", count);
  }

  /** A button may move as answers come in, so it is not clicked by its place. */
  async click(name: string) {
    const click = (name: string) => {
      const button = [...document.querySelectorAll<HTMLButtonElement>("button:enabled")].find(
        (it) => (it.getAttribute("aria-label") ?? it.textContent.trim()) === name,
      );
      button?.click();
      return button !== undefined;
    };
    await expect.poll(() => this.read(click, name), name).toBe(true);
    await this.#settled();
  }

  /** Picks from whichever list has that option. */
  async choose(text: string) {
    const choose = (text: string) => {
      const option = [...document.querySelectorAll("option")].find((it) => it.text === text);
      if (option) option.selected = true;
      return option?.parentElement?.dispatchEvent(new Event("change", { bubbles: true }));
    };
    await expect.poll(() => this.read(choose, text), text).toBe(true);
  }

  /** Clicks with the mouse where the labels of a point such as `h8` meet. */
  async press(point: string) {
    const locate = (point: string) => {
      const [column, row] = [point[0], point.slice(1)].map((label) =>
        [...document.querySelectorAll(".board .labels text")]
          .find((it) => it.textContent === label)
          ?.getBoundingClientRect(),
      );
      return column && row ? { x: column.x + column.width / 2, y: row.y + row.height / 2 } : null;
    };
    const place = await this.read(locate, point);
    if (!place) throw new Error(`${point} is not in sight`);
    await this.driver.click(place.x, place.y);
    await this.#settled();
  }

  async #settled() {
    await this.counts("[data-testid=pending-changes][value='0']", 1);
  }
}

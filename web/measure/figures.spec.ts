// Prints the figures of docs/web.md. Nothing here asserts a speed.

import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { library } from "../tests/library";
import { nativeBench } from "../tests/native";
import { Pentad, expect, test } from "../tests/pentad";
import { compressedSize, hideRelaxedSimd, watchRequests } from "../tests/requests";

/** Of the engine against itself. */
const LONG_GAME =
  "h8i9f6g8g6g9e6d6e5e7f8h6f5f9h9h7i6g7d7g4d5f7i7c5e10g11g10f11f12h12" +
  "e11d10k6j7i4i5h5g5j5l7j3k2b9c8j4j6k4l4k5b4a3k3l5i2m5n5l6m7k7k8";

function summary(samples: number[], unit: string): string {
  const sorted = samples.toSorted((a, b) => a - b).map(Math.round);
  const [median, least, most] = [sorted[sorted.length >> 1], sorted[0], sorted.at(-1)];
  return `median ${median} ${unit} (${least} to ${most}, of ${sorted.length})`;
}

/**
 * The milliseconds from the `trigger` event that `act` causes to the frame after the page shows
 * `ply` and holds `selector`.
 */
async function timed(
  page: Page,
  until: { trigger: string; ply: string; selector: string },
  act: () => Promise<unknown>,
): Promise<number> {
  const timer = await page.evaluateHandle(({ trigger, ply, selector }) => {
    let began = 0;
    addEventListener(trigger, (event) => (began = event.timeStamp), { once: true, capture: true });
    const done = new Promise<number>((resolve) => {
      const observer = new MutationObserver(() => {
        const shown = document.querySelector("[data-testid=ply]")?.textContent;
        if (!shown?.startsWith(ply) || !document.querySelector(selector)) return;
        observer.disconnect();
        requestAnimationFrame(() => resolve(performance.now() - began));
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
    return { done };
  }, until);
  await act();
  return timer.evaluate(({ done }) => done);
}

/** A later visit is served by the service worker, which lets the page share memory. */
for (const [visit, simd] of [
  ["later", "relaxed"],
  ["first", "relaxed"],
  ["first", "plain"],
]) {
  const serviceWorkers = visit === "later" ? "allow" : "block";
  const measure = test.extend({ serviceWorkers });
  measure(`nodes a second on a ${visit} visit, with ${simd} SIMD`, async ({ pentad, page }) => {
    if (simd === "plain") await hideRelaxedSimd(page);
    await pentad.visit();
    if (visit === "later") {
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      await pentad.reload();
    }
    const [limit, shares] = [100_000, [] as number[]];
    // The first round lets the browser optimise the module.
    for (let round = 0; round <= 15; round++) {
      const native = nativeBench("freestyle", limit);
      let [nodes, seconds] = [0, 0];
      for (const { position } of native.positions) {
        const search = [position, "freestyle", limit] as const;
        const found = await page.evaluate((search) => window.pentadBench(...search), search);
        [nodes, seconds] = [nodes + found.nodes, seconds + found.seconds];
      }
      expect(nodes).toBe(native.nodes);
      console.log(`native ${native.nps}, browser ${Math.round(nodes / seconds)}`);
      if (round > 0) shares.push((100 * nodes) / seconds / native.nps);
    }
    console.log(summary(shares, "% of native"));
  });
}

test("a review of 60 moves, on one core and on two", async ({ browser, baseURL }) => {
  const times = { 1: [] as number[], 2: [] as number[] };
  for (let round = 0; round < 5; round++) {
    for (const cores of [1, 2] as const) {
      const pentad = new Pentad(await browser.newPage({ baseURL }));
      await pentad.page.addInitScript((value) => {
        Object.defineProperty(navigator, "hardwareConcurrency", { value });
      }, cores);
      await pentad.restEngine();
      await pentad.visit(`rule=renju&moves=${LONG_GAME}`);
      const until = { trigger: "click", ply: "60 /", selector: "[aria-label*='60 of 60 moves']" };
      times[cores].push(await timed(pentad.page, until, () => pentad.click("Review")));
      await pentad.page.close();
    }
  }
  console.log(`one: ${summary(times[1], "ms")}\ntwo: ${summary(times[2], "ms")}`);
});

test("from a click to the analysis of the new position", async ({ pentad, page }) => {
  await pentad.visit("moves=h8");
  const times = [];
  const game = "i9 j7 h7 i6 k8 j6 k6 k7 i5 g6 h6 g5 j4 g7 g8 g4".split(" ");
  for (const [index, point] of game.entries()) {
    // The click must find the engine deep in the last position.
    await expect(pentad.lines.first()).toBeVisible();
    await page.waitForTimeout(500);
    const until = { trigger: "pointerup", ply: `${index + 2} /`, selector: ".mark.best" };
    times.push(await timed(page, until, () => pentad.press(point)));
  }
  console.log(summary(times, "ms"));
});

test("the download before the first move", async ({ pentad, context }) => {
  const requested = watchRequests(context);
  await pentad.visit();
  await pentad.press("h8");
  await expect(pentad.stones).toHaveCount(2);
  console.log(`${compressedSize(requested)} bytes with gzip, in ${requested.size} files`);
});

test("a large library", async ({ pentad, page }) => {
  const path = process.env.PENTAD_LIBRARY;
  const file = { name: "large.lib", buffer: path ? readFileSync(path) : library(6, 6) };
  const [opening, stepping] = [[] as number[], [] as number[]];
  for (let round = 0; round < 5; round++) {
    await pentad.visit("moves=h8");
    await expect(pentad.ply).toHaveText("1 / 1");
    const opened = { trigger: "change", ply: "0 /", selector: ".tree-node" };
    opening.push(await timed(page, opened, () => pentad.open(file)));
    for (const ply of [1, 2, 3, 4, 5]) {
      const stepped = { trigger: "keydown", ply: `${ply} /`, selector: ".tree-node" };
      stepping.push(await timed(page, stepped, () => page.keyboard.press("ArrowRight")));
    }
  }
  console.log(`opens: ${summary(opening, "ms")}\nsteps: ${summary(stepping, "ms")}`);
});

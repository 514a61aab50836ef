import type { Locator } from "@playwright/test";
import { expect, test, textFile, type Pentad } from "./pentad";

async function boxOf(locator: Locator) {
  const box = await locator.boundingBox();
  if (!box) throw new Error("it is not shown");
  return box;
}

async function expectApart(one: Locator, other: Locator) {
  const [a, b] = [await boxOf(one), await boxOf(other)];
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  expect(Math.min(across, down)).toBeLessThanOrEqual(0);
}

async function expectInSight(pentad: Pentad, ...parts: Locator[]) {
  for (const part of [pentad.board, ...parts]) await expect(part).toBeInViewport({ ratio: 0.98 });
  expect(await pentad.tooWide()).toEqual([]);
}

for (const [width, height] of [
  [360, 740],
  [360, 640],
  [740, 360],
  [640, 360],
] as const) {
  test.describe(`at ${width}x${height}`, () => {
    test.use({ viewport: { width, height } });

    test("the rule, the comment and the better line are seen with the board @phone", async ({
      pentad,
      page,
    }) => {
      await pentad.visit("rule=renju&moves=h8h7i8i9j8a15");
      const [rule, comment] = [page.getByLabel("Rule"), page.getByLabel("Comment")];
      await expectInSight(pentad, rule, comment);
      expect((await boxOf(comment)).height).toBeGreaterThan(75);
      expect((await boxOf(pentad.board)).width).toBeGreaterThan(300);
      await pentad.click("Review");
      await pentad.choose("Effort", "Quick");
      await pentad.sees("White lost the game");
      await pentad.click("Back", "Forward");
      await expectInSight(
        pentad,
        rule,
        page.locator(".better:not(.brief)"),
        pentad.button("Show the better line"),
      );
    });

    test("notices and zoom buttons cover nothing @phone", async ({ pentad, page }) => {
      await pentad.restEngine();
      await pentad.visit();
      const game = `(;PB[${"Long".repeat(30)}];B[hh]C[\xbb\xa8${"w".repeat(300)}])`;
      await pentad.open({ name: "long.sgf", buffer: Buffer.from(game, "latin1") });
      await expectInSight(pentad, page.getByLabel("Rule"));
      await pentad.visit("board=infinite&moves=0,0");
      await pentad.open(textFile(`${"long".repeat(30)}.sgf`, "(;B[h])"));
      await expectInSight(pentad, page.locator(".zoom"));
      for (const part of [".notices", ".zoom"]) {
        for (const other of [".board", ".panel", ".modes", ".tools"]) {
          await expectApart(page.locator(part), page.locator(other));
        }
      }
    });
  });
}

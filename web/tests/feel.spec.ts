import axe from "axe-core";
import { expect, test } from "./pentad";

test("the board is played by keys, and spoken of", async ({ pentad, page }) => {
  await pentad.visit();
  await pentad.button("Settings").focus();
  for (const key of ["Tab", "ArrowUp", "ArrowLeft"]) await page.keyboard.press(key);
  const point = page.getByRole("status", { name: "Point" });
  await expect(point).toHaveText("g9, empty");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("status", { name: "Position" })).toHaveText(
    /Move 2: [a-o]\d+\. Black to move/,
  );
  await expect(point).toHaveText("g9, black");
});

test("a finger aims before it plays, and a drag or a pinch plays nothing @phone", async ({
  pentad,
  page,
  context,
}) => {
  await pentad.visit("moves=h8");
  await page.getByRole("switch", { name: "Engine" }).uncheck();
  const [a1, b2, o15] = [
    await pentad.locate("a1"),
    await pentad.locate("b2"),
    await pentad.locate("o15"),
  ];
  await page.touchscreen.tap(a1.x, a1.y);
  await page.touchscreen.tap(b2.x, b2.y);
  await expect(page.getByRole("status", { name: "Point" })).toHaveText("b2, empty");
  await page.touchscreen.tap(b2.x + 8, b2.y - 8);
  await expect(pentad.at("1,13", ".white")).toBeVisible();
  await pentad.press("o15");
  await expect(pentad.at("14,0", ".black")).toBeVisible();

  const touch = await context.newCDPSession(page);
  const [x, y] = [(a1.x + o15.x) / 2, (a1.y + o15.y) / 2];
  const swipe = async (...stages: number[][]) => {
    for (const [index, offsets] of [...stages, []].entries()) {
      const type = index === 0 ? "touchStart" : offsets.length ? "touchMove" : "touchEnd";
      const touchPoints = offsets.map((offset, id) => ({ x: x + offset, y, id }));
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  };
  await swipe([-30, 30], [-45, 45], [-70, 70]);
  await expect(pentad.button("Reset the view")).toBeVisible();
  await swipe([40], [80], [120]);
  await pentad.click("Reset the view");
  await expect(pentad.ply).toHaveText("3 / 3");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`every ${colorScheme} mode fits the screen, and passes axe @both`, async ({
    pentad,
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    await pentad.visit("rule=renju&moves=h8h7i8i9j8a15");
    await page.evaluate(axe.source);
    const check = async () => {
      const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
      expect(violations.flatMap(({ id, nodes }) => nodes.map((it) => `${id}: ${it.html}`))).toEqual(
        [],
      );
      const { width = 0, height = 0 } = page.viewportSize() ?? {};
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      const board = await pentad.board.boundingBox();
      expect(board?.width).toBeGreaterThan(0.9 * Math.min(width, height));
    };
    await pentad.sees("Win in 2");
    await check();
    await pentad.click("Solve", "Find a VCF");
    await pentad.sees("Black wins by continuous fours");
    await check();
    await pentad.click("Review");
    await pentad.choose("Effort", "Quick");
    await pentad.sees("White lost the game");
    await check();
    await pentad.click("Play", "Play on from here");
    await pentad.sees("Your move");
    await check();
    await pentad.click("New");
    await check();
  });
}

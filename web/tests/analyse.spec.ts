import { expect, test } from "./pentad";

test("the best moves, their lines and the opening's name are shown @both", async ({
  pentad,
  page,
}) => {
  await pentad.visit("rule=renju&moves=h8h9i9");
  await pentad.sees("Kagetsu (D4)");
  await expect(pentad.lines).toHaveCount(3);
  await expect(pentad.board.locator(".best, .candidate")).toHaveText([/\d/, /\d/, /\d/]);
  await expect(page.getByRole("meter")).toHaveAttribute("aria-valuetext", /\d%/);

  const line = pentad.lines.first().getByRole("button").last();
  await (pentad.isTouch ? line.tap() : line.hover());
  await expect(pentad.ghosts.first()).toHaveClass(/white/);
  await expect(pentad.ghosts.nth(1)).toHaveText("2");
  await pentad.lines.first().getByRole("button").first().click();
  await expect(pentad.ply).toHaveText("4 / 4");
  await expect(pentad.ghosts).toHaveCount(0);
});

test("a threat is shown with the move that stops it", async ({ pentad }) => {
  await pentad.visit("moves=a1o15a2o13a3m15a4");
  await pentad.sees("Black threatens");
  await pentad.sees("Block the four at a5.");
  await expect(pentad.board.locator(".defence")).toHaveCount(1);
  await expect(pentad.at("0,10", ".defence")).toBeVisible();
});

test("no answer to an earlier position is ever shown", async ({ pentad, page }) => {
  await pentad.visit("moves=h8a1i8a3j8a5k8a7");
  await pentad.sees("Win in 1");
  const frames = await page.evaluateHandle(() => {
    const seen = new Set<string>();
    const note = () => {
      const stones = document.querySelectorAll("[data-point] > .stone").length;
      const isWon = document.querySelector("ol.lines")?.textContent.includes("Win in 1");
      if (isWon) seen.add(`won with ${stones} stones`);
    };
    const everything = { subtree: true, childList: true, characterData: true };
    new MutationObserver(note).observe(document.body, everything);
    return seen;
  });
  for (let round = 0; round < 10; round++) {
    await page.keyboard.press("Home");
    await page.keyboard.press("End");
  }
  await pentad.sees("Win in 1");
  await page.keyboard.press("Home");
  await expect(pentad.ply).toHaveText("0 / 8");
  await expect(pentad.lines.first()).toContainText("%");
  expect(await frames.evaluate((seen) => [...seen])).toEqual(["won with 8 stones"]);
});

test("variations are walked, commented, promoted and pruned @both", async ({ pentad, page }) => {
  await pentad.visit("moves=h8i9j7");
  await page.getByRole("switch", { name: "Engine" }).uncheck();
  await pentad.click("Back", "Back");
  await pentad.press("g7");
  await expect(pentad.ply).toHaveText("2 / 2");
  await page.getByLabel("Comment").fill("Try [this]");
  await pentad.click("To the start", "To the end");
  await expect(page.getByLabel("Comment")).toHaveValue("Try [this]");
  await pentad.click("Make this the main line");
  expect(await pentad.sgf()).toContain(";B[hh](;W[gi]C[Try [this\\]])(;W[ig];B[ji]))");

  await page.locator(".tree").getByText("i9").click();
  await expect(pentad.ply).toHaveText("2 / 3");
  await pentad.click("Delete from here");
  await pentad.sees("Deleted 2 moves.");
  await expect(page.locator(".tree").getByText("j7")).toHaveCount(0);
  await pentad.click("Undo");
  await expect(pentad.ply).toHaveText("2 / 3");
  await pentad.reload();
  await expect(pentad.ply).toHaveText("2 / 3");
  await page.keyboard.press("ArrowUp");
  await expect(page.getByLabel("Comment")).toHaveValue("Try [this]");
});

test("any position can be set up", async ({ pentad, page }) => {
  await pentad.visit("moves=h8i9");
  await pentad.click("Set up");
  await pentad.press("i9", "a1", "b1");
  await page.getByRole("radiogroup", { name: "To move" }).getByLabel("White").check();
  await pentad.click("Done");
  await pentad.sees("Set-up position");
  expect(await pentad.sgf()).toContain("AB[hh][ao][bo]PL[W])");
});

test("a review fills in its graph, and gives the better line @both", async ({ pentad, page }) => {
  await pentad.visit("moves=h8h7i8i9j8a15k8l8g8");
  await pentad.click("Review");
  await pentad.choose("Effort", "Quick");
  await pentad.sees(/White lost the game with move \d \([a-o]\d+\)/);
  await expect(page.getByRole("img", { name: /for 9 of 9 moves/ })).toBeVisible();

  const fault = page.getByRole("button", { name: /Loses by force/ }).last();
  await fault.click();
  const number = Number(await fault.locator(".chip").innerText());
  await expect(pentad.ply).toHaveText(`${number} / 9`);
  await pentad.click("Show the better line");
  await expect(pentad.stones).toHaveCount(number - 1);
  await expect(pentad.ghosts.first()).toHaveClass(/white/);
  await pentad.click("Explore");
  await expect(pentad.button("Make this the main line")).toBeEnabled();
});

test("a win is numbered, and holds against any defence @both", async ({ pentad }) => {
  await pentad.visit("black=f8+g8+h6+h7&white=a1+c1");
  await pentad.click("Solve", "Find a VCF");
  await pentad.sees("Black has no win by continuous fours");
  await pentad.click("Find a VCT");
  await pentad.sees("Black wins by threats");
  await expect(pentad.stones.nth(6)).toHaveText("1");

  await pentad.click("Try to defend");
  await expect(pentad.stones).toHaveCount(7);
  await pentad.press("o15");
  await expect(pentad.at("14,0", ".white")).toHaveText("2");
  await expect(pentad.stones).toHaveCount(9);
  await pentad.press("o13");
  await pentad.sees(", and wins.");
  await expect(pentad.board.locator(".winning-row")).toHaveCount(1);
  await pentad.click("Take back");
  await expect(pentad.stones).toHaveCount(9);
});

test("a full proof of a loss lets the player defend first", async ({ pentad }) => {
  await pentad.visit("moves=h8a1i8a15j8");
  await pentad.click("Solve", "Find a full proof");
  await pentad.sees("Black wins against every defence");
  await pentad.click("Try to defend");
  await pentad.sees("You move first.");
  await pentad.press("o15");
  await expect(pentad.at("14,0", ".white")).toHaveText("1");
  await pentad.sees(/Black plays [a-o]\d+\. Defend/);
});

// The page never hangs or misleads.

import { defenceTo } from "../src/modes/defence";
import { expect, test } from "./pentad";

for (const [fault, cause] of [
  ["refused", "The site answered with status 503."],
  ["cut off", "Check your connection."],
] as const) {
  test(`weights that are ${fault} give the cause, and a retry`, async ({ pentad, context }) => {
    await context.route("**/*.toml", (route) =>
      fault === "refused" ? route.fulfill({ status: 503 }) : route.abort(),
    );
    await pentad.visit();
    await pentad.press("h8");
    await pentad.sees("Pentad cannot move");
    for (const mode of ["Analyse", "Review", "Play"]) {
      await pentad.click(mode);
      await pentad.stored();
      await expect(pentad.alert).toContainText(`Freestyle could not be downloaded. ${cause}`);
      await expect(pentad.page.locator(".spinner")).toHaveCount(0);
    }
    await context.unrouteAll();
    await pentad.click("Try again");
    await expect(pentad.stones).toHaveCount(2);
    await expect(pentad.alert).toHaveCount(0);
  });
}

for (const part of ["*.wasm", "study.worker-*"]) {
  test(`a start without ${part} gives the cause, and a retry`, async ({
    pentad,
    page,
    context,
  }) => {
    await context.route(`**/${part}`, (route) => route.abort());
    await page.goto(".");
    await expect(pentad.alert).toContainText("The engine could not be downloaded.");
    await context.unrouteAll();
    await page.getByRole("button", { name: "Try again" }).click();
    await expect(pentad.board).toBeVisible();
  });
}

test("the arrows step through the game after a list has been used", async ({ pentad, page }) => {
  await pentad.visit("moves=h8i9j7");
  const rule = page.getByLabel("Rule");
  await rule.focus();
  await pentad.choose("Rule", "Renju");
  await expect(rule.locator(":checked")).toHaveText("Renju");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowLeft");
  await rule.focus();
  await page.keyboard.press("ArrowLeft");
  await expect(pentad.ply).toHaveText("1 / 3");
  await expect(rule.locator(":checked")).toHaveText("Renju");
});

test("pasted moves take the board's rule, and Taraguchi is renju", async ({ pentad, page }) => {
  const rule = page.getByLabel("Rule", { exact: true }).last().locator(":checked");
  await pentad.visit("rule=renju&moves=h8");
  await pentad.paste("h8 i9 j7");
  await expect(pentad.ply).toHaveText("3 / 3");
  await expect(rule).toHaveText("Renju");
  // These go on after a foul.
  await pentad.paste("h8 a1 i8 a3 j9 a5 j10 a7 j8 b1 c5");
  await pentad.sees("No rule is named, so Freestyle is assumed.");

  await pentad.click("New");
  await pentad.choose("Opening rule", "Taraguchi-10");
  await expect(rule).toHaveText("Renju");
  await pentad.click("Start");
  await pentad.sees("15×15 Renju");
});

test("a threat comes with what to do about it", async ({ pentad }) => {
  for (const [link, advice] of [
    ["moves=h8g8i8h9j8i9k8", "Block the four at l8."],
    ["moves=h8a1i8a3j8a5k8", "No move stops it."],
    ["moves=h8a1i8a3j8", /(Defend at|Try) [gk]8|Every move loses by force\. [f-l]8 holds/],
    ["moves=h8a1i8a2j8a3k8a4", /Play [gl]8: it wins first\./],
    ["rule=renju&black=f8+g8+h6+h7+c3&white=d4+e5+f6+g7", "The block at h8 is forbidden"],
  ] as const) {
    await pentad.visit(link);
    await pentad.sees(advice);
  }
});

test("no defence is named that the search has seen to lose", () => {
  const [a, b, c] = [
    [0, 0],
    [1, 1],
    [2, 2],
  ] as const;
  const threat = { line: [a, b, c], isDecided: true, defences: [a, b, c], undecided: [] };
  const line = (point: readonly [number, number], winIn?: number) => ({
    moves: [point],
    score: 0,
    chance: 0.4,
    winIn,
  });
  expect(defenceTo(threat, [line(b), line(c)], [])).toMatchObject({
    kind: "defend",
    points: [b],
    stopping: [a, b, c],
  });
  expect(defenceTo(threat, [line(b), line(c, -20)], [])).toMatchObject({
    points: [b],
    stopping: [b],
  });
  expect(defenceTo(threat, [], [])).toMatchObject({ kind: "try", points: [a, b, c] });
  expect(defenceTo(threat, [line(c, -20)], [])).toMatchObject({
    kind: "lost",
    points: [c],
    stopping: [],
  });
});

for (const [foul, black, lines] of [
  ["double three", "f8+g8+h6+h7", 2],
  ["double four", "e8+g8+i8+k8", 2],
  ["overline", "e8+f8+g8+i8+j8", 1],
] as const) {
  test(`a foul is named, and its lines are drawn: ${foul}`, async ({ pentad }) => {
    await pentad.restEngine();
    await pentad.visit(`rule=renju&black=${black}`);
    await pentad.press("h8");
    await pentad.sees(`White wins by a foul: ${foul}`);
    await expect(pentad.board.locator(".foul-line")).toHaveCount(lines);
    await pentad.click("Back", "Play on");
    await pentad.sees("Your move");
    await expect(pentad.board.locator(".foul-line")).toHaveCount(0);
    await pentad.press("h8");
    await expect(pentad.alert).toContainText(`h8 is forbidden to Black: ${foul}.`);
    await expect(pentad.board.locator(".foul-line")).toHaveCount(lines);
  });
}

test("the better line is off in another game", async ({ pentad, page }) => {
  const review = async (moves: string) => {
    await pentad.visit(`moves=${moves}`);
    await pentad.click("Review");
    await pentad.choose("Effort", "Quick");
    await pentad.sees("White lost the game");
  };
  await review("h8h7i8i9j8a15");
  await page.getByRole("button", { name: /a15/ }).click();
  await pentad.click("Show the better line");
  await expect(pentad.ghosts.first()).toBeVisible();
  await review("h8h7i8i9j8b15");
  await expect(pentad.button("Show the better line")).toBeVisible();
  await expect(pentad.ghosts).toHaveCount(0);
});

test("a position that is set up in Solve stays there, and its solution is stepped through and kept", async ({
  pentad,
  page,
}) => {
  await pentad.visit("black=f8+g8");
  await pentad.click("Solve", "Set up");
  await pentad.press("h8");
  await pentad.click("Done");
  await pentad.sees("Set-up position");
  await pentad.click("Find a VCF");
  await expect(pentad.ply).toHaveText("3 / 3");
  await pentad.click("To the start");
  await expect(pentad.stones).toHaveCount(3);
  await page.keyboard.press("ArrowRight");
  await expect(pentad.stones).toHaveCount(4);
  await pentad.click("Add to the tree");
  await expect(page.locator(".tree-node")).toHaveCount(4);
  await pentad.click("Undo");
  await expect(page.locator(".tree-node")).toHaveCount(1);
});

test("Tic-Tac-Toe has no renju opening", async ({ pentad, page }) => {
  await pentad.visit("board=3x3&moves=b2b3c3");
  await expect(page.getByRole("region", { name: "Game" }).locator(".tag")).toHaveCount(0);
});

test("errors name points as the board labels them", async ({ pentad, page }) => {
  await pentad.visit();
  for (const link of ["moves=h8+c3+c3", "black=c3&white=c3"]) {
    await page.goto(`#v=1&${link}`);
    await expect(pentad.alert).toContainText("c3 is occupied.");
    await pentad.click("Dismiss");
  }
  await pentad.paste("(;B[cm];W[cm])");
  await expect(pentad.alert).toContainText("Move 2: c3 is occupied.");
});

test("each step of Swap2 says what to do, and why", async ({ pentad }) => {
  await pentad.visit();
  await pentad.newGame({ "Opening rule": "Swap2" }, "You");
  await pentad.sees("Place stone 1, a black one, anywhere. Pentad may swap colours after stone 3");
  await pentad.newGame({ "Opening rule": "Swap2" }, "Pentad");
  await pentad.sees("swap to play Black, or go on as White");
  await pentad.sees("Place stone 4, a white one, anywhere. The colours stay as they are");
  await pentad.sees("add two stones, and Pentad must choose");
  await pentad.click("Add two stones");
  await pentad.sees("Place stone 4, a white one, anywhere. Pentad may swap colours after stone 5");
});

test("a hint on the unbounded board is brought into view", async ({ pentad }) => {
  await pentad.visit("board=infinite&moves=0,0+0,5+1,0+2,7+2,0+90,90");
  await pentad.click("Play on", "Hint");
  await expect(pentad.board.locator(".hint")).toBeInViewport();
  await expect(pentad.at("0,0", ".black")).toBeVisible();
});

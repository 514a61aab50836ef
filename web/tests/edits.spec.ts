// Nothing that a player made is lost.

import { expect, test, textFile, type Pentad } from "./pentad";

const TREE = "(;B[hh](;W[ii];B[jh];W[aa])(;W[hi]C[Side];B[bb]))";
const bodyOf = async (pentad: Pentad) => /[(;]+B\[.*/.exec(await pentad.sgf())?.[0];

test.beforeEach(({ pentad }) => pentad.restEngine());

test("every edit is undone and redone, by button and by key, whatever steps come between", async ({
  pentad,
  page,
}) => {
  await pentad.visit();
  await pentad.open(textFile("tree.sgf", TREE));
  await expect(pentad.button("Undo")).toBeDisabled();
  const saved = [await pentad.sgf()];
  for (const edit of [
    () => pentad.goTo("i7").then(() => pentad.click("Delete from here")),
    () => pentad.press("c3"),
    () => page.getByLabel("Comment").pressSequentially("Typed in one go"),
    () => pentad.click("Make this the main line"),
    () => pentad.click("Pass"),
    () => pentad.choose("Rule", "Caro"),
  ]) {
    await edit();
    await pentad.click("Back", "Forward");
    saved.push(await pentad.sgf());
  }
  expect(new Set(saved).size).toBe(saved.length);
  for (const [count, earlier] of saved.toReversed().slice(1).entries()) {
    await (count % 2 ? pentad.click("Undo") : page.keyboard.press("Control+z"));
    expect(await pentad.sgf()).toBe(earlier);
    if (count === 2) await expect(page.getByLabel("Comment")).toHaveValue("Typed in one go");
    if (count === 3) await expect(page.getByLabel("Comment")).toHaveValue("");
  }
  for (const [count, later] of saved.slice(1).entries()) {
    const key = ["Control+y", "Control+Shift+z"][count % 3];
    await (key ? page.keyboard.press(key) : pentad.click("Redo"));
    expect(await pentad.sgf()).toBe(later);
  }
});

test("in a game, undo takes back a move with its answer, and a resignation", async ({ pentad }) => {
  await pentad.visit();
  await pentad.press("h8");
  await expect(pentad.stones).toHaveCount(2);
  await pentad.click("Resign", "Undo");
  await pentad.sees("Your move");
  await pentad.click("Undo");
  await expect(pentad.stones).toHaveCount(0);
  await pentad.click("Redo");
  await expect(pentad.stones).toHaveCount(2);
});

test("a double click on Start plays no stone @both", async ({ pentad }) => {
  await pentad.visit("moves=a1");
  await pentad.click("New");
  await pentad.doubleClick(pentad.button("Start"));
  await pentad.sees("Place the first stone.");
  await pentad.stored();
  await expect(pentad.board.locator("[data-point], .by-finger")).toHaveCount(0);
});

test("a double click on Swap or Declare takes one step @both", async ({ pentad }) => {
  await pentad.visit();
  await pentad.newGame({ "Opening rule": "Soosõrv-8" }, "Pentad");
  await pentad.doubleClick(pentad.button("Swap, and take Black"));
  await pentad.sees(/declares \d fifth/);
  expect(await pentad.sgf()).toMatch(/soosyrv-8 \S+ \S+ \S+ swap \S+ declare=\d]/);

  await pentad.newGame({ "Opening rule": "Yamaguchi" }, "You");
  for (const [count, point] of ["h8", "h9", "i9"].entries()) {
    await pentad.press(point);
    await expect(pentad.stones).toHaveCount(count + 1);
  }
  await pentad.doubleClick(pentad.button("Declare"));
  await pentad.sees(/Pentad (swaps|plays)/);
  expect(await pentad.sgf()).toContain("7,7 7,6 8,6 declare=2");
});

test("a double click on a bin deletes one thing, or only asks @both", async ({ pentad, page }) => {
  await pentad.visit("moves=h8i9j7");
  await pentad.doubleClick(pentad.button("Delete from here"));
  await pentad.stored();
  await expect(pentad.ply).toHaveText("2 / 2");
  await pentad.doubleClick(pentad.button("Back"));
  await expect(pentad.ply).toHaveText("0 / 2");

  await pentad.visit("moves=a1");
  await pentad.click("Recent");
  await pentad.doubleClick(pentad.button("Delete"));
  await pentad.stored();
  await expect(pentad.button("Delete for good")).toBeVisible();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(2);
});

test("an edit acts on the move that is shown, after a step that is refused", async ({
  pentad,
  page,
}) => {
  await pentad.visit();
  await pentad.paste("h8 a1 i8 a3 j9 a5 j10 a7 j8 b1 c5");
  await pentad.goTo("i8");
  await pentad.choose("Rule", "Renju");
  await pentad.click("To the end");
  await expect(pentad.alert).toContainText("Move 10: The game is already over.");
  await expect(pentad.ply).toHaveText("9 / 11");
  await page.getByLabel("Comment").fill("Foul");
  expect(await pentad.sgf()).toContain(";B[jh]C[Foul];");
  await pentad.click("Delete from here");
  await expect(pentad.ply).toHaveText("8 / 8");
});

test("an edit acts on the move that is shown, while a step is under way", async ({ pentad }) => {
  await pentad.visit("moves=h8i9j7");
  await pentad.button("Back").evaluate((back: HTMLElement) => {
    back.click();
    document.querySelector<HTMLElement>("[aria-label='Delete from here']")?.click();
  });
  expect(await bodyOf(pentad)).toBe(";B[hh];W[ig])");
});

test("a game keeps what is deleted or promoted in Analyse", async ({ pentad }) => {
  await pentad.visit("moves=h8i9j7g7");
  await pentad.click("Play on");
  await pentad.sees("Your move");
  const staysAs = async (body: string) => {
    expect(await bodyOf(pentad)).toBe(body);
    await pentad.click("Review", "Play");
    await pentad.sees("Your move");
    await pentad.reload();
    await pentad.click("Analyse");
    expect(await bodyOf(pentad)).toBe(body);
  };
  await pentad.click("Analyse", "Back");
  await pentad.press("a1");
  await pentad.click("Make this the main line");
  await staysAs(";B[hh];W[ig];B[ji](;W[ao])(;W[gi]))");
  await pentad.click("Back", "Delete from here");
  await staysAs(";B[hh];W[ig])");
});

test("the saved main line of a resigned game is the game as it was played", async ({ pentad }) => {
  await pentad.visit("moves=h8i9j7g7");
  await pentad.click("Play on", "Take back", "Resign");
  await pentad.sees("You resigned after 2 moves.");
  await pentad.open(await pentad.download("Save", "SGF file"));
  await expect(pentad.ply).toHaveText("0 / 2");
  await expect(pentad.page.locator(".tree").getByText("g7")).toBeVisible();
});

test("a draft is kept through other modes, a reload and another board", async ({ pentad }) => {
  await pentad.visit();
  await pentad.click("Analyse", "Set up");
  await pentad.press("a1", "b2");
  await pentad.click("Play");
  await expect(pentad.stones).toHaveCount(0);
  await pentad.click("Analyse");
  await expect(pentad.stones).toHaveCount(2);
  await pentad.reload();
  await expect(pentad.stones).toHaveCount(2);
  await pentad.visit("moves=h8");
  await pentad.click("Recent", /Game against Pentad/);
  await expect(pentad.stones).toHaveCount(2);
  for (const button of ["Clear", "Cancel"]) {
    await pentad.click(button);
    await expect(pentad.stones).toHaveCount(0);
    await pentad.click("Undo");
    await expect(pentad.stones).toHaveCount(2);
  }
});

test("a game of a list is as it was left, even after a reload", async ({ pentad, page }) => {
  const file = textFile("club.sgf", "(;PB[Ann];B[hh])(;PB[Bo];B[aa];W[bb])");
  await pentad.visit();
  await pentad.open(file);
  await pentad.click(/Ann/);
  await page.getByLabel("Comment").fill("Mine");
  await pentad.click("The games of club.sgf", /Bo –/);
  await expect(pentad.stones).toHaveCount(2);
  await pentad.reload();
  await pentad.click("The games of club.sgf", /Ann/);
  await expect(page.getByLabel("Comment")).toHaveValue("Mine");
  await pentad.click("Open the original");
  await expect(page.getByLabel("Comment")).toHaveValue("");
  await pentad.open(file);
  await pentad.click(/Ann/);
  await expect(page.getByLabel("Comment")).toHaveValue("Mine");
});

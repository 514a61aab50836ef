// Reviewing all of a player's games.

import { expect, test, textFile, type Pentad } from "./pentad";

/** White leaves an open three alone. */
const LOST = ";B[hh];W[hi];B[ih];W[ig];B[jh];W[aa];B[kh];W[lh];B[gh]";
const GAMES = textFile(
  "games.sgf",
  `(;PB[Ann]PW[<b>Bo</b>]${LOST})(;PW[<b>Bo</b>];B[hh];W[hh])(;PB[Ann]PW[Cy]${LOST})`,
);

async function review(pentad: Pentad, player: string) {
  const card = pentad.page.getByRole("group", { name: "A player's games" });
  await pentad.click("Review");
  if ((await card.getAttribute("open")) === null) await card.locator("summary").click();
  await card.getByLabel("Player's name").fill(player);
  await card.locator("input[type=file]").setInputFiles({ ...GAMES, mimeType: "" });
  await pentad.click("Go through the games");
  return card;
}

test("a player's games are summed up, kept, and drilled @both", async ({ pentad }) => {
  await pentad.restEngine();
  await pentad.visit("board=15x15&rule=freestyle");
  const card = await review(pentad, "<b>bo</b>");
  await expect(card).toContainText("Games: 1 (won 0, drawn 0, lost 1)", { timeout: 60_000 });
  await expect(card).toContainText("Loses by force × 1");
  await expect(card).toContainText("games.sgf #2");
  if (pentad.isTouch) expect(await pentad.tooWide()).toEqual([]);

  await review(pentad, "<i>Nobody</i>");
  await expect(card).toContainText("no game of <i>Nobody</i>");

  // With no weights to search with, the review can only be the one that was kept.
  await pentad.page.context().route("**/weights/**", (route) => route.abort());
  await pentad.reload();
  await review(pentad, "<b>bo</b>");
  await expect(card).toContainText("Games reviewed: 1 of 1. Problems: 1.");
  await pentad.click("Practise the problems");
  await pentad.sees("Problem 1 of 1");
});

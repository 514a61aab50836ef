import type { Page } from "@playwright/test";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECT, Pentad, expect, test, textFile } from "./pentad";

const UNDER_A_RULE = "Opening advice";
const BOOK = join(PROJECT, "tests/samples/v2/book.sgf");
const GAMES = [
  "(;PB[Ann]PW[Bo]RE[B+];B[hh];W[ii];B[jg];W[aa])(;B[h])",
  "(;PB[Bo]PW[Ann]RE[W+R];B[fg];W[gi];B[hh];W[gg])",
  "(;PB[<b>Cy]PW[Ann]RE[0]EV[Cup];B[hh];W[ii];B[jg];W[ig];B[bb])",
];

const card = (page: Page, title: string) => page.locator(`details[aria-label="${title}"]`);
const rows = (page: Page, table: string) =>
  page.getByRole("table", { name: table }).locator("tbody tr");

async function unfold(page: Page, title: string) {
  await card(page, title).locator("summary").click();
}

async function give(pentad: Pentad, button: string, file: string | ReturnType<typeof textFile>) {
  const chooser = pentad.page.waitForEvent("filechooser");
  await pentad.button(button).click();
  await (await chooser).setFiles(typeof file === "string" ? file : { ...file, mimeType: "" });
}

const restEngine = (page: Page) => page.getByRole("switch", { name: "Engine" }).uncheck();

test("the fifth moves fill a table that says which colour to take @both", async ({
  pentad,
  page,
}) => {
  await pentad.visit("rule=renju&moves=h8g7i8a1");
  await page.getByRole("combobox", { name: UNDER_A_RULE }).selectOption({ label: "Soosõrv-8" });
  await expect(rows(page, "Fifth moves")).toHaveCount(8);
  await expect(rows(page, "Fifth moves").first()).toContainText(/^1\s*Black.*(Estimate|Proved)/);
  await pentad.sees("The most even count to declare is");
  await expect(pentad.board.locator(".best, .candidate")).toHaveCount(8);
  if (pentad.isTouch) expect(await pentad.tooWide()).toEqual([]);

  await expect(card(page, "Kept analysis")).toContainText(/Positions: [1-9]/);
  await restEngine(page);
  await expect(pentad.board.locator(".kept, .proved").first()).toBeVisible();
});

test("before a swap it says whether to swap, and it names stones that break the rule", async ({
  pentad,
  page,
}) => {
  await pentad.visit("moves=h8a1i8");
  const rule = page.getByRole("combobox", { name: UNDER_A_RULE });
  await rule.selectOption({ label: "Swap2" });
  await expect(page.getByText("Swap.", { exact: true })).toBeVisible();
  await rule.selectOption({ label: "Soosõrv-8" });
  await pentad.sees("These stones do not follow that rule.");
});

test("analysis is kept by itself, backed up, and shown in another tab and orientation", async ({
  pentad,
  page,
  context,
}) => {
  const other = new Pentad(await context.newPage());
  await other.visit("moves=h8o1g8o15f8");
  await restEngine(other.page);
  await expect(card(other.page, "Kept analysis")).toContainText("Positions:");

  await pentad.visit("moves=h8a1i8a15j8o1");
  await page.getByRole("switch", { name: "Engine" }).check();
  await expect(other.at("0,14", ".proved")).toHaveText("L");
  await other.page.close();

  await restEngine(page);
  await pentad.reload();
  await expect(pentad.board.locator(".proved").first()).toHaveText("W");
  await unfold(page, "Kept analysis");
  await expect(rows(page, "Kept analysis").first()).toContainText(/Win in 2\s*Proved/);
  const { buffer } = await pentad.download("Save the book");
  expect(buffer.toString()).toContain("KS[29997,proved]");

  page.on("dialog", (dialog) => void dialog.accept());
  await pentad.click("Delete the kept analysis");
  await expect(pentad.board.locator(".proved")).toHaveCount(0);
});

test("a book is opened, searched from and played from", async ({ pentad, page }) => {
  await pentad.restEngine();
  await pentad.visit("moves=h8");
  await unfold(page, "Kept analysis");
  await give(pentad, "Add a book", textFile("games.sgf", GAMES[1] ?? ""));
  await expect(pentad.alert).toContainText("Pentad did not write this book");
  await give(pentad, "Add a book", BOOK);
  await expect(rows(page, "Kept analysis")).toHaveText([/g9\s*31%/, /g8\s*30%/, /a15.*Proved/]);

  await give(pentad, "Add a book", textFile("b.sgf", "(;RU[0]BK[2];B[hh];W[bn]KS[29979,proved])"));
  await page.getByRole("switch", { name: "Engine" }).check();
  await expect(pentad.lines.first()).toContainText(/b2\s*Win in 11/);

  await page.getByRole("switch", { name: "Pentad plays from the book" }).check();
  await pentad.newGame({});
  await pentad.press("h8");
  await expect(pentad.at("1,13", ".stone")).toBeVisible();
});

test("analysis that cannot be stored can still be saved", async ({ pentad, page }) => {
  await page.addInitScript(() => {
    IDBObjectStore.prototype.add = () => {
      throw new DOMException("The disk is full.", "QuotaExceededError");
    };
  });
  await pentad.visit("moves=h8a1i8a15j8o1");
  await pentad.sees("New analysis cannot be stored");
  await unfold(page, "Kept analysis");
  await expect(rows(page, "Kept analysis").first()).toContainText("Proved");
  expect((await pentad.download("Save the book")).buffer.toString()).toContain("proved]");
});

test("the explorer counts games in any orientation, by player, and opens them @both", async ({
  pentad,
  page,
}) => {
  await pentad.restEngine();
  await pentad.visit("moves=h8i7j9");
  await unfold(page, "Explorer");
  await give(pentad, "Choose files", textFile("games.sgf", GAMES.join("")));
  await expect(rows(page, "Explorer")).toHaveText(["i92110", "a151001"]);
  await expect(pentad.at("8,6", ".played")).toHaveText("2");
  await pentad.sees("games.sgf #2");
  if (pentad.isTouch) expect(await pentad.tooWide()).toEqual([]);

  await page.getByLabel("Player's name").fill("cy");
  await expect(rows(page, "Explorer")).toHaveText(["i91010"]);
  await page.getByRole("button", { name: /<b>Cy – Ann/ }).click();
  await expect(pentad.ply).toHaveText("3 / 5");
  await pentad.reload();
  await expect(pentad.ply).toHaveText("3 / 5");
});

test("a folder is explored, and a file that is no collection is refused", async ({ pentad, page }, {
  outputDir,
}) => {
  mkdirSync(outputDir, { recursive: true });
  const files = { "a.sgf": GAMES[1], "b.sgf": GAMES[2], "c.psq": "nothing", "d.png": "" };
  for (const [name, text] of Object.entries(files))
    writeFileSync(join(outputDir, name), text ?? "");
  await pentad.restEngine();
  await pentad.visit("moves=h8i7j9");
  await unfold(page, "Explorer");
  await give(pentad, "Choose a folder", outputDir);
  await expect(rows(page, "Explorer")).toHaveText(["i92110"]);
  await pentad.sees(/Damaged and skipped \(1\).*c\.psq/);

  await give(pentad, "Choose files", textFile("list.txt", "shopping list"));
  await expect(pentad.alert).toContainText("list.txt");
  await expect(rows(page, "Explorer")).toHaveCount(0);
});

test("an audit lists a refuted win, leads to it, and saves a marked copy", async ({
  pentad,
  page,
}) => {
  await pentad.restEngine();
  await pentad.visit();
  await pentad.paste("(;RU[0];B[hh];W[aa];B[ih];W[ao];B[jh]LB[oo:a];W[oo]LB[kh:a];B[kh])");
  await unfold(page, "Audit");
  await pentad.click("Check the labels");
  await pentad.sees("Labels checked: 2 of 2. Proved right: 1.");
  await page.getByRole("button", { name: /o1 is labelled as a win\. Proved: Loss in 2/ }).click();
  await expect(pentad.ply).toHaveText("5 / 7");
  const { buffer } = await pentad.download("Save a marked copy");
  expect(buffer.toString()).toContain("B[jh]C[o1 is labelled as a win.");
  expect(await pentad.sgf()).not.toContain("C[");
});

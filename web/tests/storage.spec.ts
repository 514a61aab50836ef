import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Pentad, expect, test, textFile } from "./pentad";

const sample = (name: string) => readFileSync(join(import.meta.dirname, "samples", name), "utf8");

/** Puts `records` in place of all that the page has stored, and starts it again. */
async function startWith(pentad: Pentad, records: Record<string, unknown>) {
  await pentad.visit();
  await pentad.stored();
  await pentad.page.evaluate(async (records) => {
    const opening = indexedDB.open("pentad");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const shelf = opening.result.transaction("shelf", "readwrite").objectStore("shelf");
    shelf.clear();
    for (const [key, value] of Object.entries(records)) shelf.put(value, key);
    await new Promise((resolve) => (shelf.transaction.oncomplete = resolve));
  }, records);
  await pentad.reload();
}

test("what version 1 stored still opens", async ({ pentad, page }) => {
  await page.addInitScript((settings) => {
    localStorage.setItem("pentad.settings.1", settings);
  }, sample("v1/settings.json"));
  await startWith(pentad, JSON.parse(sample("v1/shelf.json")) as Record<string, unknown>);
  await expect(pentad.stones).toHaveText(["1", "2", "3", "4"]);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await pentad.sees(
    "Pick 2 fifth moves, no two symmetric, and offer them. Pentad keeps the worst for you",
  );
  await pentad.press("g8", "i7");
  await expect(pentad.alert).toContainText("g8 and i7 are twins");
  await pentad.click("Analyse");
  await expect(page.getByLabel("Comment")).toHaveValue("Kept");
  await page.getByLabel("Comment").fill("Changed");
  await pentad.reload();
  await pentad.click("Recent");
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([
    /Game against Pentad15×15 Renju · 5 moves/,
  ]);
});

test("each summary of version 1 is read", async ({ pentad, page }) => {
  const { "card:1-2": card, ...rest } = JSON.parse(sample("v1/shelf.json")) as Record<
    string,
    object
  >;
  const summaries = ["Tic-Tac-Toe, 1 move", "Unbounded caro with overlines, 1,200 moves"];
  const others = summaries.map(
    (summary, at) => [`card:${at}`, { ...card, title: "a.sgf", summary, updated: at }] as const,
  );
  await startWith(pentad, { "card:1-2": card, ...rest, ...Object.fromEntries(others) });
  await pentad.click("Recent");
  await expect(page.getByRole("dialog").getByRole("listitem")).toContainText([
    "15×15 Renju · 5 moves",
    "a.sgfUnbounded · Caro with overlines · 1,200 moves",
    "a.sgfTic-Tac-Toe · 1 move",
  ]);
});

test("what version 2 stored and exported still opens, and goes to another browser whole", async ({
  pentad,
  browser,
}) => {
  await pentad.visit("moves=h8i9j7");
  await pentad.open(textFile("boards.json", sample("v2/boards.json")));
  await pentad.sees("Boards added: 1.");
  const exported = { ...(await pentad.download("Recent", "Export all")), mimeType: "" };

  const elsewhere = new Pentad(await browser.newPage());
  const { page } = elsewhere;
  await elsewhere.visit();
  await elsewhere.click("Recent");
  for (const [buffer, report] of [
    [exported.buffer.subarray(0, -9), "It is not a whole export"],
    [Buffer.from('{"format":"pentad-boards","version":9}'), "another version"],
    [exported.buffer, "Boards added: 2. Here already: 0."],
    [exported.buffer, "Boards added: 0. Here already: 2."],
  ] as const) {
    await page.getByLabel("Import").setInputFiles({ ...exported, buffer });
    await elsewhere.sees(report);
  }
  await elsewhere.click(/club.sgf/);
  await expect(elsewhere.at("2,3", ".white")).toBeVisible();
  await elsewhere.click("Cancel");
  await elsewhere.choose("Encoding", "Chinese (GBK)");
  await expect(page.getByLabel("Comment")).toHaveValue("花月");
  expect(await elsewhere.sgf()).toContain(";W[ii]C[Mine]");

  await elsewhere.click("Recent");
  await page.getByLabel("Import").setInputFiles(exported);
  await elsewhere.sees("Boards added: 1. Here already: 1.");
  await expect(elsewhere.button(/club.sgf.*Renju/)).toHaveCount(2);
  await page.close();
});

test("the browser is asked to keep the boards once there is work", async ({ pentad, page }) => {
  await page.addInitScript(() => {
    let isKept = false;
    navigator.storage.persist = () => Promise.resolve((isKept = true));
    navigator.storage.persisted = () => Promise.resolve(isKept);
  });
  await pentad.visit();
  await pentad.click("Recent");
  await pentad.sees("may clear them to make room");
  await pentad.click("Close");
  await pentad.press("h8");
  await pentad.click("Recent");
  await pentad.sees("until you delete them");
});

test("looking in an older tab changes nothing", async ({ pentad, context }) => {
  await pentad.restEngine();
  await pentad.visit("moves=h8i9");
  await pentad.click("Play on", "Analyse");
  const second = new Pentad(await context.newPage());
  await second.visit();
  await second.press("a1");
  await pentad.click("Back", "Play", "Analyse");
  const third = new Pentad(await context.newPage());
  await third.visit();
  await pentad.reload();
  for (const tab of [third, pentad]) await expect(tab.ply).toHaveText("3 / 3");
  await pentad.click("Recent");
  await expect(pentad.button(/Game against Pentad/)).toHaveCount(1);
});

test("a blank board that another tab has played on is not thrown away", async ({
  pentad,
  context,
}) => {
  await pentad.visit();
  await pentad.stored();
  const second = new Pentad(await context.newPage());
  await second.visit();
  await second.press("h8");
  await pentad.visit("moves=a1");
  await pentad.click("Recent");
  await expect(pentad.button(/Game against Pentad/)).toHaveCount(1);
});

test("a link of version 1 still opens, and any other says why not", async ({ pentad, page }) => {
  await page.goto(new URL(sample("v1/link.txt")).hash);
  await expect(pentad.ply).toHaveText("3 / 3");
  expect(await pentad.sgf()).toContain("SZ[9:7]RU[1]CK[4]AB[ag][bg]AW[ia]PL[W];W[ed];B[];W[fc]");
  await page.goto("#v=2&moves=h8");
  await expect(pentad.alert).toContainText("another version");
  await page.goto("#v=1&moves=h8+h8");
  await expect(pentad.alert).toContainText("Move 2: h8 is occupied.");
  await expect(pentad.ply).toHaveText("3 / 3");
});

test("a board of a newer version, or a broken one, is kept and can be saved", async ({
  pentad,
}) => {
  const newer = { version: 99, future: true };
  await startWith(pentad, { "card:new": newer, "tree:new": "(;)", "card:bad": "?" });
  await expect(pentad.alert).toContainText("A stored board cannot be opened");
  await pentad.press("h8");
  await expect(pentad.stones).toHaveCount(2);
  await pentad.reload();
  await expect(pentad.stones).toHaveCount(2);
  await pentad.click("Recent");
  await pentad.sees("Damaged");
  await pentad.sees("Stored by a newer version of Pentad");
  await pentad.page
    .getByRole("listitem")
    .filter({ hasText: "Damaged" })
    .getByLabel("Delete")
    .click();
  await pentad.click("Delete for good");
  await expect(pentad.button("Save it as stored")).toHaveCount(1);
  const { buffer } = await pentad.download("Save it as stored");
  expect(JSON.parse(buffer.toString())).toEqual({ card: newer, tree: "(;)" });
});

test("opening something new keeps the board before it", async ({ pentad, page }) => {
  await pentad.visit("moves=h8i9j7");
  await page.getByLabel("Comment").fill("An hour's work");
  await pentad.open(textFile("other.sgf", "(;B[aa])"));
  await pentad.sees("Your previous board is kept under Recent.");
  await pentad.reload();
  await expect(pentad.stones).toHaveCount(1);
  await pentad.click("Recent", /Shared position/);
  await expect(page.getByLabel("Comment")).toHaveValue("An hour's work");
});

test("leaving the page is questioned from a click until that is stored", async ({ pentad }) => {
  await pentad.visit("moves=h8i9j7");
  await pentad.click("Play", "Play on from here");
  await pentad.sees("Your move");
  await pentad.stored();
  const leavesFreely = await pentad.button("Resign").evaluate((button: HTMLElement) => {
    const leave = () => dispatchEvent(new Event("beforeunload", { cancelable: true }));
    const before = leave();
    button.click();
    return [before, leave()];
  });
  expect(leavesFreely).toEqual([true, false]);
  await pentad.reload();
  await pentad.sees("You resigned");
});

test("two tabs on one board lose neither's work", async ({ pentad, context }) => {
  await pentad.visit("moves=h8");
  await pentad.page.getByRole("switch", { name: "Engine" }).uncheck();
  await pentad.stored();
  const second = new Pentad(await context.newPage());
  await second.visit();
  for (const [tab, point] of [
    [second, "a1"],
    [pentad, "o15"],
  ] as const) {
    await tab.press(point);
    await expect(tab.stones).toHaveCount(2);
    await tab.stored();
  }
  await Promise.all([pentad.reload(), second.reload()]);
  await expect(second.at("0,14", ".white")).toBeVisible();
  await expect(pentad.at("14,0", ".white")).toBeVisible();
});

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
  await pentad.sees("Offer 2 fifth moves.");
  await pentad.press("g8", "i7");
  await expect(pentad.alert).toContainText("G8 and i7 are twins");
  await pentad.click("Analyse");
  await expect(page.getByLabel("Comment")).toHaveValue("Kept");
});

test("a link of version 1 still opens, and any other says why not", async ({ pentad, page }) => {
  await page.goto(new URL(sample("v1/link.txt")).hash);
  await expect(pentad.ply).toHaveText("3 / 3");
  expect(await pentad.sgf()).toContain("SZ[9:7]RU[1]CK[4]AB[ag][bg]AW[ia]PL[W];W[ed];B[];W[fc]");
  await page.goto("#v=2&moves=h8");
  await expect(pentad.alert).toContainText("another version");
  await page.goto("#v=1&moves=h8+h8");
  await expect(pentad.alert).toContainText("move 2 (h8)");
  await expect(pentad.ply).toHaveText("3 / 3");
});

test("a board of a newer version, or a broken one, is kept and can be saved", async ({
  pentad,
}) => {
  const newer = { version: 2, future: true };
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

import { library } from "./library";
import { expect, test } from "./pentad";

/** 花月 in GBK. */
const CHINESE = { name: "gbk.lib", buffer: library(2, 3, Buffer.from("bba8d4c2", "hex")) };

test.beforeEach(async ({ pentad }) => {
  await pentad.restEngine();
  await pentad.visit();
});

test("the encoding can be changed at any time, and edits stay", async ({ pentad, page }) => {
  const comment = page.getByLabel("Comment");
  await pentad.open(CHINESE);
  await pentad.click("Forward");
  await pentad.press("h8");
  await expect(pentad.ply).toHaveText("2 / 2");
  await comment.fill("Mine");
  await pentad.click("Back");
  await pentad.reload();
  await pentad.click("Save", "SGF file");
  await expect(pentad.alert).toContainText("Choose its encoding");
  await pentad.click("Cyrillic");
  await expect(comment).toHaveValue("»ЁФВ");
  await pentad.reload();
  await pentad.choose("Encoding", "Chinese (GBK)");
  await expect(comment).toHaveValue("花月");
  const sgf = await pentad.sgf();
  expect([sgf.match(/C\[花月]/g)?.length, sgf.includes("W[hh]C[Mine]")]).toEqual([6, true]);
});

test("the choice of an encoding belongs to its file", async ({ pentad, page }) => {
  const comment = page.getByLabel("Comment");
  await pentad.open(CHINESE);
  await pentad.click("Chinese (GBK)", "Forward");
  await expect(comment).toHaveValue("花月");
  for (const file of [await pentad.download("Save", "RenLib file"), CHINESE]) {
    await pentad.open(file);
    await pentad.click("Forward");
    await expect(comment).toHaveValue("花月");
  }
});

test("the encoding in Settings serves only a file that needs one", async ({ pentad, page }) => {
  await pentad.click("Settings");
  await pentad.choose("Encoding for RenLib and other older files", "Chinese (GBK)");
  await pentad.click("Close");
  for (const file of [CHINESE, { name: "utf-8.lib", buffer: library(2, 3, Buffer.from("花月")) }]) {
    await pentad.open(file);
    await pentad.click("Forward");
    await expect(page.getByLabel("Comment")).toHaveValue("花月");
  }
});

test("a list of games takes an encoding too", async ({ pentad }) => {
  const buffer = Buffer.from("(;PB[\xbb\xa8];B[hh])(;PB[\xd4\xc2];B[aa])", "latin1");
  await pentad.open({ name: "club.sgf", buffer });
  await pentad.choose("Encoding", "Chinese (GBK)");
  await pentad.click(/月/);
  await expect(pentad.page.getByRole("heading", { name: "月 – ?" })).toBeVisible();
});

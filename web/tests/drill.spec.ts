// Drilling problems, and saving a diagram.

import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { native } from "./native";
import { expect, test, textFile, type Pentad } from "./pentad";

/** Black has h8 i8 j8, and the file's solution begins at k8. */
const OPEN_THREE = "(;RU[0]GN[<b>One</b>]AB[hh][ih][jh]AW[aa][ca][ea];B[kh];W[lh];B[gh])";
/** On another board. Both have an open three, and white is to move. */
const RACE = "(;SZ[9]RU[0]AB[cc][dc][ec]AW[cg][dg][eg]PL[W])";
const PROBLEMS = textFile("problems.sgf", `${OPEN_THREE}(;B[hh];W[hh])${RACE}`);

const status = ({ page }: Pentad) => page.getByRole("status", { name: "Problem" });

async function drill(pentad: Pentad, file: string | { name: string; buffer: Buffer }) {
  await pentad.restEngine();
  await pentad.visit("board=15x15&rule=freestyle&moves=a1+a2");
  await pentad.click("Drill");
  const files = typeof file === "string" ? file : { ...file, mimeType: "" };
  await pentad.page.getByLabel("Open a file of problems").setInputFiles(files);
  await pentad.sees("Problem 1 of");
}

async function play(pentad: Pentad, point: string, reply: string | RegExp) {
  await expect(pentad.board).toHaveClass(/takes-stones/);
  await pentad.press(point);
  await expect(status(pentad)).toContainText(reply);
}

test("a drill accepts any win, defends, and remembers failures @both", async ({ pentad }) => {
  await drill(pentad, PROBLEMS);
  await pentad.sees("Damaged games are left out (1): 2.");
  await pentad.sees("<b>One</b>");
  await play(pentad, "g8", "Right. The defence is");
  await expect(pentad.stones).toHaveCount(8);
  await play(pentad, (await status(pentad).innerText()).includes("k8") ? "f8" : "k8", "Solved.");
  if (pentad.isTouch) expect(await pentad.tooWide()).toEqual([]);

  await pentad.click("Next problem");
  await pentad.sees("White to move and win");
  await play(pentad, "i9", "That does not win");
  await pentad.click("Take back", "Show the solution");
  await expect(status(pentad)).toHaveText(/^[bf]3 .. ..$/);

  await pentad.reload();
  await pentad.sees("Problem 2 of 2");
  await pentad.sees("Solved: 1. Failed: 1. Not tried: 0.");
  await play(pentad, "f3", "Right.");
  await play(pentad, (await status(pentad).innerText()).includes("g3") ? "b3" : "g3", "Solved.");
  await pentad.sees("Solved: 2. Failed: 0.");

  await pentad.click("Analyse");
  await expect(pentad.stones).toHaveCount(2);
});

test("a win after a mistake stays failed, and a bad file loses nothing", async ({ pentad }) => {
  // With an open three of white's too, an idle move loses.
  const urgent = OPEN_THREE.replace("[aa][ca][ea]", "[cc][dc][ec]");
  await drill(pentad, textFile("problems.sgf", urgent + RACE));
  await play(pentad, "o15", "does not win");
  await pentad.click("Take back");
  await play(pentad, "k8", "The defence is l8.");
  await play(pentad, "g8", "once you win without a mistake");
  const bad = { ...textFile("bad.sgf", "(;B[h"), mimeType: "" };
  await pentad.page.getByLabel("Open a file of problems").setInputFiles(bad);
  await expect(pentad.alert).toContainText("bad.sgf");
  await pentad.click("Next problem", "Next failed problem");
  await pentad.sees("Problem 1 of 2");
  await pentad.click("Show the solution", "Analyse this position");
  await expect(pentad.button("Analyse")).toHaveAttribute("aria-current", "true");
  await expect(pentad.stones).toHaveCount(6);
});

test("it drills the problems that a review makes", async ({ pentad }, info) => {
  const puzzles = info.outputPath("puzzles.sgf");
  process.env.XDG_CACHE_HOME = info.outputPath("cache");
  native("review", "--moves=h8 h9 i8 i7 j8 a1 k8 l8 g8", "--nodes=1000", `--puzzles=${puzzles}`);
  await drill(pentad, puzzles);
  await pentad.sees("White allowed this win with move 6.");
  await play(pentad, "k8", "Right.");
});

test("what version 1 stored is drilled", async ({ pentad }) => {
  const sample = await readFile(join(import.meta.dirname, "samples/v1/drill.json"), "utf8");
  await pentad.visit();
  await pentad.page.evaluate(async (sample) => {
    const records = JSON.parse(sample, (key, value: string) =>
      key === "bytes" ? new TextEncoder().encode(value) : value,
    ) as object;
    const opening = indexedDB.open("pentad.drill.1");
    opening.onupgradeneeded = () => opening.result.createObjectStore("drill");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const writing = opening.result.transaction("drill", "readwrite");
    for (const [key, value] of Object.entries(records))
      writing.objectStore("drill").put(value, key);
    await new Promise((resolve) => (writing.oncomplete = resolve));
  }, sample);
  await pentad.click("Drill");
  await pentad.sees("Problem 2 of 2");
  await pentad.sees("Solved: 0. Failed: 1. Not tried: 1.");
});

test("a saved diagram is that of the command line", async ({ pentad }, info) => {
  const [game, picture] = [info.outputPath("game.sgf"), info.outputPath("game.svg")];
  await writeFile(game, "(;RU[4]AB[aa];W[hh];B[ig]LB[jj:<i>&])");
  native("convert", game, picture, "--rows=bottom");
  await pentad.restEngine();
  await pentad.visit();
  await pentad.open(game);
  const { name, buffer } = await pentad.download("Save", "Diagram");
  expect([name, buffer.toString()]).toEqual(["game.svg", await readFile(picture, "utf8")]);
});

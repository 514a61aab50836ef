import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { library } from "./library";
import { native } from "./native";
import { PROJECT, expect, test, textFile } from "./pentad";

const SAMPLES = join(PROJECT, "tests/samples/records");
const movesOf = (sgf: string) => sgf.match(/;[BW]\[\w*]/g)?.join("");

test("every format opens with the moves that the command line reads", async ({
  pentad,
  page,
}, info) => {
  await pentad.visit("moves=a1");
  await page.getByRole("switch", { name: "Engine" }).uncheck();
  for (const name of readdirSync(SAMPLES)) {
    const converted = info.outputPath(`${name}.sgf`);
    const { games } = native("convert", join(SAMPLES, name), converted, "--rows", "bottom") as {
      games: number;
    };
    await pentad.open(join(SAMPLES, name));
    if (games > 1) await pentad.click(/^1\. /);
    const [, first = ""] = readFileSync(converted, "utf8").split("(;FF");
    expect(movesOf(await pentad.sgf()), name).toBe(movesOf(first));
  }
});

test("a file of many games has a list, in which a damaged one spoils no other", async ({
  pentad,
  page,
}) => {
  await pentad.visit();
  await pentad.open(textFile("club.sgf", "(;PB[Ann];B[hh])(;B[h])(;PB[Bo]PW[Cy];B[aa];W[bb])"));
  await pentad.sees("3 games in club.sgf");
  await expect(pentad.button(/^2\. .*expected a point/)).toBeDisabled();
  await page.getByRole("searchbox").fill("cy");
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(1);
  await pentad.click(/Bo – Cy/);
  await expect(pentad.stones).toHaveCount(2);
  await pentad.click("The games of club.sgf", /Ann/);
  await expect(pentad.stones).toHaveCount(1);
});

test("a bad file is refused with its cause, and leaves the board", async ({ pentad }) => {
  await pentad.visit("moves=h8i9");
  for (const [file, cause] of [
    [
      textFile("a.sgf", "(;B[hh]\n;W[i])"),
      "a.sgf cannot be opened: It is damaged, or breaks the rules of its format. (line 2: W[i]: expected a point",
    ],
    [textFile("b.sgf", "(;B[hh];W[hh])"), "Move 2: h8 is occupied"],
    [textFile("c.zip", "PK\x03\x04"), "this is a ZIP archive"],
    [textFile("d.txt", ""), "the file holds no game"],
    [{ name: "e.lib", buffer: library(2, 3).subarray(0, 31) }, "byte"],
  ] as const) {
    await pentad.open(file);
    await expect(pentad.alert).toContainText(cause);
    await expect(pentad.ply).toHaveText("2 / 2");
  }
  await pentad.open(textFile("wide.txt", "k10 t20"));
  await pentad.click("Read on 20×20");
  await expect(pentad.at("19,0", ".white")).toBeVisible();
});

test("a file is dropped and text is pasted, within a limit", async ({ pentad, page }) => {
  await pentad.visit();
  const send = (type: "drop" | "paste", content: string | number) =>
    page.evaluate(
      ([type, content]) => {
        const data = new DataTransfer();
        if (type === "paste") data.setData("text/plain", String(content));
        else {
          const part = typeof content === "number" ? new Uint8Array(content) : content;
          data.items.add(new File([part], "dropped.sgf"));
        }
        dispatchEvent(new DragEvent("drop", { dataTransfer: type === "drop" ? data : null }));
        dispatchEvent(
          new ClipboardEvent("paste", { clipboardData: type === "paste" ? data : null }),
        );
      },
      [type, content] as const,
    );
  await send("drop", "\ufeff(;B[aa]\r\n;W[bb])\r\n");
  await expect(pentad.at("1,1", ".white")).toBeVisible();
  await send("paste", "https://gomocalc.com/#/h8i9a1");
  await expect(pentad.at("0,14", ".black")).toBeVisible();
  await send("drop", 256 * 2 ** 20 + 1);
  await expect(pentad.alert).toContainText("larger than 256 MiB");
});

test("names, comments and labels stay text, in any encoding", async ({ pentad, page }) => {
  await pentad.visit();
  const markup = "<img src=x onerror=alert(1)>";
  await pentad.open(textFile("a.sgf", `(;PB[${markup}];B[hh]C[${markup}]LB[aa:<b>])`));
  await expect(page.getByRole("heading", { name: markup })).toBeVisible();
  await expect(page.getByLabel("Comment")).toHaveValue(markup);
  await expect(pentad.at("0,0", ".label")).toHaveText("<b>");
  await expect(page.locator("main img")).toHaveCount(0);

  const buffer = Buffer.from("(;B[hh]C[\xbb\xa8\xd4\xc2])", "latin1");
  await pentad.open({ name: "gbk.sgf", buffer });
  await pentad.click("Chinese (GBK)");
  await expect(page.getByLabel("Comment")).toHaveValue("花月");
});

test("a library of 55,986 moves is walked, saved and opened again", async ({ pentad, page }) => {
  await pentad.visit();
  const buffer = library(6, 6);
  await pentad.open({ name: "large.lib", buffer });
  await expect(pentad.ply).toHaveText("0 / 6");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
  await expect(pentad.at("1,2", ".white")).toBeVisible();
  await expect(page.getByLabel("Comment")).toHaveValue("Ply 2");
  expect(await page.locator(".tree-node").count()).toBeLessThan(40);

  const sgf = await pentad.sgf();
  expect(sgf.match(/;[BW]\[/g)).toHaveLength(55_986);
  await pentad.open(await pentad.download("Save", "RenLib file"));
  await expect(pentad.ply).toHaveText("0 / 6");
  expect((await pentad.sgf()) === sgf).toBe(true);
});

test("saving a library says that it holds no rule", async ({ pentad }) => {
  await pentad.visit("moves=h8i9");
  await pentad.download("Save", "RenLib file");
  await pentad.sees("A RenLib file holds no rule, so it will open as renju.");
});

test("the moves, a link and a picture are taken away", async ({ pentad, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const copied = async (button: string) => {
    await pentad.click("Save", button);
    await expect(pentad.button("Copied")).toBeVisible();
    await pentad.click("Close");
    return page.evaluate(() => navigator.clipboard.readText());
  };
  const link = "board=15x15&rule=caro&white=a1&first=white&moves=h8+pass+j7";
  await pentad.visit(link);
  expect(await copied("Copy the moves")).toBe("h8 pass j7");
  expect(await copied("Copy the link")).toBe(`${page.url()}#v=1&${link}`);

  const { name, buffer } = await pentad.download("Save", "Picture");
  expect(name).toBe("Shared position.png");
  const [stone, wood] = await page.evaluate(async (base64) => {
    const image = new Image();
    image.src = `data:image/png;base64,${base64}`;
    await image.decode();
    const canvas = new OffscreenCanvas(15, 15).getContext("2d");
    const blueAt = (share: number) => {
      canvas?.drawImage(image, -share * image.width, -share * image.height);
      return canvas?.getImageData(0, 0, 1, 1).data[2];
    };
    return [blueAt(0.5), blueAt(0.02)];
  }, buffer.toString("base64"));
  expect(stone).toBeGreaterThan(220);
  expect(wood).toBeCloseTo(0x8c, -1.5);
});

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { nativeBench } from "./native";
import { PROJECT, expect, test } from "./pentad";
import { compressedSize, hideRelaxedSimd, watchRequests } from "./requests";

for (const [rule, hasRelaxedSimd] of [
  ["freestyle", true],
  ["freestyle", false],
  ["renju", true],
] as const) {
  const title = `the ${rule} bench is the native one, ${hasRelaxedSimd ? "with" : "without"} relaxed SIMD`;
  test(title, async ({ pentad, page, context }) => {
    const requested = watchRequests(context);
    if (!hasRelaxedSimd) await hideRelaxedSimd(page);
    await pentad.visit();
    const module = [...requested].find((file) => file.endsWith(".wasm")) ?? "";
    const built = join(
      PROJECT,
      "web/package/generated",
      hasRelaxedSimd ? "relaxed" : "",
      "pentad_bg.wasm",
    );
    expect(readFileSync(join(PROJECT, "web/dist", module)).equals(readFileSync(built))).toBe(true);

    const limit = 60_000;
    const { positions } = nativeBench(rule, limit);
    expect(positions).toHaveLength(8);
    for (const { position, best, nodes, depth, score } of positions) {
      const found = await page.evaluate((search) => window.pentadBench(...search), [
        position,
        rule,
        limit,
      ] as const);
      const [line] = found.lines;
      expect([line?.moves[0], found.nodes, found.depth], position).toEqual([best, nodes, depth]);
      expect(line?.chance).toBeCloseTo(1 / (1 + Math.exp(-score / 200)), 5);
    }
  });
}

test("the first game needs under 2 MB, and no other rule's weights", async ({
  pentad,
  context,
}) => {
  const requested = watchRequests(context);
  const weights = () => [...requested].flatMap((file) => /(\w+)\.toml/.exec(file)?.[1] ?? []);
  await pentad.visit();
  await pentad.press("h8");
  await expect(pentad.stones).toHaveCount(2);
  expect(weights()).toEqual(["freestyle"]);
  expect(compressedSize(requested)).toBeLessThan(2e6);

  const assets = join(PROJECT, "web/dist/assets");
  const module = readdirSync(assets).find((name) => name.endsWith(".wasm")) ?? "";
  const embedded = readFileSync(join(PROJECT, "weights/renju.toml")).subarray(-500);
  expect(readFileSync(join(assets, module)).includes(embedded)).toBe(false);

  await pentad.newGame({ Rule: "Caro with overlines" }, "White");
  await expect(pentad.stones).toHaveCount(1);
  expect(weights()).toEqual(["freestyle", "caro"]);
});

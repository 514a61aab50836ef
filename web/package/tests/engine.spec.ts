import { test as base, expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { Engine, Position, readGame } from "pentad";

const OPEN_THREE = "h8 a1 i8 a15 j8 o1";
const QUIET = "h8 i9 j7";
const ENDLESS = { milliseconds: Infinity };

const test = base.extend<{ engine: Engine; size: number }>({
  size: [1, { option: true }],
  engine: async ({ size }, use) => {
    const engine = new Engine({ workers: size });
    await use(engine);
    engine.close();
  },
});

test("a search tells of each depth, and names points as its position does", async ({ engine }) => {
  const [position, depths] = [new Position({ moves: QUIET, rows: "bottom" }), [] as number[]];
  const asked = position.clone();
  const searching = engine.search(position, {
    depth: 4,
    lines: 3,
    onProgress: ({ depth }) => depths.push(depth),
  });
  position.play("a1");
  const { best, lines, moves } = await searching;
  expect([depths, lines.length, moves[0]]).toEqual([[1, 2, 3, 4], 3, best]);

  engine.clear();
  const fromTop = await engine.search(new Position(String(asked)), { depth: 4, lines: 3 });
  expect(asked.pointOf(best)).toEqual(new Position().pointOf(fromTop.best));
  expect(await engine.search(new Position(OPEN_THREE))).toMatchObject({ winIn: 3, winChance: 1 });
});

test("stop gives the best so far, and a signal rejects", async ({ engine }) => {
  const position = new Position(QUIET);
  const stopped = await engine.search(position, {
    ...ENDLESS,
    onProgress: ({ depth }) => depth === 3 && engine.stop(),
  });
  expect(stopped.depth).toBeGreaterThanOrEqual(3);

  const waiting = [engine.search(position, ENDLESS), engine.search(position, ENDLESS)];
  engine.stop();
  for (const { best } of await Promise.all(waiting)) expect(position.isLegal(best)).toBe(true);

  const controller = new AbortController();
  const options = { ...ENDLESS, signal: controller.signal, onProgress: () => controller.abort() };
  const aborted = [engine.search(position, options), engine.search(position, options)];
  await Promise.all(aborted.map((it) => expect(it).rejects.toThrow("aborted")));
  await expect(engine.search(position, options)).rejects.toThrow("aborted");
  expect((await engine.search(position, { depth: 2 })).depth).toBe(2);
});

test("a seed repeats a level's choices, and the strongest beats the weakest", async ({
  engine,
}) => {
  const game = async () => {
    const position = new Position();
    engine.clear();
    for (let seed = 0; !position.outcome; seed++) {
      const level = position.turn === "black" ? 1 : Engine.strongestLevel;
      position.play(await engine.choose(position, { level, seed, nodes: 3000 }));
    }
    return position;
  };
  const first = await game();
  expect([first.outcome, first.moves]).toEqual(["white", (await game()).moves]);
});

test("the solver proves wins, draws and threats", async ({ engine }) => {
  const win = await engine.solve(new Position(OPEN_THREE), { method: "vcf" });
  expect([win.verdict, win.moves.length, win.isShortest]).toEqual(["win", 3, true]);
  expect(readGame(win.proof ?? "").position().outcome).toBe("black");
  expect((await engine.solve(new Position({ board: 3 }))).verdict).toBe("draw");
  expect((await engine.solve(new Position(QUIET), { method: "vcf" })).verdict).toBe("none");
  const loss = await engine.solve(new Position("h8 a1 i8 a15 j8 o1 k8"), { method: "full" });
  expect([loss.verdict, typeof loss.proof]).toEqual(["loss", "string"]);

  const threat = await engine.findThreat(new Position("h8 g8 i8 a15 j8 o1 k8"), { nodes: 50_000 });
  expect(threat.moves).toEqual(["l8"]);
  expect([...threat.defences, ...threat.undecided]).toEqual(["l8"]);
});

test("bad calls are refused, and the engine goes on", async ({ engine }) => {
  const position = new Position(QUIET);
  for (const [options, cause] of [
    [{ time: 100 }, "time is not an option"],
    [{ nodes: -1 }, "nodes cannot be -1"],
    [{ nodes: "9" }, "nodes must be a number"],
    [{ lines: 0 }, "lines must be"],
    [{ onProgress: () => JSON.parse("") as unknown }, "JSON"],
  ] as const) {
    await expect(engine.search(position, options as never)).rejects.toThrow(cause);
  }
  await expect(engine.search("h8" as never)).rejects.toThrow("expected a Position");
  await expect(engine.search(new Position("3 freestyle: a1 a2 b1 b2 c1"))).rejects.toThrow("over");
  await expect(engine.choose(position, { level: 257 })).rejects.toThrow("level");
  await expect(engine.solve(position, { method: "exact" })).rejects.toThrow("empty points");
  expect((await engine.search(position, { depth: 1 })).depth).toBe(1);

  const cut = engine.search(position, { ...ENDLESS, onProgress: () => engine.close() });
  await expect(cut).rejects.toThrow("closed");
  await expect(engine.search(position)).rejects.toThrow("closed");
});

test("other weights play under every rule", async ({ engine }) => {
  const weights = readFileSync(new URL("../../../weights/caro.toml", import.meta.url));
  const [other, damaged] = [new Engine({ weights }), new Engine({ weights: new Uint8Array(9) })];
  const lines = async (by: Engine, rule: "caro" | "renju") =>
    (await by.search(new Position({ rule, moves: QUIET }), { nodes: 2000, lines: 3 })).lines;
  expect(await lines(other, "caro")).toEqual(await lines(engine, "caro"));
  expect(await lines(other, "renju")).not.toEqual(await lines(engine, "renju"));
  await expect(lines(damaged, "caro")).rejects.toThrow();
});

test.describe("with several workers", () => {
  test.use({ size: 3 });

  test("calls run at once", async ({ engine }) => {
    const begun = new Set<number>();
    const search = (index: number) =>
      engine.search(new Position(QUIET), {
        ...ENDLESS,
        onProgress: () => begun.add(index).size === 3 && engine.stop(),
      });
    expect(await Promise.all([0, 1, 2].map(search))).toHaveLength(3);
  });

  test("a review is judged from its end, and can be stopped", async ({ engine }) => {
    const [game, heard] = [new Position("h8 h9 i8 i7 j8 a1 k8 l8 g8"), [] as number[]];
    const { moves, losingMove } = await engine.review(game, {
      nodes: 2000,
      onProgress: ({ number }) => heard.push(number),
    });
    expect([heard, losingMove]).toEqual([[9, 8, 7, 6, 5, 4, 3, 2, 1], 6]);
    expect(moves.map(({ move }) => move)).toEqual(game.moves);
    expect(moves[5]).toMatchObject({ color: "white", faults: ["allowed_win"] });

    const part = await engine.review(game, { nodes: 2000, onProgress: () => engine.stop() });
    expect(part.moves.map(({ number }) => number)).toEqual([9]);
    expect((await engine.review(new Position())).moves).toEqual([]);
  });
});

import { expect, test } from "@playwright/test";
import { readFileSync } from "node:fs";
import { Position, readGame, readGames, writeGames } from "pentad";

const DOUBLE_THREE = "f8 a1 g8 c1 h6 e1 h7 g1";
const sample = (name: string) =>
  readFileSync(new URL(`../../../tests/samples/records/${name}`, import.meta.url));

test("moves are played, named and taken back", () => {
  const position = new Position({ moves: ["h8", [8, 8]] });
  expect([position.play("J7"), position.play("0,0")]).toEqual(["j7", "a1"]);
  expect([position.turn, position.rule, position.width]).toEqual(["black", "freestyle", 15]);
  expect([position.get("i9"), position.board()[6]?.[9]]).toEqual(["white", "black"]);
  expect(position.stones()[2]).toEqual({ point: "j7", x: 9, y: 6, color: "black" });
  expect(position.legalMoves()).toHaveLength(221);

  const copy = position.clone();
  expect([position.undo(), position.moves]).toEqual(["a1", ["h8", "i9", "j7"]]);
  expect(String(copy)).toBe("15x15 freestyle: h8 i9 j7 a1");
  expect(new Position(String(copy)).undo()).toBe("a1");
  expect(JSON.stringify(new Position())).toBe('"15x15 freestyle:"');
  expect(new Position().undo()).toBeUndefined();
  expect(copy.toSvg()).toContain("<svg");
});

test("rows may count from the bottom", () => {
  const position = new Position({ board: 20, rows: "bottom", moves: "a1" });
  expect([position.pointOf("a1"), position.nameOf([1, 0])]).toEqual([[0, 19], "b20"]);
  expect([position.moves, position.toString()]).toEqual([["a1"], "20x20 freestyle: a20"]);
});

test("a five ends the game, and a foul loses it", () => {
  const game = new Position({ board: 3, moves: "a1 a2 b1 b2 c1" });
  expect([game.outcome, game.winningRow()]).toEqual(["black", ["a1", "b1", "c1"]]);
  expect([game.legalMoves(), game.isLegal("c3")]).toEqual([[], false]);
  expect(() => game.play("c3")).toThrow("over");

  const renju = new Position({ rule: "renju", moves: DOUBLE_THREE });
  expect([renju.forbiddenPoints(), renju.isLegal("h8")]).toEqual([["h8"], false]);
  expect(renju.legalMoves()).not.toContain("h8");
  renju.play("h8");
  expect(renju.outcome).toBe("white");
  renju.undo();
  expect([renju.outcome, renju.isLegal("pass"), renju.play("pass")]).toEqual([
    undefined,
    true,
    "pass",
  ]);
});

test("stones are set up, also on the unbounded board", () => {
  const position = new Position({ board: "infinite", moves: [[-500, 3]] });
  position.place([2, 2], "black");
  expect([position.turn, position.moves, position.width]).toEqual(["white", [], undefined]);
  expect(position.stones().map(({ point }) => point)).toEqual(["-500,3", "2,2"]);
  expect(() => position.legalMoves()).toThrow("unbounded");
});

test("bad input names its cause, and changes nothing", () => {
  const position = new Position("h8");
  for (const [point, cause] of [
    ["h8", "h8 is occupied"],
    ["z1", "z1 is off the board"],
    ["i9 j7", "one point"],
    [[1.5, 2], "a point is like"],
    [null, "a point is like"],
  ] as const) {
    expect(() => position.play(point as never)).toThrow(cause);
  }
  expect(position.moves).toEqual(["h8"]);
  for (const [options, cause] of [
    [{ rule: "chess" }, "expected freestyle"],
    [{ board: 99 }, "board size"],
    [{ moves: "h8 h8" }, "move 2: h8 is occupied"],
    [{ moves: ["h8", "h8"] }, "move 2: h8 is occupied"],
    [["h8"], "{ moves: [...] }"],
  ] as const) {
    expect(() => new Position(options as never)).toThrow(cause);
  }
});

test("a game's tree is read, and written in each format", () => {
  const game = readGame("(;CA[GBK]SZ[15]PB[黑]RE[B+R]EV[Cup];B[hh](;W[ii]C[好];B[jj])(;W[hi]))");
  expect([game.black, game.result, game.tag("EV"), game.variations]).toEqual([
    "黑",
    "black",
    "Cup",
    2,
  ]);
  expect(game.position({ variation: 2 }).moves).toEqual(["h8", "h9"]);
  expect([game.position({ ply: 1 }).moves, game.comment({ ply: 2 })]).toEqual([["h8"], "好"]);
  expect(() => game.position({ ply: 4 })).toThrow("ply 4");
  expect(readGame(game.toSgf()).variations).toBe(2);

  for (const format of ["sgf", "lib", "pos", "psq", "txt"] as const) {
    const { bytes, dropped } = writeGames([game], format);
    const copy = readGame(bytes, { name: `game.${format}` }).position();
    expect(
      copy.stones().map(({ x }) => x),
      format,
    ).toEqual([7, 8, 9]);
    expect(dropped.length > 0, format).toBe(format !== "sgf");
  }
});

test("positions are saved, and players' files are opened", () => {
  const record = new Position({ rule: "renju", moves: "h8 i9" }).toRecord();
  record.white = "Ann";
  const [first, second] = readGames(writeGames([record, new Position("a1")]).bytes.buffer);
  expect([first?.white, String(first?.position())]).toEqual(["Ann", "15x15 renju: h8 i9"]);
  expect(second?.position().moves).toEqual(["a1"]);

  for (const name of ["game.psq", "game.sav", "games.bdt", "games.rif", "playok.txt"]) {
    expect(readGame(sample(name), { name }).position().moves.length, name).toBeGreaterThan(0);
  }
  expect(() => readGames("(;B[hh]")).toThrow();
  expect(() => readGame("h8", { game: 2 })).toThrow("game 2");
});

test("each input opens as it does in the library and on the command line", () => {
  interface Input {
    name: string;
    text?: string;
    hex?: string;
    position: string;
  }
  for (const input of JSON.parse(sample("inputs.json").toString()) as Input[]) {
    const { name, text = "", hex = "", position } = input;
    const bytes = Buffer.concat([Buffer.from(text), Buffer.from(hex, "hex")]);
    expect(String(readGames(bytes, { name })[0]?.position()), name).toBe(position);
  }
});

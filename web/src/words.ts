// How the page names things.

import type { Color, Grid, Point, ScoredLine, GameText, View } from "pentad/binding";

export const RULES: Record<string, { name: string; about: string }> = {
  freestyle: { name: "Freestyle", about: "Five or more in a row win." },
  standard: { name: "Standard", about: "Exactly five in a row win." },
  renju: { name: "Renju", about: "Black may not make two threes, two fours or an overline." },
  caro: { name: "Caro", about: "Exactly five win, unless both ends are blocked." },
  "caro-overline": { name: "Caro with overlines", about: "As caro, but six or more always win." },
};

export const OPENING_RULES: Record<string, { name: string; about: string }> = {
  swap: { name: "Swap", about: "The opener places three stones; the other picks a colour." },
  swap2: { name: "Swap2", about: "As Swap, or the other adds two stones and the opener picks." },
  "swap-first": { name: "Swap after one", about: "One stone, and the other picks a colour." },
  pro: { name: "Pro", about: "Stone 1 on the centre, and stone 3 outside the central 5×5." },
  "long-pro": { name: "Long Pro", about: "As Pro, with stone 3 outside the central 7×7." },
  rif: { name: "RIF", about: "Three stones and a swap; black then offers two fifth moves." },
  yamaguchi: { name: "Yamaguchi", about: "As RIF, but the opener declares how many are offered." },
  "soosyrv-8": { name: "Soosõrv-8", about: "As RIF, but white declares up to eight with stone 4." },
  "taraguchi-10": { name: "Taraguchi-10", about: "A swap may follow each of five stones." },
};

export const LEVELS = ["Beginner", "Easy", "Casual", "Steady", "Strong", "Expert", "Full strength"];

export const ENCODINGS: Record<string, string> = {
  "utf-8": "Unicode",
  gbk: "Chinese (GBK)",
  big5: "Chinese (Big5)",
  shift_jis: "Japanese",
  "windows-1251": "Cyrillic",
  "windows-1252": "Western",
};

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const other = (color: Color): Color => (color === "black" ? "white" : "black");

export const namesOf = (table: Record<string, { name: string }>) =>
  Object.entries(table).map(([key, { name }]) => [key, name] as const);

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const ruleName = (rule: string) => RULES[rule]?.name ?? rule;

export const boardName = (board: string) =>
  board === "infinite" ? "Unbounded" : board.replace("x", "×");

export function variantName({ board, rule }: GameText): string {
  return board === "3x3" ? "Tic-Tac-Toe" : `${boardName(board)} ${ruleName(rule).toLowerCase()}`;
}

export function pointName({ columns, rows }: Grid, point: Point | undefined): string {
  if (!point) return "pass";
  const [column = "", row = ""] = [columns[point[0]], rows[point[1]]];
  return /[a-z]/.test(column) ? column + row : point.join();
}

export const lineName = (grid: Grid, points: Point[]) =>
  points.map((point) => pointName(grid, point)).join(" ");

/** Only a forced result reads 0 or 100. */
export function percent({ chance, winIn }: Pick<ScoredLine, "chance" | "winIn">): number {
  const doubt = winIn === undefined ? 1 : 0;
  return Math.min(Math.max(Math.round(100 * chance), doubt), 100 - doubt);
}

/** A forced result counts the winner's moves. */
export function worth(line: ScoredLine): string {
  if (line.winIn === undefined) return `${percent(line)}%`;
  return `${line.winIn > 0 ? "Win" : "Loss"} in ${Math.ceil(Math.abs(line.winIn) / 2)}`;
}

export function ending({ outcome, winningRow }: View): string | undefined {
  if (outcome === undefined) return undefined;
  if (outcome === "draw") return "A draw";
  return `${capitalized(outcome.win)} wins${winningRow.length > 0 ? "" : " by a foul"}`;
}

export const rounded = (count: number) =>
  count.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 2 });

// How the page names things, in the player's language.

import type { Color, GameText, Grid, Point, ScoredLine, Square, View } from "pentad/binding";
import { language, t } from "./language";
import { files, openings, terms } from "./locales/en";

/** The names under which a catalogue lists things, in its order. */
const keysOf = <Table extends object>(table: Table) => Object.keys(table) as (keyof Table)[];
const isIn = <Table extends object>(table: Table, key: PropertyKey): key is keyof Table =>
  key in table;

export const RULES = keysOf(terms.rule);
export const OPENING_RULES = keysOf(openings.rule);
export const ENCODINGS = keysOf(files.encodings);
export const LEVELS = keysOf(terms.level);

export const other = (color: Color): Color => (color === "black" ? "white" : "black");

export const sideName = (color: Color) => t(`terms.color.${color}`);

export const ruleName = (rule: string) =>
  isIn(terms.rule, rule) ? t(`terms.rule.${rule}.name`) : rule;

export const openingRuleName = (rule: string) =>
  isIn(openings.rule, rule) ? t(`openings.rule.${rule}.name`) : rule;

export const openingName = (name: string) =>
  isIn(openings.name, name) ? t(`openings.name.${name}`) : name;

export const ruleOptions = () => RULES.map((rule) => [rule, ruleName(rule)] as const);

export const levelOptions = () =>
  LEVELS.map((level) => [Number(level), `${level} · ${t(`terms.level.${level}`)}`] as const);

export const encodingOptions = () =>
  ENCODINGS.map((name) => [name, t(`files.encodings.${name}`)] as const);

export function boardName(board: string): string {
  if (board === "3x3") return t("terms.ticTacToe");
  return board === "infinite" ? t("terms.unbounded") : board.replace("x", "×");
}

export function variantName({ board, rule }: Pick<GameText, "board" | "rule">): string {
  if (board === "3x3") return boardName(board);
  return [boardName(board), ruleName(rule)].join(board === "infinite" ? " · " : " ");
}

export function pointName({ columns, rows }: Grid, point: Point | undefined): string {
  if (!point) return t("terms.pass");
  const [column = "", row = ""] = [columns[point[0]], rows[point[1]]];
  return /[a-z]/.test(column) ? column + row : point.join();
}

export const lineName = (grid: Grid, points: Point[]) =>
  points.map((point) => pointName(grid, point)).join(" ");

export function zoneName(square: Square | undefined): string {
  if (!square) return t("openings.zone.anywhere");
  const { side, isBarred } = square;
  if (isBarred) return t("openings.zone.outside", { side });
  return side === 1 ? t("openings.zone.center") : t("openings.zone.inside", { side });
}

export const movesCounted = (count: number) => t("terms.moves", { count });

/** Such as `a, b and c`, or with `disjunction` `a, b or c`. */
export const listed = (items: string[], type: Intl.ListFormatType = "conjunction") =>
  new Intl.ListFormat(language.value, { type }).format(items);

/** Only a forced result reads 0 or 100. */
export function percent({ chance, winIn }: Pick<ScoredLine, "chance" | "winIn">): number {
  const doubt = winIn === undefined ? 1 : 0;
  return Math.min(Math.max(Math.round(100 * chance), doubt), 100 - doubt);
}

/** A forced result counts the winner's moves. */
export function worth(line: Pick<ScoredLine, "chance" | "winIn">): string {
  if (line.winIn === undefined) return `${percent(line)}%`;
  const moves = Math.ceil(Math.abs(line.winIn) / 2);
  return t(line.winIn > 0 ? "terms.winIn" : "terms.lossIn", { moves });
}

export function ending({ outcome, foul }: View): string | undefined {
  if (outcome === undefined) return undefined;
  if (outcome === "draw") return t("terms.draw");
  if (foul) return t("terms.winsByFoul", { foul: t(`terms.foul.${foul.kind}`) });
  return t("terms.wins", { side: sideName(outcome.win) });
}

export const rounded = (count: number) =>
  count.toLocaleString(language.value, { notation: "compact", maximumSignificantDigits: 2 });

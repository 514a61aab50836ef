// All that is stored of a board but its tree. docs/web.md describes the format.

import * as v from "valibot";
import { t } from "../language";

export const VERSION = 2;

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const Color = v.picklist(["black", "white"]);

/** The page words a kind in the player's language. A name comes from a file. */
const Title = v.union([
  v.object({ kind: v.picklist(["game", "analysis", "shared", "setup", "pasted"]) }),
  v.object({ name: v.string() }),
]);
export type Title = v.InferOutput<typeof Title>;

export const titleText = (title: Title) =>
  "name" in title ? title.name : t(`files.title.${title.kind}`);

/** A position that is being set up. */
const Draft = v.object({
  stones: v.array(
    v.object({ point: v.pipe(v.tuple([v.number(), v.number()]), v.readonly()), color: Color }),
  ),
  /** The colour that a click puts down. */
  hand: Color,
  first: Color,
});
export type Draft = v.InferOutput<typeof Draft>;

/** The file that a board was read from, where its bytes may be needed again. */
const Origin = v.object({
  /** The fingerprint under which they are stored. */
  file: v.string(),
  /** Pasted text has none. */
  name: v.string(),
  games: count,
  number: count,
  reading: v.object({
    encoding: v.optional(v.string()),
    board: v.optional(v.string()),
    rule: v.optional(v.string()),
  }),
  hasDoubtfulText: v.boolean(),
});
export type Origin = v.InferOutput<typeof Origin>;

const IN_EVERY_VERSION = {
  updated: count,
  /** Changes with every edit, so that a tab can tell that another has made one. */
  revision: v.string(),
  path: v.array(count),
  game: v.optional(
    v.object({
      openingRule: v.optional(v.string()),
      seat: v.picklist(["first", "second"]),
      level: count,
      steps: v.array(v.string()),
      resigned: v.boolean(),
    }),
  ),
};

const Card = v.object({
  version: v.literal(VERSION),
  title: Title,
  summary: v.object({ board: v.string(), rule: v.string(), moves: count }),
  isEdited: v.boolean(),
  draft: v.optional(Draft),
  origin: v.optional(Origin),
  ...IN_EVERY_VERSION,
});
export type Card = v.InferOutput<typeof Card>;

/** Version 1 held its title and summary in English. */
const TITLES_OF_VERSION_1 = new Map<string, Title>([
  ["Game against Pentad", { kind: "game" }],
  ["Analysis", { kind: "analysis" }],
  ["Shared position", { kind: "shared" }],
  ["Set-up position", { kind: "setup" }],
  ["Pasted text", { kind: "pasted" }],
]);

/** Reads such as `15×15 caro with overlines, 1,200 moves` or `Tic-Tac-Toe, 1 move`. */
function summaryOfVersion1(text: string): Card["summary"] {
  const [, board = "", rule = "freestyle", moves = ""] =
    /^(\S+)(?: (.+))?, ([\d,]+) moves?$/.exec(text) ?? [];
  return {
    board: board.replace("×", "x").replace("Unbounded", "infinite").replace("Tic-Tac-Toe", "3x3"),
    rule: rule.replace(" with overlines", "-overline"),
    moves: Number(moves.replaceAll(",", "")),
  };
}

const CardOfVersion1 = v.pipe(
  v.object({ version: v.literal(1), title: v.string(), summary: v.string(), ...IN_EVERY_VERSION }),
  v.transform(({ title, summary, ...rest }): Card => ({
    ...rest,
    version: VERSION,
    title: TITLES_OF_VERSION_1.get(title) ?? { name: title },
    summary: summaryOfVersion1(summary),
    isEdited: true,
  })),
);

export type Problem = "newer" | "damaged";

/** One that cannot be read has no card, and stays in storage as it is. */
export type StoredBoard =
  { id: string; card: Card } | { id: string; card?: never; problem: Problem };

export function readCard(id: string, stored: unknown): StoredBoard {
  const parsed = v.safeParse(v.union([Card, CardOfVersion1]), stored);
  if (parsed.success) return { id, card: parsed.output };
  const isNewer = v.is(v.object({ version: v.pipe(count, v.gtValue(VERSION)) }), stored);
  return { id, problem: isNewer ? "newer" : "damaged" };
}

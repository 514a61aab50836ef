// What a mode wants the board to show.

import type { Color, Foul, Point, Square, View } from "pentad/binding";
import { settings } from "../state/settings";
import { other } from "../words";

export interface Stone {
  point: Point;
  color: Color;
  text?: string;
  /** It is only thought of. */
  isGhost?: boolean;
}

export interface Mark {
  point: Point;
  kind:
    | "last"
    | "forbidden"
    | "label"
    | "answer"
    | "best"
    | "candidate"
    | "kept"
    | "proved"
    | "played"
    | "defence"
    | "undecided"
    | "hint"
    | "fault";
  text?: string;
}

export interface Scene {
  stones: Stone[];
  marks: Mark[];
  winningRow: Point[];
  foul?: Foul;
  square?: Square;
  /** What must be in sight, in place of the last move. */
  focus?: Point[];
  /** The colour that a click would put down, if it would. */
  hand?: Color;
  /** Whether a click on a stone does something too. */
  isEditable?: boolean;
  press: (point: Point) => void;
}

export const isSame = (a: Point, b: Point | undefined) => a[0] === b?.[0] && a[1] === b[1];

export const marked = (kind: Mark["kind"], points: (Point | undefined)[]): Mark[] =>
  points.flatMap((point) => (point ? [{ point, kind }] : []));

/** The stones of a line, numbered from 1. */
export function lineStones(line: Point[], first: Color, isGhost = true): Stone[] {
  return line.map((point, index) => {
    const color = index % 2 === 0 ? first : other(first);
    return { point, color, text: String(index + 1), isGhost };
  });
}

type Stage = Omit<Scene, "press">;

/** The position, as every mode shows it. */
export function positionScene(view: View): Stage {
  const { showsNumbers } = settings.value;
  return {
    stones: view.stones.map((it) => ({ ...it, text: showsNumbers ? it.number?.toString() : "" })),
    marks: [...marked("last", [view.lastMove]), ...marked("forbidden", view.forbidden)],
    winningRow: view.winningRow,
    foul: view.foul,
    hand: view.outcome ? undefined : view.toMove,
  };
}

/** The position with a line on it, and no other numbers or marks to confuse with that. */
export function lineScene(view: View, line: Stone[]): Stage {
  return { stones: [...view.stones, ...line], marks: [], winningRow: [] };
}

// Setting up a position, stone by stone.

import { computed, effect, signal } from "@preact/signals";
import type { Color, Point } from "pentad/binding";
import { isSame, type Scene, type Stone } from "../board/scene";
import { create, mode, opened, view } from "../state/study";

interface Draft {
  stones: Stone[];
  /** The colour that a click puts down. */
  hand: Color;
  first: Color;
}

export const draft = signal<Draft>();

// A draft belongs to the board that it was begun on.
const place = computed(() => `${mode.value} ${opened.value?.slot.id ?? ""}`);
effect(() => {
  if (place.value) draft.value = undefined;
});

export function beginSetup(): void {
  const { stones, toMove } = view.value;
  draft.value = { stones, hand: "black", first: toMove };
}

export function changeDraft(change: Partial<Draft>): void {
  if (draft.value) draft.value = { ...draft.value, ...change };
}

export function finishSetup({ stones, first }: Draft): Promise<void> {
  const { board, rule, connect } = view.value.line;
  const list = (color: Color) =>
    stones.flatMap((stone) => (stone.color === color ? [stone.point.join()] : [])).join(" ");
  const gameText = { board, rule, connect, black: list("black"), white: list("white"), first };
  return create("Set-up position", "analyse", gameText);
}

export function setupScene({ stones, hand }: Draft): Scene {
  const press = (point: Point) => {
    const others = stones.filter((stone) => !isSame(stone.point, point));
    const isEmpty = others.length === stones.length;
    changeDraft({ stones: isEmpty ? [...stones, { point, color: hand }] : others });
  };
  return { stones, marks: [], winningRow: [], hand, isEditable: true, press };
}

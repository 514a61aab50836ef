// Setting up a position, stone by stone. The draft is stored with the board that it was begun on.

import { computed, signal } from "@preact/signals";
import type { Color, Point } from "pentad/binding";
import { isSame, type Scene } from "../board/scene";
import { mode, opened, replaceBoard, slot, view } from "../state/study";
import type { Draft } from "../storage/card";
import { Slot } from "../storage/slot";

const maySetUp = computed(() => mode.value === "analyse" || mode.value === "solve");

/** It waits out of sight in the other modes. */
export const draft = computed(() => (maySetUp.value ? opened.value?.slot.draft.value : undefined));

/** The drafts before this one and after it, the nearest last. Before the first there was none. */
const history = signal<Record<"past" | "future", (Draft | undefined)[]>>({ past: [], future: [] });

// They are forgotten with the board, and once its tree is edited.
computed(() => `${opened.value?.slot.key} ${opened.value?.view.edits}`).subscribe(() => {
  history.value = { past: [], future: [] };
});

function keep(next: Draft | undefined): void {
  slot.value.draft.value = next;
  void slot.value.keep(view.value);
}

function edit(next: Draft | undefined): void {
  history.value = { past: [...history.value.past, draft.value], future: [] };
  keep(next);
}

function travel(from: "past" | "future") {
  const [steps, to] = [history.value[from], from === "past" ? "future" : "past"] as const;
  if (steps.length === 0 || !maySetUp.value) return undefined;
  return () => {
    const others = [...history.value[to], draft.value];
    history.value = { ...history.value, [from]: steps.slice(0, -1), [to]: others };
    keep(steps.at(-1));
  };
}

export const draftUndoing = computed(() => ({ undo: travel("past"), redo: travel("future") }));

export function beginSetup(): void {
  const stones = view.value.stones.map(({ point, color }) => ({ point, color }));
  edit({ stones, hand: "black", first: view.value.toMove });
}

export function changeDraft(change: Partial<Draft>): void {
  if (draft.value) edit({ ...draft.value, ...change });
}

export const cancelSetup = () => edit(undefined);

export async function finishSetup({ stones, first }: Draft): Promise<void> {
  const { board, rule, connect } = view.value.line;
  const list = (color: Color) =>
    stones.flatMap((stone) => (stone.color === color ? [stone.point.join()] : [])).join(" ");
  const gameText = { board, rule, connect, black: list("black"), white: list("white"), first };
  await replaceBoard(
    async (worker) => {
      const next = await worker.create(gameText);
      keep(undefined);
      return next;
    },
    () => new Slot({ kind: "setup" }),
    mode.value,
  );
}

export function setupScene({ stones, hand }: Draft): Scene {
  const press = (point: Point) => {
    const others = stones.filter((stone) => !isSame(stone.point, point));
    const isEmpty = others.length === stones.length;
    changeDraft({ stones: isEmpty ? [...stones, { point, color: hand }] : others });
  };
  return { stones, marks: [], winningRow: [], hand, isEditable: true, press };
}

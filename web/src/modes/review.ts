// The verdict on each move of the game, or of the main line.

import { computed, signal } from "@preact/signals";
import type { Judgement, ReviewResult } from "pentad/binding";
import { lineScene, lineStones, marked, positionScene, type Scene } from "../board/scene";
import { answering } from "../state/questions";
import { apply, mode, perform, place, view } from "../state/study";
import * as engine from "../workers/engine";
import { play } from "./analyse";

/** The nodes of each search. */
export const EFFORTS = { quick: 20_000, normal: 100_000, deep: 600_000 };
export const effort = signal(EFFORTS.normal);

export const report = answering(
  () => {
    const { line, facts, plies } = view.value;
    return mode.value === "review" && plies > 0 ? { line, facts, nodes: effort.value } : undefined;
  },
  ({ line, facts, nodes }, signal, tell: (soFar: Partial<ReviewResult>) => void) => {
    let moves: Judgement[] = [];
    const listener = (judged: Judgement) => {
      moves = [judged, ...moves];
      tell({ moves });
    };
    return engine.review({ signal, listener }, line, facts, { nodes });
  },
);

export const blacksChance = ({ color, played }: Pick<Judgement, "color" | "played">) => ({
  chance: color === "black" ? played.chance : 1 - played.chance,
  winIn: played.winIn,
});

/** The verdict on the last move on the board. */
export const verdict = computed(() =>
  report.value?.value.moves?.find(({ number }) => number === view.value.ply),
);

/** Whether the better line is on the board, in place of the move. It lasts while that is shown. */
export const showsBetter = signal(false);
computed(() => `${mode.value} ${place.value}`).subscribe(() => (showsBetter.value = false));

export function goToMove(number: number): void {
  perform({ kind: "reach", ply: number });
}

/** Adds the better line to the tree, and leaves the player at its first move. */
export async function explore({ number, better }: Judgement): Promise<void> {
  await apply({ kind: "reach", ply: number - 1 }, { mode: "analyse" });
  await apply({ kind: "addLine", points: better?.moves ?? [] });
}

export const scene = computed((): Scene => {
  const [stage, judged] = [positionScene(view.value), verdict.value];
  if (!judged?.better) return { ...stage, press: play };

  if (showsBetter.value) {
    const stones = view.value.stones.filter(({ number }) => number !== judged.number);
    const line = lineStones(judged.better.moves, judged.color);
    return {
      ...lineScene({ ...view.value, stones }, line),
      focus: judged.better.moves,
      press: () => undefined,
    };
  }
  const marks = [...marked("fault", [judged.point]), ...marked("hint", [judged.better.moves[0]])];
  return { ...stage, marks: [...stage.marks, ...marks], press: play };
});

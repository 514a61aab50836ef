// What the arrows step through: a solution while one is shown, and else the line of the tree.

import { computed } from "@preact/signals";
import type { Color } from "pentad/binding";
import { perform, view } from "../state/study";
import { other } from "../words";
import { shownPlies, stepSolution, winningLine } from "./solve";

export const ALL_THE_WAY = 1e6;

interface Stepping {
  ply: number;
  plies: number;
  toMove: Color;
  isAtStart: boolean;
  isAtEnd: boolean;
  isSolution?: boolean;
  step: (plies: number) => void;
}

export const stepping = computed((): Stepping => {
  const { path, ply, plies, isAtEnd, toMove } = view.value;
  if (!winningLine.value) {
    const step = (plies: number) => perform({ kind: "step", plies });
    return { ply, plies, toMove, isAtStart: path.length === 0, isAtEnd, step };
  }
  const [shown, all] = [shownPlies.value, winningLine.value.length];
  return {
    ply: shown,
    plies: all,
    toMove: shown % 2 === 0 ? toMove : other(toMove),
    isAtStart: shown === 0,
    isAtEnd: shown === all,
    isSolution: true,
    step: stepSolution,
  };
});

// Finding a forced win, and trying defences against its proof.

import { computed, effect, signal } from "@preact/signals";
import type { Method, Point, Trial } from "pentad/binding";
import { isSame, lineScene, lineStones, marked, positionScene, type Scene } from "../board/scene";
import { complain } from "../state/notices";
import { answering } from "../state/questions";
import { mode, opened, perform, view } from "../state/study";
import { other } from "../words";
import * as engine from "../workers/engine";

export const SECONDS = 60;

export const method = signal<Method>();
export const trial = signal<Trial & { defences: Point[] }>();
let thisTry = new AbortController();

export function endTrial(): void {
  thisTry.abort();
  trial.value = undefined;
}

const position = computed(() => (mode.value === "solve" ? opened.value?.view.position : ""));
effect(() => {
  if (!position.value) return undefined;
  return () => {
    method.value = undefined;
    endTrial();
  };
});

export const solution = answering(
  () => method.value && { position: position.value ?? "", method: method.value },
  ({ position, method }, signal) =>
    engine.solve(signal, position, method, { milliseconds: 1000 * SECONDS }),
);

export function tryDefences(defences: Point[]): void {
  const proof = solution.value?.value.proof;
  if (!proof) return;
  thisTry.abort();
  const { signal } = (thisTry = new AbortController());
  const run = async () => {
    trial.value = { ...(await engine.defend(signal, proof, defences)), defences };
  };
  run().catch((error: unknown) => {
    if (!signal.aborted) complain(error);
  });
}

function trialScene({ moves, defences, winningRow, forbidden }: Trial & { defences: Point[] }) {
  const { toMove } = view.value;
  const press = (point: Point) => {
    if (forbidden.some((it) => isSame(it, point))) complain("that point is forbidden to black");
    else tryDefences([...defences, point]);
  };
  return {
    ...lineScene(view.value, lineStones(moves, toMove, false)),
    marks: [...marked("last", [moves.at(-1)]), ...marked("forbidden", forbidden)],
    winningRow,
    hand: winningRow.length > 0 ? undefined : other(toMove),
    press,
  };
}

export const scene = computed((): Scene => {
  if (trial.value) return trialScene(trial.value);
  const line = solution.value?.value.line ?? [];
  if (line.length > 0) {
    const stones = lineStones(line, view.value.toMove, false);
    return { ...lineScene(view.value, stones), press: () => undefined };
  }
  return { ...positionScene(view.value), press: (point) => perform({ kind: "play", point }) };
});

// Finding a forced win, and trying defences against its proof.

import { computed, signal } from "@preact/signals";
import type { Method, Point, Trial } from "pentad/binding";
import { lineScene, lineStones, marked, positionScene, type Scene } from "../board/scene";
import { attempt, clearNotices, complain } from "../state/notices";
import { answering } from "../state/questions";
import { edit, mode, perform, place, view } from "../state/study";
import { other } from "../words";
import * as engine from "../workers/engine";
import { inStudyWorker } from "../workers/study";

export const SECONDS = 60;

/** By threats, or with quiet moves too. */
export type Search = Method | "full";

export const method = signal<Search>();
export const trial = signal<Trial & { defences: Point[] }>();
/** How many moves from the end of the solution the player has stepped back. */
const hiddenPlies = signal(0);
let thisTry = new AbortController();

export function endTrial(): void {
  thisTry.abort();
  trial.value = undefined;
}

/** With no method, it puts the solution away. */
export function ask(asked?: Search): void {
  endTrial();
  [method.value, hiddenPlies.value] = [asked, 0];
}
computed(() => `${mode.value} ${place.value}`).subscribe(() => ask());

export const solution = answering(
  () => method.value && { position: view.value.position, method: method.value },
  ({ position, method }, signal) => {
    const budget = { milliseconds: 1000 * SECONDS };
    if (method !== "full") return engine.solve(signal, position, method, budget);
    return engine.prove({ signal, rule: view.value.line.rule }, position, budget);
  },
);

/** The side that the proof wins for. After a proved loss the player defends first. */
export const winner = computed(() =>
  solution.value?.value.verdict === "loss" ? other(view.value.toMove) : view.value.toMove,
);

/** The solution's moves, while the board shows them. */
export const winningLine = computed(() => {
  const line = solution.value?.value.line;
  return line?.length && !trial.value ? line : undefined;
});

export const shownPlies = computed(() => (winningLine.value?.length ?? 0) - hiddenPlies.value);

export function stepSolution(plies: number): void {
  const all = winningLine.value?.length ?? 0;
  hiddenPlies.value = Math.min(Math.max(hiddenPlies.value - plies, 0), all);
}

/** Leaves the player at its first move. */
export function addToTree(points: Point[]): void {
  attempt(edit({ kind: "addLine", points }, "analyse"));
}

export function tryDefences(defences: Point[]): void {
  const proof = solution.value?.value.proof;
  if (!proof) return;
  thisTry.abort();
  const { signal } = (thisTry = new AbortController());
  const run = async () => {
    clearNotices("position");
    trial.value = { ...(await engine.defend(signal, proof, defences)), defences };
  };
  run().catch((error: unknown) => {
    if (!signal.aborted) complain(error);
  });
}

function trialScene({ moves, defences, winningRow, forbidden }: Trial & { defences: Point[] }) {
  const { toMove } = view.value;
  const press = (point: Point) => {
    const checked = inStudyWorker((worker) => worker.checkLine([...moves, point]));
    attempt(checked.then(() => tryDefences([...defences, point])));
  };
  return {
    ...lineScene(view.value, lineStones(moves, toMove, false)),
    marks: [...marked("last", [moves.at(-1)]), ...marked("forbidden", forbidden)],
    winningRow,
    hand: winningRow.length > 0 ? undefined : other(winner.value),
    press,
  };
}

export const scene = computed((): Scene => {
  if (trial.value) return trialScene(trial.value);
  if (winningLine.value) {
    const shown = winningLine.value.slice(0, shownPlies.value);
    const stage = lineScene(view.value, lineStones(shown, view.value.toMove, false));
    const marks = marked("last", [shown.at(-1)]);
    return { ...stage, marks, focus: winningLine.value, press: () => undefined };
  }
  return { ...positionScene(view.value), press: (point) => perform({ kind: "play", point }) };
});

// The player's attempt at the problem that is set. It leaves the open board as it is.

import { computed, effect, signal } from "@preact/signals";
import type { AttemptReply, Point } from "pentad/binding";
import { lineScene, lineStones, positionScene, type Scene } from "../board/scene";
import { onBoard, standIn } from "../board/viewpoint";
import { attempt } from "../state/notices";
import { answering, whenever } from "../state/questions";
import { create, mode } from "../state/study";
import { pool } from "../workers/engine";
import { inStudyWorker } from "../workers/study";
import { keepResult, problem } from "./problems";

/** A win by threats is proved at once. These are for one with quiet moves. */
const [SECONDS, MORE_SECONDS] = [4, 60];

interface Progress {
  /** Both sides' moves that stand. A pass has no point. */
  moves: (Point | undefined)[];
  mistakes: number;
  /** A move that is being judged, or that has been refused. */
  tried?: Point;
  isThorough?: boolean;
  reply?: AttemptReply;
  showsSolution?: boolean;
}

export const progress = signal<Progress>({ moves: [], mistakes: 0 });
const isActive = computed(() => mode.value === "drill" && problem.value !== undefined);

export function startAgain(): void {
  progress.value = { moves: [], mistakes: 0 };
}
problem.subscribe(startAgain);

export function takeBack(): void {
  const { moves, mistakes } = progress.value;
  progress.value = { moves, mistakes };
}

/** If the move then proves to win, it was no mistake. */
export function checkLonger(): void {
  const { moves, mistakes, tried } = progress.value;
  progress.value = { moves, mistakes: mistakes - 1, tried, isThorough: true };
}

export function showSolution(): void {
  const { moves, mistakes } = progress.value;
  progress.value = { moves, mistakes: mistakes + 1, showsSolution: true };
  keepResult("failed");
}

/** Opens the position as a board of its own. */
export function analyse(name: string): void {
  attempt(create({ name }, "analyse", onBoard.value.view.line));
}

function takeReply(reply: AttemptReply): void {
  const { moves, mistakes, tried } = progress.value;
  if (reply.kind === "fails" || reply.kind === "unproved") {
    progress.value = { ...progress.value, mistakes: mistakes + 1, reply };
    keepResult("failed");
  } else if (reply.kind === "solved") {
    progress.value = { moves: [...moves, tried], mistakes, reply };
    if (mistakes === 0) keepResult("solved");
  } else progress.value = { moves: [...moves, tried, reply.answer], mistakes, reply };
}

export const judgingHasFailed = whenever(
  () => {
    const [set, { moves, tried, reply, isThorough }] = [problem.value, progress.value];
    return isActive.value && set && tried && !reply ? { set, moves, tried, isThorough } : undefined;
  },
  async ({ set: { sgf, rule }, moves, tried, isThorough }, signal) => {
    const budget = { milliseconds: 1000 * (isThorough ? MORE_SECONDS : SECONDS) };
    const order = { signal, rule };
    const reply = await pool.run(order, (jobs) => jobs.judgeAttempt({ sgf, moves }, tried, budget));
    if (!signal.aborted) takeReply(reply);
  },
);

export const solution = answering(
  () => {
    const [set, { moves, showsSolution }] = [problem.value, progress.value];
    return isActive.value && set && showsSolution ? { set, moves } : undefined;
  },
  ({ set: { sgf, rule }, moves }, signal) =>
    pool.run({ signal, rule }, (jobs) =>
      jobs.finishAttempt({ sgf, moves }, { milliseconds: 1000 * SECONDS }),
    ),
);

/** The moves that the board is to show. A refused one comes with its refutation. */
const shown = computed(() => {
  const [set, { moves, tried, reply }] = [problem.value, progress.value];
  const refused = [tried, tried && reply?.answer].filter((point) => point !== undefined);
  return isActive.value && set ? { set, moves: [...moves, ...refused] } : undefined;
});

whenever(
  () => shown.value,
  async ({ set: { sgf, key }, moves }, signal) => {
    const view = await inStudyWorker((worker) => worker.viewAttempt({ sgf, moves }));
    if (!signal.aborted) standIn.value = { key, view };
  },
);
effect(() => {
  if (!isActive.value) standIn.value = undefined;
});

export const scene = computed((): Scene => {
  const [{ view, key }, { moves, mistakes, tried, showsSolution }] = [
    onBoard.value,
    progress.value,
  ];
  const isCurrent = key === shown.value?.set.key && view.ply === shown.value.moves.length;
  const [line, press] = [solution.value?.value, () => undefined];
  if (isCurrent && line) {
    return { ...lineScene(view, lineStones(line, view.toMove, false)), focus: line, press };
  }
  if (!isCurrent || tried || showsSolution || view.outcome) {
    return { ...positionScene(view), hand: undefined, press };
  }
  return {
    ...positionScene(view),
    press: (tried) => (progress.value = { moves, mistakes, tried }),
  };
});

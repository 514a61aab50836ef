// Reviewing all of a player's games in some files, with a game on each core.

import { computed, signal } from "@preact/signals";
import { createStore, get, set } from "idb-keyval";
import type { PlayersGame, PlayersReport, ReviewedGame } from "pentad/binding";
import { openProblems } from "../drill/problems";
import { t } from "../language";
import { checkSize } from "../state/opening-files";
import { download } from "../state/saving-files";
import { enterMode } from "../state/study";
import { write } from "../storage/shelf";
import { pool } from "../workers/engine";
import { inStudyWorker } from "../workers/study";
import { effort } from "./review";

export interface Run {
  player: string;
  games: number;
  /** The files and the games that cannot be reviewed. */
  skipped: string[];
  reviews: ReviewedGame[];
  report?: PlayersReport;
}

/** Finished reviews, so that a run goes on where another stopped. */
const cache = createStore("pentad.reviews.1", "reviews");

export const files = signal<File[]>([]);
export const player = signal("");
export const run = signal<Run>();
export const running = signal<AbortController>();

/** The SGF of each, with no position twice. */
export const problems = computed(() => [
  ...new Map(run.value?.reviews.flatMap((it) => it.problems)).values(),
]);

async function gather(name: string): Promise<{ games: PlayersGame[]; skipped: string[] }> {
  let [games, skipped]: [PlayersGame[], string[]] = [[], []];
  for (const file of files.value) {
    try {
      checkSize(file);
      const bytes = new Uint8Array(await file.arrayBuffer());
      const source = { name: file.name, bytes, reading: {} };
      const found = await inStudyWorker((worker) => worker.gamesOf(source, name));
      games = games.concat(found.games);
      skipped = skipped.concat(found.skipped.map((number) => `${file.name} #${number}`));
    } catch {
      skipped.push(file.name);
    }
  }
  return { games, skipped };
}

async function review(game: PlayersGame, nodes: number, signal: AbortSignal) {
  // Each build has its own address, and may judge differently.
  const key = [import.meta.url, nodes, game.player, game.variation, game.sgf];
  const kept = await get<ReviewedGame>(key, cache).catch(() => undefined);
  if (kept) return kept;
  const order = { signal, rule: game.rule };
  const reviewed = await pool.run(order, (jobs) => jobs.reviewPlayersGame(game, { nodes }));
  await write(() => set(key, reviewed, cache));
  return reviewed;
}

export async function beginRun(): Promise<void> {
  const [name, nodes, control] = [player.value.trim(), effort.value, new AbortController()];
  [running.value, run.value] = [control, undefined];
  try {
    const { games, skipped } = await gather(name);
    const start: Run = { player: name, games: games.length, skipped, reviews: [] };
    const [waiting, reviews] = [games.values(), new Array<ReviewedGame>()];
    run.value = start;
    const work = async () => {
      for (const game of waiting) {
        control.signal.throwIfAborted();
        reviews.push(await review(game, nodes, control.signal));
        run.value = { ...start, reviews: [...reviews] };
      }
    };
    const endings = await Promise.allSettled(Array.from({ length: pool.size }, work));
    const report = await pool.run({}, (jobs) => jobs.reportOnPlayer(reviews));
    run.value = { ...start, reviews, report };
    const failure = endings.find((it) => it.status === "rejected");
    if (failure && !control.signal.aborted) throw failure.reason;
  } finally {
    running.value = undefined;
  }
}

const problemFile = () => problems.value.join("");

export const saveProblems = () => download(problemFile(), "sgf", t("review.player.problemFile"));

export function drillProblems(): void {
  openProblems(new File([problemFile()], `${t("review.player.problemFile")}.sgf`));
  enterMode("drill");
}

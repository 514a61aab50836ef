// The analysis that the page keeps: a book for each board and rule, which all tabs share.

import { computed, signal } from "@preact/signals";
import type { AssessedMove, GameText, Knowledge, Scoresheet } from "pentad/binding";
import { Complaint, t } from "../language";
import { notify, offer } from "../state/notices";
import { whenever } from "../state/questions";
import { download } from "../state/saving-files";
import { mode, view } from "../state/study";
import { removePieces, storePiece, storedPieces } from "../storage/analysis";
import { gameOf, inNotebookWorker } from "../workers/books";
import { checkSize } from "../state/opening-files";

/** So many pieces are stored anew as one. */
const MOST_PIECES = 100;

/** With no piece, the game's analysis has been deleted. */
interface News {
  game: string;
  piece?: string;
}

const otherTabs = new BroadcastChannel("pentad-analysis");
const loading = new Map<string, Promise<void>>();
/** By game, what could not be stored. It is tried again with the next piece. */
const unstored = new Map<string, string>();
const changes = signal(0);

async function load(game: string): Promise<void> {
  // A browser that stores nothing still analyses.
  const stored = await storedPieces(game).catch(() => []);
  const pieces = stored.map(([, piece]) => String(piece));
  const unread = await inNotebookWorker((books) => books.merge(game, pieces));
  if (unread.length > 0) offer("page", t("prepare.kept.unread"));
  if (stored.length > MOST_PIECES) {
    const ids = stored.filter((_, index) => !unread.includes(index)).map(([id]) => id);
    const whole = await inNotebookWorker((books) => books.sgf(game));
    await storePiece(game, whole, ids).catch(() => undefined);
  }
}

/** Runs `task` once the stored analysis of `game` has been read. */
export async function withNotebook<T>(
  game: string,
  ...[task, signal]: Parameters<typeof inNotebookWorker<T>>
): Promise<T> {
  const loaded = loading.get(game) ?? load(game);
  loading.set(game, loaded);
  await loaded.catch((error: unknown) => {
    loading.delete(game);
    throw error;
  });
  return inNotebookWorker(task, signal);
}

async function store(game: string, piece: string): Promise<void> {
  const [hasFailed, all] = [unstored.has(game), (unstored.get(game) ?? "") + piece];
  unstored.delete(game);
  try {
    await storePiece(game, all);
    otherTabs.postMessage({ game, piece: all } satisfies News);
  } catch {
    unstored.set(game, (unstored.get(game) ?? "") + all);
    if (!hasFailed) offer("page", t("prepare.kept.unstored"));
  }
  changes.value += 1;
}

async function hear({ game, piece }: News): Promise<void> {
  if (piece === undefined) unstored.delete(game);
  await withNotebook<unknown>(game, (books) =>
    piece === undefined ? books.forget(game) : books.merge(game, [piece]),
  );
  changes.value += 1;
}

otherTabs.addEventListener("message", ({ data }: MessageEvent<News>) => {
  if (loading.has(data.game)) void hear(data);
});

export const recall = (position: string, signal: AbortSignal) =>
  withNotebook(gameOf(position), (books) => books.recall(gameOf(position), position), signal);

export async function keep(position: string, found: Knowledge): Promise<void> {
  const game = gameOf(position);
  const piece = await withNotebook(game, (books) => books.learn(game, position, found));
  if (piece) await store(game, piece);
}

export const keptStep = (position: string, start: GameText, sheet: Scoresheet) =>
  withNotebook(gameOf(position), (books) => books.keptStep(gameOf(position), start, sheet));

const latest = signal<{ position: string; moves: AssessedMove[]; positions: number }>();

whenever(
  () => (mode.value === "analyse" ? ([view.value.position, changes.value] as const) : undefined),
  async ([position], signal) => {
    const game = gameOf(position);
    const found = await withNotebook(game, (books) => books.verdicts(game, position), signal);
    latest.value = { position, ...found };
  },
);

/** The stored moves of the position on the board, and the size of their book. */
export const kept = computed(() =>
  latest.value?.position === view.value.position ? latest.value : undefined,
);

/** Adds a book's file to the analysis of its own board and rule. */
export async function openBook(file: File): Promise<void> {
  checkSize(file);
  const opened = await inNotebookWorker((books) => books.openBook(file));
  if (!opened) throw new Complaint(t("prepare.kept.notABook"));
  const { game, piece, positions } = opened;
  await withNotebook(game, (books) => books.merge(game, [piece]));
  await store(game, piece);
  const isElsewhere = game !== gameOf(view.value.position);
  notify(t(isElsewhere ? "prepare.kept.addedElsewhere" : "prepare.kept.added", { positions }));
}

export async function saveBook(): Promise<void> {
  const game = gameOf(view.value.position);
  const sgf = await withNotebook(game, (books) => books.sgf(game));
  download(sgf, "sgf", `pentad-book-${game.replaceAll(" ", "-")}`);
}

export async function forgetBook(): Promise<void> {
  const game = gameOf(view.value.position);
  await removePieces(game);
  otherTabs.postMessage({ game } satisfies News);
  await hear({ game });
}

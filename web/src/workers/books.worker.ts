// Keeps the notebooks, the table of fifth moves, the collection and the audit.

import { expose } from "comlink";
import { Auditor, ExplorerReader, FifthMoveTable, Notebook } from "pentad/binding";
import { exploredGame, initSync, openBook, openingStage } from "pentad/binding";
import type { CheckedLabel, Explorer, GameFilter, GameText } from "pentad/binding";
import type { Knowledge, Scoresheet, Trial } from "pentad/binding";
import "./exceptions";

/** By game, which is a position's text up to its colon. */
const notebooks = new Map<string, Notebook>();
let table: FifthMoveTable | undefined;
let reader: ExplorerReader | undefined;
let explorer: Explorer | undefined;
let auditor: Auditor | undefined;

function notebook(game: string): Notebook {
  const found = notebooks.get(game) ?? new Notebook(game);
  notebooks.set(game, found);
  return found;
}

function begun<T>(work: T | undefined): T {
  if (!work) throw new Error("that work has not begun");
  return work;
}

const bytesOf = async (file: File) => new Uint8Array(await file.arrayBuffer());
const seed = () => Math.floor(Math.random() * 2 ** 32);

const booksWorker = {
  start(module: WebAssembly.Module) {
    initSync({ module });
  },

  merge: (game: string, pieces: string[]) => [...notebook(game).merge(pieces)],
  recall: (game: string, position: string) => notebook(game).recall(position),
  learn: (game: string, position: string, found: Knowledge) =>
    notebook(game).learn(position, found),
  verdicts: (game: string, position: string) => ({
    moves: notebook(game).verdicts(position),
    positions: notebook(game).positions(),
  }),
  keptStep: (game: string, start: GameText, sheet: Scoresheet) =>
    notebook(game).choose(start, sheet, seed()),
  sgf: (game: string) => notebook(game).sgf(),
  openBook: async (file: File) => openBook(await bytesOf(file), file.name),
  forget(game: string) {
    notebooks.get(game)?.free();
    notebooks.delete(game);
  },

  openingStage,
  beginTable(game: string, position: string, rule: string, weights: number) {
    const next = new FifthMoveTable(position, rule, notebook(game), weights);
    table?.free();
    return (table = next).view();
  },
  dueTrials: () => begun(table).due(),
  takeTrial({ point, nodes }: Trial, found: Knowledge) {
    const isWorthKeeping = begun(table).take(point, nodes, found);
    return { isWorthKeeping, view: begun(table).view() };
  },

  closeCollection() {
    reader?.free();
    explorer?.free();
    reader = explorer = undefined;
  },
  beginCollection(game: string, encoding: string) {
    booksWorker.closeCollection();
    reader = new ExplorerReader(game, encoding);
  },
  wanted: (names: string[]) => names.map((name) => ExplorerReader.wants(name)),
  async addFile(file: File, name: string) {
    const bytes = await bytesOf(file);
    return [...begun(reader).add(bytes, name)];
  },
  finishCollection(game: string) {
    const [leftOut, whole] = [begun(reader).leftOut(), begun(reader)];
    // Finishing frees it.
    reader = undefined;
    explorer = whole.finish();
    return { games: explorer.games(), leftOut, otherGame: explorer.otherGame(game) };
  },
  explore: (position: string, filter: GameFilter, most: number) =>
    explorer?.explore(position, filter, most),
  collectedStep: (start: GameText, sheet: Scoresheet) => explorer?.choose(start, sheet, seed()),
  exploredGame: async (file: File, name: string, number: number, game: string, encoding: string) =>
    exploredGame(await bytesOf(file), name, number, game, encoding),

  beginAudit(tree: string) {
    const next = new Auditor(tree);
    auditor?.free();
    auditor = next;
  },
  labelCheck: (index: number) => begun(auditor).check(index),
  takeCheck: (checked: CheckedLabel) => begun(auditor).take(checked),
  auditView: () => begun(auditor).view(),
  markedCopy: (comments: string[]) => begun(auditor).marked(comments),
};

export type BooksWorker = typeof booksWorker;
expose(booksWorker);

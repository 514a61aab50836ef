// Keeps the study and the open file, so that no tree or file is large enough to freeze the page.

import { expose } from "comlink";
import { GameFile, Study, initSync } from "pentad/binding";
import type { Command, ListedGame, Point, Scoresheet, GameText, View } from "pentad/binding";

/** More than anyone scrolls through. */
const MOST_LISTED = 300;

/** The study after a change. The tree, as SGF, comes only if that changed too. */
export interface Update {
  view: View;
  tree?: string;
}

let current: Study | undefined;
let file: { games: GameFile; entries: ListedGame[] } | undefined;
let sentEdits: number | undefined;

function study(): Study {
  if (!current) throw new Error("no board is open");
  return current;
}

function update(): Update {
  const view = study().view();
  if (view.edits === sentEdits) return { view };
  sentEdits = view.edits;
  return { view, tree: study().tree() };
}

/** Called once `next` has been read whole, so that a bad file leaves the board as it was. */
function replace(next: Study): Update {
  current?.free();
  [current, sentEdits] = [next, undefined];
  return update();
}

function matches({ number, black, white, event, date }: ListedGame, words: string[]): boolean {
  const text = [number, black, white, event, date].join(" ").toLowerCase();
  return words.every((word) => text.includes(word));
}

const studyWorker = {
  start(module: WebAssembly.Module) {
    initSync({ module });
  },

  create: (gameText: GameText, sheet?: Scoresheet) => replace(Study.fromGameText(gameText, sheet)),
  restore: (tree: string, path: number[], sheet?: Scoresheet) =>
    replace(Study.restore(tree, Uint32Array.from(path), sheet)),
  playOn: (level: number) => replace(study().playOn(level)),
  apply(command: Command) {
    study().apply(command);
    return update();
  },

  /** Gives the number of games. */
  async readFile(source: File, encoding: string, board?: string, isEncodingChosen?: boolean) {
    const bytes = new Uint8Array(await source.arrayBuffer());
    const games = new GameFile(bytes, source.name, encoding, board, isEncodingChosen);
    file?.games.free();
    file = { games, entries: games.entries() };
    return file.entries.length;
  },
  listGames(query: string) {
    const words = query.toLowerCase().split(/\s+/);
    const found = file?.entries.filter((entry) => matches(entry, words)) ?? [];
    return { entries: found.slice(0, MOST_LISTED), total: found.length };
  },
  openGame(number: number) {
    if (!file) throw new Error("no file is open");
    const game = file.games.open(number);
    const notes = game.notes();
    const isGarbled = game.hasGarbledText();
    return { ...replace(game), title: game.players(), notes, isGarbled };
  },

  checkOffers: (offers: Point[]) => study().checkOffers(offers),
  gameText: () => study().gameText(),
  sgf: () => study().sgf(),
  library: (encoding: string) => study().library(encoding),
};

export type StudyWorker = typeof studyWorker;
expose(studyWorker);

// Keeps the study and the open file, so that no tree or file is large enough to freeze the page.

import { expose } from "comlink";
import { GameFile, Study, impliedRule, initSync } from "pentad/binding";
import type { Attempt, Command, GameText, ListedGame, Point, Reading } from "pentad/binding";
import type { Scoresheet, View } from "pentad/binding";
import "./exceptions";

/** More than anyone scrolls through. */
const MOST_LISTED = 300;

/** The study after a change. The tree, as SGF, comes only if that changed too. */
export interface Update {
  view: View;
  tree?: string;
}

/** A file, and how to read it. Pasted text has an empty name. */
export interface Source {
  bytes: Uint8Array;
  name: string;
  reading: Reading;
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
function replace(next: Study, isStored = false): Update {
  current?.free();
  [current, sentEdits] = [next, isStored ? 0 : undefined];
  return update();
}

const aboutText = () => ({ players: study().players(), isGarbled: study().hasGarbledText() });

function matches({ number, black, white, event, date }: ListedGame, words: string[]): boolean {
  const text = [number, black, white, event, date].join(" ").toLowerCase();
  return words.every((word) => text.includes(word));
}

function briefly<Held extends { free: () => void }, T>(held: Held, use: (held: Held) => T): T {
  try {
    return use(held);
  } finally {
    held.free();
  }
}

const studyWorker = {
  start(module: WebAssembly.Module) {
    initSync({ module });
  },

  create: (gameText: GameText, sheet?: Scoresheet) => replace(Study.fromGameText(gameText, sheet)),
  restore(tree: string, path: number[], sheet?: Scoresheet) {
    return { ...replace(Study.restore(tree, Uint32Array.from(path), sheet), true), ...aboutText() };
  },
  playOn: (level: number) => replace(study().playOn(level)),
  update,
  apply(command: Command) {
    study().apply(command);
    return update();
  },

  readFile({ bytes, name, reading }: Source) {
    const games = new GameFile(bytes, name, reading);
    const entries = games.entries();
    file?.games.free();
    file = { games, entries };
    const isGarbled = entries.some((entry) => entry.isGarbled || entry.damage);
    return { file: games.fingerprint(), games: entries.length, isGarbled };
  },
  listGames(query: string) {
    const words = query.toLowerCase().split(/\s+/);
    const found = file?.entries.filter((entry) => matches(entry, words)) ?? [];
    return { entries: found.slice(0, MOST_LISTED), total: found.length };
  },
  openGame(number: number) {
    if (!file) throw new Error("no file is open");
    const game = file.games.open(number);
    const [notes, hasDoubtfulText] = [game.notes(), game.hasDoubtfulText()];
    return { ...replace(game), ...aboutText(), notes, hasDoubtfulText };
  },
  /** Reads the study's text in another way. It came from game `number` of `source`. */
  reread({ bytes, name, reading }: Source, next: Reading, number: number) {
    const [before, after] = [new GameFile(bytes, name, reading), new GameFile(bytes, name, next)];
    try {
      study().reread(before, after, number);
    } finally {
      before.free();
      after.free();
    }
    return { ...update(), ...aboutText() };
  },

  problems({ bytes, name, reading }: Source) {
    return briefly(new GameFile(bytes, name, reading), (games) => games.problems());
  },
  gamesOf({ bytes, name, reading }: Source, player: string) {
    return briefly(new GameFile(bytes, name, reading), (games) => games.gamesOf(player));
  },
  viewAttempt: (attempt: Attempt) => briefly(Study.ofAttempt(attempt), (board) => board.view()),

  impliedRule,
  checkOffers: (offers: Point[]) => study().checkOffers(offers),
  checkLine: (line: Point[]) => study().checkLine(line),
  gameText: () => study().gameText(),
  tree: () => study().tree(),
  sgf: () => study().sgf(),
  diagram: () => study().diagram(),
  library: (encoding: string) => study().library(encoding),
};

export type StudyWorker = typeof studyWorker;
expose(studyWorker);

// The place in storage of the board that is open in this tab.

import { signal, type Signal } from "@preact/signals";
import { promisifyRequest } from "idb-keyval";
import type { View } from "pentad/binding";
import { VERSION, type Card, type Draft, type Origin, type Problem, type Title } from "./card";
import * as stored from "./shelf";
import { CARD, FILE, TREE, newId, type RawCard } from "./shelf";

const THIS_TAB = "pentad.board";

/** All that an edit can change. */
interface Contents {
  tree: string;
  /** As JSON. */
  rest: string;
}

export class Slot {
  /** Unlike `id`, it stays when the board parts from another tab's. */
  readonly key = newId();
  readonly title: Signal<Title>;
  readonly origin: Signal<Origin | undefined>;
  readonly draft = signal<Draft>();
  id = newId();
  /** Whether the latest edit is not stored yet, or could not be. */
  isBehind = false;

  #tree = "";
  #file: Uint8Array | undefined;
  /** What this tab last read or wrote. */
  #known: (Contents & { revision: string }) | undefined;

  /** `file` holds the bytes of the origin. */
  constructor(title: Title, origin?: Origin, file?: Uint8Array) {
    [this.title, this.origin, this.#file] = [signal(title), signal(origin), file];
  }

  static ofStored(id: string, card: Card, tree: string, view: View): Slot {
    const slot = new Slot(card.title, card.origin);
    [slot.id, slot.draft.value, slot.#tree] = [id, card.draft, tree];
    slot.#known = { tree, rest: JSON.stringify(slot.#details(view)), revision: card.revision };
    return slot;
  }

  /** Stores the board. With no `tree`, that is as before. */
  keep(view: View, tree = this.#tree): Promise<void> {
    this.#tree = tree;
    const details = this.#details(view);
    const contents = { tree, rest: JSON.stringify(details) };
    return stored.write(async () => {
      if (this.#known?.tree === tree && this.#known.rest === contents.rest) {
        await this.#keepPlace(view.path);
      } else {
        this.isBehind = true;
        await this.#keepEdit(contents, {
          version: VERSION,
          ...details,
          summary: { board: view.line.board, rule: view.line.rule, moves: view.moveCount },
          isEdited: this.#known !== undefined,
          updated: Date.now(),
          revision: newId(),
          path: view.path,
        });
      }
      this.isBehind = false;
      sessionStorage.setItem(THIS_TAB, this.id);
    });
  }

  /** Removes the board from storage, unless another tab has made something of it. */
  discard(): Promise<void> {
    return stored.removeStored(this.id, (card) => this.#isAsKnown(card));
  }

  #details({ game }: View) {
    const [title, draft, origin] = [this.title.peek(), this.draft.peek(), this.origin.peek()];
    return { title, game: game?.sheet, draft, origin };
  }

  #isAsKnown(card: RawCard): boolean {
    return card?.revision === this.#known?.revision;
  }

  /** Looking changes nothing else, and nothing at all of a board that another tab has edited. */
  #keepPlace(path: number[]): Promise<void> {
    return stored.transact("readwrite", async (shelf) => {
      const card = await stored.readRecord<RawCard>(shelf, CARD + this.id);
      if (this.#isAsKnown(card)) shelf.put({ ...card, path }, CARD + this.id);
    });
  }

  async #keepEdit(contents: Contents, card: Card): Promise<void> {
    this.id = await stored.transact("readwrite", async (shelf) => {
      const found = await stored.readRecord<RawCard>(shelf, CARD + this.id);
      // If another tab has edited this board, both versions are kept.
      const id = this.#isAsKnown(found) ? this.id : newId();
      if (id !== this.id || contents.tree !== this.#known?.tree)
        shelf.put(contents.tree, TREE + id);
      if (this.#file && card.origin) {
        const key = FILE + card.origin.file;
        if (!(await promisifyRequest(shelf.getKey(key)))) shelf.put(this.#file, key);
      }
      shelf.put(card, CARD + id);
      return id;
    });
    this.#known = { ...contents, revision: card.revision };
    if (card.isEdited || card.summary.moves > 0) stored.askToPersist();
  }
}

/** The board that this tab had before a reload, or else the one that was edited last. */
export async function lastOpen(): Promise<{ last?: string; problem?: Problem }> {
  const boards = await stored.listStored();
  const last = boards.find(({ id }) => id === sessionStorage.getItem(THIS_TAB)) ?? boards[0];
  return { last: last?.id, problem: boards.find((board) => !board.card)?.problem };
}

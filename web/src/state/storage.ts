// Every board that the player has worked on, in IndexedDB. docs/web.md describes the format.

import { createStore, delMany, get, getMany, keys, setMany } from "idb-keyval";
import * as v from "valibot";
import type { View } from "pentad/binding";
import { counted, variantName } from "../words";
import { complain } from "./notices";
import { pending } from "./pending";

const VERSION = 1;
const [CARD, TREE] = ["card:", "tree:"];
const store = createStore("pentad", "shelf");

const count = v.pipe(v.number(), v.integer(), v.minValue(0));

/** All but the tree, which is large and changes seldom. */
const Card = v.object({
  version: v.literal(VERSION),
  title: v.string(),
  summary: v.string(),
  updated: count,
  /** Names the state of the tree, so that a tab can tell that another has changed it. */
  revision: v.string(),
  path: v.array(count),
  game: v.optional(
    v.object({
      openingRule: v.optional(v.string()),
      seat: v.picklist(["first", "second"]),
      level: count,
      steps: v.array(v.string()),
      resigned: v.boolean(),
    }),
  ),
});
type Card = v.InferOutput<typeof Card>;

/** One that cannot be read has no card, and stays in storage as it is. */
export type StoredBoard =
  { id: string; card: Card } | { id: string; card?: never; problem: string };

function read(id: string, stored: unknown): StoredBoard {
  const parsed = v.safeParse(Card, stored);
  if (parsed.success) return { id, card: parsed.output };
  const isNewer = v.is(v.object({ version: v.pipe(count, v.gtValue(VERSION)) }), stored);
  return { id, problem: isNewer ? "stored by a newer version of Pentad" : "damaged" };
}

/** The latest first. */
export async function listStored(): Promise<StoredBoard[]> {
  await writing;
  const cardKeys = (await keys<string>(store)).filter((key) => key.startsWith(CARD));
  const cards = await getMany<unknown>(cardKeys, store);
  const boards = cardKeys.map((key, index) => read(key.slice(CARD.length), cards[index]));
  return boards.sort((a, b) => (b.card?.updated ?? 0) - (a.card?.updated ?? 0));
}

/** Whatever is stored under `id`, readable or not. */
export async function storedAs(id: string): Promise<{ card: unknown; tree: unknown }> {
  const [card, tree] = await getMany<unknown>([CARD + id, TREE + id], store);
  return { card, tree };
}

let writing = Promise.resolve();

function write(task: () => Promise<void>): Promise<void> {
  writing = writing
    .then(task)
    .catch((error: unknown) => complain(error, "Your work cannot be stored, so save it as SGF"));
  return pending(writing);
}

export function removeStored(id: string): Promise<void> {
  return write(() => delMany([CARD + id, TREE + id], store));
}

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** The place in storage of a board that is open in this tab. */
export class StorageSlot {
  #tree = "";
  /** What this tab last read or wrote. */
  #stored: { tree: string; revision: string } | undefined;
  /** Whether the latest write is under way, or has failed. */
  isBehind = false;

  constructor(
    readonly title: string,
    public id = newId(),
    stored?: { tree: string; revision: string },
  ) {
    this.#stored = stored;
  }

  /** With no `tree`, that is as before. */
  keep(view: View, tree = this.#tree): Promise<void> {
    this.#tree = tree;
    return write(async () => {
      this.isBehind = true;
      const found = await get<Partial<Card> | undefined>(CARD + this.id, store);
      if (found?.revision !== this.#stored?.revision) {
        // Another tab has changed this board, and both are kept.
        [this.id, this.#stored] = [newId(), undefined];
      }
      const kept = this.#stored?.tree === tree ? this.#stored : { tree, revision: newId() };
      const card: Card = {
        version: VERSION,
        title: this.title,
        summary: `${variantName(view.line)}, ${counted(view.moveCount, "move")}`,
        updated: Date.now(),
        revision: kept.revision,
        path: view.path,
        game: view.game?.sheet,
      };
      const entries: [string, unknown][] = [[CARD + this.id, card]];
      if (kept !== this.#stored) entries.push([TREE + this.id, tree]);
      await setMany(entries, store);
      [this.#stored, this.isBehind] = [kept, false];
      sessionStorage.setItem(THIS_TAB, this.id);
    });
  }
}

const THIS_TAB = "pentad.board";

/** The board that this tab had before a reload, or else the latest. */
export async function lastOpen(): Promise<{ last?: StoredBoard; unreadable: number }> {
  const boards = await listStored();
  const last = boards.find(({ id }) => id === sessionStorage.getItem(THIS_TAB)) ?? boards[0];
  return { last, unreadable: boards.filter(({ card }) => !card).length };
}

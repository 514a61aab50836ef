// Every board that the player has worked on, in IndexedDB.

import { createStore, get, promisifyRequest } from "idb-keyval";
import { t } from "../language";
import { complain } from "../state/notices";
import { pending } from "../state/pending";
import { readCard, type Card, type StoredBoard } from "./card";

export const [CARD, TREE, FILE] = ["card:", "tree:", "file:"];

/** What a record under `CARD` may have, in any version or state of repair. */
export type RawCard = Partial<Card> | undefined;

const store = createStore("pentad", "shelf");
let writing: Promise<unknown> = Promise.resolve();

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export const readRecord = <T>(shelf: IDBObjectStore, key: string) =>
  promisifyRequest(shelf.get(key) as IDBRequest<T>);

/** The records whose keys begin with `prefix`, each by the rest of its key. */
export async function readAll<T>(shelf: IDBObjectStore, prefix: string): Promise<[string, T][]> {
  const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
  const [keys, values] = await Promise.all([
    promisifyRequest(shelf.getAllKeys(range) as IDBRequest<string[]>),
    promisifyRequest(shelf.getAll(range) as IDBRequest<T[]>),
  ]);
  return keys.map((key, index) => [key.slice(prefix.length), values[index] as T]);
}

/** One transaction, so no other tab comes between its steps. It may wait for nothing else. */
export function transact<T>(
  mode: IDBTransactionMode,
  task: (shelf: IDBObjectStore) => Promise<T>,
): Promise<T> {
  return store(mode, async (shelf) => {
    const [result] = await Promise.all([task(shelf), promisifyRequest(shelf.transaction)]);
    return result;
  });
}

/** Runs `task` after all that this tab has begun to write. */
export function inTurn<T>(task: () => Promise<T>): Promise<T> {
  const done = writing.then(task);
  writing = done.catch(() => undefined);
  return pending(done);
}

/** As `inTurn`, and tells the player if it fails. */
export function write(task: () => Promise<void>): Promise<void> {
  return inTurn(task).catch((error: unknown) => complain(error, t("errors.cannot.store")));
}

/** The one that was edited last comes first. */
export async function listStored(): Promise<StoredBoard[]> {
  const cards = await inTurn(() => transact("readonly", (shelf) => readAll(shelf, CARD)));
  const boards = cards.map(([id, card]) => readCard(id, card));
  return boards.sort((a, b) => (b.card?.updated ?? 0) - (a.card?.updated ?? 0));
}

/** Whatever is stored under `id`, readable or not. */
export function storedAs(id: string): Promise<{ card: unknown; tree: unknown }> {
  return inTurn(() =>
    transact("readonly", async (shelf) => ({
      card: await readRecord(shelf, CARD + id),
      tree: await readRecord(shelf, TREE + id),
    })),
  );
}

export const storedFile = (fingerprint: string) =>
  inTurn(() => get<Uint8Array<ArrayBuffer>>(FILE + fingerprint, store));

/** Its file goes too, unless another board came from that. */
export function removeStored(
  id: string,
  mayGo: (card: RawCard) => boolean = () => true,
): Promise<void> {
  return write(() =>
    transact("readwrite", async (shelf) => {
      const card = await readRecord<RawCard>(shelf, CARD + id);
      if (!mayGo(card)) return;
      shelf.delete(CARD + id);
      shelf.delete(TREE + id);
      const file = card?.origin?.file;
      const others = file ? await readAll<RawCard>(shelf, CARD) : [];
      if (file && !others.some(([, it]) => it?.origin?.file === file)) shelf.delete(FILE + file);
    }),
  );
}

/** Only a secure page has it. */
const manager = () => (navigator as Partial<Navigator>).storage;
let hasAsked = false;

/** Asks the browser not to clear the boards when it runs short of room. Some ask the player. */
export function askToPersist(): void {
  if (!hasAsked) void manager()?.persist();
  hasAsked = true;
}

export const isPersistent = async () => (await manager()?.persisted()) ?? false;

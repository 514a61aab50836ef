// The file that is being drilled, and how each problem went, in IndexedDB.

import { createStore, entries, get, set } from "idb-keyval";
import { inTurn, write } from "../storage/shelf";
import type { Source } from "../workers/study.worker";

export type Result = "solved" | "failed";

/** Each version has a database of its own, so none overwrites another's. */
const store = createStore("pentad.drill.1", "drill");
const [FILE, PLACE, RESULT] = ["file", "place", "result:"];

export const storedFile = () => inTurn(() => get<Source>(FILE, store));
export const storedPlace = () => inTurn(() => get<string>(PLACE, store));

/** By the problems' keys. */
export async function storedResults(): Promise<Record<string, Result>> {
  const all = await inTurn(() => entries<string, Result>(store));
  const results = all.filter(([key]) => key.startsWith(RESULT));
  return Object.fromEntries(results.map(([key, result]) => [key.slice(RESULT.length), result]));
}

export const storeFile = (source: Source) => write(() => set(FILE, source, store));
export const storePlace = (key: string) => write(() => set(PLACE, key, store));

/** Each has a record of its own, so that two tabs lose nothing. */
export const storeResult = (key: string, result: Result) =>
  write(() => set(RESULT + key, result, store));

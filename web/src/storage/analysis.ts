// Kept analysis, in IndexedDB. Each record is a piece of a book's SGF, under a key of its own, so no
// tab ever overwrites another's.

import { createStore, promisifyRequest } from "idb-keyval";
import { newId, readAll } from "./shelf";

const store = createStore("pentad-analysis", "pieces");
const prefix = (game: string) => `${game}:`;

/** Each with its id. */
export const storedPieces = (game: string) =>
  store("readonly", (pieces) => readAll<unknown>(pieces, prefix(game)));

/** Adds `piece` and removes those that it `replaces`, or does neither. */
export function storePiece(game: string, piece: string, replaces: string[] = []): Promise<void> {
  return store("readwrite", (pieces) => {
    pieces.add(piece, prefix(game) + newId());
    for (const id of replaces) pieces.delete(prefix(game) + id);
    return promisifyRequest(pieces.transaction);
  });
}

export function removePieces(game: string): Promise<void> {
  return store("readwrite", (pieces) => {
    pieces.delete(IDBKeyRange.bound(prefix(game), `${prefix(game)}\uffff`));
    return promisifyRequest(pieces.transaction);
  });
}

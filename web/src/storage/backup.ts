// All the boards in one file, and back. docs/web.md describes the format.

import { fromUint8Array, isValid, toUint8Array } from "js-base64";
import * as v from "valibot";
import { Complaint, t } from "../language";
import { CARD, FILE, TREE, askToPersist, inTurn, newId, readAll, transact } from "./shelf";
import type { RawCard } from "./shelf";

const [FORMAT, VERSION] = ["pentad-boards", 1];

const Heading = v.object({ format: v.literal(FORMAT), version: v.number() });

/** Cards and trees go as they are stored, so that even those that cannot be read are kept. */
const Backup = v.object({
  boards: v.array(v.object({ id: v.string(), card: v.unknown(), tree: v.optional(v.unknown()) })),
  files: v.record(
    v.string(),
    v.pipe(
      v.string(),
      v.check((text) => isValid(text)),
      v.transform((text) => toUint8Array(text)),
    ),
  ),
});

export async function exportBoards(): Promise<string> {
  const [cards, trees, files] = await inTurn(() =>
    transact("readonly", (shelf) =>
      Promise.all([readAll(shelf, CARD), readAll(shelf, TREE), readAll<Uint8Array>(shelf, FILE)]),
    ),
  );
  const treeOf = new Map(trees);
  return JSON.stringify({
    format: FORMAT,
    version: VERSION,
    boards: cards.map(([id, card]) => ({ id, card, tree: treeOf.get(id) })),
    files: Object.fromEntries(files.map(([name, bytes]) => [name, fromUint8Array(bytes)])),
  });
}

export async function isBackup(file: Blob): Promise<boolean> {
  return new RegExp(`^\\s*{\\s*"format"\\s*:\\s*"${FORMAT}"`).test(await file.slice(0, 99).text());
}

async function parse(file: Blob): Promise<v.InferOutput<typeof Backup>> {
  const json: unknown = await new Response(file).json().catch(() => undefined);
  if (v.is(Heading, json) && json.version > VERSION) throw new Complaint(t("errors.newerVersion"));
  const parsed = v.safeParse(Backup, json);
  if (!v.is(Heading, json) || !parsed.success) throw new Complaint(t("errors.notExport"));
  return parsed.output;
}

/** Two boards with the same mark differ at most in the place where they were left. */
const markOf = (card: RawCard) => card?.revision ?? JSON.stringify(card);

/** Adds the boards that are not here. It replaces none: two versions of one are both kept. */
export async function importBoards(file: Blob): Promise<{ added: number; known: number }> {
  const { boards, files } = await parse(file);
  askToPersist();
  return inTurn(() =>
    transact("readwrite", async (shelf) => {
      const cards = new Map(await readAll<RawCard>(shelf, CARD));
      const marks = new Set([...cards.values()].map(markOf));
      const added = boards.filter(({ card }) => !marks.has(markOf(card as RawCard)));
      for (const { id, card, tree } of added) {
        const freeId = cards.has(id) ? newId() : id;
        cards.set(freeId, card as RawCard);
        shelf.put(card, CARD + freeId);
        shelf.put(tree, TREE + freeId);
      }
      for (const [name, bytes] of Object.entries(files)) shelf.put(bytes, FILE + name);
      return { added: added.length, known: boards.length - added.length };
    }),
  );
}

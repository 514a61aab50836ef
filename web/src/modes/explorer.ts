// A collection of games or a library, in which each position on the board is looked up.

import { computed, signal } from "@preact/signals";
import type { ExploredGame, GameFilter, GameText, Scoresheet } from "pentad/binding";
import { explain } from "../errors";
import { Complaint, t } from "../language";
import { complain } from "../state/notices";
import { checkSize } from "../state/opening-files";
import { answering } from "../state/questions";
import { settings } from "../state/settings";
import { apply, mode, replaceBoard, view } from "../state/study";
import { Slot } from "../storage/slot";
import { gameOf, inLibraryWorker } from "../workers/books";

export const GAMES_AT_A_TIME = 10;

/** By their names, which in a folder are paths. */
const files = signal<{ id: number; byName: Map<string, File> }>();
export const hasFiles = computed(() => files.value !== undefined);
export const filter = signal<GameFilter>({ player: "" });
export const mostListed = signal(GAMES_AT_A_TIME);

export interface Reading {
  filesRead: number;
  files: number;
  /** The first words name a file or a game, and any others say why it is skipped. */
  skipped: string[];
  summary?: { games: number; leftOut: number; otherGame?: GameText };
}

export async function openCollection(chosen: File[], isFolder: boolean): Promise<void> {
  const named = chosen.map((file) => [file.webkitRelativePath || file.name, file] as const);
  const wanted = await inLibraryWorker((books) => books.wanted(named.map(([name]) => name)));
  const byName = named.filter((_, index) => !isFolder || wanted[index]);
  if (byName.length === 0) throw new Complaint(t("prepare.explorer.noFiles"));
  byName.sort(([a], [b]) => (a < b ? -1 : 1));
  files.value = { id: performance.now(), byName: new Map(byName) };
}

export async function closeCollection(): Promise<void> {
  files.value = undefined;
  await inLibraryWorker((books) => books.closeCollection());
}

/** The files are read again for another board or rule, since they may hold games of several. */
export const reading = answering(
  () =>
    files.value && {
      id: files.value.id,
      game: gameOf(view.value.position),
      encoding: settings.value.encoding,
    },
  async ({ game, encoding }, signal, tell: (soFar: Reading) => void): Promise<Reading> => {
    const byName = files.value?.byName ?? new Map<string, File>();
    const soFar: Reading = { filesRead: 0, files: byName.size, skipped: [] };
    let [hasGood, firstError]: [boolean, unknown] = [false, undefined];
    await inLibraryWorker((books) => books.beginCollection(game, encoding), signal);
    for (const [name, file] of byName) {
      tell({ ...soFar });
      try {
        checkSize(file);
        const damaged = await inLibraryWorker((books) => books.addFile(file, name), signal);
        for (const number of damaged) soFar.skipped.push(`${name} #${number}`);
        hasGood = true;
      } catch (error) {
        signal.throwIfAborted();
        firstError ??= error;
        soFar.skipped.push(explain(error, name));
      }
      soFar.filesRead += 1;
    }
    if (!hasGood) {
      complain(firstError, t("errors.cannot.openFile", { name: [...byName.keys()][0] }));
      await closeCollection();
      return soFar;
    }
    const summary = await inLibraryWorker((books) => books.finishCollection(game), signal);
    return { ...soFar, summary };
  },
);

export const exploration = answering(
  () => {
    if (mode.value !== "analyse" || !reading.value?.value.summary) return undefined;
    const [{ position }, id] = [view.value, files.value?.id];
    return { id, position, filter: filter.value, most: mostListed.value };
  },
  ({ position, filter, most }, signal) =>
    inLibraryWorker((books) => books.explore(position, filter, most), signal),
);

export const collectedStep = async (start: GameText, sheet: Scoresheet) =>
  files.value && inLibraryWorker((books) => books.collectedStep(start, sheet));

/** Opens one of the games where it reaches the position on the board, in its own orientation. */
export async function openExplored({ file, number, black, white }: ExploredGame): Promise<void> {
  const [source, { position, stones }] = [files.value?.byName.get(file), view.value];
  if (!source) return;
  const tree = await inLibraryWorker((books) =>
    books.exploredGame(source, file, number, gameOf(position), settings.value.encoding),
  );
  await replaceBoard(
    async (worker) => ({ ...(await worker.restore(tree, [])), tree }),
    ({ players }) => new Slot({ name: players ?? black ?? white ?? `${number}. ${file}` }),
    "analyse",
  );
  await apply({ kind: "reach", ply: stones.length });
}

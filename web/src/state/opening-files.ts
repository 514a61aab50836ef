// Opening what the player chooses, drops or pastes.

import { signal } from "@preact/signals";
import type { Note, Reading } from "pentad/binding";
import { refusalOf } from "../errors";
import { Complaint, t } from "../language";
import { importBoards, isBackup } from "../storage/backup";
import { titleText, type Origin, type Title } from "../storage/card";
import { listStored, storedFile } from "../storage/shelf";
import { Slot } from "../storage/slot";
import { boardName, encodingOptions, ruleName } from "../words";
import { inStudyWorker } from "../workers/study";
import type { Source } from "../workers/study.worker";
import { dialog } from "./dialog";
import { isLink, openLink } from "./link";
import { attempt, clearNotices, complain, notify, offer } from "./notices";
import { pending } from "./pending";
import { settings } from "./settings";
import { change, openStored, replaceBoard, show, slot, unreadable, view } from "./study";

/** As on the command line. */
const MOST_MEBIBYTES = 256;

type HeldFile = Source & Pick<Origin, "file" | "games">;

/** The file that the study worker holds. */
export const held = signal<HeldFile>();
export const isReading = signal(false);

export const fileTitle = (name: string): Title => (name ? { name } : { kind: "pasted" });

let queue: Promise<unknown> = Promise.resolve();

/** The worker holds one file at a time, so each task waits for the last. */
function withFile(
  name: string,
  task: () => Promise<unknown>,
  reopen?: (board: string) => void,
): void {
  const refuse = (error: unknown) => {
    const refusal = refusalOf(error);
    const isOffBoard = refusal?.kind === "atMove" && refusal.cause.kind === "offBoard";
    const boards = [...new Set(["20x20", view.value.line.board])].filter((it) => it !== "15x15");
    const remedies = (isOffBoard && reopen ? boards : []).map((board) => ({
      label: t("files.readOn", { board: boardName(board) }),
      run: () => reopen?.(board),
    }));
    complain(error, t("errors.cannot.openFile", { name: titleText(fileTitle(name)) }), ...remedies);
  };
  queue = pending(queue.then(task).catch(refuse));
}

async function hold(source: Source): Promise<HeldFile & { isGarbled: boolean }> {
  isReading.value = true;
  const reading = inStudyWorker((worker) => worker.readFile(source));
  return (held.value = { ...source, ...(await reading.finally(() => (isReading.value = false))) });
}

const inEncoding = (source: Source, encoding?: string): Source => ({
  ...source,
  reading: { ...source.reading, encoding },
});

/** The boards that came from a file. Those that the player has edited come first. */
async function boardsOf(file: string) {
  // A browser that stores nothing still opens files.
  const boards = (await listStored().catch(() => [])).flatMap(({ id, card }) =>
    card?.origin?.file === file ? { id, isEdited: card.isEdited, origin: card.origin } : [],
  );
  return boards.sort((a, b) => Number(b.isEdited) - Number(a.isEdited));
}

/** A file is read as the player last chose for it. The encoding in Settings serves if it needs one. */
async function open(source: Source): Promise<void> {
  const first = await hold(source);
  const chosen = (await boardsOf(first.file))[0]?.origin.reading.encoding;
  const needsUsual = first.isGarbled && settings.value.encoding !== "utf-8";
  const encoding = chosen ?? (needsUsual ? settings.value.encoding : undefined);
  const from = encoding ? await hold(inEncoding(source, encoding)) : first;
  if (from.games > 1) dialog.value = "games";
  else await openGame(from, 1);
}

export function checkSize(file: File): void {
  if (file.size > MOST_MEBIBYTES * 2 ** 20) {
    throw new Complaint(t("errors.fileTooLarge", { mebibytes: MOST_MEBIBYTES }));
  }
}

export function openFile(file: File, reading: Reading = {}): void {
  const add = async () => notify(t("files.recent.imported", await importBoards(file)));
  const read = async () => {
    checkSize(file);
    await open({ bytes: new Uint8Array(await file.arrayBuffer()), name: file.name, reading });
  };
  const task = async () => ((await isBackup(file)) ? add() : read());
  withFile(file.name, task, (board) => openFile(file, { ...reading, board }));
}

/** Moves that name no rule are taken to be under that of the open board. */
export function openText(text: string): void {
  if (isLink(text)) attempt(openLink(text), t("errors.cannot.openLink"));
  else openFile(new File(["\ufeff", text], ""), { rule: view.value.line.rule });
}

const noteText = (note: Note) =>
  t(`files.assumed.${note.kind}`, { ...note, rule: "rule" in note ? ruleName(note.rule) : "" });

async function openGame({ bytes, file, name, games, reading }: HeldFile, number: number) {
  const game = await replaceBoard(
    (worker) => worker.openGame(number),
    ({ players, hasDoubtfulText }) => {
      const title = fileTitle(players ?? (name && games > 1 ? `${number}. ${name}` : name));
      const isDoubtful = hasDoubtfulText && name !== "";
      const origin = { file, name, games, number, reading, hasDoubtfulText: isDoubtful };
      return games > 1 || isDoubtful ? new Slot(title, origin, bytes) : new Slot(title);
    },
    "analyse",
  );
  if (game.notes.length > 0) notify(game.notes.map(noteText).join(" "));
  offerEncodings(game);
}

/** A game of a list opens as the player left it. */
export function chooseGame(from: HeldFile, number: number): void {
  const afresh = async (source: Source) => openGame(await hold(source), number);
  const choose = async () => {
    const kept = (await boardsOf(from.file)).find(({ origin }) => origin.number === number);
    if (!kept) return openGame(from, number);
    if (kept.id !== slot.value.id) offerEncodings(await openStored(kept.id, "analyse"));
    if (kept.origin.reading.encoding !== from.reading.encoding) await reread(from.reading.encoding);
    const run = () => withFile(from.name, () => afresh(from));
    const original = { label: t("files.games.original"), run };
    if (kept.isEdited) offer("board", t("files.games.edited"), original);
  };
  const reopen = (board: string) =>
    withFile(from.name, () => afresh({ ...from, reading: { ...from.reading, board } }));
  withFile(from.name, choose, reopen);
}

async function sourceOf({ file, name, reading }: Origin): Promise<Source> {
  const bytes = held.value?.file === file ? held.value.bytes : await storedFile(file);
  if (!bytes) throw unreadable("damaged");
  return { bytes, name, reading };
}

/** Shows the games of the file that a board came from. */
export function showGames(origin: Origin): void {
  withFile(origin.name, async () => {
    const isHeld = held.value?.file === origin.file;
    if (!isHeld || held.value?.reading.encoding !== origin.reading.encoding) {
      await hold(await sourceOf(origin));
    }
    dialog.value = "games";
  });
}

export function listInEncoding(from: HeldFile, encoding?: string): void {
  withFile(from.name, () => hold(inEncoding(from, encoding)));
}

async function reread(encoding?: string): Promise<void> {
  const board = slot.value;
  const origin = board.origin.value;
  if (!origin) return;
  const before = await sourceOf(origin);
  const after = inEncoding(before, encoding);
  await change(async (worker) => {
    if (slot.value !== board) return;
    const next = await worker.reread(before, after.reading, origin.number);
    board.origin.value = { ...origin, reading: after.reading };
    if (next.players) board.title.value = { name: next.players };
    clearNotices("board");
    show(next, board);
    offerEncodings(next);
  });
}

/** Reads the text of the open board again from its file's own bytes, and keeps every edit. */
export function changeEncoding(encoding?: string): void {
  withFile(slot.value.origin.value?.name ?? "", () => reread(encoding));
}

export function offerEncodings({ isGarbled }: { isGarbled: boolean }): void {
  const origin = slot.value.origin.value;
  if (!isGarbled || !origin) return;
  const others = encodingOptions().filter(([it]) => it !== (origin.reading.encoding ?? "utf-8"));
  const remedies = others.map(([it, label]) => ({ label, run: () => changeEncoding(it) }));
  offer("board", t("files.garbled"), ...remedies);
}

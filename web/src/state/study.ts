// The board that is open, and every way to change it.

import { batch, computed, signal } from "@preact/signals";
import type { Remote } from "comlink";
import type { Command, Scoresheet, GameText, View } from "pentad/binding";
import { inStudyWorker } from "../workers/study";
import type { StudyWorker, Update } from "../workers/study.worker";
import { attempt, clearNotices, notify } from "./notices";
import { pending } from "./pending";
import { changeSettings, settings, type Mode } from "./settings";
import { StorageSlot, removeStored, storedAs, type StoredBoard } from "./storage";

export const opened = signal<{ view: View; slot: StorageSlot }>();

function whenOpen() {
  if (!opened.value) throw new Error("no board is open");
  return opened.value;
}

export const view = computed(() => whenOpen().view);
export const slot = computed(() => whenOpen().slot);
export const mode = computed(() => settings.value.mode);

function show({ view, tree }: Update, slot: StorageSlot, mode?: Mode): void {
  batch(() => {
    clearNotices();
    opened.value = { view, slot };
    if (mode) changeSettings({ mode });
  });
  void slot.keep(view, tree);
}

function change<T>(task: (worker: Remote<StudyWorker>) => Promise<T>): Promise<T> {
  return pending(inStudyWorker(task));
}

interface Conditions {
  /** The mode to be in afterwards. */
  mode?: Mode;
  /** The command is dropped if this has aborted when its turn comes. */
  signal?: AbortSignal;
}

export function apply(command: Command, { mode, signal }: Conditions = {}): Promise<void> {
  return change(async (worker) => {
    if (!signal?.aborted) show(await worker.apply(command), slot.peek(), mode);
  });
}

/** As `apply`, and tells the player if it is refused. */
export function perform(command: Command, conditions?: Conditions): void {
  attempt(apply(command, conditions));
}

const STAY: Command = { kind: "step", plies: 0 };
const ON_ENTERING: Partial<Record<Mode, Command>> = {
  play: { kind: "resume" },
  review: { kind: "follow" },
};

export function enterMode(mode: Mode): void {
  perform(ON_ENTERING[mode] ?? STAY, { mode });
}

function isBlank({ moveCount, stones, comment }: View): boolean {
  return moveCount === 0 && stones.length === 0 && comment === "";
}

/** Puts another board in place of this one, which stays in storage unless it `isSpent`. */
export function replaceBoard<Next extends Update>(
  open: (worker: Remote<StudyWorker>) => Promise<Next>,
  slotFor: (next: Next) => StorageSlot,
  mode: Mode,
  isSpent = isBlank,
): Promise<Next> {
  return change(async (worker) => {
    const [next, before] = [await open(worker), opened.peek()];
    show(next, slotFor(next), mode);
    if (before && isSpent(before.view)) void removeStored(before.slot.id);
    else if (before) notify("Your previous board is kept under Recent.");
    return next;
  });
}

export async function create(title: string, mode: Mode, gameText: GameText, sheet?: Scoresheet) {
  await replaceBoard(
    (worker) => worker.create(gameText, sheet),
    () => new StorageSlot(title),
    mode,
  );
}

export async function openStored(stored: StoredBoard, mode: Mode): Promise<void> {
  const { id, card } = stored;
  if (!card) throw new Error(`it is ${stored.problem}`);
  const { tree } = await storedAs(id);
  if (typeof tree !== "string") throw new Error("it is damaged");
  await replaceBoard(
    async (worker) => {
      const restored = await worker.restore(tree, card.path, card.game);
      return { ...restored, ...(await worker.apply(ON_ENTERING[mode] ?? STAY)) };
    },
    () => new StorageSlot(card.title, id, { tree, revision: card.revision }),
    mode,
  );
}

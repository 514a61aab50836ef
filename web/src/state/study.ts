// The board that is open, and every way to change it.

import { batch, computed, signal } from "@preact/signals";
import type { Remote } from "comlink";
import type { Command, Scoresheet, GameText, View } from "pentad/binding";
import { Complaint, t } from "../language";
import { readCard, type Problem, type Title } from "../storage/card";
import { storedAs } from "../storage/shelf";
import { Slot } from "../storage/slot";
import { inStudyWorker } from "../workers/study";
import type { StudyWorker, Update } from "../workers/study.worker";
import { attempt, clearNotices, notify } from "./notices";
import { pending } from "./pending";
import { changeSettings, settings, type Mode } from "./settings";

export const opened = signal<{ view: View; slot: Slot }>();

function whenOpen() {
  if (!opened.value) throw new Error("no board is open");
  return opened.value;
}

export const view = computed(() => whenOpen().view);
export const slot = computed(() => whenOpen().slot);
export const mode = computed(() => settings.value.mode);

/** Names the move that is shown: it changes with the board, the place in the tree and the rule. */
export const place = computed(() => {
  const now = opened.value;
  return now && `${now.slot.key} ${now.view.path.join()} ${now.view.position}`;
});

export function show({ view, tree }: Update, slot: Slot, mode?: Mode): void {
  batch(() => {
    clearNotices("position");
    opened.value = { view, slot };
    if (mode) changeSettings({ mode });
  });
  void slot.keep(view, tree);
}

/** Runs a task that may change the board, after all that came before it. */
export function change<T>(task: (worker: Remote<StudyWorker>) => Promise<T>): Promise<T> {
  return pending(inStudyWorker(task));
}

async function run(worker: Remote<StudyWorker>, command: Command, mode?: Mode): Promise<void> {
  try {
    show(await worker.apply(command), slot.peek(), mode);
  } catch (error) {
    // A step that is refused has gone as far as it could.
    show(await worker.update(), slot.peek());
    throw error;
  }
}

interface Conditions {
  /** The mode to be in afterwards. */
  mode?: Mode;
  /** The command is dropped if this has aborted when its turn comes. */
  signal?: AbortSignal;
}

export function apply(command: Command, { mode, signal }: Conditions = {}): Promise<void> {
  return change(async (worker) => {
    if (!signal?.aborted) await run(worker, command, mode);
  });
}

/** As `apply`, and tells the player if it is refused. */
export function perform(command: Command, conditions?: Conditions): void {
  attempt(apply(command, conditions));
}

/**
 * Applies `command` to the move that is shown now, even if a step away from it is under way. It is
 * dropped if that move is gone by its turn.
 */
export function edit(command: Command, mode?: Mode): Promise<void> {
  const [meant, before] = [place.peek(), whenOpen()];
  return change(async (worker) => {
    if (place.peek() !== meant && slot.peek() === before.slot) {
      await run(worker, { kind: "go", path: before.view.path }).catch(() => undefined);
    }
    if (place.peek() === meant) await run(worker, command, mode);
  });
}

const STAY: Command = { kind: "step", plies: 0 };
const ON_ENTERING: Partial<Record<Mode, Command>> = {
  play: { kind: "resume" },
  review: { kind: "follow" },
};

export function enterMode(mode: Mode): void {
  perform(ON_ENTERING[mode] ?? STAY, { mode });
}

function isBlank({ view, slot }: { view: View; slot: Slot }): boolean {
  const { moveCount, stones, comment } = view;
  return moveCount === 0 && stones.length === 0 && comment === "" && !slot.draft.peek();
}

/** Puts another board in place of this one, which stays in storage unless it is blank. */
export function replaceBoard<Next extends Update>(
  open: (worker: Remote<StudyWorker>) => Promise<Next>,
  slotFor: (next: Next) => Slot,
  mode: Mode,
): Promise<Next> {
  return change(async (worker) => {
    const [next, before] = [await open(worker), opened.peek()];
    clearNotices("board");
    show(next, slotFor(next), mode);
    if (before && isBlank(before)) void before.slot.discard();
    else if (before) notify(t("files.recent.kept"));
    return next;
  });
}

export async function create(title: Title, mode: Mode, gameText: GameText, sheet?: Scoresheet) {
  await replaceBoard(
    (worker) => worker.create(gameText, sheet),
    () => new Slot(title),
    mode,
  );
}

export const unreadable = (problem: Problem) =>
  new Complaint(t(problem === "newer" ? "errors.newerVersion" : "errors.damaged"));

export async function openStored(id: string, mode: Mode): Promise<{ isGarbled: boolean }> {
  const { card: raw, tree } = await storedAs(id);
  const stored = readCard(id, raw);
  if (!stored.card) throw unreadable(stored.problem);
  if (typeof tree !== "string") throw unreadable("damaged");
  const { card } = stored;
  return replaceBoard(
    async (worker) => {
      const restored = await worker.restore(tree, card.path, card.game);
      return { ...restored, ...(await worker.apply(ON_ENTERING[mode] ?? STAY)) };
    },
    ({ view }) => Slot.ofStored(id, card, tree, view),
    mode,
  );
}

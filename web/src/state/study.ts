// The board that is open, and every way to change it.

import { batch, computed, signal } from "@preact/signals";
import type { Remote } from "comlink";
import type { Command, Scoresheet, Sketch, View } from "../../generated/pentad";
import { atDesk } from "../workers/desk";
import type { Desk, Update } from "../workers/desk.worker";
import { attempt, clearNotices, notify } from "./notices";
import { pending } from "./pending";
import { changeSettings, settings, type Mode } from "./settings";
import { Slot, removeFromShelf, storedAs, type Shelved } from "./shelf";

export const opened = signal<{ view: View; slot: Slot }>();

function whenOpen() {
  if (!opened.value) throw new Error("no board is open");
  return opened.value;
}

export const view = computed(() => whenOpen().view);
export const slot = computed(() => whenOpen().slot);
export const mode = computed(() => settings.value.mode);

function show({ view, tree }: Update, slot: Slot, mode?: Mode): void {
  batch(() => {
    clearNotices();
    opened.value = { view, slot };
    if (mode) changeSettings({ mode });
  });
  void slot.keep(view, tree);
}

function change<T>(task: (desk: Remote<Desk>) => Promise<T>): Promise<T> {
  return pending(atDesk(task));
}

interface Conditions {
  /** The mode to be in afterwards. */
  mode?: Mode;
  /** The command is dropped if this has aborted when its turn comes. */
  signal?: AbortSignal;
}

export function apply(command: Command, { mode, signal }: Conditions = {}): Promise<void> {
  return change(async (desk) => {
    if (!signal?.aborted) show(await desk.apply(command), slot.peek(), mode);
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

/** Puts another board in place of this one, which stays on the shelf unless it `isSpent`. */
export function replaceBoard<Next extends Update>(
  open: (desk: Remote<Desk>) => Promise<Next>,
  slotFor: (next: Next) => Slot,
  mode: Mode,
  isSpent = isBlank,
): Promise<Next> {
  return change(async (desk) => {
    const [next, before] = [await open(desk), opened.peek()];
    show(next, slotFor(next), mode);
    if (before && isSpent(before.view)) void removeFromShelf(before.slot.id);
    else if (before) notify("Your previous board is kept under Recent.");
    return next;
  });
}

export async function create(title: string, mode: Mode, sketch: Sketch, sheet?: Scoresheet) {
  await replaceBoard(
    (desk) => desk.create(sketch, sheet),
    () => new Slot(title),
    mode,
  );
}

export async function takeFromShelf(shelved: Shelved, mode: Mode): Promise<void> {
  const { id, card } = shelved;
  if (!card) throw new Error(`it is ${shelved.problem}`);
  const { tree } = await storedAs(id);
  if (typeof tree !== "string") throw new Error("it is damaged");
  await replaceBoard(
    async (desk) => {
      const restored = await desk.restore(tree, card.path, card.game);
      return { ...restored, ...(await desk.apply(ON_ENTERING[mode] ?? STAY)) };
    },
    () => new Slot(card.title, id, { tree, revision: card.revision }),
    mode,
  );
}

// The keys that work anywhere on the page.

import { draft } from "../modes/setup";
import { ALL_THE_WAY, stepping } from "../modes/stepping";
import { undoing } from "../modes/undoing";
import { dialog } from "../state/dialog";
import { mode, perform } from "../state/study";

const STEPS: Record<string, number> = {
  Home: -ALL_THE_WAY,
  ArrowLeft: -1,
  PageUp: -1,
  ArrowRight: 1,
  PageDown: 1,
  End: ALL_THE_WAY,
};
const SIDESTEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

export const isTyping = ({ target }: Event) =>
  target instanceof Element && target.matches("input:not([role=switch], [type=radio]), textarea");

/** On a keyboard of another alphabet, that of the key in the same place. */
const letterOf = ({ key, code }: KeyboardEvent) =>
  (/^[a-z]$/i.test(key) ? key : code.replace("Key", "")).toLowerCase();

function actionOf(event: KeyboardEvent): (() => void) | undefined {
  if (event.ctrlKey || event.metaKey) {
    const { undo, redo } = undoing.value;
    if (letterOf(event) === "z") return event.shiftKey ? redo : undo;
    return letterOf(event) === "y" ? redo : undefined;
  }
  if (draft.value || mode.value === "drill") return undefined;
  const [plies, by] = [STEPS[event.key], SIDESTEPS[event.key]];
  if (plies && mode.value !== "play") return () => stepping.value.step(plies);
  // A list that has the focus keeps the keys that go up and down it, and no others.
  const isInList = event.target instanceof HTMLSelectElement;
  if (plies && isInList) return () => undefined;
  if (!by || isInList || mode.value !== "analyse") return undefined;
  return () => perform({ kind: "sidestep", by });
}

export function obeyKey(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.altKey || isTyping(event) || dialog.value) return;
  const action = actionOf(event);
  if (action) event.preventDefault();
  action?.();
}

// What undo and redo do now: they go through the draft's changes, and then the tree's.

import { computed } from "@preact/signals";
import { attempt } from "../state/notices";
import { apply, enterMode, mode, view } from "../state/study";
import { draft, draftUndoing } from "./setup";

function travel(kind: "undo" | "redo"): void {
  attempt(apply({ kind }));
  // Play and Review show the game, wherever the edit was made.
  enterMode(mode.value);
}

/** Each is missing where it would do nothing. */
export const undoing = computed((): { undo?: () => void; redo?: () => void } => {
  const [{ undo, redo }, { canUndo, canRedo }] = [draftUndoing.value, view.value];
  if (mode.value === "drill") return {};
  if (draft.value) return { undo, redo };
  return {
    undo: undo ?? (canUndo ? () => travel("undo") : undefined),
    redo: canRedo ? () => travel("redo") : redo,
  };
});

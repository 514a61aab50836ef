// The changes that a reload would lose.

import { signal } from "@preact/signals";

/** Each counts from the player's click until it is stored. */
export const pendingChanges = signal(0);

export function pending<T>(change: Promise<T>): Promise<T> {
  pendingChanges.value = pendingChanges.peek() + 1;
  return change.finally(() => (pendingChanges.value -= 1));
}

export function allStored(): Promise<void> {
  return new Promise((resolve) => pendingChanges.subscribe((count) => count === 0 && resolve()));
}

// Messages to the player.

import { signal } from "@preact/signals";
import { capitalized } from "../words";

const MILLISECONDS_SHOWN = 5000;

export interface Remedy {
  label: string;
  run: () => unknown;
}

export interface Notice {
  text: string;
  isError: boolean;
  remedies: Remedy[];
}

export const notices = signal<Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

/** It takes the place of an older one that says the same, and an error that of the last error. */
function show(notice: Notice): Notice {
  const stays = (older: Notice) => older.text !== notice.text && !(older.isError && notice.isError);
  notices.value = [...notices.peek().filter(stays), notice];
  return notice;
}

/** It goes by itself, unless it offers something. */
export function notify(text: string, ...remedies: Remedy[]): void {
  const notice = show({ text, isError: false, remedies });
  if (remedies.length === 0) setTimeout(() => dismiss(notice), MILLISECONDS_SHOWN);
}

export const causeOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** It stays until it is dismissed, or the board changes. */
export function complain(error: unknown, context = "", ...remedies: Remedy[]): void {
  const cause = causeOf(error);
  const text = context ? `${context}: ${cause}` : capitalized(cause);
  show({ text, isError: true, remedies });
}

/** Drops those that spoke of the board as it was. */
export function clearNotices(): void {
  notices.value = notices.peek().filter((it) => !it.isError && it.remedies.length === 0);
}

/** For a task that nobody waits for. */
export function attempt(task: Promise<unknown>, context?: string): void {
  task.catch((error: unknown) => complain(error, context));
}

// Messages to the player.

import { computed, signal } from "@preact/signals";
import type { Foul } from "pentad/binding";
import { explain, refusalOf } from "../errors";

const MILLISECONDS_SHOWN = 7000;

export interface Remedy {
  label: string;
  run: () => unknown;
}

/** What a notice speaks of, and so what it lasts as long as. */
type Subject = "position" | "board" | "page";

export interface Notice {
  text: string;
  isError: boolean;
  subject: Subject;
  remedies: Remedy[];
  foul?: Foul;
}

export const notices = signal<Notice[]>([]);

/** The foul that a notice speaks of, for the board to draw. */
export const refusedFoul = computed(() => notices.value.find(({ foul }) => foul)?.foul);

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

const isPassing = ({ subject, remedies }: Notice) => subject === "board" && remedies.length === 0;

/** It takes the place of one that says the same. An error also ousts errors and passing remarks. */
function show(notice: Notice): Notice {
  const stays = (older: Notice) =>
    older.text !== notice.text && !(notice.isError && (older.isError || isPassing(older)));
  notices.value = [...notices.peek().filter(stays), notice];
  return notice;
}

/** It goes by itself. */
export function notify(text: string): void {
  const notice = show({ text, isError: false, subject: "board", remedies: [] });
  setTimeout(() => dismiss(notice), MILLISECONDS_SHOWN);
}

/** It stays until it is dismissed, or its subject is gone. */
export function offer(subject: Subject, text: string, ...remedies: Remedy[]): void {
  show({ text, isError: false, subject, remedies });
}

/** `what` says what could not be done. It stays until it is dismissed, or the position changes. */
export function complain(error: unknown, what?: string, ...remedies: Remedy[]): void {
  const refusal = refusalOf(error);
  const foul = refusal?.kind === "forbidden" ? refusal.foul : undefined;
  show({ text: explain(error, what), isError: true, subject: "position", remedies, foul });
}

export function clearNotices(subject: Subject): void {
  notices.value = notices.peek().filter((notice) => notice.subject !== subject);
}

/** For a task that nobody waits for. */
export function attempt(task: Promise<unknown>, what?: string): void {
  task.catch((error: unknown) => complain(error, what));
}

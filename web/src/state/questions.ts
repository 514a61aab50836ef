// Ties each long job to the question that it answers, so that no stale answer is shown or played.

import { computed, effect, signal, untracked, type ReadonlySignal } from "@preact/signals";
import { complain } from "./notices";
import { opened } from "./study";

/** Questions are the same if their JSON is. None is asked before a board is open. */
function keyOf(question: () => unknown): ReadonlySignal<string | undefined> {
  return computed(() => {
    const asked = opened.value && question();
    return asked === undefined ? undefined : JSON.stringify(asked);
  });
}

/** Runs `job` for each new question, and aborts it as soon as the question changes. */
export function whenever<Question>(
  question: () => Question | undefined,
  job: (question: Question, signal: AbortSignal) => Promise<void>,
): void {
  const key = keyOf(question);
  effect(() => {
    const asked = key.value && untracked(question);
    if (!asked) return undefined;
    const controller = new AbortController();
    untracked(() => job(asked, controller.signal)).catch((error: unknown) => {
      if (!controller.signal.aborted) complain(error);
    });
    return () => controller.abort();
  });
}

export interface Answer<T> {
  value: T;
  isFinal: boolean;
}

/** The answer to the present question, so far. The last final one is not sought again. */
export function answering<Question, T>(
  question: () => Question | undefined,
  job: (question: Question, signal: AbortSignal, tell: (soFar: T) => void) => Promise<T>,
): ReadonlySignal<Answer<T> | undefined> {
  const [key, latest] = [keyOf(question), signal<Answer<T> & { key: string }>()];
  whenever(question, async (asked, signal) => {
    const key = JSON.stringify(asked);
    if (latest.value?.key === key && latest.value.isFinal) return;
    const tell = (value: T, isFinal = false) => (latest.value = { key, value, isFinal });
    tell(await job(asked, signal, tell), true);
  });
  return computed(() => (latest.value?.key === key.value ? latest.value : undefined));
}

// Ties each long job to the question that it answers, so that no stale answer is shown or played.

import { computed, effect, signal, untracked, type ReadonlySignal } from "@preact/signals";
import { opened } from "./study";

/** The jobs that have failed, and whose questions still stand. */
export const failures = signal<{ error: unknown; again: () => void }[]>([]);

export function retry(): void {
  for (const { again } of failures.value) again();
}
addEventListener("online", retry);

/** Questions are the same if their JSON is. None is asked before a board is open. */
function keyOf(question: () => unknown): ReadonlySignal<string | undefined> {
  return computed(() => {
    const asked = opened.value && question();
    return asked === undefined ? undefined : JSON.stringify(asked);
  });
}

/**
 * Runs `job` for each new question, and aborts it as soon as the question changes. It tells
 * whether the job has failed. The player is then shown the cause, and may try again.
 */
export function whenever<Question>(
  question: () => Question | undefined,
  job: (question: Question, signal: AbortSignal) => Promise<void>,
): ReadonlySignal<boolean> {
  const [key, tries] = [keyOf(question), signal(1)];
  const again = () => (tries.value += 1);
  effect(() => {
    const asked = tries.value && key.value && untracked(question);
    if (!asked) return undefined;
    const controller = new AbortController();
    untracked(() => job(asked, controller.signal)).catch((error: unknown) => {
      if (!controller.signal.aborted) failures.value = [...failures.value, { error, again }];
    });
    return () => {
      controller.abort();
      failures.value = failures.peek().filter((it) => it.again !== again);
    };
  });
  return computed(() => failures.value.some((it) => it.again === again));
}

export interface Answer<T> {
  value: T;
  isFinal: boolean;
}

/** The answer to the present question, so far. The last final one is not sought again. */
export function answering<Question, T>(
  question: () => Question | undefined,
  job: (question: Question, signal: AbortSignal, tell: (soFar: T) => void) => Promise<T>,
): ReadonlySignal<Answer<T> | undefined> & { hasFailed: ReadonlySignal<boolean> } {
  const [key, latest] = [keyOf(question), signal<Answer<T> & { key: string }>()];
  const hasFailed = whenever(question, async (asked, signal) => {
    const key = JSON.stringify(asked);
    if (latest.value?.key === key && latest.value.isFinal) return;
    const tell = (value: T, isFinal = false) => (latest.value = { key, value, isFinal });
    tell(await job(asked, signal, tell), true);
  });
  const answer = computed(() => (latest.value?.key === key.value ? latest.value : undefined));
  return Object.assign(answer, { hasFailed });
}

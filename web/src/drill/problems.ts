// The problems that are being drilled, the one that is set, and how each has gone.

import { batch, computed, effect, signal } from "@preact/signals";
import type { ProblemList, Reading } from "pentad/binding";
import { t } from "../language";
import { attempt, notify } from "../state/notices";
import { checkSize } from "../state/opening-files";
import { pending } from "../state/pending";
import { mode } from "../state/study";
import { listed } from "../words";
import { inStudyWorker } from "../workers/study";
import type { Source } from "../workers/study.worker";
import * as storage from "./storage";

const MOST_NAMED = 10;

export const file = signal<Source & ProblemList>();
export const results = signal<Record<string, storage.Result>>({});
export const index = signal(0);
export const problem = computed(() => file.value?.problems[index.value]);

export const resultOf = ({ key }: { key: string }) => results.value[key];

export function keepResult(result: storage.Result): void {
  if (!problem.value) return;
  results.value = { ...results.value, [problem.value.key]: result };
  void storage.storeResult(problem.value.key, result);
}

export function choose(chosen: number): void {
  index.value = chosen;
  if (problem.value) void storage.storePlace(problem.value.key);
}

/** The next other problem with this result, going round. */
export function nextWith(result: storage.Result | undefined): number | undefined {
  const others = (file.value?.problems ?? []).flatMap((it, at) =>
    resultOf(it) === result && at !== index.value ? at : [],
  );
  return others.find((at) => at > index.value) ?? others[0];
}

/** It begins at the problem with this `key`, or else at the first that is not solved. */
async function read(source: Source, key?: string): Promise<ProblemList> {
  const list = await inStudyWorker((worker) => worker.problems(source));
  // A browser that stores nothing still drills.
  const stored = await storage.storedResults().catch(() => ({}));
  batch(() => {
    [file.value, results.value] = [
      { ...source, ...list },
      { ...results.value, ...stored },
    ];
    const kept = list.problems.findIndex((it) => it.key === key);
    const unsolved = list.problems.findIndex((it) => resultOf(it) !== "solved");
    index.value = kept >= 0 ? kept : Math.max(unsolved, 0);
  });
  return list;
}

function open(name: string, source: () => Promise<Source>, key?: string): void {
  const task = async () => {
    const given = await source();
    const { skipped } = await read(given, key);
    if (skipped.length > 0) {
      const games = listed(skipped.slice(0, MOST_NAMED).map(String));
      notify(t("drill.skipped", { games, total: skipped.length }));
    }
    choose(index.value);
    await storage.storeFile(given);
  };
  attempt(pending(task()), t("errors.cannot.openFile", { name }));
}

export function openProblems(chosen: File): void {
  const { name } = chosen;
  open(name, async () => {
    checkSize(chosen);
    return { name, bytes: new Uint8Array(await chosen.arrayBuffer()), reading: {} };
  });
}

export function readAgain(change: Reading): void {
  if (!file.value) return;
  const { name, bytes, reading } = file.value;
  const source = { name, bytes, reading: { ...reading, ...change } };
  open(name, () => Promise.resolve(source), problem.value?.key);
}

async function resume(): Promise<void> {
  const source = await storage.storedFile().catch(() => undefined);
  if (source && !file.value) await read(source, await storage.storedPlace());
}

effect(() => {
  if (mode.value === "drill" && !file.peek()) attempt(pending(resume()));
});

// The page's side of the study worker.

import { wrap, type Remote } from "comlink";
import type { StudyWorker } from "./study.worker";
import { loadModule } from "pentad/workers";

const worker = new Worker(new URL("./study.worker.ts", import.meta.url), { type: "module" });
const studyWorker = wrap<StudyWorker>(worker);
const started = loadModule().then((module) => studyWorker.start(module));
let queue: Promise<unknown> = Promise.resolve();

/** Tasks run one after another, so each sees the board as the last one left it. */
export function inStudyWorker<T>(
  task: (studyWorker: Remote<StudyWorker>) => Promise<T>,
): Promise<T> {
  const done = queue.then(() => started).then(() => task(studyWorker));
  queue = done.catch(() => undefined);
  return done;
}

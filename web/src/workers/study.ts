// The page's side of the study worker.

import { wrap, type Remote } from "comlink";
import { DownloadError, loadModule } from "pentad/workers";
import "./exceptions";
import type { StudyWorker } from "./study.worker";

const worker = new Worker(new URL("./study.worker.ts", import.meta.url), { type: "module" });
const studyWorker = wrap<StudyWorker>(worker);

const started = new Promise((resolve, reject) => {
  worker.addEventListener("error", (event) => reject(new DownloadError("a worker", event.type)));
  loadModule()
    .then((module) => studyWorker.start(module))
    .then(resolve, reject);
});
// The first task gets the failure, and it may come later.
started.catch(() => undefined);
let queue: Promise<unknown> = Promise.resolve();

/** Tasks run one after another, so each sees the board as the last one left it. */
export function inStudyWorker<T>(
  task: (studyWorker: Remote<StudyWorker>) => Promise<T>,
): Promise<T> {
  const done = queue.then(() => started).then(() => task(studyWorker));
  queue = done.catch(() => undefined);
  return done;
}

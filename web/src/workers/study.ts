// The page's side of the desk.

import { wrap, type Remote } from "comlink";
import type { Desk } from "./desk.worker";
import { library } from "./download";

const worker = new Worker(new URL("./desk.worker.ts", import.meta.url), { type: "module" });
const desk = wrap<Desk>(worker);
const started = library.then((module) => desk.start(module));
let queue: Promise<unknown> = Promise.resolve();

/** Tasks run one after another, so each sees the board as the last one left it. */
export function atDesk<T>(task: (desk: Remote<Desk>) => Promise<T>): Promise<T> {
  const done = queue.then(() => started).then(() => task(desk));
  queue = done.catch(() => undefined);
  return done;
}

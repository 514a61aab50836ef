// The page's side of the workers that keep books. Each starts when it is first needed.

import { wrap, type Remote } from "comlink";
import { DownloadError, loadModule } from "pentad/workers";
import type { BooksWorker } from "./books.worker";
import "./exceptions";

type Books = Remote<BooksWorker>;

/** Its tasks run one after another. One whose `signal` has aborted by its turn rejects. */
function queued() {
  let books: Books | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  async function start(): Promise<Books> {
    const module = await loadModule();
    const worker = new Worker(new URL("./books.worker.ts", import.meta.url), { type: "module" });
    const started = wrap<BooksWorker>(worker);
    await new Promise((resolve, reject) => {
      worker.addEventListener("error", ({ type }) => reject(new DownloadError("a worker", type)));
      started.start(module).then(resolve, reject);
    });
    return started;
  }

  return <T>(task: (books: Books) => Promise<T>, signal?: AbortSignal): Promise<T> => {
    const done = queue.then(async () => {
      books ??= await start();
      signal?.throwIfAborted();
      return task(books);
    });
    queue = done.catch(() => undefined);
    return done;
  };
}

/** For kept analysis and the table of fifth moves, which every search waits for. */
export const inNotebookWorker = queued();
/** For a collection and an audit, which may take seconds to read. */
export const inLibraryWorker = queued();

/** The board and the rule of a position, as its text begins. */
export const gameOf = (position: string) => position.slice(0, position.indexOf(":"));

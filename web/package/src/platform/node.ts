import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { Platform } from "../messages.js";

export const platform: Platform = {
  cores: availableParallelism,
  read: (url) => readFile(url),
  startWorker(hear, fail) {
    // The program's own flags, such as --input-type, may not suit a worker.
    const worker = new Worker(new URL("./node.worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", hear).on("error", fail);
    return {
      post: (request) => worker.postMessage(request),
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      terminate: () => void worker.terminate(),
    };
  },
};

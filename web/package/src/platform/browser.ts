import { DownloadError, download } from "../download.js";
import type { Platform, Reply } from "../messages.js";

export const platform: Platform = {
  cores: () => navigator.hardwareConcurrency,
  read: download,
  startWorker(hear, fail) {
    const worker = new Worker(new URL("./browser.worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => hear(data));
    // A job's own errors come as replies, so this is the script's.
    worker.addEventListener("error", ({ message }) => {
      fail(new DownloadError("the worker", message || "its script did not arrive"));
    });
    return {
      post: (request) => worker.postMessage(request),
      setBusy: () => undefined,
      terminate: () => worker.terminate(),
    };
  },
};

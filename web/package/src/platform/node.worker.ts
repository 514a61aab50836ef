import { parentPort } from "node:worker_threads";
import type { Request } from "../messages.js";
import { serve } from "../serve.js";

parentPort?.on("message", (request: Request) => {
  serve(request, (reply) => parentPort?.postMessage(reply));
});

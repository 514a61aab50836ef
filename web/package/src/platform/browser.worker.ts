import type { Request } from "../messages.js";
import { serve } from "../serve.js";

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  serve(data, (reply) => postMessage(reply));
});

// The worker's end of a thread. Any function of the binding, or method of its `Thinker`, is a job.

import * as binding from "../generated/pentad.js";
import { holdLease } from "./lease.js";
import type { Reply, Request } from "./messages.js";

type Callable = Record<string, ((...args: unknown[]) => unknown) | undefined>;

let thinker: binding.Thinker | undefined;

function perform(request: Request, post: (reply: Reply) => void): unknown {
  if ("module" in request) return void binding.initSync(request);
  if ("weights" in request) {
    const next = new binding.Thinker(request.weights);
    thinker?.free();
    thinker = next;
    return undefined;
  }
  const { job, args, listenerAt, lease } = request;
  const owner = (job in binding.Thinker.prototype ? thinker : binding) as Callable | undefined;
  if (!owner?.[job]) throw new Error(`${job} is no job, or needs a rule's weights`);
  if (listenerAt >= 0) args[listenerAt] = (progress: unknown) => post({ progress });
  holdLease(lease);
  return owner[job](...args);
}

export function serve(request: Request, post: (reply: Reply) => void): void {
  try {
    post({ answer: perform(request, post) });
  } catch (thrown) {
    const error = thrown instanceof Error ? thrown : new Error(String(thrown));
    // A clone of an error would lose the facts that the binding has put on it.
    post({ error: Object.assign({}, error, { name: error.name, message: error.message }) });
  }
}

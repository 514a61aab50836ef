// The caller's end of one worker.

import { platform } from "#platform";
import type * as binding from "../generated/pentad.js";
import { DownloadError, PATIENCE_MILLISECONDS } from "./download.js";
import { grantLease } from "./lease.js";
import type { Port, Reply, Request } from "./messages.js";

/** A worker that ignores its revoked lease for this long is ended, and its tables with it. */
const GRACE_MILLISECONDS = 3000;
/** A panic, or the end of the memory, leaves the library unusable. */
const FATAL_ERRORS = ["RuntimeError", "RangeError"];

type Remote<Api> = {
  [Name in keyof Api]: Api[Name] extends (...args: infer Args) => infer Answer
    ? (...args: Args) => Promise<Answer>
    : never;
};

/** The binding's functions and its `Thinker`'s methods, as they are called from another thread. */
export type Jobs = Remote<
  Omit<binding.Thinker, "free" | symbol> & Omit<typeof binding, "default" | "initSync">
>;

export interface Signals {
  /** Ends the job, which rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Ends the job, which answers with what it has found so far. */
  stop?: AbortSignal;
}

/** The worker did not stop when it was asked to, and so was ended. */
export class TerminatedError extends Error {
  override readonly name = "TerminatedError";
}

interface Call {
  resolve: (answer: unknown) => void;
  reject: (error: unknown) => void;
  listener?: (progress: unknown) => void;
}

export class Thread {
  readonly #port: Port;
  readonly #calls: Call[] = [];
  #failure: Error | undefined;
  #weights: Uint8Array | undefined;

  constructor() {
    this.#port = platform.startWorker(
      (reply) => this.#hear(reply),
      (cause) => this.end(cause),
    );
  }

  get isAlive(): boolean {
    return !this.#failure;
  }

  async start(module: WebAssembly.Module): Promise<void> {
    const giveUp = () => this.end(new DownloadError("the worker", "it did not start"));
    const timer = setTimeout(giveUp, 2 * PATIENCE_MILLISECONDS);
    try {
      await this.#request({ module });
    } catch (error) {
      this.end(error as Error);
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  async useWeights(weights: Uint8Array): Promise<void> {
    if (weights !== this.#weights) await this.#request({ weights });
    this.#weights = weights;
  }

  /** Empties the engine's tables, if there is an engine. */
  async clear(): Promise<void> {
    if (this.#weights) await this.#request({ job: "clear", args: [], listenerAt: -1 });
  }

  /** All the calls that `work` makes share one lease. */
  async run<T>({ signal, stop }: Signals, work: (jobs: Jobs) => Promise<T>): Promise<T> {
    const { lease, revoke } = grantLease();
    let lastResort: ReturnType<typeof setTimeout> | undefined;
    const interrupt = () => {
      revoke();
      const terminate = () => this.end(new TerminatedError("the engine did not stop in time"));
      lastResort ??= setTimeout(terminate, GRACE_MILLISECONDS);
    };
    const call = async (job: string, args: unknown[]) => {
      signal?.throwIfAborted();
      const listenerAt = args.findIndex((it) => typeof it === "function");
      const listener = args[listenerAt] as Call["listener"];
      const request = { job, args: listener ? args.with(listenerAt, 0) : args, listenerAt, lease };
      const answer = await this.#request(request, (progress) => {
        if (!signal?.aborted) listener?.(progress);
      });
      signal?.throwIfAborted();
      return answer;
    };
    const get =
      (_: Jobs, job: string) =>
      (...args: unknown[]) =>
        call(job, args);

    for (const it of [signal, stop]) it?.addEventListener("abort", interrupt);
    if (stop?.aborted) interrupt();
    try {
      return await work(new Proxy({} as Jobs, { get }));
    } finally {
      for (const it of [signal, stop]) it?.removeEventListener("abort", interrupt);
      clearTimeout(lastResort);
      revoke();
    }
  }

  end(reason: Error): void {
    this.#failure ??= reason;
    this.#port.terminate();
    for (const { reject } of this.#calls.splice(0)) reject(reason);
  }

  #request(request: Request, listener?: Call["listener"]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      this.#port.post(request);
      this.#calls.push({ resolve, reject, listener });
      this.#port.setBusy(true);
    });
  }

  #hear(reply: Reply): void {
    if ("progress" in reply) {
      try {
        this.#calls[0]?.listener?.(reply.progress);
      } catch (error) {
        this.end(error as Error);
      }
      return;
    }
    const call = this.#calls.shift();
    this.#port.setBusy(this.#calls.length > 0);
    if ("answer" in reply) return call?.resolve(reply.answer);
    const error = Object.assign(new Error(reply.error.message), reply.error);
    call?.reject(error);
    if (FATAL_ERRORS.includes(error.name)) this.end(error);
  }
}

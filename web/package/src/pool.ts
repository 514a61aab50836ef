// Workers that start when they are first needed, and again if they have failed.

import { platform } from "#platform";
import { loadModule, loadWeights, rejectWeights } from "./assets.js";
import { Thread, type Jobs, type Signals } from "./thread.js";

/** Each worker has tables of its own, and a phone has little memory. */
const MOST_BY_DEFAULT = 8;

export interface Order extends Signals {
  /** Whose weights are needed, if any are. */
  rule?: string;
}

interface Slot {
  thread?: Thread;
  /** How many of the pool's clearings its tables have had. */
  clearings: number;
}

export class Pool {
  readonly size: number;
  readonly #weights: Uint8Array | undefined;
  readonly #slots: Slot[];
  /** The one that worked last is taken first, since its tables are warm. */
  readonly #idle: Slot[];
  readonly #queue: ((slot: Slot) => void)[] = [];
  #clearings = 0;
  #closure: Error | undefined;

  /** By default, a worker for each core, with each rule's own weights. */
  constructor(size = Math.min(platform.cores(), MOST_BY_DEFAULT), weights?: Uint8Array) {
    [this.size, this.#weights] = [size, weights];
    this.#slots = Array.from({ length: size }, () => ({ clearings: 0 }));
    this.#idle = [...this.#slots];
  }

  /** Gives `work` a worker to itself, as soon as one is free. */
  async run<T>(order: Order, work: (jobs: Jobs) => Promise<T>): Promise<T> {
    order.signal?.throwIfAborted();
    return unlessAborted(this.#runInTurn(order, work), order.signal);
  }

  /** Work that is ordered from now on finds empty tables. */
  clear(): void {
    this.#clearings++;
  }

  /** Ends the workers. All work rejects, now and later. */
  close(): void {
    this.#closure ??= new Error("the engine is closed");
    for (const { thread } of this.#slots) thread?.end(this.#closure);
  }

  async #runInTurn<T>(order: Order, work: (jobs: Jobs) => Promise<T>): Promise<T> {
    const clearings = this.#clearings;
    const slot = this.#idle.pop() ?? (await new Promise<Slot>((take) => this.#queue.push(take)));
    try {
      const thread = await this.#prepare(slot, order);
      if (slot.clearings !== clearings) await thread.clear();
      slot.clearings = clearings;
      return await thread.run(order, work);
    } finally {
      const next = this.#queue.shift();
      if (next) next(slot);
      else this.#idle.push(slot);
    }
  }

  async #prepare(slot: Slot, { rule, signal }: Order): Promise<Thread> {
    signal?.throwIfAborted();
    const loading = Promise.all([loadModule(), rule && (this.#weights ?? loadWeights(rule))]);
    const [module, weights] = await unlessAborted(loading, signal);
    if (this.#closure) throw this.#closure;
    if (!slot.thread?.isAlive) {
      slot.thread = new Thread();
      await slot.thread.start(module);
    }
    const { thread } = slot;
    if (rule && weights) {
      await thread.useWeights(weights).catch((error: unknown) => {
        throw thread.isAlive && !this.#weights ? rejectWeights(rule, error) : error;
      });
    }
    return thread;
  }
}

async function unlessAborted<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  const finished = new AbortController();
  const abortion = new Promise<never>((_, reject) => {
    const abort = () => reject(signal?.reason as Error);
    signal?.addEventListener("abort", abort, { signal: finished.signal });
  });
  return Promise.race([work, abortion]).finally(() => finished.abort());
}

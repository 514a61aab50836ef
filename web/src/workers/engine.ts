// The page's side of the long jobs. Each ends early when its `signal` aborts.

import { wrap, type Remote } from "comlink";
import type * as Pentad from "pentad/binding";
import { library, weightsOf } from "./download";
import type { Jobs, Progress } from "./engine.worker";
import { grantLease } from "./lease";

interface Order<SoFar> {
  signal: AbortSignal;
  /** Whose weights are needed. */
  rule?: string;
  listener?: (soFar: SoFar) => void;
}

interface Thread {
  worker: Worker;
  jobs: Remote<Jobs>;
  weights?: Uint8Array;
}

/** A worker that starts when it is first needed, and again if it has failed. */
class Runner {
  #thread: Thread | undefined;

  async run<Answer, SoFar = never>(
    { signal, rule, listener }: Order<SoFar>,
    job: (jobs: Remote<Jobs>, lease: string) => Promise<Answer>,
  ): Promise<Answer> {
    const [module, weights] = await Promise.all([library, rule && weightsOf(rule)]);
    signal.throwIfAborted();
    const thread = (this.#thread ??= start(module));
    const { lease, end } = grantLease(signal);
    const hear = ({ data }: MessageEvent<Partial<Progress>>) => {
      if (data.lease === lease && !signal.aborted) listener?.(data.soFar as SoFar);
    };
    thread.worker.addEventListener("message", hear);
    try {
      const isNew = weights && weights !== thread.weights;
      if (isNew) thread.weights = weights;
      const loading = isNew && thread.jobs.useWeights(weights);
      const [, answer] = await Promise.all([loading, job(thread.jobs, lease)]);
      signal.throwIfAborted();
      return answer;
    } catch (error) {
      // A panic, or the end of the memory, leaves the library unusable.
      if (error instanceof Error && ["RuntimeError", "RangeError"].includes(error.name)) {
        thread.worker.terminate();
        if (this.#thread === thread) this.#thread = undefined;
      }
      throw error;
    } finally {
      thread.worker.removeEventListener("message", hear);
      end();
    }
  }
}

function start(module: WebAssembly.Module): Thread {
  const worker = new Worker(new URL("./engine.worker.ts", import.meta.url), { type: "module" });
  const jobs = wrap<Jobs>(worker);
  void jobs.start(module);
  return { worker, jobs };
}

// With two, a threat is found while the search goes on.
const [engine, solver] = [new Runner(), new Runner()];

export function analyse(
  order: Order<Pentad.SearchResult> & { rule: string },
  position: string,
  lines: number,
  budget: Pentad.Budget,
) {
  return engine.run(order, (jobs, lease) => jobs.analyse(lease, position, lines, budget));
}

export function decide(
  signal: AbortSignal,
  task: Pentad.Task,
  start: Pentad.GameText,
  sheet: Pentad.Scoresheet,
  budget: Pentad.Budget,
) {
  const order = { signal, rule: start.rule };
  return engine.run(order, (jobs, lease) => jobs.decide(lease, task, start, sheet, budget));
}

export function review(
  order: Order<Pentad.Judgement>,
  game: Pentad.GameText,
  facts: Pentad.GameFacts,
  budget: Pentad.Budget,
) {
  return engine.run({ ...order, rule: game.rule }, (jobs, lease) =>
    jobs.review(lease, game, facts, budget),
  );
}

export function solve(
  signal: AbortSignal,
  position: string,
  method: Pentad.Method,
  budget: Pentad.Budget,
) {
  return solver.run({ signal }, (jobs, lease) => jobs.solve(lease, position, method, budget));
}

export function findThreat(signal: AbortSignal, position: string, budget: Pentad.Budget) {
  return solver.run({ signal }, (jobs, lease) => jobs.findThreat(lease, position, budget));
}

export function defend(signal: AbortSignal, proof: string, defences: Pentad.Point[]) {
  return solver.run({ signal }, (jobs, lease) => jobs.defend(lease, proof, defences));
}

/** One search from empty tables, as `engine bench` makes it. */
export function bench(position: string, rule: string, nodes: number) {
  return engine.run({ signal: new AbortController().signal, rule }, async (jobs, lease) => {
    await jobs.clear();
    return jobs.analyse(lease, position, 1, { nodes });
  });
}

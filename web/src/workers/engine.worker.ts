// Runs the long jobs, one at a time.

import { expose } from "comlink";
import { Thinker, defend, findThreat, initSync, solve } from "pentad/binding";
import type { Budget, GameFacts, Scoresheet, GameText, Task } from "pentad/binding";
import { holdLease, isAbandoned } from "./lease";

export interface Progress {
  lease: string;
  soFar: unknown;
}

let loaded: Thinker | undefined;
let tell: (soFar: unknown) => void;

function thinker(): Thinker {
  if (!loaded) throw new Error("the engine has no weights");
  return loaded;
}

function leased<Args extends unknown[], Answer>(job: (...args: Args) => Answer) {
  return (lease: string, ...args: Args): Answer => {
    holdLease(lease);
    if (isAbandoned()) throw new Error("the job is no longer wanted");
    tell = (soFar) => postMessage({ lease, soFar } satisfies Progress);
    return job(...args);
  };
}

const jobs = {
  start(module: WebAssembly.Module) {
    initSync({ module });
  },
  useWeights(weights: Uint8Array) {
    const next = new Thinker(weights);
    loaded?.free();
    loaded = next;
  },
  clear: () => thinker().clear(),
  analyse: leased((position: string, lines: number, budget: Budget) =>
    thinker().analyse(position, lines, budget, tell),
  ),
  decide: leased((task: Task, start: GameText, sheet: Scoresheet, budget: Budget) =>
    thinker().decide(task, start, sheet, budget, Math.floor(Math.random() * 2 ** 32)),
  ),
  review: leased((game: GameText, facts: GameFacts, budget: Budget) =>
    thinker().review(game, facts, budget, tell),
  ),
  solve: leased(solve),
  findThreat: leased(findThreat),
  defend: leased(defend),
};

export type Jobs = typeof jobs;
expose(jobs);

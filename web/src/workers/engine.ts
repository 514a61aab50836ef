// The page's long jobs. Each ends early when its `signal` aborts.

import type * as Pentad from "pentad/binding";
import { Pool, review as reviewIn } from "pentad/workers";

interface Watched<SoFar> {
  signal: AbortSignal;
  listener: (soFar: SoFar) => void;
}

/** For work that comes in many parts: a worker for each core. */
export const pool = new Pool();
// One engine keeps its tables from move to move, and the solver finds a threat meanwhile.
const [engine, solver] = [new Pool(1), new Pool(1)];

export function study(
  { listener, ...order }: Watched<Pentad.Lesson> & { rule: string },
  position: string,
  lines: number,
  known: Pentad.Knowledge,
  budget: Pentad.Budget,
) {
  return engine.run(order, (jobs) => jobs.study(position, lines, known, budget, listener));
}

export function decide(
  signal: AbortSignal,
  task: Pentad.Task,
  start: Pentad.GameText,
  sheet: Pentad.Scoresheet,
  budget: Pentad.Budget,
) {
  const [order, seed] = [{ signal, rule: start.rule }, Math.floor(Math.random() * 2 ** 32)];
  return engine.run(order, (jobs) => jobs.decide(task, start, sheet, budget, seed));
}

export function review(
  order: Watched<Pentad.Judgement>,
  game: Pentad.GameText,
  facts: Pentad.GameFacts,
  budget: Pentad.Budget,
) {
  return reviewIn(pool, order, game, facts, budget);
}

export function solve(
  signal: AbortSignal,
  position: string,
  method: Pentad.Method,
  budget: Pentad.Budget,
) {
  return solver.run({ signal }, (jobs) => jobs.solve(position, method, budget));
}

export function prove(
  order: { signal: AbortSignal; rule: string },
  position: string,
  budget: Pentad.Budget,
) {
  return engine.run(order, (jobs) => jobs.prove(position, "full", budget));
}

export function findThreat(signal: AbortSignal, position: string, budget: Pentad.Budget) {
  return solver.run({ signal }, (jobs) => jobs.findThreat(position, budget));
}

export function defend(signal: AbortSignal, proof: string, defences: Pentad.Point[]) {
  return solver.run({ signal }, (jobs) => jobs.defend(proof, defences));
}

/** One search from empty tables, as `engine bench` makes it. */
export function bench(position: string, rule: string, nodes: number) {
  engine.clear();
  return engine.run({ rule }, (jobs) => jobs.analyse(position, 1, { nodes }, () => undefined));
}

import { Position, gameTextOf, strongestLevel } from "../generated/pentad.js";
import type { Budget, Judgement, SearchResult, Solver } from "../generated/pentad.js";
import { Pool } from "./pool.js";
import * as results from "./results.js";
import { review } from "./review.js";
import { TerminatedError, type Signals } from "./thread.js";

const DEFAULT_MILLISECONDS = { search: 1000, solve: 10_000 };
const DEFAULT_REVIEW_NODES = 100_000;
const [MOST_WORKERS, MOST_LINES] = [256, 1024];
const LIMITS = ["milliseconds", "nodes", "depth"];

export interface EngineOptions {
  /** How many calls run at once, each in a worker with tables of its own. It is 1 by default. */
  workers?: number;
  /** The contents of a weights file, to play with under every rule. */
  weights?: Uint8Array;
}

/** A call ends at the first limit that it reaches. `milliseconds: Infinity` runs until `stop`. */
export interface Limits {
  milliseconds?: number;
  nodes?: number;
  /** Ends the call, which rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface SearchOptions extends Limits {
  depth?: number;
  /** How many of the best moves to find. */
  lines?: number;
  /** Hears of each depth that is completed. */
  onProgress?: (soFar: results.Analysis) => void;
}

export interface ChooseOptions extends Limits {
  /** From 1 to `Engine.strongestLevel`, which is the default. */
  level?: number;
  /** Makes the level's random choices repeatable. */
  seed?: number;
}

export interface SolveOptions extends Limits {
  /** By default, each that suits the position, until one decides the game. */
  method?: Solver;
  /** The length of the longest win to look for. */
  plies?: number;
}

export interface ReviewOptions extends Limits {
  /** Hears of each move as it is judged, the last first. */
  onProgress?: (move: results.JudgedMove) => void;
}

/**
 * Searches in a worker, so that the caller's thread stays free. Calls wait their turn, and each works
 * on the position as it was when the call was made. It remembers what it has searched, so keep one
 * for a whole game.
 */
export class Engine {
  static get strongestLevel(): number {
    return strongestLevel();
  }

  readonly #pool: Pool;
  readonly #running = new Set<AbortController>();

  constructor({ workers = 1, weights }: EngineOptions = {}) {
    this.#pool = new Pool(count("workers", workers, MOST_WORKERS), weights);
  }

  /** Finds the best moves. With no limit it takes a second. */
  async search(position: Position, options: SearchOptions = {}): Promise<results.Analysis> {
    const { lines = 1, onProgress, signal, ...limits } = options;
    const budget = budgetOf(limits, { milliseconds: DEFAULT_MILLISECONDS.search });
    count("lines", lines, MOST_LINES);
    return this.#ask(position, signal, async (asked, signals) => {
      let soFar: results.Analysis | undefined;
      const listener = (found: SearchResult) => {
        soFar = results.analysis(asked, found);
        onProgress?.(soFar);
      };
      try {
        const found = await this.#pool.run({ ...signals, rule: asked.rule }, (jobs) =>
          jobs.analyse(asked.toString(), lines, budget, listener),
        );
        return results.analysis(asked, found);
      } catch (error) {
        if (error instanceof TerminatedError && soFar) return soFar;
        throw error;
      }
    });
  }

  /** Chooses a move as a player of that level would. With no limit, the strongest takes a second. */
  async choose(position: Position, options: ChooseOptions = {}): Promise<string> {
    const { level = strongestLevel(), seed = Math.random() * 2 ** 32, signal, ...limits } = options;
    const usual = level < strongestLevel() ? {} : { milliseconds: DEFAULT_MILLISECONDS.search };
    const budget = budgetOf(limits, usual);
    return this.#ask(position, signal, async (asked, signals) => {
      const { moves } = await this.#pool.run({ ...signals, rule: asked.rule }, (jobs) =>
        jobs.choose(asked.toString(), level, seed, budget),
      );
      return asked.nameOf(moves[0] ?? "pass");
    });
  }

  /** Proves the result for the side to move. With no limit it takes up to ten seconds. */
  async solve(position: Position, options: SolveOptions = {}): Promise<results.Solution> {
    const { method = "auto", plies, signal, ...limits } = options;
    const budget = budgetOf(limits, { milliseconds: DEFAULT_MILLISECONDS.solve });
    return this.#ask(position, signal, async (asked, signals) => {
      const found = await this.#pool.run({ ...signals, rule: asked.rule }, (jobs) =>
        jobs.prove(asked.toString(), method, { ...budget, plies }),
      );
      return results.solution(asked, found);
    });
  }

  /** Finds what the opponent threatens, and the moves that stop it. Its limit is that of `solve`. */
  async findThreat(position: Position, options: Limits = {}): Promise<results.Threat> {
    const { signal, ...limits } = options;
    const budget = budgetOf(limits, { milliseconds: DEFAULT_MILLISECONDS.solve });
    return this.#ask(position, signal, async (asked, signals) => {
      const text = asked.toString();
      const found = await this.#pool.run(signals, (jobs) => jobs.findThreat(text, budget));
      return results.threat(asked, found);
    });
  }

  /** Judges the position's moves, on all the workers. The limits are for each, or 100,000 nodes. */
  async review(position: Position, options: ReviewOptions = {}): Promise<results.Review> {
    const { onProgress, signal, ...limits } = options;
    const budget = budgetOf(limits, { nodes: DEFAULT_REVIEW_NODES });
    return this.#ask(position, signal, async (asked, signals) => {
      const listener = (move: Judgement) => onProgress?.(results.judgedMove(asked, move));
      const [order, facts] = [
        { ...signals, listener },
        { firstMove: 1, result: undefined },
      ];
      const found = await review(this.#pool, order, gameTextOf(asked), facts, budget);
      const moves = found.moves.map((move) => results.judgedMove(asked, move));
      return { moves, losingMove: found.losingMove };
    });
  }

  /** Makes every call so far answer now, with what it has found. */
  stop(): void {
    for (const call of this.#running) call.abort();
  }

  /** Forgets what earlier calls found. */
  clear(): void {
    this.#pool.clear();
  }

  /** Ends the workers and frees their memory. An idle engine does not keep Node.js from exiting. */
  close(): void {
    this.#pool.close();
  }

  async #ask<T>(
    position: Position,
    signal: AbortSignal | undefined,
    call: (asked: Position, signals: Signals) => Promise<T>,
  ): Promise<T> {
    if (!(position instanceof Position)) throw new TypeError("expected a Position");
    const [asked, stopper] = [position.clone(), new AbortController()];
    this.#running.add(stopper);
    try {
      return await call(asked, { signal, stop: stopper.signal });
    } finally {
      this.#running.delete(stopper);
    }
  }
}

/** A misspelt limit must not pass for none. */
function budgetOf(limits: Budget, usual: Budget): Budget {
  const given = Object.entries(limits).filter(([, limit]) => limit !== undefined);
  for (const [name, limit] of given) {
    if (!LIMITS.includes(name)) throw new TypeError(`${name} is not an option`);
    if (typeof limit !== "number") throw new TypeError(`${name} must be a number`);
  }
  return given.length > 0 ? limits : usual;
}

function count(name: string, given: number, most: number): number {
  if (Number.isInteger(given) && given >= 1 && given <= most) return given;
  throw new RangeError(`${name} must be a whole number from 1 to ${most}`);
}

// Spreads a review over a pool's workers.
//
// A move's verdict rests on that of the move after it, so the moves are judged one at a time, from
// the end. But most of the work is each move's survey, which needs no other.

import type * as binding from "../generated/pentad.js";
import type { Pool } from "./pool.js";
import { TerminatedError, type Jobs, type Signals } from "./thread.js";

/** `listener` hears of each move as it is judged. A review that is stopped lacks the first moves. */
export async function review(
  pool: Pool,
  { listener, ...signals }: Signals & { listener?: (move: binding.Judgement) => void },
  game: binding.GameText,
  facts: binding.GameFacts,
  budget: binding.Budget,
): Promise<binding.ReviewResult> {
  const surveys = new Map<number, binding.MoveSurvey | undefined>();
  let draft: binding.ReviewDraft | undefined;
  let [isJudging, hasFailed] = [false, false];
  let toSurvey = await pool.run({ signal: signals.signal }, (jobs) => jobs.countMoves(game));
  let toJudge = toSurvey;

  /** Whoever ends a step looks for the next, so a worker that finds none can leave. */
  async function work(jobs: Jobs): Promise<void> {
    while (!hasFailed && !signals.stop?.aborted) {
      const survey = surveys.get(toJudge);
      if (survey && !isJudging) {
        isJudging = true;
        const step = await jobs.judgeMove(game, survey, budget, draft);
        [draft, isJudging, toJudge] = [step.draft, false, toJudge - 1];
        if (step.judged) listener?.(step.judged);
      } else if (toSurvey >= facts.firstMove) {
        const number = toSurvey--;
        surveys.set(number, await jobs.surveyMove(game, number, budget));
      } else return;
    }
  }

  const workers = Array.from({ length: Math.min(pool.size, toSurvey) }, () =>
    pool.run({ ...signals, rule: game.rule }, work).catch((error: unknown) => {
      hasFailed = true;
      if (!(error instanceof TerminatedError)) throw error;
    }),
  );
  await Promise.all(workers);
  return pool.run({ signal: signals.signal }, (jobs) => jobs.finishReview(game, facts, draft));
}

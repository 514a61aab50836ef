//! Proof numbers: how many nodes a proof is expected to take, by what the engine thinks.

use crate::search::Score;

pub(super) type Work = f64;

pub(super) const PROVED: Work = 0.0;
pub(super) const FAILED: Work = Work::INFINITY;
/// That of a root at which the engine has yet to look.
pub(super) const UNKNOWN: Work = 1.0;
/// No position that threats do not settle takes less.
pub(super) const LEAST: Work = 20_000.0;
/// An even game. A search that was not asked for by name ends here.
pub(super) const HOPELESS: Work = 1e9;

/// An announced win takes this much, times the growth for each of its plies up to the most.
const WIN_WORK: Work = 3_000.0;
const WIN_GROWTH: Work = 1.2;
const MOST_PLIES: i32 = 60;
/// From this score up an estimate takes this much. Each step below it takes e times as much.
const SURE_SCORE: i32 = 1400;
const SURE_WORK: Work = 300_000.0;
const SCORE_STEP: Work = 140.0;
/// A worse score says no more, and sums of its work would lose all smaller terms.
const WORST_SCORE: i32 = -1000;

/// The work of proving a position that has this `score` for the winner.
pub(super) fn expected(score: Score) -> Work {
    match score.win_in() {
        Some(plies) if plies > 0 => LEAST + WIN_WORK * WIN_GROWTH.powi(plies.min(MOST_PLIES)),
        Some(_) => HOPELESS * HOPELESS,
        None => {
            let lack = SURE_SCORE - score.value().clamp(WORST_SCORE, SURE_SCORE);
            SURE_WORK * (Work::from(lack) / SCORE_STEP).exp()
        }
    }
}

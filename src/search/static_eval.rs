//! What is known of a position before any move is tried.

use super::node::Node;
use super::table::Entry;
use super::worker::Worker;
use super::{Score, tunables};
use crate::board::Threat;
use crate::eval::Uncertainty;

/// A move that the search tries is usually so many points worse than the position before it.
const USUAL_LOSS: i32 = 40;
/// A move that seems to gain or lose more than this has really changed the game.
const LARGEST_GAIN: i32 = 280;
/// A board is of middling crowding with this many stones.
const USUAL_STONES: i32 = 22;

/// A static score, as the search has learnt to correct it.
#[derive(Clone, Copy)]
pub(super) struct Evaluated {
    pub(super) score: Score,
    pub(super) uncertainty: Uncertainty,
    /// How much more than usual the last move seems to gain, if the position before it has a score.
    pub(super) gain: Option<i32>,
}

pub(super) struct StaticEval {
    pub(super) score: Score,
    /// The score, or the table's where that knows better.
    pub(super) estimate: Score,
    /// How far the uncertainty is above the usual, each way.
    pub(super) rise: i32,
    pub(super) fall: i32,
    pub(super) gain: i32,
    /// The stones beyond the usual. A crowded board has many forcing moves that lead nowhere.
    pub(super) crowding: i32,
    /// Whether the static score is above that of our previous turn.
    pub(super) is_improving: bool,
    /// Whether the opponent has an open four or a four-three to play.
    pub(super) is_threatened: bool,
}

impl StaticEval {
    /// How far the estimate is above alpha, up to a limit either way.
    pub(super) fn lead(&self, node: Node) -> i32 {
        (self.estimate.value() - node.alpha.value()).clamp(-256, 256)
    }

    /// How much more than usual the `best` move so far falls short of the estimate. If it is much,
    /// the move that the estimate counts on is probably still to come.
    pub(super) fn disappointment(&self, best: Score) -> i32 {
        (self.estimate.value() - best.value()).clamp(-100, 400) - USUAL_LOSS
    }
}

impl Worker<'_> {
    /// A true score already counts the best move, so no move gains on it. Where one seems to, one of
    /// the two scores is wrong, and the truth is likely to lie between them.
    pub(super) fn evaluate(&mut self) -> Evaluated {
        let raw = self.raw_score();
        let score = (raw.score + self.history.corrections.of(&self.board)).value();
        let gain = (self.estimate_before(1))
            .map(|before| (-score - before.value()).clamp(-LARGEST_GAIN, LARGEST_GAIN));
        let doubted = gain.map_or(0, |gain| gain.max(0) * tunables::gain_doubt() / 16);
        Evaluated {
            score: Score::estimate(score + doubted),
            uncertainty: raw.uncertainty,
            gain: gain.map(|gain| gain + USUAL_LOSS),
        }
    }

    pub(super) fn static_eval(&mut self, evaluated: Evaluated, entry: Option<Entry>) -> StaticEval {
        let score = evaluated.score;
        self.estimates[self.board.ply()] = Some(score);
        let corrects = |entry: &Entry| {
            let is_tighter = if entry.score > score {
                entry.is_floor()
            } else {
                entry.is_ceiling()
            };
            is_tighter && !entry.score.is_decided()
        };
        let ([rise, fall], entry) = (evaluated.uncertainty.surplus(), entry.filter(corrects));
        StaticEval {
            score,
            rise,
            fall,
            estimate: entry.map_or(score, |entry| entry.score),
            gain: evaluated.gain.unwrap_or(USUAL_LOSS),
            crowding: (self.board.stone_count() as i32 - USUAL_STONES).clamp(-16, 40),
            is_improving: (self.estimate_before(2)).is_none_or(|earlier| score > earlier),
            is_threatened: self.board.strongest(!self.board.to_move()) >= Threat::FourThree,
        }
    }

    fn estimate_before(&self, plies: usize) -> Option<Score> {
        self.estimates[self.board.ply().checked_sub(plies)?]
    }
}

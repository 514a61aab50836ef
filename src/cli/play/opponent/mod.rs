//! The engine as a player: held back to a level, and not always playing the same game.

#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::level::Level;
use crate::game::Position;
use crate::search::{Analysis, Engine, Limits, Line, SearchError, StopSignal};

const MOVE_TIME: Duration = Duration::from_secs(2);
const HINT_TIME: Duration = Duration::from_secs(1);
/// A slip is any of this many best moves.
const SLIP_LINES: usize = 8;
/// With this many stones down, any of a few moves within a margin of the best is played.
const OPENING_STONES: RangeInclusive<usize> = 1..=3;
const OPENING_LINES: usize = 4;
const OPENING_MARGIN: i32 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Task {
    Move(Level),
    Hint,
}

pub(super) struct Opponent {
    engine: Engine,
    /// The user's limits for full strength.
    limits: Option<Limits>,
    rng: ChaCha8Rng,
}

impl Opponent {
    pub(super) fn new(engine: Engine, limits: Option<Limits>, seed: u64) -> Self {
        Self {
            engine,
            limits,
            rng: ChaCha8Rng::seed_from_u64(seed),
        }
    }

    /// The line that begins with the chosen move.
    pub(super) fn think(
        &mut self,
        position: &Position,
        task: Task,
        stop: &StopSignal,
        progress: impl FnMut(&Analysis),
    ) -> Result<Line, SearchError> {
        let (handicap, time) = match task {
            Task::Move(level) => (level.handicap(), MOVE_TIME),
            Task::Hint => (None, HINT_TIME),
        };
        let limits = match handicap {
            Some(handicap) => Limits::default().nodes(handicap.nodes),
            None => (self.limits.clone()).unwrap_or(Limits::default().time(time)),
        };
        let slips = handicap.is_some_and(|it| self.rng.random_bool(it.slips));
        let varies = task != Task::Hint && OPENING_STONES.contains(&position.stones().len());
        let lines = match (slips, varies) {
            (true, _) => SLIP_LINES,
            (false, true) => OPENING_LINES,
            (false, false) => 1,
        };
        let limits = limits.lines(lines).stop_on(stop);
        let analysis = (self.engine).search_with_progress(position, &limits, progress)?;
        if task == Task::Hint {
            // What a hint has seen must not make a low level stronger.
            self.engine.clear();
        }
        Ok(self.choose(&analysis.lines, slips).clone())
    }

    fn choose<'a>(&mut self, lines: &'a [Line], slips: bool) -> &'a Line {
        let best = &lines[0];
        let will_do = |line: &&Line| {
            if slips {
                // Nobody enjoys an opponent who overlooks a five.
                best.score.win_in() != Some(1) && !matches!(line.score.win_in(), Some(-2..0))
            } else {
                !best.score.is_decided()
                    && best.score.value() - line.score.value() <= OPENING_MARGIN
            }
        };
        let choices: Vec<&Line> = lines.iter().filter(will_do).collect();
        choices.choose(&mut self.rng).copied().unwrap_or(best)
    }
}

//! What the engine is asked in a game, and how long it may take.

use std::time::Duration;

use crate::game::Position;
use crate::limits::{Limits, StopSignal};
use crate::search::{Analysis, Engine, Level, Line, Opponent, SearchError};

const MOVE_TIME: Duration = Duration::from_secs(2);
const HINT_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Task {
    Move(Level),
    Hint,
}

pub(super) struct Thinker {
    engine: Engine,
    opponent: Opponent,
    /// The user's limits for full strength.
    limits: Option<Limits>,
}

impl Thinker {
    pub(super) fn new(engine: Engine, limits: Option<Limits>, seed: u64) -> Self {
        Self {
            engine,
            opponent: Opponent::new(Level::default(), seed),
            limits,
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
        let given_or = |time| (self.limits.clone()).unwrap_or(Limits::default().time(time));
        let limits = match task {
            Task::Hint => given_or(HINT_TIME),
            Task::Move(Level::FULL) => given_or(MOVE_TIME),
            Task::Move(_) => Limits::default(),
        };
        let limits = limits.stop_on(stop);
        if let Task::Move(level) = task {
            self.opponent.level = level;
            return (self.opponent).choose_with_progress(
                &mut self.engine,
                position,
                &limits,
                progress,
            );
        }
        let mut hint = (self.engine).search_with_progress(position, &limits, progress)?;
        // What a hint has seen must not make a low level stronger.
        self.engine.clear();
        Ok(hint.lines.swap_remove(0))
    }
}

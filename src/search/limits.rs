use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::game::Point;

/// What to search, and when to stop. The first limit reached ends the search; with none, it runs
/// until the game is decided.
///
/// ```
/// use std::time::Duration;
/// let limits = pentad::Limits::default().time(Duration::from_millis(100)).lines(3);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) clock: Option<GameClock>,
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) lines: usize,
    pub(crate) excluded: Vec<Point>,
    pub(crate) stop: StopSignal,
}

/// The time left for the rest of a game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GameClock {
    pub(crate) remaining: Duration,
    pub(crate) increment: Duration,
}

impl Limits {
    /// Searches for at most this long. Zero gives the quickest sensible move.
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Plays under a game clock: the engine takes a fitting share of `remaining`, and answers at
    /// once when the move is forced.
    pub fn clock(mut self, remaining: Duration, increment: Duration) -> Self {
        self.clock = Some(GameClock {
            remaining,
            increment,
        });
        self
    }

    /// Searches to this depth, before extensions and reductions.
    pub fn depth(mut self, depth: u32) -> Self {
        self.depth = Some(depth);
        self
    }

    /// Makes about this many moves in the search.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Finds the best `lines` moves, each with its own score and line.
    pub fn lines(mut self, lines: usize) -> Self {
        self.lines = lines;
        self
    }

    /// Bars these points as the first move.
    pub fn exclude(mut self, points: impl IntoIterator<Item = Point>) -> Self {
        self.excluded.extend(points);
        self
    }

    /// Ends the search when `signal` is raised.
    pub fn stop_on(mut self, signal: &StopSignal) -> Self {
        self.stop = signal.clone();
        self
    }
}

/// Stops a search from another thread. Clones share one flag, which stays raised.
#[derive(Clone, Debug, Default)]
pub struct StopSignal(Arc<AtomicBool>);

impl StopSignal {
    /// Asks the search to return its best move so far.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

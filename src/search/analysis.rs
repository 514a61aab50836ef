use std::time::Duration;

use super::Score;
use crate::game::Point;

/// What a search found.
///
/// ```
/// use pentad::{Engine, Limits, Position};
///
/// let position: Position = "h8 i9 j7".parse()?;
/// let analysis = Engine::new().search(&position, &Limits::default().depth(4))?;
/// assert_eq!((analysis.depth, analysis.best()), (4, analysis.lines[0].moves[0]));
/// println!("{} scores {} after {} nodes", analysis.best(), analysis.score(), analysis.nodes);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Analysis {
    /// The best moves, best first. There is at least one.
    pub lines: Vec<Line>,
    /// The last depth that was completed.
    pub depth: u32,
    /// The moves made in the search, on all threads.
    pub nodes: u64,
    /// How long the search took.
    pub time: Duration,
    /// The depth of each line's score. A search that ends within a depth has taken some further.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub line_depths: Vec<u32>,
    /// Under a game clock, the only move worth searching was given after one depth.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) is_cut_short: bool,
}

/// One move, and the play expected after it: a principal variation.
///
/// ```
/// use pentad::{Engine, Limits, Position};
///
/// let position: Position = "h8 i9 j7".parse()?;
/// for line in Engine::new().search(&position, &Limits::default().depth(4).lines(3))?.lines {
///     println!("{}: {:?}", line.score, line.moves);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "PV")]
pub struct Line {
    /// The move's score, for the side that plays it.
    pub score: Score,
    /// The move, then the best replies of both sides.
    pub moves: Vec<Point>,
}

/// Why there is nothing to search.
///
/// ```
/// use pentad::{Engine, Limits, Position, SearchError};
///
/// let drawn: Position = "3x3 freestyle: a1 b2 c3 b1 b3 a3 c1 c2 a2".parse()?;
/// assert_eq!(Engine::new().search(&drawn, &Limits::default()), Err(SearchError::BoardFull));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// No stone can be added.
    #[error("the board is full")]
    BoardFull,
    /// The unbounded board holds all the stones it can.
    #[error("the unbounded board holds at most 10000 stones")]
    TooManyStones,
    /// Every empty point is barred by [`Limits::exclude`](crate::Limits::exclude).
    #[error("every empty point is excluded")]
    AllExcluded,
    /// An [`Opponent`](crate::Opponent) was asked to move in a game that has ended.
    #[error("the game is already over")]
    GameOver,
}

impl Analysis {
    /// The move to play.
    #[must_use]
    pub fn best(&self) -> Point {
        self.lines[0].moves[0]
    }

    /// The score of the best move.
    #[must_use]
    pub fn score(&self) -> Score {
        self.lines[0].score
    }

    /// The same search, as if it had found only line `index`.
    pub(crate) fn only(mut self, index: usize) -> Self {
        self.lines = vec![self.lines.swap_remove(index)];
        self.line_depths = vec![self.line_depths[index]];
        self
    }

    pub(crate) fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}

//! Skill levels: the engine as a player who is held back, and does not always play the same game.

#[cfg(all(test, feature = "lab"))]
mod tests;

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Analysis, Engine, Line, SearchError};
use crate::game::{Position, Twins};
use crate::limits::Limits;

/// A slip is any of this many best moves.
const SLIP_LINES: usize = 8;
/// With this many stones down, any of a few moves within a margin of the best is played.
const OPENING_STONES: RangeInclusive<usize> = 1..=3;
const OPENING_LINES: usize = 4;
const OPENING_MARGIN: i32 = 15;

/// What holds a level back.
#[derive(Clone, Copy)]
struct Handicap {
    nodes: u64,
    /// The share of moves that are chosen with little care. Even the smallest search would beat a
    /// beginner without them.
    slips: f64,
}

const HANDICAPS: [Handicap; 6] = [
    Handicap::new(1, 0.8),
    Handicap::new(100, 0.4),
    Handicap::new(300, 0.15),
    Handicap::new(1_000, 0.0),
    Handicap::new(6_000, 0.0),
    Handicap::new(40_000, 0.0),
];

impl Handicap {
    const fn new(nodes: u64, slips: f64) -> Self {
        Self { nodes, slips }
    }
}

/// How well an [`Opponent`] plays: from 1, for a beginner, to 7, full strength.
///
/// ```
/// use pentad::Level;
///
/// assert_eq!("7".parse(), Ok(Level::FULL));
/// assert!(Level::new(3)? < Level::default());
/// # Ok::<(), pentad::LevelError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias = "skill")]
pub struct Level(u8);

/// There is no such level.
///
/// ```
/// assert_eq!(pentad::Level::new(0).unwrap_err().to_string(), "the levels are 1 to 7");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the levels are 1 to {}", Level::FULL)]
#[non_exhaustive]
pub struct LevelError;

impl Level {
    /// Held back by nothing but the limits of the search.
    pub const FULL: Self = Self(HANDICAPS.len() as u8 + 1);

    /// The level with this number.
    ///
    /// # Errors
    /// If there is none.
    pub fn new(number: u8) -> Result<Self, LevelError> {
        let exists = (1..=Self::FULL.0).contains(&number);
        exists.then_some(Self(number)).ok_or(LevelError)
    }

    /// Its number, from 1.
    #[must_use]
    pub fn number(self) -> u8 {
        self.0
    }

    /// The level for a strength from 0 to 100. Only 100 is full strength.
    pub(crate) fn from_percent(strength: u64) -> Self {
        Self(1 + (strength.min(100) * HANDICAPS.len() as u64 / 100) as u8)
    }

    fn handicap(self) -> Option<Handicap> {
        HANDICAPS.get(usize::from(self.0) - 1).copied()
    }
}

impl Default for Level {
    /// 4, the lowest that makes no slips.
    fn default() -> Self {
        Self(4)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        Self::new(text.parse().map_err(|_| LevelError)?)
    }
}

/// Chooses moves at a [`Level`], and varies its first few.
///
/// ```
/// use pentad::{Engine, Level, Limits, Opponent, Position};
///
/// let mut position: Position = "h8 i9 j7".parse()?;
/// let mut opponent = Opponent::new(Level::new(3)?, 42);
/// let line = opponent.choose(&mut Engine::new(), &position, &Limits::default())?;
/// position.make(line.moves[0])?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Opponent {
    pub(crate) level: Level,
    rng: ChaCha8Rng,
}

impl Opponent {
    /// The same `seed` makes the same random choices.
    #[must_use]
    pub fn new(level: Level, seed: u64) -> Self {
        let rng = ChaCha8Rng::seed_from_u64(seed);
        Self { level, rng }
    }

    /// The line that begins with the chosen move. Each level below [`Level::FULL`] adds a limit on
    /// nodes to `limits`; that one needs a limit of yours.
    ///
    /// # Errors
    /// If the game is over, or there is no move.
    pub fn choose(
        &mut self,
        engine: &mut Engine,
        position: &Position,
        limits: &Limits,
    ) -> Result<Line, SearchError> {
        self.choose_with_progress(engine, position, limits, |_| {})
    }

    pub(crate) fn choose_with_progress(
        &mut self,
        engine: &mut Engine,
        position: &Position,
        limits: &Limits,
        progress: impl FnMut(&Analysis),
    ) -> Result<Line, SearchError> {
        if position.outcome().is_some() {
            return Err(SearchError::GameOver);
        }
        let mut chosen = self.search(engine, position, limits, progress)?;
        Ok(chosen.lines.swap_remove(0))
    }

    /// The search, with the chosen line alone. Like the engine, it plays on past a winning row.
    pub(crate) fn search(
        &mut self,
        engine: &mut Engine,
        position: &Position,
        limits: &Limits,
        progress: impl FnMut(&Analysis),
    ) -> Result<Analysis, SearchError> {
        let handicap = self.level.handicap();
        let slips = handicap.is_some_and(|it| self.rng.random_bool(it.slips));
        let lines = match (slips, OPENING_STONES.contains(&position.stones().len())) {
            (true, _) => SLIP_LINES,
            (false, true) => OPENING_LINES,
            (false, false) => 1,
        };
        let mut limits = limits.clone().lines(lines);
        limits.nodes = (limits.nodes.into_iter().chain(handicap.map(|it| it.nodes))).min();
        if lines > 1 && !slips {
            // Else the twins of one move would fill the list.
            limits.twins = Twins::new(position);
        }
        let analysis = engine.search_with_progress(position, &limits, progress)?;
        let index = self.pick(&analysis.lines, slips);
        let mut chosen = analysis.only(index);
        self.mirror(&mut chosen.lines[0], &limits);
        Ok(chosen)
    }

    /// Turns `line` into any of its twins.
    fn mirror(&mut self, line: &mut Line, limits: &Limits) {
        let mut mirrors: Vec<_> = limits.twins.mirrors().collect();
        mirrors.retain(|mirror| !limits.excluded.contains(&mirror.apply(line.moves[0])));
        if let Some(mirror) = mirrors.choose(&mut self.rng) {
            for point in &mut line.moves {
                *point = mirror.apply(*point);
            }
        }
    }

    fn pick(&mut self, lines: &[Line], slips: bool) -> usize {
        let best = &lines[0];
        let will_do = |line: &Line| {
            if slips {
                // Nobody enjoys an opponent who overlooks a five.
                best.score.win_in() != Some(1) && !matches!(line.score.win_in(), Some(-2..0))
            } else {
                !best.score.is_decided()
                    && best.score.value() - line.score.value() <= OPENING_MARGIN
            }
        };
        let choices: Vec<usize> = (0..lines.len()).filter(|&it| will_do(&lines[it])).collect();
        choices.choose(&mut self.rng).copied().unwrap_or(0)
    }
}

use std::fmt;
use std::time::Duration;

use super::Proof;
use crate::game::{Move, Point};
use crate::limits::Meter;

/// What a solver has established, for the side to move.
///
/// ```
/// use pentad::solve::{self, Verdict};
///
/// let solution = solve::vcf(&"h8 i9".parse()?, &pentad::Limits::default())?;
/// assert_eq!(solution.verdict, Verdict::NoWin);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "lowercase")
)]
pub enum Verdict {
    /// It wins against every defence.
    Win,
    /// It loses whatever it plays.
    Loss,
    /// Neither side can force a win.
    Draw,
    /// It has no win of the kind that was asked for. It may have another.
    #[cfg_attr(feature = "serde", serde(rename = "none"))]
    NoWin,
    /// A limit was reached first.
    Unknown,
}

impl Verdict {
    /// Whether it is a win, a loss or a draw.
    #[must_use]
    pub fn is_decided(self) -> bool {
        !matches!(self, Self::NoWin | Self::Unknown)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win => "win",
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::NoWin => "none",
            Self::Unknown => "unknown",
        })
    }
}

/// A solver's answer, with moves of type `M`.
///
/// ```
/// let position = "h8 a1 i8 a15 j8 o1".parse()?;
/// let solution = pentad::solve::vcf(&position, &pentad::Limits::default())?;
/// assert_eq!((solution.line.len(), solution.is_shortest), (3, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Solution<M> {
    /// The result.
    pub verdict: Verdict,
    /// Both sides' moves to the end of the game; empty unless the game is won, lost or drawn. It
    /// stops before a pass, which [`Solution::moves`] does not.
    pub line: Vec<M>,
    /// The moves from the first pass on.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) after_line: Vec<Move>,
    /// Whether the winner is known to have no shorter win of the kind that was asked for.
    pub is_shortest: bool,
    /// The proof of a win by fours or by threats, or of a win or a loss with quiet moves.
    pub proof: Option<Proof>,
    /// The moves made in the search.
    pub nodes: u64,
    /// How long the search took.
    pub time: Duration,
}

impl<M> Solution<M> {
    pub(crate) fn new(verdict: Verdict, line: Vec<M>, meter: &Meter) -> Self {
        Self {
            verdict,
            line,
            after_line: Vec::new(),
            is_shortest: matches!(verdict, Verdict::Win | Verdict::Loss),
            proof: None,
            nodes: meter.nodes(),
            time: meter.elapsed(),
        }
    }
}

impl Solution<Point> {
    pub(super) fn of_moves(verdict: Verdict, mut moves: Vec<Move>, meter: &Meter) -> Self {
        let line: Vec<Point> = moves.iter().map_while(|it| it.point()).collect();
        Self {
            after_line: moves.split_off(line.len()),
            ..Self::new(verdict, line, meter)
        }
    }

    /// Both sides' moves to the end of the game, with the passes that renju allows.
    #[must_use]
    pub fn moves(&self) -> Vec<Move> {
        let stones = self.line.iter().map(|&point| Move::Play(point));
        stones.chain(self.after_line.iter().copied()).collect()
    }
}

/// Why a solver cannot take a position.
///
/// ```
/// use pentad::solve::{self, SolveError};
///
/// let refusal = solve::exact(&"h8".parse()?, &pentad::Limits::default());
/// assert_eq!(refusal, Err(SolveError::TooLarge));
/// # Ok::<(), pentad::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The position is too large to be solved exactly.
    #[error("exact solving needs a bounded board with at most 64 empty points")]
    TooLarge,
    /// There is no win left to look for.
    #[error("the game is already over")]
    GameOver,
    /// Only a [`ProofSearch`](crate::prove::ProofSearch) looks for quiet moves.
    #[error("a proof with quiet moves needs an engine")]
    NeedsEngine,
}

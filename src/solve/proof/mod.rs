//! A win as a tree of moves that can be checked without trusting the solver.

mod check;
mod full;
mod play;
mod sgf;
#[cfg(test)]
mod spoil;
mod strategy;
mod table;
#[cfg(test)]
mod tests;
mod zones;

pub use check::ProofError;
pub(crate) use full::Check;
pub(super) use full::zone;
pub use strategy::Strategy;

use crate::game::{Color, Point, Position};

/// A forced win of one side, the attacker, with an answer to every defence.
///
/// The tree holds one move at each turn of the attacker, and some defences at each turn of the
/// defender. A variation stops early where it reaches a position that another has proved.
///
/// In a win by threats the attacker moves first. Unless a five is threatened, the defences include
/// a pass, and the win by fours after it must beat every defence that is not listed. In a
/// [proof with quiet moves](crate::prove), a defence that is not listed loses to threats.
///
/// ```
/// use pentad::solve::{self, Proof};
/// use pentad::{Limits, Point, Position, Variant};
///
/// let moves = [(7, 7), (0, 0), (8, 7), (0, 14), (9, 7), (14, 0)].map(|(x, y)| Point::new(x, y));
/// let position = Position::from_moves(Variant::default(), &moves)?;
/// let proof = solve::vct(&position, &Limits::default())?.proof.expect("an open three wins");
///
/// assert_eq!(proof.start(), &position);
/// Proof::from_sgf(&proof.to_sgf())?.verify()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    start: Position,
    winner: Color,
    /// Whether it may have quiet moves, and leaves the wins by threats out.
    is_full: bool,
    /// Depth first, the main line leading.
    steps: Vec<Step>,
}

/// A move in the tree. It answers the latest step whose ply is one less.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    /// How many moves lead up to this one.
    pub(crate) ply: usize,
    /// None for a pass.
    pub(crate) point: Option<Point>,
}

impl Proof {
    pub(super) fn new(start: &Position, steps: Vec<Step>) -> Self {
        Self {
            start: start.clone(),
            winner: start.to_move(),
            is_full: false,
            steps,
        }
    }

    pub(crate) fn with_quiet_moves(start: &Position, winner: Color, steps: Vec<Step>) -> Self {
        Self {
            winner,
            is_full: true,
            ..Self::new(start, steps)
        }
    }

    /// The side that wins.
    #[must_use]
    pub fn winner(&self) -> Color {
        self.winner
    }

    /// The position in which it does.
    #[must_use]
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The number of moves in the tree.
    #[must_use]
    pub fn size(&self) -> usize {
        self.steps.len()
    }

    /// The first variation, up to its first pass if it has one.
    #[must_use]
    pub fn main_line(&self) -> Vec<Point> {
        main_line(&self.steps)
    }

    /// Checks the proof with the plain referee, which shares no code with the solvers' search.
    ///
    /// # Errors
    /// At the first variation that does not hold.
    pub fn verify(&self) -> Result<(), ProofError> {
        self.verify_on(1)
    }

    /// As [`Proof::verify`]. A proof with quiet moves is checked on so many threads.
    ///
    /// # Errors
    /// At a variation that does not hold.
    pub fn verify_on(&self, threads: usize) -> Result<(), ProofError> {
        if self.is_full {
            let (nodes, meter) = (full::HINT_NODES, None);
            self.gaps(Check {
                threads,
                nodes,
                meter,
            })
            .map(drop)
        } else {
            check::verify(&self.start, &self.steps)
        }
    }

    /// Checks a proof with quiet moves, and lists the defences to which it has no answer.
    pub(crate) fn gaps(&self, how: Check) -> Result<Vec<full::Gap>, ProofError> {
        full::check(self, how)
    }

    pub(super) fn into_steps(self) -> Vec<Step> {
        self.steps
    }

    /// Every point that the tree plays.
    pub(super) fn points(&self) -> impl Iterator<Item = Point> {
        self.steps.iter().filter_map(|step| step.point)
    }
}

/// The moves down to the first leaf.
pub(super) fn main_line(steps: &[Step]) -> Vec<Point> {
    let numbered = (steps.first().map_or(0, |first| first.ply)..).zip(steps);
    numbered
        .map_while(|(ply, step)| step.point.filter(|_| step.ply == ply))
        .collect()
}

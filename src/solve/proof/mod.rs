//! A win as a tree of moves that can be checked without trusting the solver.

mod check;
mod play;
mod sgf;
mod table;
#[cfg(test)]
mod tests;

pub use check::ProofError;

use crate::game::{Point, Position};

/// A forced win for the side to move, the attacker, with an answer to every defence.
///
/// The tree holds one move at each turn of the attacker. At a turn of the defender it lists some
/// defences, and unless a five is threatened also a pass, followed by a win by fours. That win
/// must beat every defence that is not listed. A variation stops early where it reaches a position
/// that an earlier one has proved.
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
    /// Depth first, the main line leading.
    steps: Vec<Step>,
}

/// A move in the tree. It answers the latest step whose ply is one less.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    /// How many moves lead up to this one.
    pub(super) ply: usize,
    /// None for a pass.
    pub(super) point: Option<Point>,
}

impl Proof {
    pub(super) fn new(start: &Position, steps: Vec<Step>) -> Self {
        Self {
            start: start.clone(),
            steps,
        }
    }

    /// The position that is won.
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
        check::verify(&self.start, &self.steps)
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

//! Problems, in which the side to move is to win: made from a player's faults, found in files, and
//! drilled.

mod drill;
mod faults;
mod file;

pub use drill::Reply;
pub use faults::{Harvest, from_review};
pub use file::ProblemSet;

use crate::game::{Position, Stone, SymmetricKey};
use crate::record::{NodeId, Record};

/// A position to be won, with what its file says of the solution.
#[derive(Clone, Debug)]
pub struct Problem {
    position: Position,
    /// It sets the position up, and its moves are the solution.
    record: Record,
}

impl Problem {
    /// The position, whose side to move is to win.
    #[must_use]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Its name, if it has one. It may hold control characters.
    #[must_use]
    pub fn title(&self) -> Option<&str> {
        self.record.tag("GN")
    }

    /// What is said of it. It may hold control characters.
    #[must_use]
    pub fn comment(&self) -> &str {
        self.record.comment(NodeId::ROOT)
    }

    /// A text that tells this problem from others. It is the same in every orientation and release.
    #[must_use]
    pub fn key(&self) -> String {
        let (variant, stones) = (self.position.variant(), self.position.stones().iter());
        let turn =
            SymmetricKey::new(variant.size()).with(None, Stone::Player(self.position.to_move()));
        let key = stones.fold(turn, |key, &(point, stone)| key.with(Some(point), stone));
        format!("{variant} {:016x}", key.canonical().0)
    }

    /// A game of SGF. Several, one after another, make a file of problems.
    #[must_use]
    pub fn to_sgf(&self) -> String {
        self.record.to_sgf()
    }
}

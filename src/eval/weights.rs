//! The numbers behind the evaluation.

use super::hand_set;
use super::term::Term;
use crate::game::{Color, Rule};

/// The weights of the evaluation and of the move order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// By the side to move, then by [`Term::index`]. Only renju tells the colours apart.
    sets: [Vec<i16>; 2],
}

impl Weights {
    pub(crate) fn from_fn(mut weight: impl FnMut(Color, Term) -> i16) -> Self {
        let set = |to_move| Term::all().map(|term| weight(to_move, term)).collect();
        Self {
            sets: Color::BOTH.map(set),
        }
    }

    /// The weights that the engine plays `rule` with by default.
    pub(crate) fn embedded(_rule: Rule) -> Self {
        Self::hand_set()
    }

    pub(crate) fn hand_set() -> Self {
        Self::from_fn(|_, term| hand_set::weight(term))
    }

    pub(crate) fn get(&self, to_move: Color, term: Term) -> i16 {
        self.sets[to_move][term.index()]
    }

    /// Whether the weights are the same whichever colour is to move.
    pub(crate) fn is_color_blind(&self) -> bool {
        self.sets[Color::Black] == self.sets[Color::White]
    }
}

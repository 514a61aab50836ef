//! A network of either width. All that it does is compiled once for each.

use super::{Packed, inference};
use crate::board::{Board, Cell};
use crate::cpu::{HalfWords, Simd, Words};
use crate::eval::Uncertainty;

/// The network's part of the evaluation of a board, through its moves.
pub(in crate::eval) enum Inference<'a> {
    Narrow(inference::Inference<'a, HalfWords>),
    Wide(inference::Inference<'a, Words>),
}

impl<'a> Inference<'a> {
    pub(in crate::eval) fn new(packed: &'a Packed, board: &Board) -> Self {
        if packed.is_narrow {
            Self::Narrow(inference::Inference::new(packed, board))
        } else {
            Self::Wide(inference::Inference::new(packed, board))
        }
    }

    /// Forgets all but the first `ply` moves.
    #[inline]
    pub(in crate::eval) fn rewind(&mut self, ply: usize) {
        match self {
            Self::Narrow(narrow) => narrow.rewind(ply),
            Self::Wide(wide) => wide.rewind(ply),
        }
    }

    /// For the side to move, in points.
    #[inline(always)]
    pub(in crate::eval) fn evaluate(&mut self, simd: Simd, board: &Board) -> (i32, Uncertainty) {
        match self {
            Self::Narrow(narrow) => narrow.evaluate(simd, board),
            Self::Wide(wide) => wide.evaluate(simd, board),
        }
    }

    #[inline(always)]
    pub(in crate::eval) fn query(&mut self, simd: Simd, board: &Board) -> Query<'_> {
        match self {
            Self::Narrow(narrow) => Query::Narrow(narrow.query(simd, board)),
            Self::Wide(wide) => Query::Wide(wide.query(simd, board)),
        }
    }
}

/// The network's part of the scores of one position's moves.
#[derive(Clone, Copy)]
pub(in crate::eval) enum Query<'a> {
    Narrow(inference::Query<'a, HalfWords>),
    Wide(inference::Query<'a, Words>),
}

impl Query<'_> {
    /// In [`Term::PER_NAT`](crate::eval::Term::PER_NAT).
    #[inline(always)]
    pub(in crate::eval) fn score(&self, cell: Cell) -> i32 {
        match self {
            Self::Narrow(narrow) => narrow.score(cell),
            Self::Wide(wide) => wide.score(cell),
        }
    }
}

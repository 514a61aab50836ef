//! The network's weights: whole numbers for the search, and floats for the fit.

use std::ops::AddAssign;

use crate::board::{Board, LineKey, Threat};
use crate::game::Color;

/// The channels in one player's view of a cell.
pub(crate) const VIEW: usize = 32;
pub(crate) const HIDDEN: usize = 32;

/// The lines through a cell, by direction and then by colour.
pub(crate) type CellLines = [[LineKey; 2]; 4];

/// Two players' views. Both come from the same weights, with the players' roles exchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Views<T>(pub(crate) [[T; VIEW]; 2]);

impl<T: Copy + Default> Default for Views<T> {
    fn default() -> Self {
        Self([[T::default(); VIEW]; 2])
    }
}

impl<T: Copy> Views<T> {
    #[inline(always)]
    pub(crate) fn flat(&self) -> &[T] {
        self.0.as_flattened()
    }

    #[inline(always)]
    pub(crate) fn flat_mut(&mut self) -> &mut [T] {
        self.0.as_flattened_mut()
    }

    /// From black's view first to `color`'s first, or back.
    #[inline(always)]
    pub(crate) fn turned(&self, color: Color) -> Self {
        Self([self.0[color], self.0[!color]])
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layers<T> {
    /// By [`LineKey`]: what a player's line adds to that player's view, and to the other's.
    pub(crate) lines: Vec<Views<T>>,
    pub(crate) cell_bias: [T; VIEW],
    /// By the side to move. They differ only in renju.
    pub(crate) heads: [Head<T>; 2],
}

/// Wherever it has two views, the mover's is first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Head<T> {
    pub(crate) hidden: [[T; 2 * VIEW]; HIDDEN],
    /// The bias of the hidden units, by [`Head::threat_row`].
    pub(crate) threats: [[T; HIDDEN]; Threat::COUNT * Threat::COUNT],
    pub(crate) value: [T; HIDDEN],
    pub(crate) query: [[T; HIDDEN]; 2 * VIEW],
    pub(crate) query_bias: Views<T>,
}

impl<T: Copy + Default + AddAssign> Layers<T> {
    pub(crate) fn zero() -> Self {
        let head = Head {
            hidden: [[T::default(); _]; _],
            threats: [[T::default(); _]; _],
            value: [T::default(); HIDDEN],
            query: [[T::default(); _]; _],
            query_bias: Views::default(),
        };
        Self {
            lines: vec![Views::default(); LineKey::COUNT],
            cell_bias: [T::default(); VIEW],
            heads: [head.clone(), head],
        }
    }

    /// A cell before clipping, with the view of the first key's player first.
    #[inline(always)]
    pub(crate) fn sums(&self, lines: &CellLines) -> Views<T> {
        let mut sums = Views([self.cell_bias; 2]);
        for [first, second] in lines {
            let (first, second) = (&self.lines[first.index()], &self.lines[second.index()]);
            for view in 0..2 {
                for lane in 0..VIEW {
                    sums.0[view][lane] += first.0[view][lane];
                    sums.0[view][lane] += second.0[1 - view][lane];
                }
            }
        }
        sums
    }

    /// Every weight, in the order of the file.
    pub(crate) fn parts(&self) -> Vec<&[T]> {
        let mut parts: Vec<_> = self.lines.iter().map(Views::flat).collect();
        parts.push(&self.cell_bias);
        for head in &self.heads {
            parts.extend([head.hidden.as_flattened(), head.threats.as_flattened()]);
            parts.extend([&head.value, head.query.as_flattened()]);
            parts.push(head.query_bias.flat());
        }
        parts
    }

    pub(crate) fn parts_mut(&mut self) -> Vec<&mut [T]> {
        let mut parts: Vec<_> = self.lines.iter_mut().map(Views::flat_mut).collect();
        parts.push(&mut self.cell_bias);
        for head in &mut self.heads {
            parts.extend([
                head.hidden.as_flattened_mut(),
                head.threats.as_flattened_mut(),
            ]);
            parts.extend([&mut head.value, head.query.as_flattened_mut()]);
            parts.push(head.query_bias.flat_mut());
        }
        parts
    }

    pub(crate) fn to_vec(&self) -> Vec<T> {
        self.parts().concat()
    }

    /// The inverse of [`Layers::to_vec`], if there are as many `weights` as it gives.
    pub(crate) fn from_slice(mut weights: &[T]) -> Option<Self> {
        let mut layers = Self::zero();
        for part in layers.parts_mut() {
            part.copy_from_slice(weights.split_off(..part.len())?);
        }
        weights.is_empty().then_some(layers)
    }

    pub(crate) fn map<U: Copy + Default + AddAssign>(&self, new: impl FnMut(T) -> U) -> Layers<U> {
        let weights: Vec<_> = self.to_vec().into_iter().map(new).collect();
        Layers::from_slice(&weights).expect("there are as many weights")
    }
}

impl<T> Head<T> {
    /// The row for the strongest threats that the mover and the waiter could play.
    #[inline(always)]
    pub(crate) fn threat_row(board: &Board) -> usize {
        let us = board.to_move();
        board.strongest(us) as usize * Threat::COUNT + board.strongest(!us) as usize
    }
}

//! The network's weights, in rows of 32: whole numbers for the search, and floats for the fit.

use std::slice;

use bytemuck::{Pod, Zeroable};

use crate::board::{Board, Connection, LineKey, LiveSegment, Threat};
use crate::cpu::{LANES, Words};
use crate::game::Color;

/// The lines through a cell, by direction and then by colour.
pub(crate) type CellLines = [[LineKey; 2]; 4];

/// Two players' views of a cell. Both come from the same weights, with the roles exchanged.
pub(crate) type Views<Row> = [Row; 2];

/// The rows that the hidden layer reads: two views of all cells, the sum of each kind of [`Group`],
/// and then the peak of each kind.
pub(crate) const POOLS: usize = FIRST_PEAK + Group::KINDS;
pub(crate) const FIRST_PEAK: usize = 2 + Group::KINDS;

/// The fields are in the order of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Layers<Row> {
    /// For rows and columns, then for diagonals; by [`LineKey`]: what a player's line adds to that
    /// player's view, and to the other's.
    pub(crate) lines: [[Views<Row>; LineKey::COUNT]; 2],
    pub(crate) cell_bias: Row,
    /// By the side to move. They differ only in renju.
    pub(crate) heads: [Head<Row>; 2],
}

/// A matrix has a row for each of its inputs. Wherever there are two views, the mover's is first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Head<Row> {
    /// By [`Group::kind`]: from the sum of a group's cells to its output.
    pub(crate) mixers: [Views<[Row; LANES]>; Group::KINDS],
    /// These two are by [`Group::class`]. The echo is the share of the output that goes back into
    /// the context of each of the group's cells.
    pub(crate) group_biases: [Row; Group::CLASSES],
    pub(crate) echoes: [Row; Group::CLASSES],
    /// The share of a cell's own features in its context.
    pub(crate) context: Views<Row>,
    pub(crate) context_bias: Row,
    pub(crate) hidden: [[Row; LANES]; POOLS],
    /// The bias of the hidden layer, by [`Head::threat_row`].
    pub(crate) threats: [Row; Threat::COUNT * Threat::COUNT],
    /// A second hidden layer, for the score alone.
    pub(crate) deep: [Row; LANES],
    pub(crate) deep_bias: Row,
    /// The weights of the two hidden layers in the score.
    pub(crate) value: [Row; 2],
    /// From the hidden layer to the weights of a move's two views and its context.
    pub(crate) query: [[Row; LANES]; 3],
    pub(crate) query_bias: [Row; 3],
    /// The same as `value`, for the rise and the fall of the [`Uncertainty`](crate::eval::Uncertainty).
    pub(crate) uncertainty: [[Row; 2]; 2],
    /// The mover's and then the waiter's, by [`Connection::class`]: what each adds to the hidden
    /// layer, and to the context of its two cells.
    pub(crate) connections: [[Row; Connection::CLASSES]; 2],
    pub(crate) connection_echoes: [[Row; Connection::CLASSES]; 2],
}

impl<Row> Head<Row> {
    pub(crate) fn matrices(&mut self) -> impl Iterator<Item = &mut [Row; LANES]> {
        let mixers = self.mixers.as_flattened_mut().iter_mut();
        (mixers.chain(&mut self.hidden).chain(&mut self.query)).chain([&mut self.deep])
    }
}

#[allow(unsafe_code)]
// SAFETY: at any depth its fields are arrays of `Row` in C's layout, so it has no padding.
unsafe impl<Row: Pod> Zeroable for Layers<Row> {}
#[allow(unsafe_code)]
// SAFETY: as above.
unsafe impl<Row: Pod> Pod for Layers<Row> {}

impl<Row: Pod> Layers<Row> {
    /// It is too large for a stack.
    pub(crate) fn zero() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    /// Every weight, or every row of them, in the order of the file.
    pub(crate) fn flat<T: Pod>(&self) -> &[T] {
        bytemuck::cast_slice(slice::from_ref(self))
    }

    pub(crate) fn flat_mut<T: Pod>(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(slice::from_mut(self))
    }

    pub(crate) fn matrices(&mut self) -> impl Iterator<Item = &mut [Row; LANES]> {
        self.heads.iter_mut().flat_map(Head::matrices)
    }

    /// A copy that never passes through the stack.
    pub(crate) fn boxed(&self) -> Box<Self> {
        let mut copy = Self::zero();
        copy.flat_mut::<Row>().copy_from_slice(self.flat());
        copy
    }
}

impl Head<Words> {
    pub(crate) fn has_connections(&self) -> bool {
        let rows = self.connections.iter().chain(&self.connection_echoes);
        rows.flatten().any(|&row| row != Words::zeroed())
    }
}

impl Head<()> {
    /// The row for the strongest threats that the mover and the waiter could play.
    #[inline(always)]
    pub(crate) fn threat_row(board: &Board) -> usize {
        let us = board.to_move();
        board.strongest(us) as usize * Threat::COUNT + board.strongest(!us) as usize
    }
}

/// Which weights a group of cells uses.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Group {
    /// A segment of the mover's, one of the waiter's, or a region.
    pub(crate) kind: usize,
    pub(crate) class: usize,
}

impl Group {
    /// The kinds of segment.
    pub(crate) const MOVERS: usize = 0;
    pub(crate) const WAITERS: usize = 1;
    pub(crate) const KINDS: usize = 3;
    pub(crate) const CLASSES: usize = 2 * LiveSegment::CLASSES + 1;
    pub(crate) const REGION: Self = Self {
        kind: Self::KINDS - 1,
        class: Self::CLASSES - 1,
    };

    #[inline(always)]
    pub(crate) fn of(segment: LiveSegment, to_move: Color) -> Self {
        let is_movers = segment.owner() == to_move;
        let kind = if is_movers {
            Self::MOVERS
        } else {
            Self::WAITERS
        };
        let class = kind * LiveSegment::CLASSES + segment.class();
        Self { kind, class }
    }
}

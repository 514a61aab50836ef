//! Dense names for points, and sets of them.

use std::iter;

use bitvec::vec::BitVec;
use smallvec::SmallVec;

use crate::game::Point;

/// A point that the board keeps track of. It means something only to the board that gave it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Cell(u32);

/// A short list of cells, such as the defences to a threat.
pub(crate) type CellList = SmallVec<Cell, USUAL_CELLS>;
pub(super) const USUAL_CELLS: usize = 16;

impl Cell {
    /// Enough for more cells than the unbounded board's 10,000 stones give it.
    pub(crate) const BITS: u32 = 18;
    /// No board has it.
    pub(super) const NONE: Self = Self((1 << Self::BITS) - 1);

    pub(crate) const fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A point's place in a tile of 64 by 64 that repeats over the plane. The step between two nearby
/// points is then one subtraction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot(u16);

impl Spot {
    pub(crate) const COUNT: usize = 1 << 12;

    pub(crate) fn of(point: Point) -> Self {
        Self(point.y.wrapping_mul(64).wrapping_add(point.x) as u16)
    }

    /// A number below [`Spot::COUNT`] that depends only on the step from `other`.
    pub(crate) fn step_from(self, other: Self) -> usize {
        usize::from(self.0.wrapping_sub(other.0)) % Self::COUNT
    }
}

/// A bitboard with one bit for each cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct CellSet(BitVec);

impl CellSet {
    const WORD: usize = usize::BITS as usize;

    /// Makes room for the board's next cell.
    pub(super) fn push(&mut self, member: bool) {
        self.0.push(member);
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.0.get(cell.index()).is_some_and(|member| *member)
    }

    /// Toggles each cell whose condition holds, without a branch.
    #[inline]
    pub(super) fn toggler(&mut self) -> impl FnMut(Cell, bool) {
        let words = self.0.as_raw_mut_slice();
        |cell, condition| {
            words[cell.index() / Self::WORD] ^=
                usize::from(condition) << (cell.index() % Self::WORD);
        }
    }

    /// The search lists its fours at most nodes, so this reads whole words.
    pub(super) fn iter(&self) -> impl Iterator<Item = Cell> {
        let mut words = self.0.as_raw_slice().iter();
        let (mut word, mut end) = (0, 0);
        iter::from_fn(move || {
            while word == 0 {
                word = *words.next()?;
                end += Self::WORD;
            }
            let index = end - Self::WORD + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(Cell::new(index))
        })
    }
}

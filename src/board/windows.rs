//! Every cell's window on each of its four lines.

use super::Cell;
use super::window::Window;
use crate::game::Direction;

/// The straight lines, and then the diagonals. Two windows are as much as an instruction can step
/// over as it indexes, and each move reads and writes a hundred.
#[derive(Clone, Default)]
pub(super) struct Windows([Vec<[Window; 2]>; 2]);

impl Windows {
    pub(super) fn reserve(&mut self, cells: usize) {
        self.0.iter_mut().for_each(|pairs| pairs.reserve(cells));
    }

    /// Adds those of the board's next cell.
    pub(super) fn push(&mut self, [a, b, c, d]: [Window; 4]) {
        self.0[0].push([a, b]);
        self.0[1].push([c, d]);
    }

    #[inline(always)]
    pub(super) fn of(&self, cell: Cell) -> [Window; 4] {
        let ([a, b], [c, d]) = (self.0[0][cell.index()], self.0[1][cell.index()]);
        [a, b, c, d]
    }

    #[inline(always)]
    pub(super) fn along(&self, cell: Cell, direction: Direction) -> Window {
        self.0[direction as usize / 2][cell.index()][direction as usize % 2]
    }

    /// A caller that cuts its own slices to the same `count` of cells has one bounds check for all.
    #[inline(always)]
    pub(super) fn first(&mut self, count: usize) -> FirstWindows<'_> {
        let [straight, diagonal] = &mut self.0;
        FirstWindows([&mut straight[..count], &mut diagonal[..count]])
    }
}

pub(super) struct FirstWindows<'a>([&'a mut [[Window; 2]]; 2]);

impl FirstWindows<'_> {
    #[inline(always)]
    pub(super) fn along(&mut self, cell: Cell, direction: Direction) -> &mut Window {
        &mut self.0[direction as usize / 2][cell.index()][direction as usize % 2]
    }
}

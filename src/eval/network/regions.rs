//! The board, cut into squares of 5x5 points.

use crate::board::{Board, Cell};
use crate::game::{Point, SparseMap};

/// It divides 15 and 20, so those boards keep their symmetries.
const SIDE: i32 = 5;

/// Numbers the squares as their cells appear.
#[derive(Default)]
pub(crate) struct Regions {
    of_cells: Vec<u32>,
    numbers: SparseMap<(i32, i32), u32>,
}

impl Regions {
    pub(crate) fn count(&self) -> usize {
        self.numbers.len()
    }

    #[inline(always)]
    pub(crate) fn of(&self, cell: Cell) -> usize {
        self.of_cells[cell.index()] as usize
    }

    /// The same, for every cell.
    #[inline(always)]
    pub(crate) fn of_cells(&self) -> &[u32] {
        &self.of_cells
    }

    /// Takes in the cells that `board` has gained.
    pub(crate) fn extend(&mut self, board: &Board) {
        // The unbounded board has its first stone in the middle of a square.
        let corner = match board.variant().size().sides() {
            Some(_) => Point::new(0, 0),
            None => Point::new(board.origin().x - SIDE / 2, board.origin().y - SIDE / 2),
        };
        for index in self.of_cells.len()..board.cell_count() {
            let (point, next) = (board.point(Cell::new(index)), self.count() as u32);
            let [x, y] = [point.x - corner.x, point.y - corner.y].map(|it| it.div_euclid(SIDE));
            (self.of_cells).push(*self.numbers.entry((x, y)).or_insert(next));
        }
    }
}

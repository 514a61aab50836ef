//! The history heuristic: which cells have been good moves elsewhere in this search.

use super::depth::Depth;
use super::tunables;

use crate::board::Cell;

use crate::game::Color;

/// A large unbounded board shares entries between cells, which only blurs the order a little.
const CELLS: usize = 1024;
const LIMIT: i32 = 1 << 13;

pub(super) struct History([[i16; CELLS]; 2]);

impl History {
    pub(super) fn new() -> Self {
        Self([[0; CELLS]; 2])
    }

    /// What to add to the move's score.
    pub(super) fn bonus(&self, color: Color, cell: Cell) -> i32 {
        (i32::from(self.0[color][cell.index() % CELLS]) * tunables::history_bonus())
            >> LIMIT.ilog2()
    }

    /// Credits `best`, at the cost of the moves that were tried before it.
    pub(super) fn update(&mut self, color: Color, best: Cell, failed: &[Cell], depth: Depth) {
        let change = (100 + depth.times(150)).min(LIMIT / 4);
        self.nudge(color, best, change);
        for &cell in failed {
            self.nudge(color, cell, -change);
        }
    }

    /// Moves the entry towards a limit, by less the nearer it is.
    fn nudge(&mut self, color: Color, cell: Cell, change: i32) {
        let entry = &mut self.0[color][cell.index() % CELLS];
        *entry += (change - i32::from(*entry) * change.abs() / LIMIT) as i16;
    }
}

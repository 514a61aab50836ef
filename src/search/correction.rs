//! Correction history. Positions of one search that share their last two moves also share what the
//! static score misses, so each is corrected by how the others turned out.

use super::depth::Depth;
use super::score::Margin;
use super::tally::Tally;
use super::tunables;
use crate::board::{Board, Record};

const BITS: u32 = 11;
/// A win or a loss teaches no more than this error does.
const LARGEST_ERROR: i32 = 400;

pub(super) struct Corrections([Tally; 1 << BITS]);

impl Corrections {
    pub(super) fn new() -> Self {
        Self([Tally::ZERO; _])
    }

    pub(super) fn of(&self, board: &Board) -> Margin {
        Margin(Tally::sum([self.0[slot(board)]]))
    }

    /// A search to `depth` has ended `error` points above the corrected score.
    pub(super) fn learn(&mut self, board: &Board, error: i32, depth: Depth) {
        let error = error.clamp(-LARGEST_ERROR, LARGEST_ERROR);
        let change = depth.max(Depth::PLY).times(error) * tunables::correction_rate() / 16;
        self.0[slot(board)].nudge(change, tunables::correction());
    }
}

fn slot(board: &Board) -> usize {
    let cell = |record: &Record| record.cell.map_or(0, |cell| cell.index() as u64);
    let last_moves = board.records().iter().rev().take(2);
    let key = last_moves.fold(0, |key, record| key << 20 | cell(record));
    let slot = key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - BITS);
    slot as usize ^ board.to_move() as usize
}

//! Correction history. Positions of one search that share their fours, or their last moves, also
//! share what the static score misses, so each is corrected by how the others turned out.

use super::depth::Depth;
use super::score::Margin;
use super::tally::Tally;
use super::tunables;
use crate::board::{Board, Record};

const BITS: u32 = 11;
/// A win or a loss teaches no more than this error does.
const LARGEST_ERROR: i32 = 400;

/// By the mover's fours, by the opponent's, and by the last two moves.
pub(super) struct Corrections([[Tally; 1 << BITS]; 3]);

impl Corrections {
    pub(super) fn new() -> Self {
        Self([[Tally::ZERO; _]; _])
    }

    pub(super) fn of(&self, board: &Board) -> Margin {
        let slots = slots(board);
        let tally = |table: usize| self.0[table][slots[table]];
        Margin(Tally::weigh([
            (tally(0), tunables::own_fours_correction()),
            (tally(1), tunables::their_fours_correction()),
            (tally(2), tunables::last_moves_correction()),
        ]))
    }

    /// A search to `depth` has ended `error` points above the corrected score.
    pub(super) fn learn(&mut self, board: &Board, error: i32, depth: Depth) {
        let error = error.clamp(-LARGEST_ERROR, LARGEST_ERROR);
        let change = depth.max(Depth::PLY).times(error) * tunables::correction_rate() / 16;
        for (table, slot) in self.0.iter_mut().zip(slots(board)) {
            table[slot].nudge(change);
        }
    }
}

fn slots(board: &Board) -> [usize; 3] {
    let us = board.to_move();
    let cell = |record: &Record| record.cell.map_or(0, |cell| cell.index() as u64);
    let last_moves = board.records().iter().rev().take(2);
    let last_moves = last_moves.fold(0, |key, record| key << 20 | cell(record));
    [board.fours_key(us), board.fours_key(!us), last_moves].map(|key| {
        (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - BITS)) as usize ^ us as usize
    })
}

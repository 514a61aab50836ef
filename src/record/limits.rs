//! How much one file may hold. Each limit is set by the memory that reading takes.

use super::RecordError;

/// The size, in MiB, of the largest file that a front should read.
pub const MAX_FILE_MIB: u64 = 256;
/// In one game, at 36 bytes each.
pub(super) const MAX_MOVES: usize = 40_000_000;
/// Labels, comments and other properties in one game. A label takes about 20 bytes, and each of the
/// others about 150.
pub(super) const MAX_NOTES: usize = 16_000_000;
pub(super) const MAX_GAMES: usize = 1_000_000;

/// Counts what a reader is about to keep.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) moves: usize,
    notes: usize,
}

impl Tally {
    pub(super) fn add(&mut self, moves: usize, notes: usize) -> Result<(), RecordError> {
        self.moves += moves;
        self.notes += notes;
        if self.moves > MAX_MOVES {
            return Err(RecordError::too_many(MAX_MOVES, "moves"));
        }
        if self.notes > MAX_NOTES {
            return Err(RecordError::too_many(MAX_NOTES, "comments and labels"));
        }
        Ok(())
    }
}

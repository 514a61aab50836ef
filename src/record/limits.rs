//! How much one file may hold. Each limit is set by the memory that reading takes.

use super::RecordError;

/// In one game, at 40 bytes each.
pub(super) const MAX_MOVES: usize = 5_000_000;
/// Comments and labels in one game, at about 150 bytes each.
pub(super) const MAX_NOTES: usize = 2_000_000;
pub(super) const MAX_GAMES: usize = 1_000_000;

/// Counts what a reader is about to keep.
#[derive(Default)]
pub(super) struct Tally {
    moves: usize,
    notes: usize,
}

impl Tally {
    /// The error is the cause, to which the reader adds the place.
    pub(super) fn add(&mut self, moves: usize, notes: usize) -> Result<(), String> {
        self.moves += moves;
        self.notes += notes;
        if self.moves > MAX_MOVES {
            return Err(format!("more than {MAX_MOVES} moves"));
        }
        if self.notes > MAX_NOTES {
            return Err(format!("more than {MAX_NOTES} comments and labels"));
        }
        Ok(())
    }
}

pub(super) fn too_many(items: &str) -> RecordError {
    RecordError::new(format!("the file holds more than {MAX_GAMES} {items}"))
}

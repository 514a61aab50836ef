//! Some of the positions that a search scores, for training to learn from.

use std::sync::{Mutex, PoisonError};

use crate::board::Board;
use crate::game::Point;

/// The moves from the root to one scored position for each `spacing` nodes.
pub(super) struct TreeSample {
    pub(super) spacing: u64,
    lines: Mutex<Vec<Vec<Point>>>,
}

impl TreeSample {
    pub(super) const fn every(spacing: u64) -> Self {
        Self {
            spacing,
            lines: Mutex::new(Vec::new()),
        }
    }

    pub(super) const fn none() -> Self {
        Self::every(u64::MAX)
    }

    /// Keeps the moves made on `board`, unless a game could not have them.
    #[cold]
    pub(super) fn offer(&self, board: &Board) {
        let points = (board.records().iter()).map(|record| Some(board.point(record.cell?)));
        let mut lines = self.lines.lock().unwrap_or_else(PoisonError::into_inner);
        lines.extend(points.collect::<Option<_>>());
    }

    pub(super) fn into_lines(self) -> Vec<Vec<Point>> {
        (self.lines.into_inner()).unwrap_or_else(PoisonError::into_inner)
    }
}

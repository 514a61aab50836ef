//! One of the positions that a search scores, for training to learn from.

use std::sync::OnceLock;

use crate::board::Board;
use crate::game::Point;

/// The moves from the root to the first position that is scored from some node on.
pub(super) struct TreeSample {
    pub(super) node: u64,
    line: OnceLock<Vec<Point>>,
}

impl TreeSample {
    pub(super) const fn at(node: u64) -> Self {
        Self {
            node,
            line: OnceLock::new(),
        }
    }

    pub(super) const fn none() -> Self {
        Self::at(u64::MAX)
    }

    /// Keeps the moves made on `board`, unless it has some already, or a game could not have them.
    #[cold]
    pub(super) fn offer(&self, board: &Board) {
        let points = (board.records().iter()).map(|record| Some(board.point(record.cell?)));
        if self.line.get().is_none()
            && let Some(line) = points.collect()
        {
            self.line.get_or_init(|| line);
        }
    }

    pub(super) fn into_line(self) -> Option<Vec<Point>> {
        self.line.into_inner()
    }
}

//! The principal variation (PV) to show for a move, read back from the table and the threats.

use super::Score;
use super::worker::Worker;
use crate::board::{Cell, Threat};
use crate::game::Point;

/// Far enough down, the table's moves come from searches too shallow to show.
const LONGEST_GUESS: usize = 24;

impl Worker<'_> {
    /// `first`, and the play expected after it.
    pub(super) fn line_after(&mut self, first: Cell, score: Score) -> Vec<Point> {
        let length = (score.win_in()).map_or(LONGEST_GUESS, |plies| plies.unsigned_abs() as usize);
        // Showing a line is no part of the search, and must not change where a node limit falls.
        let nodes = self.nodes;
        let mut line = Vec::new();
        self.follow(first, length, &mut line);
        self.nodes = nodes;
        line
    }

    fn follow(&mut self, cell: Cell, length: usize, line: &mut Vec<Point>) {
        line.push(self.board.point(cell));
        if line.len() < length && self.board.threat(cell, self.board.to_move()) != Threat::Five {
            self.after(cell, |worker| {
                if let Some(next) = worker.expected_move() {
                    worker.follow(next, length, line);
                }
            });
        }
    }

    fn expected_move(&mut self) -> Option<Cell> {
        self.board.finish_move();
        let us = self.board.to_move();
        if let Some(plies) = self.board.quick_win() {
            return self.board.quick_win_move(plies);
        }
        let mut moves = Vec::new();
        if self.board.has(!us, Threat::Five) {
            moves.extend(self.board.blocks());
            moves.extend(self.board.threat_cells(!us, Threat::Five));
        } else {
            moves.extend(self.probe().and_then(|entry| entry.best));
            moves.extend(self.find_vcf().map(|vcf| vcf.first));
            moves.extend(self.board.threat_cells(!us, Threat::OpenFour));
        }
        (moves.into_iter()).find(|&cell| self.board.is_empty(cell) && self.board.is_legal(cell))
    }
}

//! The principal variation (PV) to show for a move, read back from the table and the threats.

use super::Score;
use super::worker::Worker;
use crate::board::{Cell, Threat};
use crate::game::{Color, Point};

/// Far enough down, the table's moves come from searches too shallow to show.
const LONGEST_GUESS: usize = 24;
/// The most moves that are tried in search of a forced line's end.
const MOST_TRIES: u64 = 2_000;

/// What a line must come to.
#[derive(Clone, Copy)]
struct Aim {
    length: usize,
    /// None if the result is not forced.
    winner: Option<Color>,
    last_node: u64,
}

impl Worker<'_> {
    /// `first`, and the play expected after it. A forced line ends in the winner's five, or stops
    /// short where the way there is not known.
    pub(super) fn line_after(&mut self, first: Cell, score: Score) -> Vec<Point> {
        // Showing a line is no part of the search, and must not change where a node limit falls.
        let (nodes, us) = (self.nodes, self.board.to_move());
        let aim = Aim {
            length: (score.win_in()).map_or(LONGEST_GUESS, |it| it.unsigned_abs() as usize),
            winner: (score.is_decided()).then_some(if score.is_win() { us } else { !us }),
            last_node: nodes + MOST_TRIES,
        };
        let mut line = Vec::new();
        self.follow(first, aim, &mut line);
        self.nodes = nodes;
        line
    }

    /// Adds `cell` and what follows it to `line`, and tells whether that ends in the winner's five.
    fn follow(&mut self, cell: Cell, aim: Aim, line: &mut Vec<Point>) -> bool {
        line.push(self.board.point(cell));
        let mover = self.board.to_move();
        if self.board.threat(cell, mover) == Threat::Five {
            return aim.winner == Some(mover);
        }
        line.len() < aim.length && self.after(cell, |worker| worker.follow_answer(aim, line))
    }

    fn follow_answer(&mut self, aim: Aim, line: &mut Vec<Point>) -> bool {
        self.board.finish_move();
        let (us, length) = (self.board.to_move(), line.len());
        if aim.winner == Some(!us) && self.board.quick_win().is_some() {
            // The winner's last move was a wrong guess.
            line.truncate((length - 1).max(1));
            return false;
        }
        let mut moves = self.expected_moves();
        if aim.winner != Some(us) || moves.len() == 1 {
            moves.truncate(1);
            return (moves.pop()).is_some_and(|next| self.follow(next, aim, line));
        }
        // In caro a four has several blocks, and perhaps only one of them wins.
        for next in moves {
            if self.nodes < aim.last_node && self.follow(next, aim, line) {
                return true;
            }
            line.truncate(length);
        }
        false
    }

    /// The likeliest first.
    fn expected_moves(&mut self) -> Vec<Cell> {
        let us = self.board.to_move();
        if let Some(plies) = self.board.quick_win() {
            return Vec::from_iter(self.board.quick_win_move(plies));
        }
        let known = self.known_wins.get(self.board.key());
        let stored =
            (known.and_then(|win| self.board.find_cell(win.first))).or_else(|| self.probe()?.best);
        let mut moves = Vec::new();
        if self.board.has(!us, Threat::Five) {
            moves.extend(self.board.blocks());
            moves.sort_by_key(|&block| Some(block) != stored);
            if moves.is_empty() {
                moves.extend(self.board.threat_cells(!us, Threat::Five));
            }
        } else {
            moves.extend(stored);
            moves.extend(self.find_vcf().map(|vcf| vcf.first));
            moves.extend(self.board.threat_cells(!us, Threat::OpenFour));
        }
        moves.dedup();
        moves.retain(|&cell| self.board.is_empty(cell) && self.board.is_legal(cell));
        moves
    }
}

//! Writing down what the searches found, as the steps of a proof.

use std::cmp::Reverse;

use super::fours::{Forced, branches, plies_of};
use crate::board::{Board, Cell, Threat};
use crate::game::Color;
use crate::solve::proof::Step;

pub(super) struct Writer<'a> {
    pub(super) board: &'a mut Board,
    pub(super) steps: Vec<Step>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(board: &'a mut Board) -> Self {
        Self {
            board,
            steps: Vec::new(),
        }
    }

    /// Writes a move, or with none a pass, and then what follows it.
    pub(super) fn write(&mut self, cell: Option<Cell>, rest: impl FnOnce(&mut Self)) {
        self.steps.push(Step {
            ply: self.board.ply(),
            point: cell.map(|cell| self.board.point(cell)),
        });
        match cell {
            Some(cell) => self.board.play(cell),
            None => self.board.pass(),
        }
        rest(self);
        self.board.undo();
    }

    /// Writes a win by fours of the side to move, down to the five.
    pub(super) fn write_fours(&mut self, win: &[Forced]) {
        let Some((four, rest)) = win.split_first() else {
            return self.write(Some(self.five_of(self.board.to_move())), |_| {});
        };
        self.write(Some(four.cell), |writer| {
            let mut blocks: Vec<_> = branches(rest).collect();
            blocks.sort_by_key(|&(_, win)| Reverse(plies_of(win)));
            for (block, win) in blocks {
                writer.write(Some(block), |writer| writer.write_fours(win));
            }
            if rest.is_empty() {
                writer.write_finish();
            }
        });
    }

    /// Plays out a four that has no block: the defender takes one five point if that is legal, or
    /// else the nearest point that is. With no legal move at all, the foul ends the game.
    pub(super) fn write_finish(&mut self) {
        let five = self.five_of(!self.board.to_move());
        let mut cells = vec![five];
        if !self.board.is_legal(five) {
            cells = self.board.empty_cells().collect();
            cells.sort_by_cached_key(|&it| self.board.point(it).distance(self.board.point(five)));
        }
        match cells.into_iter().find(|&cell| self.board.is_legal(cell)) {
            Some(cell) => self.write(Some(cell), |writer| writer.write_fours(&[])),
            None => self.write(Some(five), |_| {}),
        }
    }

    fn five_of(&self, color: Color) -> Cell {
        let five = self
            .board
            .threat_cells(color, Threat::Five)
            .first()
            .copied();
        five.expect("a win by fours ends with a five to make")
    }
}

//! The answers to a win by fours, for a position in the middle of the engine's search.

use std::mem;

use super::fours::{ANY, Effort, Finding, Fours, plies_of};
use crate::board::{Board, Defences};
use crate::game::Position;
use crate::limits::Spent;

const TABLE_BYTES: usize = 1 << 16;

pub(crate) struct Sentry(Fours);

impl Sentry {
    pub(crate) fn new(board: &Board) -> Self {
        // It borrows the search's board for each question, and holds this one only in between.
        let spare = Board::without_cells(&Position::new(board.variant()));
        let mut fours = Fours::new(spare, super::unlimited(board), TABLE_BYTES);
        fours.set_effort(Effort::Quick);
        Self(fours)
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.0.meter.nodes()
    }

    /// The moves that may stop the opponent's win by fours, if `nodes` show that there is one.
    /// Neither side has a five to make.
    pub(crate) fn defences(&mut self, board: &mut Board, nodes: u64) -> Option<Defences> {
        self.0.meter.cap(nodes);
        mem::swap(board, &mut self.0.board);
        let defences = self.survey();
        mem::swap(board, &mut self.0.board);
        defences.ok().flatten()
    }

    fn survey(&mut self) -> Result<Option<Defences>, Spent> {
        if self.0.find_threat(ANY)? != Finding::Win {
            return Ok(None);
        }
        let threat = self.0.win.clone();
        Ok(Some(Defences {
            cells: self.0.answers(&threat)?.into(),
            plies: plies_of(&threat) + 1,
        }))
    }
}

//! The search for a win by continuous fours.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::failures::Failures;
use crate::board::{Board, Cell, Shape, Threat};
use crate::solve::budget::{Meter, Spent};

/// A move of a win by fours, which is listed depth first: a four, then each block with the win
/// that follows it. Only caro has more than one block. The final fives are left out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Forced {
    /// The board's ply before the move.
    pub(super) ply: u16,
    pub(super) cell: Cell,
}

/// The plies of the longest line of `win`, its five included.
pub(super) fn plies_of(win: &[Forced]) -> usize {
    let last = win.iter().map(|forced| forced.ply).max();
    last.map_or(1, |last| usize::from(last - win[0].ply) + 3)
}

/// Splits the moves that follow one move into its answers, each with the moves that follow it.
pub(super) fn branches(moves: &[Forced]) -> impl Iterator<Item = (Cell, &[Forced])> {
    let ply = moves.first().map_or(0, |first| first.ply);
    moves
        .chunk_by(move |_, next| next.ply > ply)
        .map(|branch| (branch[0].cell, &branch[1..]))
}

/// The result of a search, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Finding {
    /// No number of fours wins.
    Never,
    /// No win was found, but some fours were left untried.
    NotYet,
    Win,
}

/// How hard the search tries. A win that it finds is a win either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effort {
    /// Only fours that build on the one before: that reaches deep at little cost.
    Quick,
    Complete,
}

/// Any number of fours.
pub(super) const ANY: u16 = u16::MAX;

pub(super) struct Fours {
    pub(super) board: Board,
    pub(super) meter: Meter,
    /// The win that the last search found.
    pub(super) win: Vec<Forced>,
    effort: Effort,
    failures: Failures,
}

impl Fours {
    pub(super) fn new(board: Board, meter: Meter, table_bytes: usize) -> Self {
        Self {
            board,
            meter,
            win: Vec::new(),
            effort: Effort::Complete,
            failures: Failures::new(table_bytes),
        }
    }

    pub(super) fn effort(&self) -> Effort {
        self.effort
    }

    pub(super) fn set_effort(&mut self, effort: Effort) {
        self.effort = effort;
        self.failures.clear();
    }

    /// Plays `cell`, and takes it back after `look` even if the budget runs out.
    pub(super) fn after<T>(
        &mut self,
        cell: Cell,
        look: impl FnOnce(&mut Self) -> Result<T, Spent>,
    ) -> Result<T, Spent> {
        self.meter.tick()?;
        self.board.play(cell);
        let found = look(self);
        self.board.undo();
        found
    }

    /// As [`Fours::find`], but a win with one or two fours is never passed over.
    pub(super) fn find_short(&mut self, fours: u16) -> Result<Finding, Spent> {
        for few in 1..fours.min(3) {
            let finding = self.find(few)?;
            if finding != Finding::NotYet {
                return Ok(finding);
            }
        }
        self.find(fours)
    }

    /// Looks for any win of the side to move with at most `fours` fours.
    pub(super) fn find(&mut self, fours: u16) -> Result<Finding, Spent> {
        self.win.clear();
        // Each four and its answer take two plies, and the five one more.
        let Some(room) = self.meter.plies().checked_sub(self.board.ply() + 1) else {
            return Ok(Finding::NotYet);
        };
        if self.board.has(self.board.to_move(), Threat::Five) {
            return Ok(Finding::Win);
        }
        self.attack(fours.min(room as u16 / 2))
    }

    fn attack(&mut self, fours: u16) -> Result<Finding, Spent> {
        if self.board.strongest(self.board.to_move()) < Threat::Four {
            return Ok(Finding::Never);
        }
        if fours == 0 {
            return Ok(Finding::NotYet);
        }
        let key = self.board.key();
        if let Some(failure) = self.known_failure(key, fours) {
            return Ok(failure);
        }
        let mut best = Finding::Never;
        for cell in self.candidates() {
            best = best.max(self.try_four(cell, fours - 1)?);
            if best == Finding::Win {
                return Ok(best);
            }
        }
        self.failures
            .set(key, if best == Finding::Never { ANY } else { fours });
        Ok(best)
    }

    /// Tries the four on `cell`, with at most `more` fours to follow.
    fn try_four(&mut self, cell: Cell, more: u16) -> Result<Finding, Spent> {
        if !self.may_lead_on(cell, more) && !self.board.may_be_unblockable(cell) {
            return Ok(Finding::NotYet);
        }
        // Most fours only change the order of others, and are cheaper to look up than to play.
        if let Some(key) = self.board.key_after_block(cell)
            && let Some(failure) = self.known_failure(key, more)
        {
            return Ok(failure);
        }
        if !self.board.is_legal(cell) {
            return Ok(Finding::Never);
        }
        self.try_move(cell, |search| search.defend(more))
    }

    fn defend(&mut self, fours: u16) -> Result<Finding, Spent> {
        for block in self.board.blocks() {
            let finding = self.try_move(block, |search| search.attack(fours))?;
            if finding != Finding::Win {
                return Ok(finding);
            }
        }
        Ok(Finding::Win)
    }

    /// Keeps `cell` in the win if `rest` finds one.
    fn try_move(
        &mut self,
        cell: Cell,
        rest: impl FnOnce(&mut Self) -> Result<Finding, Spent>,
    ) -> Result<Finding, Spent> {
        let (length, ply) = (self.win.len(), self.board.ply() as u16);
        self.win.push(Forced { ply, cell });
        let finding = self.after(cell, rest)?;
        if finding != Finding::Win {
            self.win.truncate(length);
        }
        Ok(finding)
    }

    fn known_failure(&self, key: u64, fours: u16) -> Option<Finding> {
        match self.failures.get(key)? {
            ANY => Some(Finding::Never),
            tried => (tried >= fours).then_some(Finding::NotYet),
        }
    }

    /// The fours of the side to move that leave the opponent no five, the most promising first.
    fn candidates(&mut self) -> SmallVec<[Cell; 32]> {
        let us = self.board.to_move();
        let mut cells: SmallVec<[Cell; 32]> = self.board.fours(us).collect();
        if self.board.has(!us, Threat::Five) {
            let blocks = self.board.blocks();
            cells.retain(|cell| blocks.contains(cell));
        }
        cells.sort_by_key(|&cell| {
            let threat = self.board.threat(cell, us);
            Reverse((
                threat >= Threat::FourPlus,
                self.builds_on_last_move(cell),
                threat,
            ))
        });
        cells
    }

    /// Whether the four on `cell` is worth playing for the sake of `more` fours after it.
    fn may_lead_on(&self, cell: Cell, more: u16) -> bool {
        let us = self.board.to_move();
        if more == 0 {
            return false;
        }
        if self.effort == Effort::Complete || self.board.has(!us, Threat::Five) {
            return true;
        }
        let useful = if more == 1 { Shape::Three } else { Shape::Two };
        let shapes = self.board.crossings(cell).of(us).shapes();
        shapes.iter().filter(|&&shape| shape >= useful).count() >= 2
            && (self.win.is_empty() || self.builds_on_last_move(cell))
    }

    /// Whether `cell` shares a segment with the previous stone of the side to move.
    fn builds_on_last_move(&self, cell: Cell) -> bool {
        let own_last = self.board.records().iter().nth_back(1);
        let last = own_last.and_then(|record| record.cell);
        last.is_some_and(|last| {
            self.board
                .point(last)
                .shares_segment(self.board.point(cell))
        })
    }
}

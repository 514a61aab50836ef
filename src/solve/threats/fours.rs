//! The search for a win by continuous fours.

use std::mem;

use smallvec::SmallVec;

use super::failures::Failures;
use crate::board::{Board, Cell, Shape, Threat};
use crate::game::Point;
use crate::limits::{Meter, Spent};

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
    /// No number of fours wins, at the search's [`Effort`].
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
    /// The move that a win from the start must begin with.
    first: Option<Cell>,
    effort: Effort,
    failures: Failures,
}

impl Fours {
    pub(super) fn new(board: Board, meter: Meter, table_bytes: usize) -> Self {
        Self {
            board,
            meter,
            win: Vec::new(),
            first: None,
            effort: Effort::Complete,
            failures: Failures::new(table_bytes),
        }
    }

    /// Looks only for wins that begin with `first`, if it is given. It is legal, and makes no five.
    pub(super) fn begin_with(&mut self, first: Option<Point>) {
        self.first = first.map(|point| self.board.cell_at(point));
    }

    /// That move, if the board is at its start.
    pub(super) fn required_move(&self) -> Option<Cell> {
        self.first.filter(|_| self.board.ply() == 0)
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
        if self.effort == Effort::Complete {
            return self.find_few(fours)?.map_or_else(|| self.find(fours), Ok);
        }
        // Most quick searches fail, and one pass shows that.
        let finding = self.find(fours)?;
        if finding == Finding::Win && plies_of(&self.win) > 5 {
            let long = mem::take(&mut self.win);
            if self.find_few(fours)? != Some(Finding::Win) {
                self.win = long;
            }
        }
        Ok(finding)
    }

    /// What one or two fours settle, if that is fewer than `fours`.
    fn find_few(&mut self, fours: u16) -> Result<Option<Finding>, Spent> {
        for few in 1..fours.min(3) {
            let finding = self.find(few)?;
            if finding != Finding::NotYet {
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }

    /// Looks for any win of the side to move with at most `fours` fours.
    pub(super) fn find(&mut self, fours: u16) -> Result<Finding, Spent> {
        self.win.clear();
        // Each four and its answer take two plies, and the five one more.
        let Some(room) = self.meter.plies().checked_sub(self.board.ply() + 1) else {
            return Ok(Finding::NotYet);
        };
        let fours = fours.min(room as u16 / 2);
        match self.required_move() {
            Some(first) => self.attack_with(first, fours),
            None if self.board.has(self.board.to_move(), Threat::Five) => Ok(Finding::Win),
            None => self.attack(fours),
        }
    }

    fn attack_with(&mut self, cell: Cell, fours: u16) -> Result<Finding, Spent> {
        let us = self.board.to_move();
        self.try_move(cell, |search| {
            if !search.board.has(us, Threat::Five) || search.board.has(!us, Threat::Five) {
                return Ok(Finding::Never);
            }
            (fours.checked_sub(1)).map_or(Ok(Finding::NotYet), |more| search.defend(more))
        })
    }

    fn attack(&mut self, fours: u16) -> Result<Finding, Spent> {
        let us = self.board.to_move();
        if self.board.strongest(us) < Threat::Four {
            return Ok(Finding::Never);
        }
        if fours == 0 {
            return Ok(Finding::NotYet);
        }
        if !self.board.has(!us, Threat::Five)
            && let Some(&cell) = self.board.threat_cells(us, Threat::OpenFour).first()
        {
            let ply = self.board.ply() as u16;
            self.win.push(Forced { ply, cell });
            return Ok(Finding::Win);
        }
        let key = self.board.key();
        if let Some(failure) = self.known_failure(key, fours) {
            return Ok(failure);
        }
        let (candidates, mut best) = self.candidates(fours - 1);
        for &Candidate { cell, .. } in &candidates {
            if self.board.is_legal(cell) {
                best = best.max(self.try_move(cell, |search| search.defend(fours - 1))?);
                if best == Finding::Win {
                    return Ok(best);
                }
            }
        }
        self.failures
            .set(key, if best == Finding::Never { ANY } else { fours });
        Ok(best)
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

    pub(super) fn known_failure(&self, key: u64, fours: u16) -> Option<Finding> {
        match self.failures.get(key)? {
            ANY => Some(Finding::Never),
            tried => (tried >= fours).then_some(Finding::NotYet),
        }
    }
}

struct Candidate {
    cell: Cell,
    promise: u8,
    /// The key after the four and its block, if that is sure to be legal.
    key: Option<u64>,
}

type Candidates = SmallVec<Candidate, 16>;

/// Which fours are worth playing, and in what order.
impl Fours {
    /// The fours to try with at most `more` to follow, the most promising first, and what is known
    /// of the rest. Fouls may be among them.
    fn candidates(&mut self, more: u16) -> (Candidates, Finding) {
        let us = self.board.to_move();
        let is_forced = self.board.has(!us, Threat::Five);
        let mut cells: SmallVec<Cell, 32> = SmallVec::new();
        if is_forced {
            cells.extend(self.board.blocks());
            cells.retain(|cell| self.board.threat(*cell, us) >= Threat::Four);
        } else {
            self.board.fours(us).for_each(|cell| cells.push(cell));
        }
        let is_choosy = self.effort() == Effort::Quick && !is_forced;
        let last = self.last_own_move();
        let (mut candidates, mut rest) = (Candidates::new(), Finding::Never);
        for &cell in &cells {
            let builds_on = last.is_some_and(|last| last.shares_segment(self.board.point(cell)));
            let needed = if is_choosy {
                self.fours_to_follow(cell, builds_on)
            } else {
                Some(1)
            };
            if needed.is_some_and(|needed| needed <= more) || self.board.may_be_unblockable(cell) {
                candidates.push(Candidate {
                    cell,
                    promise: promise(self.board.threat(cell, us), builds_on),
                    key: self.board.key_after_block(cell),
                });
            } else if needed.is_some() {
                rest = Finding::NotYet;
            }
        }
        // Most fours only change the order of others, and are cheaper to look up than to play.
        // In a loop of their own, the lookups wait for memory together.
        candidates.retain(|candidate| {
            let failure = candidate.key.and_then(|key| self.known_failure(key, more));
            rest = rest.max(failure.unwrap_or(Finding::Never));
            failure.is_none()
        });
        candidates.sort_by_key(|candidate| u8::MAX - candidate.promise);
        (candidates, rest)
    }

    /// The fewest fours that the quick search needs after the one on `cell`; none if it leads
    /// nowhere.
    fn fours_to_follow(&self, cell: Cell, builds_on: bool) -> Option<u16> {
        if !builds_on && !self.win.is_empty() {
            return None;
        }
        let shapes = self.board.crossings(cell).of(self.board.to_move()).shapes();
        let crosses = |least| shapes.iter().filter(|&&shape| shape >= least).count() >= 2;
        if crosses(Shape::Three) {
            Some(1)
        } else {
            crosses(Shape::Two).then_some(2)
        }
    }

    fn last_own_move(&self) -> Option<Point> {
        let record = self.board.records().iter().nth_back(1)?;
        Some(self.board.point(record.cell?))
    }
}

fn promise(threat: Threat, builds_on: bool) -> u8 {
    match threat {
        Threat::Four => u8::from(builds_on),
        Threat::FourPlus => 2 + u8::from(builds_on),
        _ => threat as u8,
    }
}

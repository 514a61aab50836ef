//! Which fours are worth playing, and in what order.

use smallvec::SmallVec;

use super::fours::{Effort, Finding, Fours};
use crate::board::{Cell, Shape, Threat};
use crate::game::Point;

pub(super) struct Candidate {
    pub(super) cell: Cell,
    promise: u8,
    /// The key after the four and its block, if that is sure to be legal.
    key: Option<u64>,
}

type Candidates = SmallVec<[Candidate; 16]>;

impl Fours {
    /// The fours to try with at most `more` to follow, the most promising first, and what is known
    /// of the rest. Fouls may be among them.
    pub(super) fn candidates(&mut self, more: u16) -> (Candidates, Finding) {
        let us = self.board.to_move();
        let is_forced = self.board.has(!us, Threat::Five);
        let mut cells: SmallVec<[Cell; 32]> = SmallVec::new();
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

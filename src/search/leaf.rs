//! Where the depth runs out: the static score, unless a VCF wins. This stands in for a chess
//! engine's quiescence search.

use super::Score;
use super::eval_cache::Cached;
use super::tunables;
use super::worker::Worker;
use crate::board::{Cell, CellList, Threat};

/// A win by fours, as far as its first move and its length.
#[derive(Clone, Copy)]
pub(super) struct Vcf {
    pub(super) first: Cell,
    /// Counted from the root.
    plies: usize,
}

impl Vcf {
    pub(super) fn score(self) -> Score {
        Score::win(self.plies)
    }
}

/// What is left of one attempt to win by fours.
#[derive(Clone, Copy)]
struct Attempt {
    previous: Option<Cell>,
    fours_left: i32,
    last_node: u64,
}

impl Worker<'_> {
    pub(super) fn leaf(&mut self, beta: Score) -> Score {
        let estimate = self.evaluate().score;
        if estimate >= beta {
            return estimate;
        }
        self.win_by_fours().unwrap_or(estimate)
    }

    pub(super) fn win_by_fours(&mut self) -> Option<Score> {
        let cached = self.cached();
        if cached.is_some_and(|cached| cached.has_no_vcf) {
            return None;
        }
        let vcf = self.find_vcf();
        if let (None, Some(cached)) = (vcf, cached) {
            self.cache(Cached {
                has_no_vcf: true,
                ..cached
            });
        }
        vcf.map(Vcf::score)
    }

    /// A quick look for a win by fours. What it finds is sound, but it does not find them all.
    pub(super) fn find_vcf(&mut self) -> Option<Vcf> {
        self.attack(Attempt {
            previous: None,
            fours_left: tunables::vcf_fours(),
            last_node: self.nodes + tunables::vcf_nodes() as u64,
        })
    }

    fn attack(&mut self, attempt: Attempt) -> Option<Vcf> {
        if attempt.fours_left == 0 {
            return None;
        }
        for &first in &self.next_fours(attempt.previous) {
            if self.nodes >= attempt.last_node {
                break;
            }
            let rest = Attempt {
                previous: Some(first),
                fours_left: attempt.fours_left - 1,
                ..attempt
            };
            if self.board.is_legal(first)
                && let Some(plies) = self.after(first, |worker| worker.defend(rest))
            {
                return Some(Vcf { first, plies });
            }
        }
        None
    }

    /// The length of the attacker's win, if every block loses.
    fn defend(&mut self, attempt: Attempt) -> Option<usize> {
        let mut longest = self.board.ply() + 2;
        for &block in &self.board.blocks() {
            let plies = self.after(block, |worker| match worker.board.quick_win() {
                Some(plies) => Some(worker.board.ply() + plies),
                None => worker.attack(attempt).map(|vcf| vcf.plies),
            });
            longest = longest.max(plies?);
        }
        (longest <= self.last_ply).then_some(longest)
    }

    /// The fours that may lead somewhere. Each must build on the one before, or every order of
    /// unrelated fours would be tried.
    fn next_fours(&mut self, previous: Option<Cell>) -> CellList {
        let us = self.board.to_move();
        if self.board.has(!us, Threat::Five) {
            let mut blocks = self.board.blocks();
            blocks.retain(|&cell| self.board.threat(cell, us) >= Threat::Four);
            return blocks;
        }
        // Against an opponent with fouls, even a plain four may have no legal block.
        let least = if self.board.variant().has_fouls(!us) {
            Threat::Four
        } else {
            Threat::FourPlus
        };
        let mut fours = CellList::new();
        if self.board.strongest(us) >= least {
            self.board.finish_move();
            let board = &self.board;
            let builds = |cell| {
                previous.is_none_or(|last| board.point(last).shares_segment(board.point(cell)))
            };
            for cell in board.fours(us) {
                if board.threat(cell, us) >= least && builds(cell) {
                    fours.push(cell);
                }
            }
        }
        fours
    }
}

//! The evaluation as the solver's guide: which attacks to follow first.

use super::tunables;
use crate::board::{Board, Cell};
use crate::cpu;
use crate::eval::{Evaluator, Policy, Term};
use crate::solve::Guide;

/// From this score up, a position is as promising as any.
const WINNING: i32 = 4 * Term::POINTS_A_NAT;

impl Guide for Evaluator<'_> {
    fn rewind(&mut self, board: &Board) {
        Evaluator::rewind(self, board);
    }

    /// The work grows exponentially as the position gets worse, and as the move gets less likely.
    fn guess_work(&mut self, board: &Board, attacks: &[Cell]) -> Vec<u32> {
        let deficit = (WINNING - self.evaluate(board)).max(0);
        let mut scores = vec![0; attacks.len()];
        cpu::fastest(
            #[inline(always)]
            |simd| {
                let policy = self.policy(simd, board);
                for (score, &cell) in scores.iter_mut().zip(attacks) {
                    *score = policy.score(cell, board.crossings(cell));
                }
            },
        );
        let top = scores.iter().copied().max().unwrap_or_default();
        let work = |score: i32| {
            let sixteenths = tunables::guide_base()
                + deficit * tunables::guide_deficit() / Term::POINTS_A_NAT
                + (top - score) * tunables::guide_shortfall() / Policy::PER_NAT;
            power_of_two(sixteenths.clamp(0, 16 * 16) as u32)
        };
        scores.into_iter().map(work).collect()
    }
}

/// Exact at whole exponents, and a straight line between them.
fn power_of_two(sixteenths: u32) -> u32 {
    (16 + sixteenths % 16) << (sixteenths / 16) >> 4
}

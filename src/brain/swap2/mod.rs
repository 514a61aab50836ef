//! The decisions of the Swap2 opening. White is to move in every position judged here.

mod balance;
mod budget;

use std::hash::{BuildHasher, RandomState};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::refusal::Refusal;
use crate::game::{Point, Position};
use crate::limits::Limits;
use crate::search::{Engine, Score};
use balance::Balancer;
use budget::Budget;

/// A score this near to zero is no reason to prefer a colour.
const UNCLEAR: i32 = 20;

#[derive(Debug)]
pub(super) enum Choice {
    Black,
    /// Take white, and play this move.
    White(Point),
    /// Add these stones, and let the opponent choose.
    Offer(Vec<Point>),
}

/// Decides at a position of 0, 3 or 5 stones, and gives the score for white. The time and the
/// nodes in `limits` are for all its searches together.
pub(super) fn decide(
    engine: &mut Engine,
    position: &Position,
    limits: Limits,
) -> Result<(Choice, Score), Refusal> {
    let mut budget = Budget::new(engine, limits);
    // The standard library's hash keys are the one source of entropy that it offers.
    let random = ChaCha8Rng::seed_from_u64(RandomState::new().hash_one(()));
    let stones = position.stones().len();
    if stones == 0 {
        let offer = Balancer::new(position, 3, random).run(&mut budget)?;
        return Ok((Choice::Offer(offer.stones), offer.score));
    }

    let may_offer = stones == 3;
    let analysis = budget.search(position, if may_offer { 2 } else { 1 })?;
    let score = analysis.score();
    if may_offer && score.value().abs() <= UNCLEAR {
        let offer = Balancer::new(position, 2, random).run(&mut budget)?;
        if offer.is_judged && offer.imbalance() <= UNCLEAR {
            return Ok((Choice::Offer(offer.stones), offer.score));
        }
    }
    let choice = if score < Score::DRAW {
        Choice::Black
    } else {
        Choice::White(analysis.best())
    };
    Ok((choice, score))
}

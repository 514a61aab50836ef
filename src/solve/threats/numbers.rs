//! Proof and disproof numbers, and the first guesses at them.

use crate::board::{Crossing, Shape};

const INFINITE: u32 = u32::MAX;

/// Estimates of the work left to show that the side to move reaches its goal, or that it fails.
/// The attacker's goal is to win, and the defender's to escape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Numbers {
    succeed: u32,
    fail: u32,
}

impl Numbers {
    pub(super) const SUCCESS: Self = Self::new(0, INFINITE);
    pub(super) const FAILURE: Self = Self::new(INFINITE, 0);
    /// As a limit, it holds until the result is known.
    pub(super) const UNLIMITED: Self = Self::new(INFINITE, INFINITE);

    const fn new(succeed: u32, fail: u32) -> Self {
        Self { succeed, fail }
    }

    pub(super) fn reaches(self, limit: Self) -> bool {
        self.succeed >= limit.succeed || self.fail >= limit.fail
    }
}

/// A sum that is infinite only if a term is.
fn plus(a: u32, b: u32) -> u32 {
    if a.max(b) == INFINITE {
        INFINITE
    } else {
        a.saturating_add(b).min(INFINITE - 1)
    }
}

/// What the moves of a position add up to.
pub(super) struct Summary {
    pub(super) numbers: Numbers,
    /// The move that is cheapest to follow.
    pub(super) best: usize,
    best_numbers: Numbers,
    second_best: u32,
    toll: u32,
}

impl Summary {
    /// `moves` are the numbers of the positions that they lead to. A `toll` on each move steers the
    /// search away from long lines.
    pub(super) fn of(moves: impl Iterator<Item = Numbers>, toll: u32) -> Self {
        let (mut best, mut best_numbers, mut second_best) = (0, Numbers::SUCCESS, INFINITE);
        let (mut largest, mut sum) = (0, 0);
        for (index, numbers) in moves.enumerate() {
            second_best = second_best.min(numbers.fail.max(best_numbers.fail));
            if numbers.fail < best_numbers.fail {
                (best, best_numbers) = (index, numbers);
            }
            largest = largest.max(numbers.succeed);
            sum += u64::from(numbers.succeed);
        }
        // Moves share much of their work through transpositions, so the lesser ones count a quarter.
        let rest = (sum - u64::from(largest))
            .div_ceil(4)
            .min(u64::from(INFINITE - 1));
        let numbers = match best_numbers.fail {
            0 => Numbers::SUCCESS,
            least => Numbers::new(plus(least, toll), plus(largest, rest as u32)),
        };
        Self {
            numbers,
            best,
            best_numbers,
            second_best,
            toll,
        }
    }

    /// How far the best move may be followed before another is clearly better, or this position
    /// reaches `limit`.
    pub(super) fn limit_for_best(&self, limit: Numbers) -> Numbers {
        let less = |limit: u32, used: u32| {
            if limit == INFINITE {
                limit
            } else {
                limit - used
            }
        };
        let clearly_worse = plus(self.second_best, 1 + self.second_best / 4);
        Numbers::new(
            plus(
                self.best_numbers.succeed,
                less(limit.fail, self.numbers.fail),
            ),
            less(limit.succeed, self.toll).min(clearly_worse),
        )
    }
}

/// How hard it looks to make a move work, before it has been tried.
#[derive(Clone, Copy)]
pub(super) struct Guess(u8);

impl Guess {
    /// An attack on `own` shapes. `bonus` is for having won elsewhere in the tree.
    pub(super) fn attack(own: Crossing, bonus: u8) -> Self {
        let worth = |shape| match shape {
            Shape::Dead | Shape::One | Shape::OpenOne => 0,
            Shape::Two => 1,
            Shape::WideOpenTwo => 4,
            Shape::OpenThree => 8,
            Shape::WideOpenThree => 9,
            // A four alone gains nothing; what counts is the rest of the crossing.
            _ => 3,
        };
        let promise = own.shapes().map(worth).iter().sum::<u8>() + bonus;
        Self(1 + 160 / (2 + promise))
    }

    /// An attack that a guide expects to take this `work`.
    pub(super) fn guided(work: u32, bonus: u8) -> Self {
        Self((work * 8 / (8 + u32::from(bonus))).clamp(1, u8::MAX.into()) as u8)
    }

    /// The same attack where one, perhaps this, has won in a position much like this.
    pub(super) fn beside_model(self, is_model: bool) -> Self {
        Self(if is_model {
            1
        } else {
            self.0.saturating_mul(3)
        })
    }

    /// The attacker's answer to a four.
    pub(super) fn block() -> Self {
        Self(4)
    }

    /// A defence on both players' shapes. The defender's fours mostly just delay, and come last.
    pub(super) fn defence(crossings: [Crossing; 2], is_four: bool) -> Self {
        let worth = |shape| match shape {
            Shape::Dead | Shape::One | Shape::OpenOne => 0,
            Shape::Two => 1,
            Shape::OpenTwo | Shape::WideOpenTwo => 3,
            Shape::Three | Shape::WideThree => 4,
            _ => 8,
        };
        let promise: u8 = crossings.iter().flat_map(|it| it.shapes()).map(worth).sum();
        Self(1 + 80 / (4 + promise) + 20 * u8::from(is_four))
    }

    /// The numbers of the position after the move.
    pub(super) fn numbers(self) -> Numbers {
        Numbers::new(4, self.0.into())
    }
}

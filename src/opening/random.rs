//! Varied, balanced openings, made on demand.

use std::ops::RangeInclusive;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::balance::{Candidate, Round, evenness, successive_halving};
use super::judge::Judge;
use crate::game::{BoardSize, Point, Position, Variant};
use crate::limits::Limits;
use crate::search::Engine;

/// A node budget that balances an opening well enough for matches.
pub(crate) const BALANCING_NODES: u64 = 15_000;

/// How many stones an opening has.
pub(crate) const STONES: RangeInclusive<usize> = 2..=8;
/// Half the budget takes a glance at this many candidates; the rest goes to the finalists.
const CANDIDATES: usize = 16;
const FINALISTS: usize = 3;
const TRIES_FOR_A_STONE: usize = 64;

/// Opening number `index` of the series `seed`: a few legal moves that do not end the game.
///
/// `engine` searches about `nodes` nodes in all to balance it. It is cleared first, so with one
/// thread the result depends only on the arguments and the engine's settings.
pub(crate) fn random_opening(
    engine: &mut Engine,
    variant: Variant,
    seed: u64,
    index: u64,
    nodes: u64,
) -> Position {
    opening_of(engine, variant, None, (seed, index), nodes).position
}

/// As [`random_opening`], with its score. It has these `stones`, if they fit where it is drawn.
pub(super) fn opening_of(
    engine: &mut Engine,
    variant: Variant,
    stones: Option<usize>,
    (seed, index): (u64, u64),
    nodes: u64,
) -> Candidate {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(index);
    // All the candidates share one outline, or balance would favour some lengths and places.
    let outline = Outline::random(variant.size(), stones, &mut rng);
    engine.clear();

    let nodes = Some(nodes / 2);
    let rounds = [(0, CANDIDATES), (FINALISTS, FINALISTS)].map(|(kept, places)| Round {
        kept,
        places,
        nodes,
    });
    let propose = |field: &mut Vec<Candidate>, places| {
        field.resize_with(places, || Candidate::new(outline.fill(variant, &mut rng)));
    };
    let mut judge = Judge::new(engine, &Limits::default());
    let best = successive_halving(&mut judge, &rounds, propose, evenness);
    best.expect("every round has candidates")
}

/// How many stones an opening has, and the rectangle that they lie in.
struct Outline {
    stones: usize,
    columns: RangeInclusive<i32>,
    rows: RangeInclusive<i32>,
}

impl Outline {
    fn random(size: BoardSize, stones: Option<usize>, rng: &mut ChaCha8Rng) -> Self {
        let most = (size.capacity() / 6).clamp(*STONES.start(), *STONES.end());
        let stones = stones.unwrap_or_else(|| rng.random_range(*STONES.start()..=most));
        let reach = rng.random_range(2..=3).max(stones.isqrt() as i32);
        let mut span = |length: Option<u32>| match length {
            None => -reach..=reach,
            Some(length) => {
                // The mean of two draws favours the middle, and still reaches the edges.
                let last = length as i32 - 1;
                let sum = rng.random_range(0..=last) + rng.random_range(0..=last + 1);
                (sum / 2 - reach).max(0)..=(sum / 2 + reach).min(last)
            }
        };
        let (width, height) = size.sides().unzip();
        Self {
            stones,
            columns: span(width),
            rows: span(height),
        }
    }

    fn fill(&self, variant: Variant, rng: &mut ChaCha8Rng) -> Position {
        let mut position = Position::new(variant);
        for _ in 0..self.stones {
            let point = (0..TRIES_FOR_A_STONE)
                .map(|_| self.random_point(rng))
                .find(|&at| position.is_legal(at) && !position.wins_at(at, position.to_move()));
            if point.is_none_or(|point| position.play(point).is_err()) {
                break;
            }
        }
        position
    }

    fn random_point(&self, rng: &mut ChaCha8Rng) -> Point {
        Point::new(
            rng.random_range(self.columns.clone()),
            rng.random_range(self.rows.clone()),
        )
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::game::Rule;

    fn small_engine() -> Engine {
        let mut engine = Engine::new();
        engine.set_table_size(1 << 18);
        engine
    }

    #[test]
    fn every_game_gets_unfinished_openings() {
        let mut engine = small_engine();
        for size in ["3", "4", "3x32", "7", "15", "32", "infinite"] {
            for rule in Rule::ALL {
                let five = Variant::new(size.parse().unwrap(), rule);
                for (index, variant) in (0..).zip([five, five.with_connect(3).unwrap_or(five)]) {
                    let position =
                        random_opening(&mut engine, variant, rule.code().into(), index, 300);
                    assert!(STONES.contains(&position.stones().len()), "{position:?}");
                    assert_eq!(position.outcome(), None, "{position:?}");
                }
            }
        }
    }

    #[test]
    fn an_opening_does_not_depend_on_earlier_ones() {
        let (mut used, variant) = (small_engine(), Variant::default());
        for index in 0..4 {
            let fresh = random_opening(&mut small_engine(), variant, 7, index, 3000);
            assert_eq!(random_opening(&mut used, variant, 7, index, 3000), fresh);
            assert_ne!(random_opening(&mut used, variant, 8, index, 3000), fresh);
        }
    }

    #[test]
    fn openings_vary_in_length_and_reach_every_line() {
        let (mut engine, variant) = (small_engine(), Variant::default());
        let all: Vec<_> = (0..300)
            .map(|index| random_opening(&mut engine, variant, 1, index, 0))
            .collect();
        let lengths: HashSet<_> = all.iter().map(|it| it.stones().len()).collect();
        assert_eq!(lengths, STONES.collect());
        let stones = || all.iter().flat_map(Position::stones);
        for line in 0..15 {
            assert!(stones().any(|(point, _)| point.x == line));
            assert!(stones().any(|(point, _)| point.y == line));
        }
    }
}

//! Finding stones that leave neither colour ahead.
//!
//! Many random offers get a glance. Round by round the more even ones go on to a longer search,
//! at first joined by variations that move one stone.

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::budget::Budget;
use crate::game::{Point, Position};
use crate::search::{Score, SearchError};

/// For each round, the offers kept from the last and the offers judged. Rounds take equal time.
const ROUNDS: [(usize, usize); 6] = [(0, 48), (12, 24), (8, 12), (6, 6), (3, 3), (2, 2)];
/// How far a stone may lie from the first one.
const SPREAD: i32 = 4;
/// How far the first stone may lie from the origin of the unbounded board.
const UNBOUNDED_SPREAD: i32 = 7;
/// A small board may have fewer offers than a round has places.
const DRAWS_PER_PLACE: usize = 8;

#[derive(Clone)]
pub(super) struct Offer {
    pub(super) stones: Vec<Point>,
    pub(super) score: Score,
    pub(super) is_judged: bool,
    position: Position,
}

impl Offer {
    pub(super) fn imbalance(&self) -> i32 {
        self.score.value().abs()
    }
}

pub(super) struct Balancer<'a> {
    position: &'a Position,
    stones_to_add: usize,
    random: ChaCha8Rng,
}

impl<'a> Balancer<'a> {
    pub(super) fn new(position: &'a Position, stones_to_add: usize, random: ChaCha8Rng) -> Self {
        Self {
            position,
            stones_to_add,
            random,
        }
    }

    /// The most even offer that `budget` can find.
    pub(super) fn run(mut self, budget: &mut Budget) -> Result<Offer, SearchError> {
        let mut offers = Vec::new();
        for (round, (kept, places)) in ROUNDS.into_iter().enumerate() {
            offers.truncate(kept);
            self.fill(&mut offers, places);
            let count = offers.len();
            for (index, offer) in offers.iter_mut().enumerate() {
                if !budget.is_spent() {
                    let parts = count * (ROUNDS.len() - round) - index;
                    offer.score = budget.search(&offer.position, parts as u32)?.score();
                    offer.is_judged = true;
                }
            }
            offers.sort_by_key(|offer| (!offer.is_judged, offer.imbalance()));
            if budget.is_spent() {
                break;
            }
        }
        offers.into_iter().next().ok_or(SearchError::BoardFull)
    }

    /// Adds variations of `offers`, or fresh ones if there are none, until there are `places`.
    fn fill(&mut self, offers: &mut Vec<Offer>, places: usize) {
        let parents = offers.len();
        for _ in 0..places * DRAWS_PER_PLACE {
            if offers.len() >= places {
                break;
            }
            let stones = match offers[..parents].choose(&mut self.random) {
                Some(parent) => self.variation(parent.stones.clone()),
                None => self.fresh_stones(),
            };
            if offers.iter().all(|offer| offer.stones != stones) {
                offers.extend(self.offer(stones));
            }
        }
    }

    fn fresh_stones(&mut self) -> Vec<Point> {
        let first = self.position.stones().first().map(|&(point, _)| point);
        let anchor = first.unwrap_or_else(|| self.anywhere());
        (0..self.stones_to_add)
            .map(|_| self.near(anchor, SPREAD))
            .collect()
    }

    fn variation(&mut self, mut stones: Vec<Point>) -> Vec<Point> {
        let index = self.random.random_range(0..stones.len());
        stones[index] = self.near(stones[index], 1);
        stones
    }

    /// The offer of `stones`, if they can be played and leave a game to play.
    fn offer(&self, stones: Vec<Point>) -> Option<Offer> {
        let mut position = self.position.clone();
        stones
            .iter()
            .try_for_each(|&point| position.play(point))
            .ok()?;
        position.outcome().is_none().then_some(Offer {
            stones,
            score: Score::DRAW,
            is_judged: false,
            position,
        })
    }

    fn anywhere(&mut self) -> Point {
        let size = self.position.variant().size();
        let longer_side = size.sides().map(|(width, height)| width.max(height) as i32);
        self.near(size.center(), longer_side.unwrap_or(UNBOUNDED_SPREAD))
    }

    /// A point of the board within `reach` of `center`.
    fn near(&mut self, center: Point, reach: i32) -> Point {
        let (columns, rows) = self.position.variant().size().ranges();
        let [x, y] = [(center.x, columns), (center.y, rows)].map(|(middle, range)| {
            let (low, high) = range.into_inner();
            self.random
                .random_range(low.max(middle - reach)..=high.min(middle + reach))
        });
        Point::new(x, y)
    }
}

//! Random stones to add to a position, as candidates for balancing.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::balance::Candidate;
use crate::game::{Move, Point, Position};

/// How far a stone may lie from the first one.
const SPREAD: i32 = 4;
/// How far the first stone may lie from the origin of the unbounded board.
const UNBOUNDED_SPREAD: i32 = 7;
/// A small board may have fewer proposals than a round has places.
const DRAWS_PER_PLACE: usize = 8;

pub(super) struct Proposals<'a> {
    position: &'a Position,
    stones_to_add: usize,
    random: &'a mut ChaCha8Rng,
}

impl<'a> Proposals<'a> {
    pub(super) fn new(
        position: &'a Position,
        stones_to_add: usize,
        random: &'a mut ChaCha8Rng,
    ) -> Self {
        Self {
            position,
            stones_to_add,
            random,
        }
    }

    /// Adds variations of `field` that move one stone, or fresh proposals if it is empty, until there
    /// are `places`.
    pub(super) fn fill(&mut self, field: &mut Vec<Candidate>, places: usize) {
        let parents = field.len();
        for _ in 0..places * DRAWS_PER_PLACE {
            if field.len() >= places {
                break;
            }
            let stones = match field[..parents].choose(self.random) {
                Some(parent) => self.variation(parent.added_to(self.position)),
                None => self.fresh_stones(),
            };
            if field
                .iter()
                .all(|other| other.added_to(self.position) != stones)
            {
                field.extend(self.proposal(&stones));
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

    /// The proposal of `stones`, if they can be played and leave a game to play.
    fn proposal(&self, stones: &[Point]) -> Option<Candidate> {
        let mut position = self.position.clone();
        (stones
            .iter()
            .try_for_each(|&point| position.replay(Move::Play(point))))
        .ok()?;
        position
            .outcome()
            .is_none()
            .then(|| Candidate::new(position))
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

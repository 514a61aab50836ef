//! A series of distinct openings that a search finds even.

use std::collections::HashSet;

use super::random::{BALANCING_NODES, opening_of};
use crate::game::{BoardSize, Point, Position, Stone, Symmetry, Variant};
use crate::limits::Limits;
use crate::search::Engine;

/// The largest score of an opening that is kept: a win chance from 45% to 55%.
const EVEN: i32 = 40;
/// When so many in a row are uneven or known, there are taken to be no more.
const MOST_FAILURES: usize = 300;

/// Distinct openings that a search finds even, as an iterator. It ends when the search is stopped, or
/// when no more can be found.
pub struct Series<'a> {
    engine: &'a mut Engine,
    variant: Variant,
    /// With none, the openings vary in length.
    stones: Option<usize>,
    seed: u64,
    /// Of the search that decides on each opening.
    limits: Limits,
    drawn: u64,
    seen: HashSet<Vec<(Point, bool)>>,
}

impl<'a> Series<'a> {
    /// A series of openings with so many `stones`, or else from 2 to 8. `limits` are for the search
    /// that accepts each one.
    pub fn new(
        engine: &'a mut Engine,
        variant: Variant,
        stones: Option<usize>,
        seed: u64,
        limits: Limits,
    ) -> Self {
        Self {
            engine,
            variant,
            stones,
            seed,
            limits,
            drawn: 0,
            seen: HashSet::new(),
        }
    }

    fn draw(&mut self) -> Option<Position> {
        self.drawn += 1;
        let nodes = self
            .limits
            .nodes
            .map_or(BALANCING_NODES, |it| it.min(BALANCING_NODES));
        let place = (self.seed, self.drawn);
        let found = opening_of(self.engine, self.variant, self.stones, place, nodes);
        let is_whole = self
            .stones
            .is_none_or(|it| it == found.position.stones().len());
        // A score that two searches agree on is less likely to be an accident of one.
        let is_promising = is_whole && found.cost() <= 2 * EVEN;
        if !is_promising || !self.seen.insert(shape(&found.position)) {
            return None;
        }
        self.engine.clear();
        let score = self
            .engine
            .search(&found.position, &self.limits)
            .ok()?
            .score();
        (score.value().abs() <= EVEN).then_some(found.position)
    }
}

impl Iterator for Series<'_> {
    type Item = Position;

    /// None once the search is stopped, or no more can be found.
    fn next(&mut self) -> Option<Position> {
        for _ in 0..MOST_FAILURES {
            match self.draw() {
                _ if self.limits.stop.is_raised() => break,
                None => {}
                found => return found,
            }
        }
        None
    }
}

/// The same in any orientation and order, and on the unbounded board in any place.
fn shape(position: &Position) -> Vec<(Point, bool)> {
    let (size, first) = (position.variant().size(), position.stones().first());
    let image = |symmetry: Symmetry| {
        let turned = |&(point, stone): &(Point, Stone)| {
            (
                symmetry.apply(point, size),
                first.is_some_and(|it| it.1 == stone),
            )
        };
        let mut stones: Vec<(Point, bool)> = position.stones().iter().map(turned).collect();
        stones.sort_unstable();
        if let (BoardSize::INFINITE, Some(&(corner, _))) = (size, stones.first()) {
            for (point, _) in &mut stones {
                *point = Point::new(point.x - corner.x, point.y - corner.y);
            }
        }
        stones
    };
    Symmetry::all(size).map(image).min().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_ignores_orientation_and_order_but_not_colour_or_edges() {
        let of = |text: &str| shape(&text.parse().unwrap());
        assert_eq!(of("a1 b3 c2"), of("n13 m14 o15"));
        assert_ne!(of("a1 b1"), of("b1 a1"));
        assert_ne!(of("a1 b1"), of("b1 c1"));
        assert_eq!(of("infinite caro: 0,0 1,2"), of("infinite caro: 7,7 5,8"));
    }
}

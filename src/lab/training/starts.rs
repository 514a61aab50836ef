//! Where training games start: the kinds of opening that real games have.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::play::plausible_move;
use crate::game::{BoardSize, Point, Position, Rule, Variant};
use crate::limits::Limits;
use crate::search::Engine;

/// After so many lopsided openings, the most even of them is taken.
const DRAWS: usize = 10;
const TRIES_FOR_A_STONE: usize = 64;
/// Players choose their fourth and fifth moves among about this many that look best.
const PLAUSIBLE_MOVES: usize = 12;
/// An opening near the edge is centred on one of this many outer lines.
const OUTER_LINES: i32 = 3;

/// How even an opening must be.
#[derive(Clone, Copy)]
pub(super) struct Balance {
    /// For the search that judges each opening.
    pub(super) nodes: u64,
    /// The chance that an opening is taken falls from one at a score of zero to none at this score.
    /// So most games start where the engine is least sure of the result.
    pub(super) largest_score: i32,
}

/// A few legal moves that do not end the game.
pub(super) fn random_start(
    engine: &mut Engine,
    variant: Variant,
    balance: Balance,
    rng: &mut impl Rng,
) -> Position {
    // Every draw shares one layout, or the balancing would favour some layouts.
    let layout = Layout::random(variant, rng);
    let (limits, mut rejected) = (Limits::default().nodes(balance.nodes), Vec::new());
    for _ in 0..DRAWS {
        let position = layout.draw(engine, rng);
        let analysis = engine.search(&position, &limits);
        let lead = analysis.map_or(0, |it| it.score().value().abs());
        if lead <= rng.random_range(0..=balance.largest_score) {
            return position;
        }
        rejected.push((lead, position));
    }
    let most_even = rejected.into_iter().min_by_key(|&(lead, _)| lead);
    most_even.expect("there were draws").1
}

enum Layout {
    /// One of renju's three-stone openings, to which a fourth and a fifth move are added.
    Central(Position),
    /// So many stones in a square.
    Cluster {
        variant: Variant,
        square: Square,
        stones: usize,
    },
}

impl Layout {
    fn random(variant: Variant, rng: &mut impl Rng) -> Self {
        let size = variant.size();
        let central_tenths = if variant.rule() == Rule::Renju { 7 } else { 2 };
        let has_room = size.sides().is_none_or(|(x, y)| x.min(y) >= 9);
        if has_room && rng.random_ratio(central_tenths, 10) {
            let mut position = Position::new(variant);
            for reach in 0..3 {
                Square::central(size, reach).add_stone(&mut position, rng);
            }
            return Self::Central(position);
        }
        let (centre, reach, stones) = match rng.random_range(0..3) {
            // Swap2: three stones or five, anywhere and often far apart.
            0 => {
                let stones = 3 + 2 * rng.random_range(0..2);
                (any_point(size, rng), rng.random_range(2..=6), stones)
            }
            // Tournament openings, which the edge keeps even.
            1 => (near_edge(size, rng), 2, rng.random_range(3..=7)),
            _ => (any_point(size, rng), 3, rng.random_range(4..=8)),
        };
        Self::Cluster {
            variant,
            square: Square { centre, reach },
            stones: stones.min((size.capacity() / 6).max(2)),
        }
    }

    fn draw(&self, engine: &mut Engine, rng: &mut impl Rng) -> Position {
        match *self {
            Self::Central(ref three_stones) => {
                let mut position = three_stones.clone();
                // A fourth move is often a surprise, and a fifth seldom.
                for (reach, plausible_quarters) in [(3, 2), (4, 3)] {
                    let rank = rng.random_range(1..=PLAUSIBLE_MOVES);
                    let plausible = (rng.random_ratio(plausible_quarters, 4))
                        .then(|| plausible_move(engine, &position, None, rank));
                    if !(plausible.flatten()).is_some_and(|at| add_quiet_stone(&mut position, at)) {
                        let size = position.variant().size();
                        Square::central(size, reach).add_stone(&mut position, rng);
                    }
                }
                position
            }
            Self::Cluster {
                variant,
                square,
                stones,
            } => {
                let mut position = Position::new(variant);
                (0..stones).for_each(|_| square.add_stone(&mut position, rng));
                position
            }
        }
    }
}

/// The points within `reach` of `centre`. Some may be off the board.
#[derive(Clone, Copy)]
struct Square {
    centre: Point,
    reach: i32,
}

impl Square {
    fn central(size: BoardSize, reach: i32) -> Self {
        let centre = size.center();
        Self { centre, reach }
    }

    /// Plays a random move here, if one can be found.
    fn add_stone(self, position: &mut Position, rng: &mut impl Rng) {
        let mut near = |middle| middle + rng.random_range(-self.reach..=self.reach);
        for _ in 0..TRIES_FOR_A_STONE {
            let point = Point::new(near(self.centre.x), near(self.centre.y));
            if add_quiet_stone(position, point) {
                return;
            }
        }
    }
}

/// Plays `point` if that is legal and does not win.
fn add_quiet_stone(position: &mut Position, point: Point) -> bool {
    position.is_legal(point)
        && !position.wins_at(point, position.to_move())
        && position.play(point).is_ok()
}

fn any_point(size: BoardSize, rng: &mut impl Rng) -> Point {
    size.sides().map_or(size.center(), |(width, height)| {
        let [x, y] = [width, height].map(|side| rng.random_range(0..side as i32));
        Point::new(x, y)
    })
}

fn near_edge(size: BoardSize, rng: &mut impl Rng) -> Point {
    let Some((width, height)) = size.sides() else {
        return size.center();
    };
    let (Point { x, y }, inset) = (any_point(size, rng), rng.random_range(0..OUTER_LINES));
    let [right, bottom] = [width, height].map(|side| side as i32 - 1 - inset);
    let sides = [(inset, y), (right, y), (x, inset), (x, bottom)];
    let &(x, y) = sides.choose(rng).expect("there are four");
    Point::new(x, y)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::board::testing::seeded;
    use crate::opening::Name;

    fn starts(variant: Variant, largest_score: i32, count: usize) -> Vec<Position> {
        let (mut engine, mut rng) = (Engine::new(), seeded(1));
        let balance = Balance {
            nodes: 1,
            largest_score,
        };
        let start = |_| random_start(&mut engine, variant, balance, &mut rng);
        (0..count).map(start).collect()
    }

    #[test]
    fn renju_starts_from_all_26_openings_and_from_every_line() {
        let all = starts(Variant::new(BoardSize::default(), Rule::Renju), 9999, 500);
        let five_stones = all.iter().filter(|it| it.stones().len() == 5);
        let names: HashSet<_> = five_stones.filter_map(Name::of).map(Name::romaji).collect();
        assert_eq!(names.len(), 26);
        let stones = || all.iter().flat_map(Position::stones);
        for line in 0..15 {
            assert!(stones().any(|(point, _)| point.x == line));
            assert!(stones().any(|(point, _)| point.y == line));
        }
    }

    #[test]
    fn every_board_gets_unfinished_starts() {
        for size in ["3", "4", "3x32", "9", "20", "infinite"] {
            for rule in Rule::ALL {
                for start in starts(Variant::new(size.parse().unwrap(), rule), 300, 3) {
                    assert!(start.stones().len() >= 2, "{start:?}");
                    assert_eq!(start.outcome(), None, "{start:?}");
                }
            }
        }
    }
}

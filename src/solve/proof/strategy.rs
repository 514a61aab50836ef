//! A proof's winning moves, by position.

use std::{iter, slice};

use super::table::Table;
use super::{Proof, Step};
use crate::game::{Color, Point, Position, SparseMap, Stone, Symmetry, Variant};
use crate::limits::Limits;
use crate::solve::threats::{Hints, win_by_threats};

/// In a game there is less time for a win by threats than in a check.
const GAME_NODES: u64 = 10 * Hints::EASY_NODES;
/// A move may take one part in so many of a game clock.
const CLOCK_PARTS: u32 = 4;

/// The stones of a position in the first of its orientations. Unlike a hash, no two share one.
type Image = Vec<(Point, u8)>;

/// The winner's moves of a [`Proof`], for positions in any orientation and by any order of moves.
///
/// ```
/// use pentad::{Limits, Position, solve};
///
/// let position: Position = "h8 a1 i8 a15 j8 o1".parse()?;
/// let limits = Limits::default();
/// let proof = solve::vct(&position, &limits)?.proof.expect("an open three wins");
/// assert_eq!(proof.strategy().answer(&position, &limits), Some(proof.main_line()[0]));
/// assert_eq!(proof.strategy().answer(&"h8 a1".parse()?, &limits), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Strategy {
    variant: Variant,
    winner: Color,
    moves: SparseMap<Image, Point>,
    /// The start of the proof, which has no move if the loser begins.
    start: Image,
}

impl Proof {
    /// Its winning moves by position, to play from.
    #[must_use]
    pub fn strategy(&self) -> Strategy {
        let (mut table, mut moves) = (Table::new(&self.start), SparseMap::default());
        for &Step { ply, point } in &self.steps {
            while table.line().len() > ply {
                table.undo();
            }
            // What follows an illegal move is left out.
            if table.line().len() < ply {
                continue;
            }
            if let Some(point) = point
                && table.position().to_move() == self.winner
                && table.position().is_legal(point)
            {
                let (image, symmetry) = image_of(table.position());
                let size = self.start.variant().size();
                moves.entry(image).or_insert(symmetry.apply(point, size));
            }
            table.try_play(point);
        }
        Strategy {
            variant: self.start.variant(),
            winner: self.winner,
            moves,
            start: image_of(&self.start).0,
        }
    }
}

impl Strategy {
    /// The winner's move in a game that has come through the proof: the one that it lists, or else
    /// the first of a win by threats. To find that, it takes at most half of the time that the move's
    /// `limits` allow, so that a search can still follow.
    #[must_use]
    pub fn answer(&self, position: &Position, limits: &Limits) -> Option<Point> {
        Self::answers(slice::from_ref(self), position, limits).next()
    }

    /// The same for several proofs: each move that they list, and then one win by threats for all.
    pub(crate) fn answers(
        all: &[Self],
        position: &Position,
        limits: &Limits,
    ) -> impl Iterator<Item = Point> {
        let turn = (position.variant(), position.to_move());
        let fitting = all.iter().filter(move |it| (it.variant, it.winner) == turn);
        let listed = fitting.clone().map(|it| it.listed(position));
        let found = iter::once_with(move || {
            let is_met = fitting.clone().any(|it| it.has_met(position));
            let win = is_met.then(|| win_by_threats(position, &solver_limits(limits)))??;
            win.main_line().first().copied()
        });
        listed.chain(found).flatten()
    }

    /// The move that the proof lists for `position`, where the winner is to move.
    pub(super) fn listed(&self, position: &Position) -> Option<Point> {
        let (image, symmetry) = image_of(position);
        let point = *self.moves.get(&image)?;
        Some(symmetry.inverse().apply(point, self.variant.size()))
    }

    /// Whether the game has been in a position of the proof.
    fn has_met(&self, position: &Position) -> bool {
        let mut earlier = Position::new(self.variant);
        let is_known = |it: &Position| {
            let (image, _) = image_of(it);
            image == self.start || self.moves.contains_key(&image)
        };
        let mut stones = position.stones().iter();
        is_known(&earlier)
            || stones.any(|it| earlier.place(it.0, it.1).is_ok() && is_known(&earlier))
    }
}

fn solver_limits(of_move: &Limits) -> Limits {
    let mut limits = Limits::default().nodes(GAME_NODES).stop_on(&of_move.stop);
    limits.time = of_move.time_with_clock_in(CLOCK_PARTS).map(|time| time / 2);
    limits
}

fn image_of(position: &Position) -> (Image, Symmetry) {
    let size = position.variant().size();
    let image = |symmetry: Symmetry| {
        let turned = position.stones().iter().map(|&(point, stone)| {
            let owner = match stone {
                Stone::Player(color) => color as u8,
                Stone::Neutral => 2,
            };
            (symmetry.apply(point, size), owner)
        });
        let mut image: Image = turned.collect();
        image.sort_unstable();
        (image, symmetry)
    };
    let first = (Symmetry::all(size).map(image)).min_by(|a, b| a.0.cmp(&b.0));
    first.expect("there is the identity")
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::board::testing::{random_position, seeded};
    use crate::solve::any_vct;

    #[test]
    fn a_long_win_by_threats_does_not_outlast_the_turn() {
        let (mut rng, variant) = (seeded(32), Variant::default());
        let is_hard = |position: &Position| {
            let found = any_vct(position, &Limits::default().nodes(6000));
            position.to_move() == Color::Black
                && found.is_ok_and(|it| it.proof.is_some() && it.nodes > 3000)
        };
        let mut positions = (0..).map(|_| random_position(&mut rng, variant, (22, 10), 0.5));
        let position = positions.find(is_hard).unwrap();
        // Every game has come through the empty board.
        let strategy = Proof::new(&Position::new(variant), Vec::new()).strategy();
        let (free, none) = (Limits::default(), Duration::ZERO);
        assert!(strategy.answer(&position, &free).is_some());
        for limits in [free.clone().time(none), free.clock(none, none)] {
            assert_eq!(strategy.answer(&position, &limits), None);
        }
    }
}

//! The game as the protocol tells it: stones have owners, and colours must be worked out.

use pentad_protocol::{self as wire, Owner};

use super::refusal::Refusal;
use crate::game::{Color, Point, Position, PositionError, Rule, Stone, Variant};

/// A value: each change gives a new game, so a command that fails halfway leaves no trace.
#[derive(Clone, Debug)]
pub(super) struct Game {
    variant: Variant,
    stones: Vec<(Point, Owner)>,
    to_move: Owner,
}

impl Game {
    pub(super) fn new(variant: Variant) -> Self {
        Self {
            variant,
            stones: Vec::new(),
            to_move: Owner::Engine,
        }
    }

    /// The stones of `BOARD`, with the engine to move.
    pub(super) fn from_board(variant: Variant, stones: Vec<wire::Stone>) -> Result<Self, Refusal> {
        let mut game = Self::new(variant);
        for stone in stones {
            game.stones.push((from_wire(stone.point)?, stone.owner));
        }
        game.checked()
    }

    /// The game at `position`, in which the engine plays `color`.
    pub(super) fn from_position(position: &Position, color: Color) -> Self {
        let owner = |stone| match stone {
            Stone::Player(player) if player == color => Owner::Engine,
            Stone::Player(_) => Owner::Opponent,
            Stone::Neutral => Owner::Nobody,
        };
        let stones = position.stones().iter();
        Self {
            variant: position.variant(),
            stones: stones.map(|&(at, stone)| (at, owner(stone))).collect(),
            to_move: owner(Stone::Player(position.to_move())),
        }
    }

    pub(super) fn variant(&self) -> Variant {
        self.variant
    }

    pub(super) fn set_rule(&mut self, rule: Rule) {
        self.variant = self.variant.with_rule(rule);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.stones.is_empty()
    }

    /// The game after `owner` plays `point`, in turn or not.
    pub(super) fn with_move(&self, point: Point, owner: Owner) -> Result<Self, Refusal> {
        let mut game = self.clone();
        game.stones.push((point, owner));
        game.to_move = match owner {
            Owner::Engine => Owner::Opponent,
            _ => Owner::Engine,
        };
        game.checked()
    }

    /// The game after `TURN`. If the stones show that it is the engine's turn, as after `YXBOARD`,
    /// the move is for that colour, and the engine takes the other.
    pub(super) fn with_turn(&self, point: Point) -> Result<Self, Refusal> {
        let (own, theirs) = (self.count(Owner::Engine), self.count(Owner::Opponent));
        let began = self.stones.first().is_some_and(|it| it.1 == Owner::Engine);
        let is_due = own + 1 == theirs || own == theirs && began;
        if self.to_move == Owner::Engine && is_due && self.count(Owner::Nobody) == 0 {
            let position = self.position()?;
            let swapped = Self::from_position(&position, !position.to_move());
            return swapped.with_move(point, Owner::Opponent);
        }
        self.with_move(point, Owner::Opponent)
    }

    /// The game without the stone at `point`, whose owner is to move again.
    pub(super) fn without(&self, point: Point) -> Result<Self, Refusal> {
        let index = self.stones.iter().position(|&(at, _)| at == point);
        let mut game = self.clone();
        let (_, owner) = game
            .stones
            .remove(index.ok_or(PositionError::Empty(point))?);
        if owner != Owner::Nobody {
            game.to_move = owner;
        }
        Ok(game)
    }

    /// The stones in their colours.
    pub(super) fn position(&self) -> Result<Position, PositionError> {
        let mover = self.color_to_move();
        let mut position = Position::new(self.variant);
        position.bar_passing();
        position.set_to_move(mover);
        for &(point, owner) in &self.stones {
            let stone = match owner {
                Owner::Nobody => Stone::Neutral,
                _ if owner == self.to_move => Stone::Player(mover),
                _ => Stone::Player(!mover),
            };
            position.place(point, stone)?;
        }
        Ok(position)
    }

    /// Black moves when the number of stones is even. In a position that play cannot reach, black
    /// is the owner of the first stone.
    fn color_to_move(&self) -> Color {
        let total = self.stones.len();
        let is_black = if self.count(Owner::Nobody) > 0 || self.count(self.to_move) == total / 2 {
            total.is_multiple_of(2)
        } else {
            self.stones[0].1 == self.to_move
        };
        if is_black { Color::Black } else { Color::White }
    }

    fn count(&self, owner: Owner) -> usize {
        self.stones.iter().filter(|stone| stone.1 == owner).count()
    }

    fn checked(self) -> Result<Self, Refusal> {
        self.position()?;
        Ok(self)
    }
}

pub(super) fn from_wire(point: wire::Point) -> Result<Point, Refusal> {
    match (point.x.try_into(), point.y.try_into()) {
        (Ok(x), Ok(y)) => Ok(Point::new(x, y)),
        _ => Err(Refusal::FarOffBoard(point)),
    }
}

pub(super) fn all_from_wire(points: &[wire::Point]) -> Result<Vec<Point>, Refusal> {
    points.iter().copied().map(from_wire).collect()
}

pub(super) fn to_wire(point: Point) -> wire::Point {
    wire::Point::new(point.x.into(), point.y.into())
}

pub(super) fn all_to_wire(points: &[Point]) -> Vec<wire::Point> {
    points.iter().copied().map(to_wire).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use Owner::{Engine, Nobody, Opponent};

    fn engine_color(owners: &[Owner]) -> Color {
        let stones = owners.iter().zip(0..).map(|(&owner, x)| wire::Stone {
            point: wire::Point::new(x, 0),
            owner,
        });
        let game = Game::from_board(Variant::default(), stones.collect());
        game.unwrap().position().unwrap().to_move()
    }

    #[test]
    fn the_count_of_stones_tells_the_colour_in_any_order() {
        assert_eq!(engine_color(&[]), Color::Black);
        assert_eq!(engine_color(&[Opponent, Engine]), Color::Black);
        assert_eq!(engine_color(&[Engine, Opponent, Opponent]), Color::White);
        assert_eq!(engine_color(&[Nobody, Engine, Opponent]), Color::White);
    }

    #[test]
    fn with_uneven_counts_the_first_stone_is_black() {
        assert_eq!(engine_color(&[Engine, Engine, Engine]), Color::Black);
        assert_eq!(engine_color(&[Opponent, Opponent]), Color::White);
    }
}

use std::hash::BuildHasherDefault;

use super::referee::Referee;
use super::{BoardSize, Color, Point, Variant};

/// A hash map for sparse points. No result may depend on its iteration order.
pub(crate) type SparseMap<K, V> =
    std::collections::HashMap<K, V, BuildHasherDefault<ahash::AHasher>>;

/// What occupies a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stone {
    /// A player's stone.
    Player(Color),
    /// A stone that counts for nobody, as in continuous games. It acts as the board's edge does.
    Neutral,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This player has a winning row, or the opponent played a forbidden point.
    Win(Color),
    /// The board is full.
    Draw,
}

/// Why a stone cannot be placed or removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// The point is not on the board.
    #[error("{0} is off the board")]
    OffBoard(Point),
    /// The point is past the unbounded board's range.
    #[error("{0} is off the board: coordinates end at -1000000000 and 1000000000")]
    OutOfRange(Point),
    /// The point already holds a stone.
    #[error("{0} is occupied")]
    Occupied(Point),
    /// The point holds no stone.
    #[error("there is no stone at {0}")]
    Empty(Point),
    /// The unbounded board holds all the stones it can.
    #[error("the unbounded board holds at most 10000 stones")]
    TooManyStones,
}

/// The stones on a board, in the order they came, and whose turn it is.
///
/// ```
/// use pentad::{Color, Outcome, Point, Position, Variant};
///
/// let mut position = Position::new(Variant::default());
/// for x in 0..4 {
///     position.play(Point::new(x, 0))?;
///     position.play(Point::new(x, 1))?;
/// }
/// assert_eq!(position.outcome(), None);
/// position.play(Point::new(4, 0))?;
/// assert_eq!(position.outcome(), Some(Outcome::Win(Color::Black)));
/// # Ok::<(), pentad::PositionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    variant: Variant,
    to_move: Color,
    history: Vec<(Point, Stone)>,
    stones: SparseMap<Point, Stone>,
    /// Only a move can be a foul; a stone that was set up cannot.
    last_was_played: bool,
}

impl Position {
    /// An empty board with black to move.
    #[must_use]
    pub fn new(variant: Variant) -> Self {
        Self {
            variant,
            to_move: Color::Black,
            history: Vec::new(),
            stones: SparseMap::default(),
            last_was_played: false,
        }
    }

    /// The position after `moves`, black first.
    ///
    /// # Errors
    /// As [`Position::play`].
    pub fn from_moves(variant: Variant, moves: &[Point]) -> Result<Self, PositionError> {
        let mut position = Self::new(variant);
        moves.iter().try_for_each(|&point| position.play(point))?;
        Ok(position)
    }

    /// The game being played.
    #[must_use]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Whose turn it is.
    #[must_use]
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// Gives the turn to `color`.
    pub fn set_to_move(&mut self, color: Color) {
        self.to_move = color;
    }

    /// Every stone, oldest first.
    #[must_use]
    pub fn stones(&self) -> &[(Point, Stone)] {
        &self.history
    }

    /// The stone at `point`, if there is one.
    #[must_use]
    pub fn stone_at(&self, point: Point) -> Option<Stone> {
        self.stones.get(&point).copied()
    }

    /// Plays a move for the side to move. A forbidden move is accepted, and loses.
    ///
    /// # Errors
    /// As [`Position::place`].
    pub fn play(&mut self, point: Point) -> Result<(), PositionError> {
        self.place(point, Stone::Player(self.to_move))?;
        self.to_move = !self.to_move;
        self.last_was_played = true;
        Ok(())
    }

    /// Sets up a stone without passing the turn.
    ///
    /// # Errors
    /// If the point is occupied or off the board, or the unbounded board is at its limit.
    pub fn place(&mut self, point: Point, stone: Stone) -> Result<(), PositionError> {
        let size = self.variant.size();
        if !size.contains(point) {
            return Err(match size {
                BoardSize::INFINITE => PositionError::OutOfRange(point),
                _ => PositionError::OffBoard(point),
            });
        }
        if self.stones.contains_key(&point) {
            return Err(PositionError::Occupied(point));
        }
        if self.is_full() {
            return Err(PositionError::TooManyStones);
        }
        self.stones.insert(point, stone);
        self.history.push((point, stone));
        self.last_was_played = false;
        Ok(())
    }

    /// Takes back the stone at `point`, and gives the turn to its owner.
    ///
    /// # Errors
    /// If there is no stone there.
    pub fn take_back(&mut self, point: Point) -> Result<Stone, PositionError> {
        let index = self.history.iter().rposition(|&(at, _)| at == point);
        let (_, stone) = self
            .history
            .remove(index.ok_or(PositionError::Empty(point))?);
        self.stones.remove(&point);
        if let Stone::Player(color) = stone {
            self.to_move = color;
        }
        self.last_was_played = false;
        Ok(stone)
    }

    /// How the game ended, if it has.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        if self.ended_in_foul() {
            return Some(Outcome::Win(Color::White));
        }
        let winner = self.history.iter().find_map(|&(point, stone)| match stone {
            Stone::Player(color) if self.wins_at(point, color) => Some(color),
            _ => None,
        });
        winner
            .map(Outcome::Win)
            .or(self.is_full().then_some(Outcome::Draw))
    }

    /// Whether `point` is empty and the rule forbids black to play there.
    #[must_use]
    pub fn is_forbidden(&self, point: Point) -> bool {
        self.is_vacant(point) && Referee::new(self).is_foul(point)
    }

    /// Whether a stone of `color` at `point`, there already or not, is part of a winning row.
    pub(crate) fn wins_at(&self, point: Point, color: Color) -> bool {
        Referee::new(self).wins_at(point, color)
    }

    /// Whether the last move was black's, on a forbidden point.
    pub(crate) fn ended_in_foul(&self) -> bool {
        matches!(self.history.last(), Some(&(point, Stone::Player(Color::Black)))
            if self.last_was_played && Referee::new(self).is_foul(point))
    }

    /// Whether `point` is on the board and empty.
    pub(crate) fn is_vacant(&self, point: Point) -> bool {
        self.variant.size().contains(point) && !self.stones.contains_key(&point)
    }

    /// Whether the side to move may play `point` without a foul.
    pub(crate) fn is_legal(&self, point: Point) -> bool {
        self.is_vacant(point) && !(self.to_move == Color::Black && self.is_forbidden(point))
    }

    pub(crate) fn is_full(&self) -> bool {
        self.history.len() >= self.variant.size().capacity()
    }
}

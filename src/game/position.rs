use std::collections::BTreeSet;
use std::hash::BuildHasherDefault;

use super::{BoardSize, Color, Point, PositionError, Variant};

/// A hash map for sparse points. No result may depend on its iteration order.
pub(crate) type SparseMap<K, V> =
    std::collections::HashMap<K, V, BuildHasherDefault<ahash::AHasher>>;

/// The same for a set.
pub(crate) type SparseSet<T> = std::collections::HashSet<T, BuildHasherDefault<ahash::AHasher>>;

/// What occupies a point.
///
/// ```
/// use pentad::{Color, Point, Position, Stone, Variant};
///
/// let mut position = Position::new(Variant::default());
/// position.place(Point::new(7, 7), Stone::Player(Color::White))?;
/// position.place(Point::new(8, 8), Stone::Neutral)?;
/// assert_eq!(position.stone_at(Point::new(8, 8)), Some(Stone::Neutral));
/// assert_eq!(position.take_back(Point::new(8, 8))?, Stone::Neutral);
/// assert_eq!((position.stones().len(), position.to_move()), (1, Color::Black));
/// # Ok::<(), pentad::PositionError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stone {
    /// A player's stone.
    Player(Color),
    /// A stone that counts for nobody, as in continuous games. It acts as the board's edge does.
    Neutral,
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
///
/// As text it is the board and the rule, which may be left out, and then the moves. A stone that is
/// set up is written like `black=h8`, `white=h8` or `neutral=h8`, and `pass` gives the turn away.
///
/// ```
/// use pentad::Position;
///
/// let position: Position = "h8i9j7".parse()?;
/// assert_eq!(position.to_string(), "15x15 freestyle: h8 i9 j7");
/// for text in ["6x6 standard connect 4: c3 d4", "infinite caro: white=-3,12 pass"] {
///     assert_eq!(text.parse::<Position>()?.to_string(), text);
/// }
/// # Ok::<(), pentad::NotationError>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Position {
    variant: Variant,
    to_move: Color,
    history: Vec<(Point, Stone)>,
    stones: SparseMap<Point, Stone>,
    /// Only a move can be a foul; a stone that was set up cannot.
    pub(super) last_was_played: bool,
    /// How many passes in a row led here.
    pub(crate) passes: u8,
    pub(super) is_passing_barred: bool,
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        (self.variant, self.to_move, &self.history)
            == (other.variant, other.to_move, &other.history)
            && self.ended_in_foul() == other.ended_in_foul()
            && self.is_drawn_by_passes() == other.is_drawn_by_passes()
    }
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
            passes: 0,
            is_passing_barred: false,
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
    ///
    /// ```
    /// let mut position = pentad::Position::new(pentad::Variant::default());
    /// position.set_to_move(pentad::Color::White);
    /// assert_eq!(position.to_move(), pentad::Color::White);
    /// ```
    pub fn set_to_move(&mut self, color: Color) {
        (self.to_move, self.passes) = (color, 0);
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
    /// This plays on past a winning row, as continuous games need. [`Position::make`] does not.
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
        self.check_room(point)?;
        self.stones.insert(point, stone);
        self.history.push((point, stone));
        (self.last_was_played, self.passes) = (false, 0);
        Ok(())
    }

    /// Whether a stone can be put on `point`.
    pub(super) fn check_room(&self, point: Point) -> Result<(), PositionError> {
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
        (self.last_was_played, self.passes) = (false, 0);
        Ok(stone)
    }

    /// Whether `point` is on the board and empty.
    #[must_use]
    pub fn is_vacant(&self, point: Point) -> bool {
        self.variant.size().contains(point) && !self.stones.contains_key(&point)
    }

    /// The empty points within `reach` of a stone.
    pub(crate) fn vacancies_near(&self, reach: i32) -> BTreeSet<Point> {
        let around = |&(Point { x, y }, _): &(Point, Stone)| {
            let column = move |dx| (-reach..=reach).map(move |dy| Point::new(x + dx, y + dy));
            (-reach..=reach).flat_map(column)
        };
        let near = self.history.iter().flat_map(around);
        near.filter(|&point| self.is_vacant(point)).collect()
    }

    /// Whose turn it is if the stones were set up and nothing else says.
    #[must_use]
    pub fn turn_by_count(&self) -> Color {
        let count = |color| {
            self.history
                .iter()
                .filter(|it| it.1 == Stone::Player(color))
                .count()
        };
        Color::BOTH[usize::from(count(Color::Black) > count(Color::White))]
    }

    /// How many points of a bounded board are empty.
    pub(crate) fn empty_points(&self) -> Option<usize> {
        let size = self.variant.size();
        (size.sides()).map(|_| size.capacity() - self.history.len())
    }

    pub(crate) fn is_full(&self) -> bool {
        self.history.len() >= self.variant.size().capacity()
    }
}

use super::Point;

/// Why a board, a rule or a row length is refused.
///
/// ```
/// use pentad::{BoardSize, VariantError};
/// assert_eq!(BoardSize::new(15, 99), Err(VariantError::UnsupportedSize));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VariantError {
    /// A side is too short or too long.
    #[error("unsupported board size: each side must be from 3 to 32")]
    UnsupportedSize,
    /// The text is no board size.
    #[error("expected a board size such as 15, 20x15 or infinite")]
    MalformedSize,
    /// The text names no rule.
    #[error("expected freestyle, standard, renju, caro or caro-overline")]
    UnknownRule,
    /// The board cannot be played with this many in a row.
    #[error("the row that wins must be 3 to 5 stones and fit the board; unbounded boards need 5")]
    UnsupportedConnect,
}

/// Why a stone cannot be placed or removed.
///
/// ```
/// use pentad::{Point, Position, PositionError};
///
/// let (mut position, h8): (Position, Point) = ("h8".parse()?, "h8".parse()?);
/// assert_eq!(position.make(h8), Err(PositionError::Occupied(h8)));
/// # Ok::<(), pentad::NotationError>(())
/// ```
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
    /// The game has been won or drawn.
    #[error("the game is already over")]
    GameOver,
}

impl PositionError {
    /// The message, with its point named by `name`.
    pub(crate) fn naming(self, name: impl Fn(Point) -> String) -> String {
        match self {
            Self::OffBoard(point)
            | Self::OutOfRange(point)
            | Self::Occupied(point)
            | Self::Empty(point) => {
                (self.to_string()).replacen(&point.to_string(), &name(point), 1)
            }
            Self::TooManyStones | Self::GameOver => self.to_string(),
        }
    }
}

use std::fmt;

/// A place for a stone: column `x` and row `y`, zero-based from the top left.
///
/// ```
/// use pentad::Point;
///
/// assert_eq!("h8".parse(), Ok(Point::new(7, 7)));
/// assert_eq!("7,-3".parse(), Ok(Point::new(7, -3)));
/// assert_eq!(Point::new(7, -3).to_string(), "7,-3");
/// ```
///
/// [`Notation`](crate::Notation) writes it as `h8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Point {
    /// The point in column `x` and row `y`.
    #[must_use]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The point `distance` steps along `direction`; a negative distance goes backwards.
    pub(crate) const fn step(self, direction: Direction, distance: i32) -> Self {
        let (dx, dy) = direction.offset();
        Self::new(self.x + dx * distance, self.y + dy * distance)
    }

    /// The number of king's moves to `other`.
    pub(crate) fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    /// Whether five points in a line can hold both this point and `other`.
    pub(crate) fn shares_segment(self, other: Self) -> bool {
        let (dx, dy) = (self.x.abs_diff(other.x), self.y.abs_diff(other.y));
        dx.max(dy) < 5 && (dx == 0 || dy == 0 || dx == dy)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Point {
    /// From `[x, y]`.
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <(i32, i32)>::deserialize(deserializer).map(|(x, y)| Self::new(x, y))
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Point {
    /// `[x, y]`
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.x, self.y].serialize(serializer)
    }
}

/// What a player does with a turn.
///
/// ```
/// use pentad::{Move, Point};
///
/// assert_eq!("h8".parse(), Ok(Move::Play(Point::new(7, 7))));
/// assert_eq!("pass".parse::<Move>()?.point(), None);
/// assert_eq!(Move::Pass.to_string(), "pass");
/// # Ok::<(), pentad::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
pub enum Move {
    /// Puts a stone on this point.
    Play(Point),
    /// Gives the turn away.
    Pass,
}

impl Move {
    /// Where the stone goes, unless it is a pass.
    #[must_use]
    pub fn point(self) -> Option<Point> {
        match self {
            Self::Play(point) => Some(point),
            Self::Pass => None,
        }
    }

    pub(crate) fn play_or_pass(point: Option<Point>) -> Self {
        point.map_or(Self::Pass, Self::Play)
    }
}

impl From<Point> for Move {
    fn from(point: Point) -> Self {
        Self::Play(point)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Play(point) => point.fmt(f),
            Self::Pass => f.write_str("pass"),
        }
    }
}

/// One of the four lines through a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Direction {
    Row,
    Column,
    Diagonal,
    Antidiagonal,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Diagonal, Self::Antidiagonal];

    pub(crate) const fn is_diagonal(self) -> bool {
        matches!(self, Self::Diagonal | Self::Antidiagonal)
    }

    pub(crate) const fn offset(self) -> (i32, i32) {
        match self {
            Self::Row => (1, 0),
            Self::Column => (0, 1),
            Self::Diagonal => (1, 1),
            Self::Antidiagonal => (1, -1),
        }
    }
}

//! Points, alone and in lists.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use crate::{Error, text};

/// A point, written `x,y` and counted from zero at the top left.
///
/// Coordinates are signed for the sake of unbounded boards. Yixin-Board sends the row first; an
/// engine that answers in the same order need not care.
///
/// ```
/// use pentad_protocol::Point;
///
/// assert_eq!(" 7, -3".parse(), Ok(Point::new(7, -3)));
/// assert_eq!(Point::new(7, -3).to_string(), "7,-3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The column.
    pub x: i64,
    /// The row.
    pub y: i64,
}

impl Point {
    /// The point in column `x` and row `y`.
    #[must_use]
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }
}

impl Display for Point {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text::numbers(text)
            .map(|[x, y]| Self::new(x, y))
            .ok_or_else(|| Error::malformed("a point x,y", text))
    }
}

/// Reads points separated by blanks.
pub(crate) fn parse_list(text: &str) -> Option<Vec<Point>> {
    // Blanks may also surround a comma, so make each comma a word of its own.
    let spaced = text.replace(',', " , ");
    let words: Vec<&str> = spaced.split_whitespace().collect();
    words
        .chunks(3)
        .map(|words| match words {
            [x, ",", y] => Some(Point::new(x.parse().ok()?, y.parse().ok()?)),
            _ => None,
        })
        .collect()
}

/// Writes points separated by blanks.
pub(crate) fn format_list(points: &[Point]) -> String {
    let words: Vec<String> = points.iter().map(Point::to_string).collect();
    words.join(" ")
}

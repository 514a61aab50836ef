//! Points and moves as text: `h8i9j10`, or `7,7 8,8 -3,12`.

use std::fmt::Display;
use std::str::FromStr;

use super::{BoardSize, Move, Point, PositionError};

const LETTERS: u32 = 26;

/// Why a text is no point, move or position.
///
/// ```
/// let error = "h8 i9 h8".parse::<pentad::Position>().unwrap_err();
/// assert_eq!(error.to_string(), "h8 is occupied");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NotationError(String);

impl NotationError {
    pub(super) fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }
}

/// Where row 1 of points like `h8` lies. `7,7` always counts from the top left.
///
/// ```
/// use pentad::{BoardSize, Notation, Point, Rows};
///
/// let notation = Notation::new(BoardSize::default()).with_rows(Rows::Bottom);
/// assert_eq!(notation.parse("h9")?, [Point::new(7, 6)]);
/// assert_eq!(notation.name(Point::new(0, 14)), "a1");
/// # Ok::<(), pentad::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rows {
    /// As in Piskvork and c-gomoku-cli.
    #[default]
    Top,
    /// As in renju books and most programs for players.
    Bottom,
}

/// How players name the points of one board: like `h8`, or like `7,7` where there are not letters
/// enough.
///
/// ```
/// use pentad::{BoardSize, Notation, Point};
///
/// let notation = Notation::new(BoardSize::default());
/// let points = notation.parse("H8, i9 9,9")?;
/// assert_eq!(notation.line(&points), "h8 i9 j10");
/// assert_eq!(Notation::new(BoardSize::INFINITE).name(Point::new(7, 7)), "7,7");
/// # Ok::<(), pentad::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    size: BoardSize,
    rows: Rows,
}

impl Notation {
    /// The notation of a board of `size`, with row 1 at the top.
    #[must_use]
    pub fn new(size: BoardSize) -> Self {
        Self {
            size,
            rows: Rows::Top,
        }
    }

    /// The same, with row 1 at this side. The unbounded board has no bottom, so it is unaffected.
    #[must_use]
    pub fn with_rows(self, rows: Rows) -> Self {
        Self { rows, ..self }
    }

    /// Reads points like `h8` or like `7,7`, in any letter case, with or without separators.
    ///
    /// # Errors
    /// At the first that is like neither. A point off the board is no error until it is played.
    pub fn parse(self, text: &str) -> Result<Vec<Point>, NotationError> {
        let mut points = Vec::new();
        let mut rest = text.trim_start_matches(is_separator);
        while !rest.is_empty() {
            let (point, after) = self.next_point(rest, points.len() + 1)?;
            points.push(point);
            rest = skip_separators(after);
        }
        Ok(points)
    }

    /// The point that `text` begins with, which is point `number` of a list, and the rest.
    pub(super) fn next_point(
        self,
        text: &str,
        number: usize,
    ) -> Result<(Point, &str), NotationError> {
        let lettered = lettered(text).map(|(at, rest)| (Point::new(at.x, self.flip(at.y)), rest));
        lettered.or_else(|| numeric(text)).ok_or_else(|| {
            let text = excerpt(text);
            NotationError(format!(
                "point {number}, at {text:?}, is neither like h8 nor like 7,7"
            ))
        })
    }

    /// Turns `y` into a row counted from 0, and back.
    fn flip(self, y: i32) -> i32 {
        match (self.rows, self.size.sides()) {
            (Rows::Bottom, Some((_, height))) => (height as i32 - 1).saturating_sub(y),
            _ => y,
        }
    }

    /// The name of a point or a move.
    #[must_use]
    pub fn name(self, named: impl Into<Move>) -> String {
        match named.into() {
            Move::Play(point) if self.is_lettered() && self.size.contains(point) => {
                self.column(point.x) + &self.row(point.y)
            }
            other => other.to_string(),
        }
    }

    /// A point as it would be typed with a letter, though it may be off the board.
    pub(crate) fn spell(self, point: Point) -> String {
        let row = i64::from(self.flip(point.y)) + 1;
        match u8::try_from(point.x) {
            Ok(x) if u32::from(x) < LETTERS && row > 0 => format!("{}{row}", char::from(b'a' + x)),
            _ => point.to_string(),
        }
    }

    /// Why a stone cannot be played, with its point named as on this board.
    ///
    /// ```
    /// use pentad::{BoardSize, Notation, Point, PositionError};
    ///
    /// let error = PositionError::Occupied(Point::new(8, 8));
    /// assert_eq!(Notation::new(BoardSize::default()).explain(error), "i9 is occupied");
    /// ```
    #[must_use]
    pub fn explain(self, error: PositionError) -> String {
        error.naming(|point| {
            if self.is_lettered() {
                self.spell(point)
            } else {
                point.to_string()
            }
        })
    }

    /// The names of `points`, with spaces between them.
    #[must_use]
    pub fn line(self, points: &[Point]) -> String {
        let names: Vec<String> = points.iter().map(|&point| self.name(point)).collect();
        names.join(" ")
    }

    /// Whether the board has letters enough for its columns.
    #[must_use]
    pub fn is_lettered(self) -> bool {
        matches!(self.size.sides(), Some((..=LETTERS, _)))
    }

    /// The label of a column of the board: a letter, or `x` where there are not letters enough.
    ///
    /// ```
    /// let notation = pentad::Notation::new(pentad::BoardSize::default());
    /// assert_eq!([notation.column(7), notation.row(7)], ["h", "8"]);
    /// ```
    #[must_use]
    pub fn column(self, x: i32) -> String {
        if self.is_lettered() && self.size.ranges().0.contains(&x) {
            char::from(b'a' + x as u8).to_string()
        } else {
            x.to_string()
        }
    }

    /// The label of a row of the board.
    #[must_use]
    pub fn row(self, y: i32) -> String {
        if self.is_lettered() {
            self.flip(y) + 1
        } else {
            y
        }
        .to_string()
    }
}

impl FromStr for Point {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        match parse_points(text).as_deref() {
            Ok(&[point]) => Ok(point),
            _ => Err(NotationError(format!(
                "{:?} is not one point like h8 or 7,7",
                excerpt(text)
            ))),
        }
    }
}

impl FromStr for Move {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        if text.trim().eq_ignore_ascii_case("pass") {
            return Ok(Self::Pass);
        }
        text.parse().map(Self::Play)
    }
}

pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(16).collect()
}

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            ',' | ';' | '_' | '|' | '>' | '→' | '"' | '，' | '、' | '；'
        )
}

/// A dash or a slash parts two points too, unless it may belong to a number.
pub(super) fn skip_separators(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_separator);
        match text.strip_prefix(['-', '–', '/']) {
            Some(rest) if !rest.starts_with(|c: char| c.is_ascii_digit()) => text = rest,
            _ => return text,
        }
    }
}

/// [`Notation::parse`] with row 1 at the top, which needs no board.
pub(crate) fn parse_points(text: &str) -> Result<Vec<Point>, NotationError> {
    Notation::new(BoardSize::INFINITE).parse(text)
}

/// Writes points as `7,7 8,8`, which suits every board.
#[cfg(test)]
pub(crate) fn format_points(points: &[Point]) -> String {
    let words: Vec<String> = points.iter().map(Point::to_string).collect();
    words.join(" ")
}

fn lettered(text: &str) -> Option<(Point, &str)> {
    let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?;
    let (row, rest) = integer(&text[1..]).filter(|&(row, _)| row >= 1)?;
    let column = letter.to_ascii_lowercase() - b'a';
    Some((Point::new(column.into(), row - 1), rest))
}

fn numeric(text: &str) -> Option<(Point, &str)> {
    let (x, rest) = integer(text)?;
    let (y, rest) = integer(rest.trim_start().strip_prefix(',')?.trim_start())?;
    Some((Point::new(x, y), rest))
}

fn integer(text: &str) -> Option<(i32, &str)> {
    let digits = text.trim_prefix('-');
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_notations_name_the_same_points() {
        let expected = [Point::new(7, 7), Point::new(8, 8), Point::new(9, 9)];
        for text in [
            "h8i9j10",
            "H8 I9, J10",
            "7,7 8,8 9,9",
            " 7, 7; 8,8, j10\r\n",
        ] {
            assert_eq!(parse_points(text).unwrap(), expected, "{text}");
        }
    }

    #[test]
    fn written_points_read_back() {
        let points = [
            Point::new(-3, 12),
            Point::new(1_000_000_000, -1_000_000_000),
        ];
        assert_eq!(parse_points(&format_points(&points)).unwrap(), points);
    }

    #[test]
    fn an_error_names_the_point() {
        for text in ["h8 i0", "h8 7", "h8 é9", "h8 1,99999999999", "h8 i"] {
            let error = parse_points(text).unwrap_err().to_string();
            assert!(error.starts_with("point 2, at"), "{error}");
        }
    }
}

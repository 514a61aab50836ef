//! Lists of points as text: `h8i9j10`, or `7,7 8,8 -3,12`.

use crate::game::Point;

/// A list of points could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("point {number}, at {text:?}, is neither like h8 nor like 7,7")]
pub(crate) struct NotationError {
    number: usize,
    text: String,
}

/// Reads points in either notation, in any letter case, with or without separators.
pub(crate) fn parse_points(text: &str) -> Result<Vec<Point>, NotationError> {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '\u{feff}');
    let mut points = Vec::new();
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let (point, after) =
            lettered(rest)
                .or_else(|| numeric(rest))
                .ok_or_else(|| NotationError {
                    number: points.len() + 1,
                    text: rest.chars().take(16).collect(),
                })?;
        points.push(point);
        rest = after.trim_start_matches(is_separator);
    }
    Ok(points)
}

/// Writes points as `7,7 8,8`, which suits every board.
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
    let digits = text.strip_prefix('-').unwrap_or(text);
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
            assert_eq!(parse_points(text).unwrap_err().number, 2, "{text}");
        }
    }
}

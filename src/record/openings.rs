//! Files of openings, one a line.

use super::RecordError;
use super::limits::{MAX_GAMES, too_many};
use super::lines::content_lines;
use crate::game::{Notation, Point, Position, Variant, parse_points};

/// Reads openings in offset notation (`0,0, 1,-1`) or pos notation (`h8i7`). Each must be legal in
/// `variant`, and leave the game open.
pub fn parse_openings(bytes: &[u8], variant: Variant) -> Result<Vec<Vec<Point>>, RecordError> {
    let text = crate::text::decode(bytes)?;
    if content_lines(&text).nth(MAX_GAMES).is_some() {
        return Err(too_many("openings"));
    }
    let openings = content_lines(&text)
        .map(|(number, line)| parse_line(line, variant).map_err(|it| RecordError::at(number, it)))
        .collect::<Result<Vec<_>, _>>()?;
    if openings.is_empty() {
        return Err(RecordError::empty("openings"));
    }
    Ok(openings)
}

/// The stones of `opening` in offset notation.
pub fn format_offsets(opening: &Position) -> String {
    let centre = opening.variant().size().center();
    let offset = |&(Point { x, y }, _): &_| Point::new(x - centre.x, y - centre.y).to_string();
    let offsets: Vec<String> = opening.stones().iter().map(offset).collect();
    offsets.join(", ")
}

/// The same in pos notation.
pub fn format_pos(opening: &Position) -> String {
    let notation = Notation::new(opening.variant().size());
    opening
        .stones()
        .iter()
        .map(|it| notation.name(it.0))
        .collect()
}

fn parse_line(line: &str, variant: Variant) -> Result<Vec<Point>, String> {
    let mut moves = parse_points(line).map_err(|error| error.to_string())?;
    if !line.contains(|c: char| c.is_ascii_alphabetic()) {
        let Point { x, y } = variant.size().center();
        for point in &mut moves {
            *point = Point::new(point.x.saturating_add(x), point.y.saturating_add(y));
        }
    }
    let mut position = Position::new(variant);
    for (number, &point) in (1..).zip(&moves) {
        position
            .play(point)
            .map_err(|error| format!("move {number}: {error}"))?;
        if position.last_move_ends_game() {
            return Err(format!("move {number} ({point}) ends the game"));
        }
    }
    Ok(moves)
}

//! Files of openings.

use super::limits::MAX_GAMES;
use super::replay::illegal;
use super::{Collection, NodeId, Origin, ReadOptions, Record, RecordError};
use crate::game::{Color, Notation, Point, Position, Stone, Variant};

/// Reads openings for `variant`: one a line, as offsets from the centre (`0,0, 1,-1`) or as letters
/// (`h8i7`), or every variation of every game in any other format. `name` is the file's.
///
/// ```
/// use pentad::{Point, Variant, record};
///
/// let openings = record::parse_openings(b"0,0, 1,-1\nh8i7", None, Variant::default())?;
/// assert_eq!(openings, [[Point::new(7, 7), Point::new(8, 6)]; 2]);
/// # Ok::<(), pentad::RecordError>(())
/// ```
///
/// # Errors
/// If the file cannot be read or is for another board, or an opening is illegal or ends the game.
pub fn parse_openings(
    bytes: &[u8],
    name: Option<&str>,
    variant: Variant,
) -> Result<Vec<Vec<Point>>, RecordError> {
    let options = ReadOptions {
        rule: Some(variant.rule()),
        origin: Some(Origin::Center),
        game_per_line: true,
        fallback: variant,
        ..ReadOptions::default()
    };
    let mut openings = Vec::new();
    for game in Collection::open_with(bytes, name, options)?.games() {
        let game = game?;
        if game.board() != variant.size() {
            let (theirs, ours) = (game.board(), variant.size());
            return Err(RecordError::new(format!(
                "the openings are for the {theirs} board, not for {ours}"
            )));
        }
        for leaf in game.leaves() {
            if openings.len() == MAX_GAMES {
                return Err(RecordError::too_many(MAX_GAMES, "openings"));
            }
            openings.push(opening(&game, leaf, variant)?);
        }
    }
    if openings.is_empty() {
        return Err(RecordError::empty("openings"));
    }
    Ok(openings)
}

/// The stones at `leaf`, in an order in which black and white can play them.
fn opening(game: &Record, leaf: NodeId, variant: Variant) -> Result<Vec<Point>, RecordError> {
    let fault = |cause: String| illegal(cause).on_line(game.line(leaf));
    let end = game.replay(&game.path(leaf), variant)?;
    let mut stones = Color::BOTH.map(|color| {
        let own = (end.stones().iter()).filter(move |it| it.1 == Stone::Player(color));
        own.map(|it| it.0)
    });
    let (mut position, mut points) = (Position::new(variant), Vec::new());
    while let Some(point) = stones[position.to_move()].next() {
        points.push(point);
        if position.play(point).is_err() || position.last_move_ends_game() {
            let (number, name) = (points.len(), game.quote(point));
            return Err(fault(format!("move {number}: {name} ends the game")));
        }
    }
    if points.len() != end.stones().len() || position.to_move() != end.to_move() {
        let cause = "in an opening black and white take turns, and neither passes";
        return Err(fault(cause.to_owned()));
    }
    Ok(points)
}

/// The stones of `opening` as offsets from the centre, such as `0,0, 1,-1`.
#[must_use]
pub fn format_offsets(opening: &Position) -> String {
    let centre = opening.variant().size().center();
    let offset = |&(Point { x, y }, _): &_| Point::new(x - centre.x, y - centre.y).to_string();
    let offsets: Vec<String> = opening.stones().iter().map(offset).collect();
    offsets.join(", ")
}

/// The stones of `opening` as letters with row 1 at the top, such as `h8i7`.
#[must_use]
pub fn format_pos(opening: &Position) -> String {
    let notation = Notation::new(opening.variant().size());
    let stones = opening.stones().iter();
    stones.map(|it| notation.name(it.0)).collect()
}

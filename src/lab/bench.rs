//! The positions that speed is measured on.

use anyhow::Context;

use crate::game::{Point, Position, Variant, parse_points};

/// The depth to which `engine bench` searches each position.
pub const DEPTH: u32 = 13;

/// Openings and middle games on 15x15.
const GAMES: [&str; 8] = [
    "h8i9j7",
    "h8h9j10g7",
    "e5f7h6g4d8",
    "h8i7g7i9i8j8",
    "c4e5d7f6g8",
    "h8g9j9j7f7h6",
    "k4j6h5l7i8",
    "h8i9j7h7i6k8j6k6k7i5g6h6g5j4g7g8g4g3",
];

/// The positions, moved to the middle of the board of `variant`.
///
/// # Errors
/// If the board is smaller than 15x15.
pub fn positions(variant: Variant) -> anyhow::Result<Vec<Position>> {
    let center = variant.size().center();
    let centred = |point: Point| Point::new(point.x - 7 + center.x, point.y - 7 + center.y);
    let position = |game| {
        let moves: Vec<Point> = parse_points(game)?.into_iter().map(centred).collect();
        Position::from_moves(variant, &moves).context("the bench needs a board of 15x15 or more")
    };
    GAMES.into_iter().map(position).collect()
}

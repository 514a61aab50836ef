//! A game as a plain list of moves.

use super::lines::content_lines;
use super::{Record, RecordError};
use crate::game::parse_points;

pub(super) fn parse(text: &str) -> Result<Record, RecordError> {
    let mut game = Record::blank();
    for (number, line) in content_lines(text) {
        let points = parse_points(&without_move_numbers(line));
        for point in points.map_err(|error| RecordError::at(number, error))? {
            game.push_read(point, number)?;
        }
    }
    game.with_moves()
}

/// Turns `1. h8 2.i9` into `h8 i9`.
fn without_move_numbers(line: &str) -> String {
    let words = line.split_whitespace().map(|word| {
        let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
        // In `7.5,3` the dot is a decimal point.
        let is_a_move = |it: &&str| !it.starts_with(|c: char| c.is_ascii_digit());
        rest.strip_prefix('.').filter(is_a_move).unwrap_or(word)
    });
    words.flat_map(|word| [word, " "]).collect()
}

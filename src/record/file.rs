//! Telling the formats of game files apart.

use std::path::Path;

use super::text::{content_lines, read_text};
use super::{LoadedGame, RecordError, psq, sgf};
use crate::game::parse_points;

/// Reads game `number`, counted from 1, of a file in psq, rec or SGF, or of a list of moves.
///
/// The content decides the format. The extension only settles what the content leaves open.
pub(crate) fn read_game(path: &Path, number: usize) -> Result<LoadedGame, RecordError> {
    let text = read_text(path)?;
    let game = if psq::is_psq(&text) && !text.trim_start().starts_with('(') {
        psq::parse(&text)?
    } else if sgf::is_sgf(&text) {
        return sgf::parse(&text, number);
    } else if psq::is_rec(&text) || has_extension(path, "rec") {
        psq::parse_rec(&text)?
    } else {
        parse_move_list(&text)?
    };
    if number != 1 {
        return Err(RecordError::missing("game", number, 1));
    }
    Ok(game)
}

fn parse_move_list(text: &str) -> Result<LoadedGame, RecordError> {
    let mut game = LoadedGame::default();
    for (number, line) in content_lines(text) {
        let points = parse_points(&without_move_numbers(line));
        for point in points.map_err(|error| RecordError::at(number, error))? {
            game.push(point, number)?;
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

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

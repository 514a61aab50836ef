//! Yixin-Board's `.sav`: the height, the width, the number of moves, and then `row column` a line.

use super::lines::content_lines;
use super::{Record, RecordError};
use crate::game::{BoardSize, Move, Point};

const HEADER_LINES: usize = 3;

pub(super) fn is_sav(text: &str) -> bool {
    let header = content_lines(text).take(HEADER_LINES);
    header
        .filter(|(_, line)| line.parse::<u32>().is_ok())
        .count()
        == HEADER_LINES
}

pub(super) fn parse(text: &str) -> Result<Record, RecordError> {
    let (mut lines, mut last) = (content_lines(text), 0);
    let mut number = |meaning: &str| {
        let (at, line) = lines.next().unwrap_or((last + 1, ""));
        last = at;
        (line.parse::<u32>()).map_err(|_| RecordError::at(at, format!("expected {meaning}")))
    };
    let (height, width) = (number("the board's height")?, number("the board's width")?);
    let count = number("the number of moves")? as usize;
    let mut game = Record::blank();
    game.size = Some(BoardSize::new(width, height).map_err(|it| RecordError::at(1, it))?);
    for (at, line) in lines {
        let next = parse_move(line).ok_or(RecordError::at(at, "expected a move such as 7 7"))?;
        game.push_read(next, at)?;
        last = at;
    }
    if game.move_count() != count {
        let cause = format!(
            "the file announces {count} moves and holds {}",
            game.move_count()
        );
        return Err(RecordError::at(last, cause));
    }
    Ok(game)
}

fn parse_move(line: &str) -> Option<Move> {
    let (row, column) = line.split_once(char::is_whitespace)?;
    Some(Point::new(column.trim_start().parse().ok()?, row.parse().ok()?).into())
}

//! `.bdt`, one game a line: `event,place=[black,white,result,moves,alternative,swap,comment]`.

use super::lines::{HEADER_WITHIN_LINES, content_lines};
use super::name::printable;
use super::{Record, RecordError};
use crate::game::{BoardSize, Color, Move, Outcome, Point};

const SIDE: i32 = 15;
const LAYOUT: &str = "expected event,place=[black,white,result,moves,alternative,swap,comment]";

pub(super) fn is_bdt(text: &str) -> bool {
    let mut lines = content_lines(text).take(HEADER_WITHIN_LINES);
    lines.any(|(_, line)| fields(line).is_some())
}

pub(super) fn games(text: &str) -> impl Iterator<Item = Result<Record, RecordError>> {
    let is_title = |line: &str| !line.contains(['[', ']']);
    let titles = content_lines(text)
        .take(HEADER_WITHIN_LINES - 1)
        .take_while(|it| is_title(it.1));
    let skipped = if is_bdt(text) { titles.count() } else { 0 };
    content_lines(text)
        .skip(skipped)
        .map(|(number, line)| parse(line, number))
}

/// What precedes the brackets, and the fields within them.
fn fields(line: &str) -> Option<(&str, [&str; 7])> {
    let (occasion, rest) = line.split_once("=[")?;
    let fields: Vec<&str> = rest
        .strip_suffix(']')?
        .splitn(7, ',')
        .map(str::trim)
        .collect();
    Some((occasion, fields.try_into().ok()?))
}

fn parse(line: &str, number: usize) -> Result<Record, RecordError> {
    let (occasion, [black, white, result, moves, alternative, swap, comment]) =
        fields(line).ok_or_else(|| RecordError::at(number, LAYOUT))?;
    let mut game = Record::blank();
    game.size = Some(BoardSize::default());
    game.names = [black, white].map(printable);
    let (event, place) = occasion.rsplit_once(',').unwrap_or((occasion, ""));
    game.set_known_tags([("EV", event), ("PC", place)]);
    for (count, digits) in (1..).zip(moves.as_bytes().chunks(2)) {
        let fault = || RecordError::at(number, format!("move {count} is not like 88 or A7"));
        game.push_read(parse_move(digits).ok_or_else(fault)?, number)?;
    }
    match result {
        "+" => game.set_result(Outcome::Win(Color::Black)),
        "-" => game.set_result(Outcome::Win(Color::White)),
        "=" => game.set_result(Outcome::Draw),
        _ => {}
    }
    game.describe_opening(swap.trim_matches('?'), alternative, comment);
    Ok(game)
}

/// The column and the row, each from 1, with row 1 at the bottom.
fn parse_move(digits: &[u8]) -> Option<Move> {
    let digits: [u8; 2] = digits.try_into().ok()?;
    match digits.map(|digit| char::from(digit).to_digit(16).map(|it| it as i32)) {
        [Some(0), Some(0)] => Some(Move::Pass),
        [Some(column @ 1..), Some(row @ 1..)] => Some(Point::new(column - 1, SIDE - row).into()),
        _ => None,
    }
}

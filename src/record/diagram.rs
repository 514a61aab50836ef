//! A position drawn as text, as Pentad and many other programs print it.

use super::source::Spelling;
use super::{Record, RecordError};
use crate::game::{BoardSize, Color, Point, Position, Rows, Rule, Stone, Variant};

const BLACK: &str = "Xx●⚫@◆▲";
const WHITE: &str = "Oo○◯⚪◇△";
/// Besides the characters that draw boxes. `!` marks a forbidden point.
const EMPTY: &str = ".+-_,·・＋!";
/// What stands between the points, and what marks the last move and a winning row.
const SPACING: &str = "|─━═│┃║[]()*\u{fe0f}";
/// Part of a line that frames the board.
const RULER: &str = "--";
const FEWEST_ROWS: usize = 3;

struct Row {
    line: usize,
    label: Option<i32>,
    cells: Vec<Option<Stone>>,
}

pub(super) fn is_diagram(text: &str) -> bool {
    rows(text).nth(FEWEST_ROWS - 1).is_some()
}

/// The stones stand as they are drawn, whichever way the rows are numbered.
pub(super) fn parse(text: &str) -> Result<Record, RecordError> {
    let tallest = *BoardSize::SIDES.end() as usize;
    let rows: Vec<Row> = rows(text).take(tallest + 1).collect();
    let first = rows.first().ok_or(RecordError::empty("diagram"))?;
    let width = first.cells.len();
    if let Some(odd) = rows.iter().find(|it| it.cells.len() != width) {
        let count = odd.cells.len();
        let cause =
            format!("this row of the diagram has {count} points, and the first has {width}");
        return Err(RecordError::at(odd.line, cause));
    }
    // A row that was passed over would move the stones, or shrink the board.
    if let Some((line, _)) = (1..)
        .zip(text.lines())
        .find(|it| is_unreadable_row(it.1, width))
    {
        let cause = "this row of the diagram holds something other than X, O and empty points";
        return Err(RecordError::at(line, cause));
    }
    let size = BoardSize::new(width as u32, rows.len() as u32);
    let size = size.map_err(|error| RecordError::at(first.line, error))?;
    let mut position = Position::new(Variant::new(size, Rule::default()));
    for (y, row) in (0..).zip(&rows) {
        for (x, stone) in (0..).zip(&row.cells) {
            let placed = stone.map_or(Ok(()), |it| position.place(Point::new(x, y), it));
            placed.map_err(|error| RecordError::at(row.line, error))?;
        }
    }
    position.set_to_move(position.turn_by_count());

    let mut game = Record::blank();
    game.size = Some(size);
    game.set_start(&position);
    if let Some(side) = numbering(&rows)? {
        (game.source.rows, game.source.spelling) = (Some(side), Spelling::Letters(side));
    }
    Ok(game)
}

/// Where row 1 lies, if the rows are numbered from 1. Numbers that are not those of a whole board
/// show that rows are missing.
fn numbering(rows: &[Row]) -> Result<Option<Rows>, RecordError> {
    let labels: Vec<i32> = rows.iter().filter_map(|it| it.label).collect();
    let height = rows.len() as i32;
    let counts_from = |first: i32| labels.iter().copied().eq(first..first + height);
    let counts_down_to = |last: i32| labels.iter().copied().eq((last..last + height).rev());
    if counts_from(1) {
        Ok(Some(Rows::Top))
    } else if counts_down_to(1) {
        Ok(Some(Rows::Bottom))
    } else if labels.is_empty() || counts_from(0) || counts_down_to(0) {
        Ok(None)
    } else {
        Err(RecordError::at(
            rows[0].line,
            "the diagram is not a whole board of stones and empty points",
        ))
    }
}

fn rows(text: &str) -> impl Iterator<Item = Row> {
    (1..)
        .zip(text.lines())
        .filter_map(|(line, text)| row(line, text))
}

fn row(line: usize, text: &str) -> Option<Row> {
    let text = text.trim_matches(is_spacing);
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = &text[..text.len() - rest.len()];
    let drawn = rest.trim_suffix(number);
    let symbols = drawn.chars().filter(|&c| !is_spacing(c));
    let cells: Vec<_> = symbols.map(cell).collect::<Option<_>>()?;
    (cells.len() >= FEWEST_ROWS && !drawn.contains(RULER)).then(|| Row {
        line,
        label: number.parse().ok(),
        cells,
    })
}

fn is_unreadable_row(text: &str, width: usize) -> bool {
    let symbols = || text.chars().filter(|&c| !is_spacing(c));
    let is_ruler = text.contains(RULER) && symbols().all(|c| cell(c) == Some(None));
    let points = symbols().filter(|&c| cell(c).is_some()).count();
    let is_like_a_row = points >= 2 && 2 * points > width && 2 * points >= symbols().count();
    is_like_a_row && !is_ruler && row(0, text).is_none()
}

fn is_spacing(c: char) -> bool {
    c.is_whitespace() || SPACING.contains(c)
}

/// None if `symbol` is no point of a board.
#[expect(clippy::option_option)]
fn cell(symbol: char) -> Option<Option<Stone>> {
    match symbol {
        _ if BLACK.contains(symbol) => Some(Some(Stone::Player(Color::Black))),
        _ if WHITE.contains(symbol) => Some(Some(Stone::Player(Color::White))),
        '\u{2500}'..='\u{257f}' => Some(None),
        _ => EMPTY.contains(symbol).then_some(None),
    }
}

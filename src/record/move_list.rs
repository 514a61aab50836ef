//! Games as plain lists of moves: one a line, or one over several lines.
//!
//! A result, a link and move number 1 mark where games part. Between such marks, unnumbered lines
//! are one game if they can be, and otherwise a game a paragraph or a game a line.

use std::collections::VecDeque;
use std::iter::{self, Peekable};

use super::lines::{HEADER_WITHIN_LINES, content_lines};
use super::source::Spelling;
use super::{Assumption, Origin, ReadOptions, Record, RecordError, RecordErrorKind};
use crate::game::{BoardSize, Move, MoveText, Point, Position, Rows, Rule, Variant};

/// Lines shorter than this are a move or a pair of moves, and no game.
const SHORTEST_GAME: usize = 3;

struct Line {
    number: usize,
    follows_gap: bool,
    spelling: Spelling,
    text: Result<MoveText, RecordError>,
}

impl Line {
    fn moves(&self) -> &[Move] {
        self.text.as_ref().map_or(&[], |text| &text.moves)
    }

    fn is(&self, test: impl FnOnce(&MoveText) -> bool) -> bool {
        self.text.as_ref().is_ok_and(test)
    }
}

impl Spelling {
    /// How `text` writes its points. If they are numbers, this moves them from `origin` to the board.
    pub(super) fn of(text: &mut MoveText, rows: Rows, origin: Point) -> Self {
        if text.has_letters {
            return Self::Letters(if text.is_link { Rows::Bottom } else { rows });
        }
        for next in &mut text.moves {
            if let Move::Play(Point { x, y }) = next {
                (*x, *y) = (x.saturating_add(origin.x), y.saturating_add(origin.y));
            }
        }
        Self::Numbers(origin)
    }
}

pub(super) fn is_list(text: &str, options: ReadOptions) -> bool {
    let first = content_lines(text).next();
    first.is_some_and(|(_, line)| options.notation().parse_moves(line).is_ok())
}

/// Whether the text begins like a list of moves, though it may be a damaged one.
pub(super) fn has_moves(text: &str) -> bool {
    let notation = ReadOptions::default().notation();
    let is_move = |text| {
        notation
            .parse_moves(text)
            .is_ok_and(|it| !it.moves.is_empty())
    };
    let mut lines = content_lines(text).take(HEADER_WITHIN_LINES);
    lines.any(|(_, line)| line.split_whitespace().take(2).any(is_move))
}

/// Where the numbers of a list count from. Files of openings hold offsets from the centre, with a
/// comma between the points, as in `0,0, 1,-1`.
pub(super) fn origin(text: &str, options: ReadOptions) -> Result<Origin, RecordError> {
    let size = options.unstated_board();
    let center = size.center();
    let (mut first, mut has_negative, mut has_commas, mut fits) = (None, false, true, true);
    let mut has_several = false;
    for (number, line) in content_lines(text) {
        let is_numeric = size != BoardSize::INFINITE && !line.contains(char::is_alphabetic);
        let Some(points) = options.notation().parse(line).ok().filter(|_| is_numeric) else {
            return Ok(Origin::Corner);
        };
        first = first.or(points.first().map(|&point| (number, point)));
        has_several |= points.len() > 1;
        has_commas &= line.matches(',').count() + 1 >= 2 * points.len();
        for Point { x, y } in points {
            has_negative |= x < 0 || y < 0;
            fits &= size.contains(Point::new(
                x.saturating_add(center.x),
                y.saturating_add(center.y),
            ));
        }
    }
    match first {
        _ if has_negative && (fits || has_commas && has_several) => Ok(Origin::Center),
        Some((_, point)) if point == center => Ok(Origin::Corner),
        Some((line, point)) if fits && has_commas && has_several => {
            if point == Point::new(0, 0) {
                return Ok(Origin::Center);
            }
            let cause = format!(
                "{point} is ambiguous: it may count from the corner, or from the centre as in a file \
                 of openings; say which with --origin corner or --origin center"
            );
            Err(RecordError::at(line, cause).of_kind(RecordErrorKind::Ambiguous))
        }
        _ => Ok(Origin::Corner),
    }
}

pub(super) fn games(
    text: &str,
    options: ReadOptions,
) -> impl Iterator<Item = Result<Record, RecordError>> {
    let mut previous = 0;
    let origin = match options.origin {
        Some(Origin::Center) => options.unstated_board().center(),
        _ => Point::new(0, 0),
    };
    let lines = content_lines(text).map(move |(number, line)| {
        let mut text = options.notation().parse_moves(line);
        let spell = |text| Spelling::of(text, options.rows.unwrap_or_default(), origin);
        Line {
            number,
            follows_gap: std::mem::replace(&mut previous, number) + 1 < number,
            spelling: text.as_mut().map_or_default(spell),
            text: text.map_err(|error| RecordError::at(number, error)),
        }
    });
    let (mut lines, mut ready, mut is_per_line) = (lines.peekable(), VecDeque::new(), false);
    iter::from_fn(move || {
        while ready.is_empty() {
            lines.peek()?;
            let block = next_block(&mut lines);
            let parts = split(&block, options.game_per_line, is_per_line);
            // A long list comes in several blocks, of which the last may be too short to judge.
            is_per_line = parts.len() > 1 && parts.len() == block.len();
            let has_content =
                |part: &&[Line]| part.iter().any(|it| !it.is(|it| it.moves.is_empty()));
            ready.extend(parts.into_iter().filter(has_content).map(join));
        }
        ready.pop_front()
    })
}

/// The lines up to the next mark, or up to the end of a paragraph once no game could be so long.
fn next_block(lines: &mut Peekable<impl Iterator<Item = Line>>) -> Vec<Line> {
    let (mut block, mut size) = (Vec::<Line>::new(), 0);
    while let Some(line) = lines.next_if(|line| {
        let is_long = size > BoardSize::MAX_STONES * if line.follows_gap { 1 } else { 2 };
        let is_parted = |last: &Line| last.is(|it| it.is_closed) || line.is(MoveText::opens_game);
        !is_long && !block.last().is_some_and(is_parted)
    }) {
        size += line.moves().len().max(1);
        block.push(line);
    }
    block
}

fn split(block: &[Line], is_asked: bool, goes_on: bool) -> Vec<&[Line]> {
    if is_asked
        && !block
            .iter()
            .any(|line| line.is(|it| it.first_number.is_some()))
    {
        return block.chunks(1).collect();
    }
    if !could_be_several(block) {
        return vec![block];
    }
    let is_asked =
        goes_on && !block[0].follows_gap && !block[block.len() - 1].is(|it| it.is_closed);
    let is_one = |lines: &[Line]| !could_be_several(lines) || !is_asked && can_be_one(lines);
    if is_one(block) {
        return vec![block];
    }
    let paragraphs = block.chunk_by(|_, next| !next.follows_gap);
    let parts = paragraphs.flat_map(|it| it.chunks(if is_one(it) { it.len() } else { 1 }));
    parts.collect()
}

fn could_be_several(lines: &[Line]) -> bool {
    let long = lines.iter().filter(|it| it.moves().len() >= SHORTEST_GAME);
    long.count() > 1
        && !lines
            .iter()
            .any(|line| line.is(|it| it.first_number.is_some()))
}

/// No point comes twice, and no line but the last ends with a five.
fn can_be_one(lines: &[Line]) -> bool {
    let mut position = Position::new(Variant::new(BoardSize::INFINITE, Rule::Standard));
    lines.iter().all(|line| {
        !position.last_move_ends_game()
            && line.moves().iter().all(|next| match next {
                Move::Play(point) => position.play(*point).is_ok(),
                Move::Pass => position.replay(Move::Pass).is_ok(),
            })
    })
}

fn join(lines: &[Line]) -> Result<Record, RecordError> {
    let mut game = Record::blank();
    for line in lines {
        for &next in &line.text.as_ref().map_err(Clone::clone)?.moves {
            game.push_read(next, line.number)?;
        }
    }
    let is_marked = lines.last().is_some_and(|line| line.is(|it| it.is_closed));
    if let Some(result) = lines
        .last()
        .and_then(|line| line.text.as_ref().ok()?.result)
    {
        game.set_result(result);
    }
    if could_be_several(lines) && !is_marked {
        game.source.assume(Assumption::JoinedLines);
    }
    if let Some(line) = lines.iter().find(|it| !it.moves().is_empty()) {
        game.source.spelling = line.spelling;
        game.source.rows = line.is(|it| it.is_link).then_some(Rows::Bottom);
    }
    Ok(game)
}

//! Games as plain lists of moves: one a line, or one over several lines.
//!
//! A result, a link and move number 1 mark where games part. Between such marks, unnumbered lines
//! are one game if they can be, and otherwise a game a paragraph or a game a line.

use std::collections::VecDeque;
use std::iter::{self, Peekable};

use super::lines::content_lines;
use super::{ReadOptions, Record, RecordError};
use crate::game::{BoardSize, Move, MoveText, Notation, Position, Rule, Variant};

/// Lines shorter than this are a move or a pair of moves, and no game.
const SHORTEST_GAME: usize = 3;

struct Line {
    number: usize,
    follows_gap: bool,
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

pub(super) fn is_list(text: &str, notation: Notation) -> bool {
    let mut lines = content_lines(text);
    lines
        .next()
        .is_some_and(|(_, line)| notation.parse_moves(line).is_ok())
}

pub(super) fn games(
    text: &str,
    options: ReadOptions,
) -> impl Iterator<Item = Result<Record, RecordError>> {
    let mut previous = 0;
    let lines = content_lines(text).map(move |(number, line)| Line {
        number,
        follows_gap: std::mem::replace(&mut previous, number) + 1 < number,
        text: (options.notation.parse_moves(line)).map_err(|it| RecordError::at(number, it)),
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
    if !could_be_several(block) {
        return vec![block];
    }
    let is_asked = is_asked
        || goes_on && !block[0].follows_gap && !block[block.len() - 1].is(|it| it.is_closed);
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
    game.source.may_be_several = could_be_several(lines) && !is_marked;
    Ok(game)
}

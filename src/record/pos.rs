//! RenLib's `.pos`: a count, and then a byte for each move on 15x15.

use super::bytes::is_line_end;
use super::{Record, RecordError};
use crate::game::{BoardSize, Move, Point};

const SIDE: u8 = 15;
const PASS: u8 = 0xf0;

/// Text can have the right length too, but it repeats its bytes.
pub(super) fn is_pos(bytes: &[u8]) -> bool {
    let [count, moves @ ..] = bytes else {
        return false;
    };
    let is_new = |(at, byte): (usize, &u8)| *byte == PASS || !moves[..at].contains(byte);
    moves.len() == usize::from(*count) && moves.iter().enumerate().all(is_new)
}

pub(super) fn parse(bytes: &[u8]) -> Result<Record, RecordError> {
    let (&count, moves) = bytes.split_first().ok_or(RecordError::empty("game"))?;
    let (moves, rest) = moves.split_at(moves.len().min(count.into()));
    if moves.len() < count.into() || !is_line_end(rest) {
        let cause = format!(
            "the file announces {count} moves and holds {}",
            bytes.len() - 1
        );
        return Err(RecordError::at_byte(1 + moves.len(), cause));
    }
    let mut game = Record::blank();
    game.size = Some(BoardSize::default());
    for (offset, &byte) in (1..).zip(moves) {
        game.push(match byte {
            PASS => Move::Pass,
            _ if byte < SIDE * SIDE => {
                Point::new((byte % SIDE).into(), (byte / SIDE).into()).into()
            }
            _ => {
                return Err(RecordError::at_byte(
                    offset,
                    format!("{byte:#04x} is no point"),
                ));
            }
        });
    }
    Ok(game)
}

/// The moves are on a board of 15x15.
pub(super) fn format(moves: &[Move]) -> Result<Vec<u8>, RecordError> {
    let count = u8::try_from(moves.len());
    let count = count.map_err(|_| RecordError::beyond("pos", "more than 255 moves"))?;
    let byte = |next: &Move| {
        next.point()
            .map_or(PASS, |at| at.y as u8 * SIDE + at.x as u8)
    };
    Ok([count].into_iter().chain(moves.iter().map(byte)).collect())
}

//! Refereeing one game.

use super::player::Player;
use super::{Failure, Terms};
use crate::game::{Color, Outcome, Position};
use crate::record::{Ending, Offence, Record};

pub(crate) struct PlayedGame {
    /// Counted from zero. Games `2n` and `2n + 1` are a pair, and A is black in the first.
    pub(crate) index: u64,
    pub(crate) record: Record,
    pub(crate) outcome: Outcome,
    pub(crate) ending: Ending,
}

impl PlayedGame {
    /// The colours of A and B.
    pub(crate) fn colors(&self) -> [Color; 2] {
        if self.index.is_multiple_of(2) {
            [Color::Black, Color::White]
        } else {
            [Color::White, Color::Black]
        }
    }
}

/// Plays from `opening` to the end, unless the match is stopped. Black's player comes first.
pub(super) fn play(
    index: u64,
    mut players: [&mut Player<'_>; 2],
    opening: &Position,
    terms: &Terms,
) -> Option<PlayedGame> {
    let mut record = Record::new(&Position::new(terms.variant));
    for &(point, _) in opening.stones() {
        let node = record.push(point.into());
        "opening".clone_into(&mut record.notes_mut(node).comment);
    }
    let (outcome, ending) = match play_out(&mut players, opening.clone(), &mut record, terms) {
        Ok(end) => end,
        Err((_, Failure::Stopped)) => return None,
        Err((color, Failure::Forfeit(forfeit))) => {
            players[color].discard();
            (Outcome::Win(!color), Ending::Forfeit(forfeit))
        }
    };
    record.names = players.map(|player| Some(player.entrant.command.to_string()));
    record.conclude(outcome, Some(ending.clone()));
    Some(PlayedGame {
        index,
        record,
        outcome,
        ending,
    })
}

fn play_out(
    players: &mut [&mut Player<'_>; 2],
    mut position: Position,
    record: &mut Record,
    terms: &Terms,
) -> Result<(Outcome, Ending), (Color, Failure)> {
    for color in Color::BOTH {
        players[color].new_game().map_err(|it| (color, it))?;
    }
    while record.move_count() < terms.move_cap {
        let color = position.to_move();
        let (point, time) = players[color].choose(&position).map_err(|it| (color, it))?;
        if let Err(error) = position.play(point) {
            return Err((
                color,
                Offence::IllegalMove.because(error.to_string()).into(),
            ));
        }
        let node = record.push(point.into());
        record.notes_mut(node).time = Some(time);
        if position.wins_at(point, color) {
            return Ok((Outcome::Win(color), Ending::Row));
        }
        if position.ended_in_foul() {
            return Ok((Outcome::Win(!color), Ending::Foul));
        }
        if position.is_full() {
            return Ok((Outcome::Draw, Ending::FullBoard));
        }
    }
    Ok((Outcome::Draw, Ending::MoveCap))
}

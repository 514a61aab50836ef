//! Refereeing one game.

use std::time::Duration;

use super::player::Player;
use super::{Failure, Terms};
use crate::game::{Color, Outcome, Point, Position};
use crate::record::{Ending, GameRecord, Offence};

type Moves = Vec<(Point, Option<Duration>)>;

/// Plays from `opening` to the end, unless the match is stopped. Black's player comes first.
pub(super) fn play(
    mut players: [&mut Player<'_>; 2],
    opening: &Position,
    terms: &Terms,
) -> Option<GameRecord> {
    let mut moves = opening.stones().iter().map(|&(at, _)| (at, None)).collect();
    let (outcome, ending) = match play_out(&mut players, opening.clone(), &mut moves, terms) {
        Ok(end) => end,
        Err((_, Failure::Stopped)) => return None,
        Err((color, Failure::Forfeit(forfeit))) => {
            players[color].discard();
            (Outcome::Win(!color), Ending::Forfeit(forfeit))
        }
    };
    Some(GameRecord {
        variant: terms.variant,
        names: players.map(|player| player.entrant.command.to_string()),
        moves,
        outcome,
        ending,
    })
}

fn play_out(
    players: &mut [&mut Player<'_>; 2],
    mut position: Position,
    moves: &mut Moves,
    terms: &Terms,
) -> Result<(Outcome, Ending), (Color, Failure)> {
    for color in Color::BOTH {
        players[color].new_game().map_err(|it| (color, it))?;
    }
    while moves.len() < terms.move_cap {
        let color = position.to_move();
        let (point, time) = players[color].choose(&position).map_err(|it| (color, it))?;
        if let Err(error) = position.play(point) {
            return Err((
                color,
                Offence::IllegalMove.because(error.to_string()).into(),
            ));
        }
        moves.push((point, Some(time)));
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

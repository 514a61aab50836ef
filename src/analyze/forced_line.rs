//! Playing a forced line out to the end of the game. A search knows only its beginning.

use crate::game::{Outcome, Point, Position};
use crate::search::Line;

/// Makes a forced `line` from `position` end as its score says, or else stop before any end.
/// `best` gives the best play at a position, and is told whether the winner is to move there.
pub(crate) fn play_out(
    position: &Position,
    line: &mut Line,
    mut best: impl FnMut(&Position, bool) -> Option<Line>,
) {
    if !line.score.is_decided() || line.moves.is_empty() {
        return;
    }
    let winner = [!position.to_move(), position.to_move()][usize::from(line.score.is_win())];
    let mut finish = |known: &[Point]| {
        let (mut end, mut moves) = (after(position, known)?, known.to_vec());
        while end.outcome().is_none() {
            let is_winner = end.to_move() == winner;
            let next = best(&end, is_winner).filter(|it| !is_winner || it.score.is_win())?;
            let trusted = if is_winner {
                &next.moves
            } else {
                &next.moves[..1]
            };
            end = after(&end, trusted)?;
            moves.extend(trusted);
        }
        (end.outcome() == Some(Outcome::Win(winner))).then_some(moves)
    };
    let afresh = (line.moves.len() > 1).then_some(&line.moves[..1]);
    if let Some(moves) = finish(&line.moves).or_else(|| finish(afresh?)) {
        line.moves = moves;
    } else if after(position, &line.moves).is_none_or(|end| end.outcome().is_some()) {
        line.moves.truncate(1);
    }
}

fn after(position: &Position, moves: &[Point]) -> Option<Position> {
    let mut end = position.clone();
    let played = moves.iter().try_for_each(|&it| end.replay(it.into()));
    played.ok().map(|()| end)
}

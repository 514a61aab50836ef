//! The move that brings the score nearest to a given one.

use crate::game::Position;
use crate::limits::Limits;
use crate::search::{Analysis, Engine, SearchError};

/// The unbounded board has no end of moves.
const MOST_MOVES: usize = 400;

/// Scores every move, and keeps the one that is nearest to `target` for its player.
pub(crate) fn even_move(
    engine: &mut Engine,
    position: &Position,
    target: i32,
    limits: &Limits,
) -> Result<Analysis, SearchError> {
    let analysis = engine.search(position, &limits.clone().lines(MOST_MOVES))?;
    let gap = |&index: &usize| analysis.lines[index].score.value().abs_diff(target);
    let nearest = (0..analysis.lines.len()).min_by_key(gap).unwrap_or(0);
    Ok(analysis.only(nearest))
}

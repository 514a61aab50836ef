//! Starting a search from what earlier ones found at the same position.
//!
//! The moves that are recalled go first, and each keeps its score until the search has passed the
//! depth that gave it. They are searched all the same, since the deeper depths need the table.

use super::Score;
use super::scale::Scale;
use crate::board::{Board, Cell};
use crate::game::Point;
use crate::limits::{Limits, Recalled};

/// Puts the recalled moves before the other `cells`, in their own order, and in place of their twins.
pub(super) fn lead_with_recalled(cells: &mut Vec<Cell>, board: &mut Board, limits: &Limits) {
    for point in limits.recalled.iter().rev().filter_map(|it| it.point) {
        if !limits.excluded.contains(&point) {
            cells.retain(|&other| !limits.twins.are_alike(board.point(other), point));
            cells.insert(0, board.cell_at(point));
        }
    }
}

/// The score of the root's move on `point`, for which a search to `depth` has just `found` one.
pub(super) fn score_with_recalled(
    limits: &Limits,
    scale: Scale,
    point: Point,
    found: Score,
    depth: u32,
) -> Score {
    let Some(recalled) = recalled_for(limits, point) else {
        return found;
    };
    let score = scale.own(Score::from_value(recalled.score));
    if score.is_decided() {
        found.held_to(score)
    } else if found.is_decided() || depth > recalled.depth {
        found
    } else if recalled.point.is_some() {
        score
    } else {
        found.min(score)
    }
}

/// The score to give out for the root's move on `point`. One that is still the recalled score comes
/// back as it was given, which rounding twice would not ensure.
pub(super) fn shown_score(limits: &Limits, scale: Scale, point: Point, score: Score) -> Score {
    let recalled = recalled_for(limits, point).map(|it| Score::from_value(it.score));
    (recalled.filter(|&it| scale.own(it) == score)).unwrap_or(scale.shown(score))
}

fn recalled_for(limits: &Limits, point: Point) -> Option<&Recalled> {
    let is_of_move = |it: &&Recalled| it.point.is_none_or(|it| limits.twins.are_alike(it, point));
    limits.recalled.iter().find(is_of_move)
}

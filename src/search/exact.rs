//! Perfect play where the whole game can be searched at once, as in Tic-Tac-Toe.

use super::clock::Clock;
use super::{Analysis, Line, Score};
use crate::game::Position;
use crate::limits::Limits;
use crate::solve::{RankedMove, Verdict, rank_moves};

/// This many empty points are solved in about a millisecond, so no limit needs watching.
const MOST_EMPTY_POINTS: usize = 9;

/// The exact result of the best stones, if so few points are left.
pub(super) fn solve(position: &Position, limits: &Limits, clock: &Clock) -> Option<Analysis> {
    let empty = few_empty_points(position)?;
    let ranked = rank_moves(position, &limits.excluded, &Limits::default())?;
    let mut lines: Vec<Line> = ranked.moves.iter().map(line_of).collect();
    lines.retain(|line| !line.moves.is_empty());
    limits.twins.thin(&mut lines, |line| line.moves[0]);
    lines.truncate(limits.lines.max(1));
    let analysis = Analysis {
        is_cut_short: false,
        line_depths: vec![empty as u32; lines.len()],
        lines,
        depth: empty as u32,
        nodes: ranked.nodes,
        time: clock.elapsed(),
    };
    (!analysis.lines.is_empty()).then_some(analysis)
}

/// The score of a pass, if so few points are left and it is better than every stone.
pub(crate) fn best_pass(position: &Position) -> Option<Score> {
    few_empty_points(position).filter(|_| position.may_pass())?;
    let best = line_of(
        rank_moves(position, &[], &Limits::default())?
            .moves
            .first()?,
    );
    best.moves.is_empty().then_some(best.score)
}

fn few_empty_points(position: &Position) -> Option<usize> {
    let size = position.variant().size();
    let empty = size.capacity() - position.stones().len();
    (size.sides().is_some() && empty <= MOST_EMPTY_POINTS).then_some(empty)
}

/// A line holds stones, so it stops before a pass.
fn line_of(found: &RankedMove) -> Line {
    Line {
        score: match found.verdict {
            Verdict::Win => Score::win(found.line.len()),
            Verdict::Loss => Score::loss(found.line.len()),
            _ => Score::DRAW,
        },
        moves: found.line.iter().map_while(|it| it.point()).collect(),
    }
}

//! Perfect play where the whole game can be searched at once, as in Tic-Tac-Toe.

use super::clock::Clock;
use super::{Analysis, Line, Score};
use crate::game::Position;
use crate::limits::Limits;
use crate::solve::{Verdict, rank_moves};

/// This many empty points are solved in about a millisecond, so no limit needs watching.
const MOST_EMPTY_POINTS: usize = 9;

/// The exact result of the best moves, if so few points are left.
pub(super) fn solve(position: &Position, limits: &Limits, clock: &Clock) -> Option<Analysis> {
    let size = position.variant().size();
    let empty = size.capacity() - position.stones().len();
    if size.sides().is_none() || empty > MOST_EMPTY_POINTS {
        return None;
    }
    let mut ranked = rank_moves(position, &limits.excluded, &Limits::default())?;
    limits.twins.thin(&mut ranked.moves, |found| found.line[0]);
    let best = ranked.moves.into_iter().take(limits.lines.max(1));
    let lines = best.map(|found| Line {
        score: match found.verdict {
            Verdict::Win => Score::win(found.line.len()),
            Verdict::Loss => Score::loss(found.line.len()),
            _ => Score::DRAW,
        },
        moves: found.line,
    });
    let lines: Vec<Line> = lines.collect();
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

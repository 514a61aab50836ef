//! Exact solving of positions with few empty points.

mod layout;
mod state;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use self::layout::{Layout, each};
use self::state::{PASS, State};
use super::negamax::Negamax;
use super::{Game, Solution, SolveError, Verdict};
use crate::game::{Move, Outcome, Point, Position};
use crate::limits::{Limits, Meter};

/// The most empty points that [`exact`] takes.
pub(crate) const MAX_EXACT_POINTS: usize = layout::Cells::BITS as usize;

/// Finds the value of a position with perfect play: the shortest win, the longest loss, or a draw.
/// In renju both sides may pass, so read the line from [`Solution::moves`].
///
/// ```
/// use pentad::solve::{self, Verdict};
/// use pentad::{Limits, Position, Rule, Variant};
///
/// let tic_tac_toe = Position::new(Variant::new("3".parse()?, Rule::Freestyle));
/// assert_eq!(solve::exact(&tic_tac_toe, &Limits::default())?.verdict, Verdict::Draw);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the game goes on and has more than 64 empty points.
pub fn exact(position: &Position, limits: &Limits) -> Result<Solution<Point>, SolveError> {
    if let Some(outcome) = position.outcome() {
        let verdict = match outcome {
            Outcome::Win(color) if color == position.to_move() => Verdict::Win,
            Outcome::Win(_) => Verdict::Loss,
            Outcome::Draw => Verdict::Draw,
        };
        return Ok(Solution::new(verdict, Vec::new(), &Meter::start(limits)));
    }
    let layout = Layout::new(position)?;
    let solution = super::game(&State::new(&layout), limits);
    let moves = solution.line.iter().map(|&cell| layout.move_at(cell));
    Ok(Solution {
        nodes: solution.nodes,
        time: solution.time,
        ..Solution::of_moves(solution.verdict, moves.collect(), &Meter::start(limits))
    })
}

/// The exact result of each move of a position.
pub(crate) struct RankedMoves {
    /// Best first.
    pub(crate) moves: Vec<RankedMove>,
    pub(crate) nodes: u64,
}

pub(crate) struct RankedMove {
    /// A win, a loss or a draw, for the side that plays the move.
    pub(crate) verdict: Verdict,
    /// The move and perfect play after it, to the end of the game.
    pub(crate) line: Vec<Move>,
}

/// Solves every move on an empty point that is not `excluded`, and a pass where that is allowed. A
/// foul is a loss in one ply. Gives nothing if there are more than 64 empty points, or the budget
/// runs out.
pub(crate) fn rank_moves(
    position: &Position,
    excluded: &[Point],
    limits: &Limits,
) -> Option<RankedMoves> {
    let layout = Layout::new(position).ok()?;
    let root = State::new(&layout);
    let mut solver = Negamax::new(limits);
    // Among moves of equal value, the promising ones give the opponent most room to go wrong.
    let promising: Vec<usize> = root.moves().into_iter().filter(|&it| it != PASS).collect();
    let others = each(root.empty()).filter(|cell| !promising.contains(cell));
    let mut ranked = Vec::new();
    let pass = root.may_pass().then_some(PASS);
    for cell in promising.iter().copied().chain(others).chain(pass) {
        if layout
            .points
            .get(cell)
            .is_none_or(|it| !excluded.contains(it))
        {
            solver.meter.tick().ok()?;
            let (value, rest) = solver.solve(&root.after(cell)).ok()?;
            let cells = std::iter::once(cell).chain(rest);
            let line = cells.map(|cell| layout.move_at(cell)).collect();
            ranked.push((value.before_move(), line));
        }
    }
    ranked.sort_by_key(|&(value, _)| Reverse(value));
    let moves = ranked.into_iter().map(|(value, line)| RankedMove {
        verdict: value.verdict(),
        line,
    });
    Some(RankedMoves {
        moves: moves.collect(),
        nodes: solver.meter.nodes(),
    })
}

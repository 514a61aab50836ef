//! When the engine passes in renju.

use crate::game::{Move, Position};
use crate::search::{Line, Score, best_pass};

/// The first move of `line`, which a search of `position` found, or a pass where renju allows one
/// and it is better: in place of a foul, to draw a worse game when the opponent has just passed, or
/// where every stone spoils one of the last few points.
///
/// ```
/// use pentad::{Engine, Limits, Move, Position, opening::move_or_pass};
///
/// let black_leads: Position = "15x15 renju: h8 a1 i8 a15 h9 o1 pass".parse()?;
/// let analysis = Engine::new().search(&black_leads, &Limits::default().nodes(2_000))?;
/// assert_eq!(move_or_pass(&black_leads, &analysis.lines[0]), Move::Pass);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub fn move_or_pass(position: &Position, line: &Line) -> Move {
    let point = line.moves[0];
    let takes_draw = position.follows_pass() && line.score < Score::DRAW;
    if position.may_pass()
        && (takes_draw || !position.is_legal(point) || best_pass(position).is_some())
    {
        Move::Pass
    } else {
        Move::Play(point)
    }
}

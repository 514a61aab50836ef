//! Two searches for threats that share one budget.
//!
//! The quick one finds nearly every win, and sooner. The complete one finds those that hang on a
//! long or scattered line of fours, and only it can rule a win out.

use std::collections::VecDeque;

use super::fours::{Effort, Fours};
use super::search::{Progress, Search};
use crate::board::Board;
use crate::game::Point;
use crate::limits::Meter;
use crate::solve::proof::Step;

/// The nodes of the complete search's first turn. Turns grow, so that any one step fits in the end.
const FIRST_TURN: u64 = 10_000;
/// How many times as long the quick search's turns are.
const QUICK_SHARE: u64 = 4;

/// Why a search has no win to show.
pub(super) enum Failure {
    NoWin,
    /// There is none within the limit on plies.
    TooLong,
    /// Another limit was reached.
    Spent,
}

/// The steps of a win, which begins with `first` if that is given. The caller's table and each
/// search's take `table_bytes`.
pub(super) fn take_turns(
    (board, first): (&Board, Option<Point>),
    meter: &mut Meter,
    table_bytes: usize,
) -> Result<Vec<Step>, Failure> {
    let graph_bytes = meter.memory() - 3 * table_bytes;
    let new_search = |effort| {
        let mut fours = Fours::new(board.clone(), meter.clone(), table_bytes);
        fours.set_effort(effort);
        fours.begin_with(first);
        (effort, Search::new(fours, board.to_move()))
    };
    let mut waiting = VecDeque::from([Effort::Quick, Effort::Complete].map(new_search));
    let (mut turn, mut failure) = (FIRST_TURN, Failure::Spent);
    while let Some((effort, mut search)) = waiting.pop_front() {
        meter.cap(match effort {
            Effort::Quick => turn * QUICK_SHARE,
            Effort::Complete => turn,
        });
        turn += turn / 16;
        let taken: usize = waiting.iter().map(|(_, other)| other.bytes()).sum();
        match search.run(meter, graph_bytes.saturating_sub(taken)) {
            Progress::Won(root) => return Ok(search.proof(root)),
            Progress::Refuted if effort == Effort::Complete => return Err(Failure::NoWin),
            Progress::CutShort if effort == Effort::Complete => failure = Failure::TooLong,
            Progress::Paused if meter.is_spent() => break,
            Progress::Paused => waiting.push_back((effort, search)),
            Progress::Refuted | Progress::CutShort | Progress::Stuck => {}
        }
    }
    Err(failure)
}

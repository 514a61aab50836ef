//! Proving results: wins by fours, wins by threats, and the exact value of small games.

mod defences;
mod first_moves;
mod game;
mod method;
mod negamax;
mod proof;
mod relevance;
mod small;
mod solution;
mod threats;

/// The solvers' name for [`Limits`](crate::Limits).
#[doc(no_inline)]
pub use crate::limits::Limits as Budget;
pub use defences::{Defences, defences};
pub use first_moves::{WinningMove, WinningMoves, winning_moves};
pub(crate) use first_moves::{solve_reply, try_each};
pub use game::{Ending, Game};
pub use method::{Goal, Method, auto, pursue};
pub use negamax::game;
pub(crate) use proof::{Check, Step};
pub use proof::{Proof, ProofError, Strategy};
pub use small::exact;
pub(crate) use small::{MAX_EXACT_POINTS, RankedMove, rank_moves};
pub use solution::{Solution, SolveError, Verdict};
pub(crate) use threats::{Attempt, Guide, Hints, Length, Prover, Sentry, Win, by_threats};
pub use threats::{any_vct, vcf, vct};

//! Proving results: wins by fours, wins by threats, and the exact value of small games.

mod budget;
mod game;
mod negamax;
mod small;
mod solution;

pub use budget::Budget;
pub use game::{Ending, Game};
pub use negamax::game;
pub use small::exact;
pub(crate) use small::rank_moves;
pub use solution::{Solution, SolveError, Verdict};

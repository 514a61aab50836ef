//! Proving results: wins by fours, wins by threats, and the exact value of small games.

mod budget;
mod game;
mod negamax;
mod proof;
mod small;
mod solution;
mod threats;

pub use budget::Budget;
pub use game::{Ending, Game};
pub use negamax::game;
pub use proof::{Proof, ProofError};
pub use small::exact;
pub(crate) use small::{MAX_EXACT_POINTS, rank_moves};
pub use solution::{Solution, SolveError, Verdict};
pub use threats::{vcf, vct};

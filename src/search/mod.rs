//! Finding the best move.

mod analysis;
mod candidates;
mod clock;
mod correction;
mod depth;
mod engine;
mod eval_cache;
mod exact;
mod guide;
mod history;
mod known_wins;
mod lazy_smp;
mod leaf;
mod level;
mod line;
mod move_lists;
mod negamax;
mod node;
mod picker;
mod promise;
mod proofs;
mod recall;
mod root;
mod sample;
mod scale;
mod score;
mod selectivity;
mod stance;
mod static_eval;
mod table;
mod tally;
#[cfg(test)]
mod tests;
mod tunables;
mod worker;

pub use analysis::{Analysis, Line, SearchError};
pub use engine::Engine;
#[cfg(feature = "brain")]
pub(crate) use engine::SOLVER_EXTRA_BYTES;
pub(crate) use exact::best_pass;
pub use level::{Level, LevelError, Opponent};
pub use score::Score;
#[cfg(feature = "tuning")]
pub use tunables::overrides;

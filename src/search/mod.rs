//! Finding the best move.

mod analysis;
mod candidates;
mod clock;
mod depth;
mod engine;
mod exact;
mod history;
mod leaf;
mod limits;
mod line;
mod negamax;
#[cfg(feature = "tuning")]
pub(crate) mod overrides;
mod picker;
mod root;
mod score;
mod selectivity;
mod table;
#[cfg(test)]
mod tests;
mod threads;
mod tunables;
mod worker;

pub use analysis::{Analysis, Line, SearchError};
pub use engine::Engine;
pub use limits::{Limits, StopSignal};
pub use score::Score;

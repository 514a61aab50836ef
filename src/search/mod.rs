//! Finding the best move.

mod analysis;
mod engine;
mod limits;
mod score;

pub use analysis::{Analysis, Line, SearchError};
pub use engine::Engine;
pub use limits::{Limits, StopSignal};
pub use score::Score;

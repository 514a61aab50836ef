//! Self-play, and fitting weights to it.
//!
//! Work runs on rayon's current pool, and no result depends on how many threads it has.

mod adam;
mod batches;
mod chart;
mod checkpoint;
mod dataset;
mod duel;
mod examples;
mod fit;
mod games;
mod loss;
mod network;
#[cfg(any(test, feature = "tuning"))]
mod perturbation;
mod play;
mod rounds;
mod schedule;
mod selfplay;
#[cfg(feature = "tuning")]
mod spsa;
mod targets;
#[cfg(test)]
mod tests;

pub use super::Shard;
pub use chart::chart;
pub use checkpoint::Round;
pub use dataset::Dataset;
pub use fit::fit;
pub use loss::{Loss, PassLoss};
pub use network::POSITIONS_FOR_FULL_RATE;
pub use play::Player;
pub use rounds::Tuning;
pub use schedule::{FitProgress, Schedule};
pub use selfplay::SelfPlay;
#[cfg(feature = "tuning")]
pub use spsa::spsa;

#[cfg(feature = "tuning")]
pub use crate::search::overrides;

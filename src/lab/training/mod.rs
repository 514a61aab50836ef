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
mod shard;
#[cfg(feature = "tuning")]
mod spsa;
mod targets;
#[cfg(test)]
mod tests;

pub(crate) use chart::chart;
pub(crate) use checkpoint::Round;
pub(crate) use dataset::Dataset;
pub(crate) use fit::fit;
pub(crate) use loss::{Loss, PassLoss};
pub(crate) use network::POSITIONS_FOR_FULL_RATE;
pub(crate) use play::Player;
pub(crate) use rounds::Tuning;
pub(crate) use schedule::{FitProgress, Schedule};
pub(crate) use selfplay::SelfPlay;
pub(crate) use shard::Shard;
#[cfg(feature = "tuning")]
pub(crate) use spsa::spsa;

//! Self-play, and fitting weights to it.
//!
//! Work runs on rayon's current pool, and no result depends on how many threads it has.

mod adam;
mod batches;
mod calibrate;
mod chart;
mod checkpoint;
mod dataset;
mod duel;
mod examples;
mod family;
mod fit;
mod folder;
mod games;
mod labelled;
mod loss;
mod network;
#[cfg(any(test, feature = "tuning"))]
mod perturbation;
mod plan;
mod play;
mod rounds;
mod schedule;
mod selfplay;
#[cfg(feature = "tuning")]
mod spsa;
mod starts;
mod targets;
#[cfg(test)]
mod tests;
mod worker;

pub use super::Shard;
pub use chart::chart;
pub use checkpoint::{MatchResult, Round};
pub use dataset::Dataset;
pub use fit::fit;
pub use labelled::{LabelledPosition, LabelledPositions};
pub use loss::{Fit, Loss, PassLoss};
pub use plan::Plan;
pub use play::Player;
pub use rounds::Tuning;
pub use schedule::{FitProgress, FitStep, Schedule};
pub use selfplay::{Contents, SelfPlay};
#[cfg(feature = "tuning")]
pub use spsa::spsa;
pub use worker::work_for;

#[cfg(feature = "tuning")]
pub use crate::search::overrides;

//! Measuring and improving the engine: matches, statistics, self-play and training.
//!
//! Unlike the rest of the library, these modules start processes and keep files.

mod append_log;
pub mod arena;
pub mod bench;
mod shard;
pub mod stats;
pub mod training;
pub mod workload;

pub use append_log::{Access, AppendLog};
pub use shard::{Shard, ShardError};

//! Matches, self-play and tuning.

pub(crate) mod arena;
pub(crate) mod bench;
pub(crate) mod stats;
pub(crate) mod training;
pub(crate) mod workload;

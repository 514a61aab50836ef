//! Measuring and improving the engine: matches, statistics, self-play and training.
//!
//! Unlike the rest of the library, these modules start processes and keep files.

#[allow(missing_docs, clippy::pedantic)]
pub mod arena;
pub mod bench;
#[allow(missing_docs, clippy::pedantic)]
pub mod stats;
#[allow(missing_docs, clippy::pedantic)]
pub mod training;
pub mod workload;

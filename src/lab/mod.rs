//! Matches, self-play and tuning.

pub(crate) mod arena;
pub(crate) mod training;

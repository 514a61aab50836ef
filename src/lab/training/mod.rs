//! Self-play, and fitting weights to it.
//!
//! Work runs on rayon's current pool, and no result depends on how many threads it has.

pub(crate) mod games;
mod play;
mod selfplay;

pub(crate) use play::Player;
pub(crate) use selfplay::{SelfPlay, Shard};

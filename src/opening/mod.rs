//! How a game begins.

mod random;

pub(crate) use random::{BALANCING_NODES, STONES, random_opening};

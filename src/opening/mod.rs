//! How a game begins: balanced openings, and the decisions of the opening rules.

mod balance;
mod even_move;
mod offers;
mod random;
mod swap2;

pub(crate) use even_move::even_move;
pub(crate) use random::{BALANCING_NODES, STONES, random_opening};
pub use swap2::{Swap2Choice, Swap2Decision, Swap2Error, swap2};

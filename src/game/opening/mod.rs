//! The opening rules: who acts next, and what they may do.

mod action;
mod error;
mod rule;
mod state;
mod step;
#[cfg(test)]
pub(crate) mod tests;

pub use action::{Action, Zone};
pub use error::OpeningError;
pub use rule::OpeningRule;
pub use state::{Opening, Seat};
pub use step::Step;

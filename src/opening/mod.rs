//! How a game begins: the opening rules, the engine's steps under them, and the openings'
//! names.
//!
//! An [`Opening`] says who acts next and what they may do, and refuses any other [`Step`].
//! [`choose`] finds the engine's steps.
//!
//! ```
//! use pentad::opening::{Name, Opening, OpeningRule, choose};
//! use pentad::{BoardSize, Engine, Limits, Variant};
//!
//! let rule = OpeningRule::Taraguchi10;
//! let mut opening = Opening::new(rule, Variant::new(BoardSize::default(), rule.usual_rule()))?;
//! let (mut engine, limits) = (Engine::new(), Limits::default().nodes(2_000));
//! while !opening.is_settled() {
//!     for step in choose(&mut engine, &opening, &limits, 1)?.steps {
//!         println!("{:?}: {step}", opening.actor());
//!         opening.take(step)?;
//!     }
//! }
//! assert!(Name::of(opening.position()).is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod balance;
mod choice;
mod even_move;
mod fifth_moves;
mod judge;
mod name;
mod pass;
mod proposals;
mod random;
mod series;
#[cfg(test)]
mod tests;

#[doc(no_inline)]
pub use crate::book::{Book, BookMove};
pub use crate::game::opening::{Action, Opening, OpeningError, OpeningRule, Seat, Step, Zone};
pub use choice::{Decision, choose};
pub(crate) use even_move::even_move;
pub use name::Name;
pub use pass::move_or_pass;
pub(crate) use random::{BALANCING_NODES, STONES, random_opening};
pub use series::Series;

//! The game itself: points, rules, a position as sparse stones, and the plain referee.

mod color;
mod point;
mod position;
mod referee;
mod rule;
mod size;
mod variant;

pub use color::Color;
pub(crate) use point::Direction;
pub use point::Point;
pub(crate) use position::SparseMap;
pub use position::{Outcome, Position, PositionError, Stone};
pub use rule::Rule;
pub(crate) use rule::Run;
pub use size::BoardSize;
pub use variant::{Variant, VariantError};

//! The game itself: points and their notation, rules, a position as sparse stones, and the plain
//! referee.

mod color;
mod error;
mod foul;
mod move_text;
mod notation;
pub(crate) mod opening;
mod point;
mod position;
mod position_text;
mod referee;
mod rule;
mod size;
mod symmetric_key;
mod symmetry;
mod twins;
mod variant;

pub use color::Color;
pub use error::{PositionError, VariantError};
pub use foul::{Foul, FoulKind};
pub(crate) use move_text::{MoveText, linked_moves};
#[cfg(test)]
pub(crate) use notation::format_points;
pub(crate) use notation::parse_points;
pub use notation::{Notation, NotationError, Rows};
pub(crate) use point::Direction;
pub use point::{Move, Point};
pub use position::{Position, Stone};
pub(crate) use position::{SparseMap, SparseSet};
pub use referee::Outcome;
pub use rule::Rule;
pub(crate) use rule::Run;
pub use size::BoardSize;
pub(crate) use symmetric_key::SymmetricKey;
pub(crate) use symmetry::Symmetry;
pub(crate) use twins::Twins;
pub use variant::Variant;

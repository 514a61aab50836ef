//! The game itself: points and their notation, rules, a position as sparse stones, and the plain
//! referee.

mod color;
mod error;
mod notation;
mod point;
mod position;
mod position_text;
mod referee;
mod rule;
mod size;
mod symmetry;
mod variant;

pub use color::Color;
pub use error::{PositionError, VariantError};
pub use notation::{Notation, NotationError};
pub(crate) use notation::{format_points, parse_points};
pub(crate) use point::Direction;
pub use point::{Move, Point};
pub(crate) use position::SparseMap;
pub use position::{Position, Stone};
pub use referee::Outcome;
pub use rule::Rule;
pub(crate) use rule::Run;
pub use size::BoardSize;
pub(crate) use symmetry::Symmetry;
pub use variant::Variant;

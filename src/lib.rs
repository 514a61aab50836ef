//! Pentad is a Gomoku engine. It plays freestyle, standard, renju and caro, on boards from 3x3 to
//! 32x32 and on an unbounded one.
//!
//! ```
//! use pentad::{Engine, Limits, Point, Position, Variant};
//!
//! let moves = [(7, 7), (0, 0), (8, 7), (0, 14), (9, 7), (14, 0)].map(|(x, y)| Point::new(x, y));
//! let position = Position::from_moves(Variant::default(), &moves)?;
//!
//! let analysis = Engine::new().search(&position, &Limits::default().depth(6))?;
//! assert_eq!(analysis.score().win_in(), Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod brain;
// Shared by the two executables; not part of the library's API.
#[doc(hidden)]
pub mod cli;
mod cpu;
mod eval;
mod game;
mod lab;
mod record;
mod search;
pub mod solve;

// For the fuzzer; not part of the library's API.
#[doc(hidden)]
pub use brain::transcript;
pub use eval::{Evaluation, Weights, WeightsError};
pub use game::{
    BoardSize, Color, Outcome, Point, Position, PositionError, Rule, Stone, Variant, VariantError,
};
// For the benches; not part of the library's API.
#[doc(hidden)]
pub use lab::workload::Workload;
pub use search::{Analysis, Engine, Limits, Line, Score, SearchError, StopSignal};

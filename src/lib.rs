//! Pentad is a Gomoku engine. It plays freestyle, standard, renju and caro, on boards from 3x3 to
//! 32x32 and on an unbounded one.
//!
//! A [`Variant`] says which game is played, and a [`Position`] holds its stones. An [`Engine`]
//! searches a position within [`Limits`] and returns an [`Analysis`]. The [`solve`] module proves
//! results.
//!
//! # Finding a move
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
//!
//! # Playing a game
//!
//! Tic-Tac-Toe is the 3x3 board, and the engine never loses it.
//!
//! ```
//! use pentad::{Engine, Limits, Outcome, Position, Rule, Variant};
//!
//! let mut position = Position::new(Variant::new("3".parse()?, Rule::Freestyle));
//! let mut engine = Engine::new();
//! while position.outcome().is_none() {
//!     let analysis = engine.search(&position, &Limits::default().nodes(1000))?;
//!     position.play(analysis.best())?;
//! }
//! assert_eq!(position.outcome(), Some(Outcome::Draw));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Following a search, and stopping it
//!
//! A [`StopSignal`] can be raised from any thread. Here it ends a search for the best three moves on
//! the unbounded board.
//!
//! ```
//! use pentad::{BoardSize, Engine, Limits, Point, Position, Rule, StopSignal, Variant};
//!
//! let variant = Variant::new(BoardSize::INFINITE, Rule::Caro);
//! let position = Position::from_moves(variant, &[Point::new(-500, 0), Point::new(-499, 1)])?;
//!
//! let stop = StopSignal::default();
//! let limits = Limits::default().lines(3).stop_on(&stop);
//! let analysis = Engine::new().search_with_progress(&position, &limits, |so_far| {
//!     println!("depth {}: {} scores {}", so_far.depth, so_far.best(), so_far.score());
//!     if so_far.depth == 4 {
//!         stop.raise();
//!     }
//! })?;
//! assert_eq!(analysis.lines.len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Asking the referee
//!
//! In renju, black may not make two open threes with one stone.
//!
//! ```
//! use pentad::{BoardSize, Color, Point, Position, Rule, Stone, Variant};
//!
//! let mut position = Position::new(Variant::new(BoardSize::default(), Rule::Renju));
//! for (x, y) in [(5, 7), (6, 7), (7, 5), (7, 6)] {
//!     position.place(Point::new(x, y), Stone::Player(Color::Black))?;
//! }
//! assert!(position.is_forbidden(Point::new(7, 7)));
//! # Ok::<(), pentad::PositionError>(())
//! ```

mod board;
mod brain;
// Shared by the two executables; not part of the library's API.
#[doc(hidden)]
pub mod cli;
mod cpu;
mod eval;
mod files;
mod game;
mod lab;
mod limits;
mod opening;
mod record;
mod search;
pub mod solve;
mod text;

// For the fuzzer; not part of the library's API.
#[doc(hidden)]
pub use brain::transcript;
pub use eval::{Evaluation, Weights, WeightsError};
pub use game::{
    BoardSize, Color, Move, Notation, NotationError, Outcome, Point, Position, PositionError, Rule,
    Stone, Variant, VariantError,
};
// For the benches; not part of the library's API.
#[doc(hidden)]
pub use lab::workload::Workload;
pub use limits::{Limits, StopSignal};
pub use search::{Analysis, Engine, Level, LevelError, Line, Opponent, Score, SearchError};

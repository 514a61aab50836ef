//! Pentad is a Gomoku engine. It plays freestyle, standard, renju and caro, on boards from 3x3 to
//! 32x32 and on an unbounded one.
//!
//! A [`Variant`] says which game is played, and a [`Position`] holds its stones. An [`Engine`]
//! searches a position within [`Limits`] and returns an [`Analysis`]. An [`Opponent`] plays at a
//! [`Level`]. A [`Record`] is a game as a file holds it, and [`review`] judges its moves. [`solve`]
//! proves results, and [`opening`] plays the opening rules. [`play`] runs a game against a person, and
//! [`diagram`] draws a position. Nothing here prints.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `cli` (default) | The programs `engine` and `pbrain-pentad`; takes in `brain` and `lab` |
//! | `brain` | The module `brain`, which serves the Gomocup protocol |
//! | `lab` | The module `lab`: matches, self-play and training; takes in `serde` |
//! | `serde` | `Serialize` for points, moves, positions and results |
//!
//! With `default-features = false` the library also builds for `wasm32-unknown-unknown`.
//!
//! # Finding a move
//!
//! ```
//! use pentad::{Engine, Limits, Position};
//!
//! let position: Position = "h8 a1 i8 a15 j8 o1".parse()?;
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
//!     position.make(analysis.best())?;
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

// Some items that are private to the crate serve only `brain` and `lab`.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod analyze;
mod board;
pub mod book;
#[cfg(feature = "brain")]
pub mod brain;
mod cpu;
pub mod diagram;
mod eval;
pub mod files;
mod game;
#[cfg(feature = "lab")]
pub mod lab;
mod limits;
pub mod opening;
pub mod play;
pub mod problem;
pub mod prove;
pub mod record;
pub mod review;
mod search;
pub mod solve;
pub mod text;

pub use eval::{Evaluation, Weights, WeightsError};
pub use game::{
    BoardSize, Color, Foul, FoulKind, Move, Notation, NotationError, Outcome, Point, Position,
    PositionError, Rows, Rule, Stone, Variant, VariantError,
};
pub use limits::{Limits, StopSignal};
#[doc(no_inline)]
pub use record::{Collection, Cursor, NodeId, ReadOptions, Record, RecordError};
pub use search::{Analysis, Engine, Level, LevelError, Line, Opponent, Score, SearchError};

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

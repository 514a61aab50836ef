//! A game between a person and the engine.
//!
//! A [`Game`] knows whose turn it is and what may be done, under an opening rule or without one. It
//! takes moves back, and is saved and resumed as a record. A [`Bot`] finds the engine's steps and
//! the person's hints. Neither keeps a thread, so a front can think wherever suits it.
//!
//! ```
//! use pentad::play::{Bot, Game, Player};
//! use pentad::{Engine, Level, Limits, Point, Position, Record, Variant};
//!
//! let mut game = Game::new(Position::new(Variant::default()), Level::new(2)?);
//! let (mut engine, mut bot) = (Engine::new(), Bot::new(1));
//!
//! game.play(Point::new(7, 7))?;
//! while game.turn() == Some(Player::Engine) {
//!     let decision = bot.reply(&mut engine, &game, &Limits::default(), |_| {})?;
//!     decision.steps.into_iter().try_for_each(|step| game.take(step))?;
//! }
//! game.resign()?;
//!
//! let saved = game.to_record().to_sgf();
//! let resumed = Game::resume(&Record::from_bytes(saved.as_bytes())?.main_line()?, Level::FULL);
//! assert_eq!((resumed.turn(), resumed.level()), (None, game.level()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bot;
mod editing;
mod error;
mod game;
mod saving;
#[cfg(test)]
mod tests;

pub use bot::{Bot, Decision};
pub use error::PlayError;
pub use game::{Game, NextGame, Player};

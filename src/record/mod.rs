//! Games, openings and move lists as text.

mod archive;
mod error;
mod file;
mod game;
mod loaded;
mod name;
mod openings;
mod psq;
mod scoresheet;
pub(crate) mod sgf;
mod text;

pub(crate) use archive::Archive;
pub(crate) use error::RecordError;
pub(crate) use file::read_game;
pub(crate) use game::{Ending, Forfeit, GameRecord, Offence};
pub(crate) use loaded::{LoadedGame, Move, last_move_ends_game};
pub(crate) use openings::read_openings;
pub(crate) use scoresheet::Scoresheet;

#[cfg(test)]
mod tests;

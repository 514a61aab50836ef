//! Games, openings and move lists as text.

mod archive;
mod atomic;
mod error;
mod file;
mod game;
mod loaded;
mod name;
mod notation;
mod openings;
mod psq;
mod scoresheet;
pub(crate) mod sgf;
mod text;

pub(crate) use archive::Archive;
pub(crate) use atomic::write_atomically;
pub(crate) use error::RecordError;
pub(crate) use file::read_game;
pub(crate) use game::{Ending, Forfeit, GameRecord, Offence};
pub(crate) use loaded::{LoadedGame, Move, last_move_ends_game};
pub(crate) use notation::{format_points, parse_points};
pub(crate) use openings::read_openings;
pub(crate) use scoresheet::Scoresheet;
pub(crate) use text::read_text;

#[cfg(test)]
mod tests;

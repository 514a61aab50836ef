//! Matches between protocol engines, run as child processes.

mod archive;
mod book;
mod command_line;
mod game;
mod output;
mod player;
mod process;
mod runner;
mod standings;
mod terms;

pub(crate) use archive::Archive;
pub(crate) use book::Book;
pub(crate) use command_line::CommandLine;
pub(crate) use game::PlayedGame;
pub(crate) use runner::Match;
pub(crate) use standings::Standings;
pub(crate) use terms::{Entrant, Terms, default_move_cap};

use crate::record::Forfeit;

/// What the two engines are called. Results are A's.
pub(crate) const LABELS: [&str; 2] = ["A", "B"];

/// Why an engine gave no usable answer.
#[derive(Debug)]
enum Failure {
    Forfeit(Forfeit),
    /// The match was stopped, and the game counts for nothing.
    Stopped,
}

impl From<Forfeit> for Failure {
    fn from(forfeit: Forfeit) -> Self {
        Self::Forfeit(forfeit)
    }
}

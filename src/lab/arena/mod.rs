//! Matches and tournaments between protocol engines, run as child processes.

mod adjudication;
mod archive;
mod book;
mod command_line;
mod entrant;
mod game;
mod ledger;
mod merge;
mod opening;
mod output;
mod pgn;
mod player;
mod process;
mod resources;
mod resume;
mod runner;
mod schedule;
mod scoresheet;
mod search_info;
mod standings;
mod terms;
mod transcript;

pub use adjudication::{Adjudication, Agreement};
pub use archive::Archive;
pub use book::Book;
pub use command_line::CommandLine;
pub(crate) use entrant::Profile;
pub use entrant::{Entrant, Settings};
pub use game::PlayedGame;
pub use merge::Merger;
pub use resume::{Plan, Played};
pub use runner::{Contest, Progress};
pub use schedule::Schedule;
pub use standings::{Conduct, Standings};
pub use terms::{Terms, default_move_cap};
pub use transcript::Transcript;

use crate::record::Forfeit;

/// Why an engine gave no usable answer.
#[derive(Debug)]
enum Failure {
    Forfeit(Forfeit),
    /// The run was stopped, and the game counts for nothing.
    Stopped,
    /// The referee itself was held up while the engine's time ran out.
    Stalled,
    /// The run cannot go on, and nobody loses by it.
    Fatal(String),
}

impl From<Forfeit> for Failure {
    fn from(forfeit: Forfeit) -> Self {
        Self::Forfeit(forfeit)
    }
}

/// `text` without the characters that break a line, steer a terminal or reverse what follows.
pub fn one_line(text: &str) -> String {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(is_unsafe, " ")
}

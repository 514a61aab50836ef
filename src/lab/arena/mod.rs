//! Matches and tournaments between protocol engines, run as child processes.
//!
//! A [`Tournament`] says who plays whom, and on what terms. A [`Run`] plays it, saves the games and
//! keeps the [`Standings`]. [`MergedStandings`] makes one table from the saved games of several runs.

mod adjudication;
mod archive;
mod command_line;
mod entrant;
mod game;
mod game_log;
mod merge;
mod opening_rule;
mod openings;
mod output;
mod pgn;
mod player;
mod process;
mod resources;
mod resume;
mod run;
mod runner;
mod schedule;
mod scoresheet;
mod search_info;
mod standings;
mod terms;
mod transcript;

pub use adjudication::{Adjudication, Threshold};
pub use command_line::CommandLine;
pub use entrant::{Entrant, Profile, Settings};
pub use merge::MergedStandings;
pub use openings::Openings;
pub use run::{ArenaError, Incident, Run, RunFiles};
pub use runner::Tournament;
pub use schedule::Schedule;
pub use scoresheet::{Mean, MoveStats};
pub use standings::{EngineStats, Standings};
pub use terms::{Terms, default_move_cap};

use archive::Archive;
use game::PlayedGame;
use resume::Plan;
use transcript::Transcript;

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

impl Failure {
    /// Why the run ends, unless it was told to.
    fn into_error(self) -> Option<ArenaError> {
        Some(ArenaError::Process(match self {
            Self::Stopped => return None,
            Self::Fatal(cause) => cause,
            Self::Forfeit(forfeit) => forfeit.to_string(),
            Self::Stalled => "the referee keeps being held up; lower --concurrency".to_owned(),
        }))
    }
}

impl From<Forfeit> for Failure {
    fn from(forfeit: Forfeit) -> Self {
        Self::Forfeit(forfeit)
    }
}

/// `text` without the characters that break a line, steer a terminal or reverse what follows.
#[must_use]
pub fn one_line(text: &str) -> String {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(is_unsafe, " ")
}

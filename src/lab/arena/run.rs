//! One run of a tournament: what is resumed, saved and counted as the games end.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::player::Player;
use super::runner::Progress;
use super::{Archive, Plan, PlayedGame, Standings, Tournament, Transcript};
use crate::limits::StopSignal;

/// The files that a [`Run`] adds to. It replaces nothing in them.
#[derive(Clone, Debug, Default)]
pub struct RunFiles {
    /// For the games: an SGF file, or else a folder of psq files.
    pub games: Option<PathBuf>,
    /// Whether the games that are there count, so that only the rest are played.
    pub resume: bool,
    /// For every line to and from the engines.
    pub transcript: Option<PathBuf>,
}

/// Why a run cannot begin or go on, or saved games cannot be counted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ArenaError {
    /// The file of games cannot be read or written, or holds games that do not belong with the rest.
    #[error("{0}")]
    Games(String),
    /// Saved games give one name to engines that differ.
    #[error("{0}")]
    NameClash(String),
    /// The transcript cannot be written.
    #[error("{0}")]
    Transcript(String),
    /// An engine cannot be started, or the machine is short of something.
    #[error("{0}")]
    Process(String),
}

impl ArenaError {
    pub(super) fn games(cause: impl Into<anyhow::Error>) -> Self {
        Self::Games(format!("{:#}", cause.into()))
    }
}

/// A game that was lost by a forfeit or a foul.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Incident {
    /// The game's number, counted from 1.
    pub game: u64,
    /// The loser: `A` or `B` in a match, and otherwise its name.
    pub loser: String,
    /// What happened, such as `forfeits by crash: closed its output`.
    pub description: String,
}

/// A [`Tournament`] being played. No engine outlives it.
pub struct Run<'a> {
    tournament: &'a Tournament,
    stop: &'a StopSignal,
    plan: Plan,
    progress: Progress,
    standings: Standings,
    archive: Option<Archive>,
    transcript: Option<Arc<Transcript>>,
    /// The engines that are running already.
    launched: Vec<Player<'a>>,
    dropped_half_game: bool,
    starts_over: bool,
}

impl<'a> Run<'a> {
    /// Opens the files, starts each engine to ask what it is, and counts the games to be resumed.
    /// Raising `stop` abandons the games in progress, and the run raises it when it ends early.
    ///
    /// # Errors
    /// If an engine cannot be started, a file cannot be written, or the games to be resumed were
    /// played by other engines or on other terms. The file of games is then left as it was.
    pub fn start(
        tournament: &'a Tournament,
        files: &RunFiles,
        stop: &'a StopSignal,
    ) -> Result<Self, ArenaError> {
        let open = |path: &Path| Archive::open(path, tournament.terms.variant.size(), files.resume);
        let archive = files.games.as_deref().map(open).transpose();
        let mut archive = archive.map_err(ArenaError::games)?;
        let transcript = (files.transcript.as_deref().map(Transcript::append_to)).transpose();
        let transcript = transcript.map_err(|it| ArenaError::Transcript(it.to_string()))?;
        let transcript = transcript.map(Arc::new);

        let mut plan = Plan::of(tournament);
        let launched = tournament.launch(&mut plan, transcript.as_ref(), stop)?;
        let mut standings = plan.standings();
        let resumed = archive.as_ref().filter(|_| files.resume);
        let played = resumed.map(|it| it.resume(tournament, &plan, &mut standings));
        let played = played.transpose().map_err(ArenaError::games)?;
        // A file that is refused must stay as it is, so it is mended only now.
        let mended = archive.as_mut().map(Archive::mend).transpose();
        let dropped_half_game = mended.map_err(ArenaError::games)? == Some(true);

        let progress = Progress::new(tournament, played.unwrap_or_default());
        for pairing in 0..tournament.schedule.pairings.len() {
            progress.test(tournament, &standings, pairing);
        }
        Ok(Self {
            starts_over: !files.resume && archive.as_ref().is_some_and(|it| it.follows(&plan)),
            dropped_half_game,
            tournament,
            stop,
            plan,
            progress,
            standings,
            archive,
            transcript,
            launched,
        })
    }

    /// Whether the file of games ended in half a game, which was dropped.
    #[must_use]
    pub fn dropped_half_game(&self) -> bool {
        self.dropped_half_game
    }

    /// Whether the run starts over, though the last saved game is of the very same one.
    #[must_use]
    pub fn starts_over(&self) -> bool {
        self.starts_over
    }

    /// The results so far. They count a game only once it is saved.
    #[must_use]
    pub fn standings(&self) -> &Standings {
        &self.standings
    }

    /// Whether every pairing has played its games, or has its verdict.
    #[must_use]
    pub fn is_complete(&self) -> bool {
        self.progress.is_complete(self.tournament, &self.standings)
    }

    /// Plays the missing games, and shows `on_game` the standings after each. No engine is running
    /// when this returns.
    ///
    /// # Errors
    /// If a game cannot be saved, or the engines cannot be kept running. Earlier games still count.
    pub fn play(
        &mut self,
        mut on_game: impl FnMut(&Standings, Option<Incident>),
    ) -> Result<(), ArenaError> {
        let launched = std::mem::take(&mut self.launched);
        if self.is_complete() {
            return Ok(());
        }
        let (tournament, progress, stop) = (self.tournament, &self.progress, self.stop);
        let (transcript, mut kept) = (self.transcript.as_ref(), Ok(()));
        let count = |pairing, game: &PlayedGame| {
            // A game that ends just after the verdict must not unsettle it.
            if kept.is_err() || progress.is_decided(pairing) {
                return;
            }
            let saved = self.archive.as_mut().map_or(Ok(()), |it| it.add(game));
            kept = saved.map_err(ArenaError::games).and_then(|()| {
                self.standings.add(&game.sheet);
                progress.test(tournament, &self.standings, pairing);
                on_game(&self.standings, incident(tournament, game));
                let failure = transcript.and_then(|it| it.failure());
                failure.map_or(Ok(()), |it| Err(ArenaError::Transcript(it.to_owned())))
            });
            if kept.is_err() || progress.is_complete(tournament, &self.standings) {
                stop.raise();
            }
        };
        tournament.play(&self.plan, progress, launched, transcript, stop, count)?;
        kept
    }
}

fn incident(tournament: &Tournament, game: &PlayedGame) -> Option<Incident> {
    game.incident().map(|(loser, description)| Incident {
        game: game.sheet.game + 1,
        loser: tournament.label(loser).to_owned(),
        description,
    })
}

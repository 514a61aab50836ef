//! The options that matches and tournaments share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::builder::RangedU64ValueParser;
use pentad::lab::Shard;
use pentad::lab::arena::{
    Adjudication, Openings, Schedule, Terms, Threshold, Tournament, default_move_cap,
};
use pentad::lab::stats::Sprt;
use pentad::opening::Opening;
use pentad::{BoardSize, Variant};

use super::lineup::Lineup;
use crate::options::{GameArgs, OpeningArgs};
use crate::records::read_openings;

const DEFAULT_GAMES: u64 = 100;
const DEFAULT_SPRT_GAMES: u64 = 20_000;
/// The largest number that every engine can read.
pub(super) const MAX_NUMBER: u64 = i32::MAX as u64;
/// No opening rule places more.
const MOST_OPENING_STONES: usize = 6;
const MAX_CONCURRENCY: u64 = 256;

#[derive(clap::Args)]
pub(super) struct Options {
    #[command(flatten)]
    game: GameArgs,
    /// Games between each two engines; each opening is played with both colours [default: 100, or 20000 with --sprt]
    #[arg(long, value_name = "N", value_parser = from(1))]
    games: Option<u64>,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = within(1, MAX_CONCURRENCY))]
    concurrency: u64,
    /// Openings in offset or pos notation, one a line, or any game record [default: generated]
    #[arg(long, value_name = "FILE", conflicts_with = "opening_rule")]
    openings: Option<PathBuf>,
    #[command(flatten)]
    opening: OpeningArgs,
    /// Chooses the generated openings, or shuffles those of a file
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Stop as soon as A is shown to be HIGH Elo stronger than B rather than LOW, or the reverse
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Draw a game at this many stones [default: 200 in renju, 400 on the unbounded board]
    #[arg(long, value_name = "STONES", value_parser = within(1, BoardSize::MAX_STONES as u64))]
    draw_after: Option<u64>,
    /// End a game when both engines have given one side this score for so many moves each
    #[arg(long, value_name = "SCORE,MOVES[,STONES]", value_parser = Threshold::for_a_win)]
    adjudicate_win: Option<Threshold>,
    /// Draw a game when both have scored within this for so many moves, from so many stones on
    #[arg(long, value_name = "SCORE,MOVES[,STONES]")]
    adjudicate_draw: Option<Threshold>,
    /// How late a move may be before it forfeits the game
    #[arg(long, value_name = "MS", default_value_t = 25, value_parser = from(0))]
    tolerance: u64,
    /// How long to wait for an engine to start, and for a move that has no time limit
    #[arg(long, value_name = "MS", default_value_t = 30_000, value_parser = from(1))]
    patience: u64,
    /// Add the games to FILE.sgf, or to a folder as psq files
    #[arg(long, value_name = "PATH")]
    pub(super) save: Option<PathBuf>,
    /// Count the games that --save holds already, and play only the rest
    #[arg(long, requires = "save")]
    pub(super) resume: bool,
    /// Play only part K of N; `engine standings` merges the parts
    #[arg(long, value_name = "K/N", conflicts_with = "sprt")]
    shard: Option<Shard>,
    /// Add every line to and from the engines to FILE, with times
    #[arg(long, value_name = "FILE")]
    pub(super) log: Option<PathBuf>,
    #[command(flatten)]
    pub(super) output: OutputArgs,
    #[command(flatten)]
    lineup: Lineup,
}

/// Where the results go.
#[derive(clap::Args)]
pub(super) struct OutputArgs {
    /// Write the results to FILE as PGN, for rating programs
    #[arg(long, value_name = "FILE")]
    pub(super) pgn: Option<PathBuf>,
    /// Let --pgn replace a file
    #[arg(long, requires = "pgn")]
    pub(super) force: bool,
    /// Print the result as one JSON object
    #[arg(long)]
    pub(super) json: bool,
}

pub(super) fn within(least: u64, most: u64) -> RangedU64ValueParser {
    RangedU64ValueParser::new().range(least..=most)
}

pub(super) fn from(least: u64) -> RangedU64ValueParser {
    within(least, MAX_NUMBER)
}

/// The context of an error about the file of an option.
pub(super) fn about(flag: &str, path: &Path) -> String {
    format!("{flag} {}", path.display())
}

impl Options {
    /// `engines` are command lines, or names from `--engines`.
    pub(super) fn tournament(
        &self,
        engines: &[String],
        gauntlet: bool,
    ) -> anyhow::Result<Tournament> {
        let variant = self.opening.fill(&self.game).variant()?;
        let opening = self
            .opening
            .opening_rule
            .map(|rule| Opening::new(rule, variant));
        let opening = opening.transpose()?;
        let entrants = self.lineup.entrants(engines)?;
        let default_games = self.sprt.map_or(DEFAULT_GAMES, |_| DEFAULT_SPRT_GAMES);
        let games = self.games.unwrap_or(default_games);
        let schedule = Schedule::new(entrants.len(), gauntlet, games, self.shard);
        let openings = self.openings(variant, schedule.rounds())?;
        let move_cap = self.draw_after.map(|stones| stones as usize);
        let longest = opening
            .as_ref()
            .map_or(openings.longest(), |_| MOST_OPENING_STONES);
        ensure!(
            move_cap.is_none_or(|cap| cap > longest),
            "--draw-after must be more than the {longest} stones of the longest opening"
        );
        let terms = Terms {
            variant,
            move_cap: move_cap.unwrap_or(default_move_cap(variant)),
            tolerance: Duration::from_millis(self.tolerance),
            patience: Duration::from_millis(self.patience),
            opening,
            adjudication: Adjudication {
                win: self.adjudicate_win,
                draw: self.adjudicate_draw,
            },
        };
        Ok(Tournament {
            entrants,
            terms,
            openings,
            schedule,
            sprt: self.sprt,
            concurrency: self.concurrency,
        })
    }

    fn openings(&self, variant: Variant, rounds: u64) -> anyhow::Result<Openings> {
        let seed = self.seed.unwrap_or_default();
        Ok(match &self.openings {
            Some(path) => {
                let openings = read_openings(path, variant).context(about("--openings", path))?;
                Openings::listed(openings, variant.size(), self.seed, rounds)
            }
            None if self.opening.opening_rule.is_some() => Openings::Empty { seed },
            None => Openings::Generated { seed },
        })
    }

    /// The files that the run reads and must not write.
    pub(super) fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.openings.iter().chain(&self.lineup.file)
    }
}

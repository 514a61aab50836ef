//! `engine match`, `tournament` and `standings`: games between protocol engines.

mod args;
mod lineup;
mod publish;
mod report;
mod run;
mod spec;
mod table;
mod warnings;

use std::path::PathBuf;

use anyhow::{anyhow, ensure};
use pentad::lab::arena::{ArenaError, MergedStandings, Standings};
use pentad::lab::stats::Sprt;

use super::output::print_note;
use args::{Options, OutputArgs};
use report::MatchReport;
use table::{Anchor, Table};

const MATCH_EXAMPLES: &str = "\
Examples:
  engine match engine ./pbrain-other --time 100 --games 400 --save games.sgf
  engine match 'engine --weights new.toml' engine --nodes 20000 --sprt 0,15";
const TOURNAMENT_EXAMPLES: &str = "\
Examples:
  engine tournament engine ./old ./pbrain-other --games 200 --save games.sgf --resume
  engine tournament --engines engines.toml --gauntlet --anchor old --pgn results.pgn";
const STANDINGS_EXAMPLES: &str = "\
Examples:
  engine standings part1.sgf part2.sgf --anchor old=2000 --pgn results.pgn";

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Referee games between two protocol engines
    #[command(after_help = MATCH_EXAMPLES)]
    Match(Box<MatchArgs>),
    /// Referee a round robin or a gauntlet, and rate the engines
    #[command(after_help = TOURNAMENT_EXAMPLES)]
    Tournament(Box<TournamentArgs>),
    /// Make one table from the saved games of matches and tournaments
    #[command(after_help = STANDINGS_EXAMPLES)]
    Standings(StandingsArgs),
}

#[derive(clap::Args)]
pub(super) struct MatchArgs {
    /// The engine being measured, as a command line: "./engine --weights new.toml"
    #[arg(required_unless_present = "engines_file")]
    a: Option<String>,
    /// Its opponent
    #[arg(required_unless_present = "engines_file")]
    b: Option<String>,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
pub(super) struct TournamentArgs {
    /// Command lines, or names from --engines [default: all of that file]
    #[arg(value_name = "ENGINE", required_unless_present = "engines_file")]
    engines: Vec<String>,
    /// The first engine plays each of the others, and they do not play each other
    #[arg(long)]
    gauntlet: bool,
    #[command(flatten)]
    rating: RatingArgs,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
pub(super) struct StandingsArgs {
    /// What --save wrote
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Give the state of this sequential test for each pairing
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Count engines of one name as one even if their programs differ, as builds for two kinds of machine do
    #[arg(long)]
    trust_names: bool,
    #[command(flatten)]
    rating: RatingArgs,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(clap::Args)]
struct RatingArgs {
    /// The engine, by name or number, that is rated ELO, or 0 [default: the mean is 0]
    #[arg(long, value_name = "ENGINE[=ELO]")]
    anchor: Option<Anchor>,
}

impl Command {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        match self {
            Self::Match(args) => args.run(),
            Self::Tournament(args) => args.run(),
            Self::Standings(args) => args.run(),
        }
    }
}

impl MatchArgs {
    fn run(&self) -> anyhow::Result<()> {
        let engines: Vec<_> = self.a.iter().chain(&self.b).cloned().collect();
        let tournament = self.options.tournament(&engines, false)?;
        ensure!(
            tournament.entrants.len() == 2,
            "a match is between two engines: name two of the file's, or play a tournament"
        );
        run::run(
            &self.options,
            &tournament,
            |standings| report::progress_message(standings, tournament.sprt),
            |standings| (self.options.output).render(&MatchReport::new(standings, tournament.sprt)),
        )
    }
}

impl TournamentArgs {
    fn run(&self) -> anyhow::Result<()> {
        let tournament = self.options.tournament(&self.engines, self.gauntlet)?;
        let anchor = (self.rating).anchor(tournament.entrants.iter().map(|it| &it.name))?;
        let table = |standings: &Standings| Table::new(standings, anchor, tournament.sprt);
        run::run(
            &self.options,
            &tournament,
            |standings| format!("\n{}", table(standings).grid()),
            |standings| self.options.output.render(&table(standings)),
        )
    }
}

impl StandingsArgs {
    fn run(&self) -> anyhow::Result<()> {
        publish::ensure_apart(self.output.pgn.iter(), self.paths.iter())?;
        let mut merger = MergedStandings::default();
        merger.trusts_names = self.trust_names;
        for path in &self.paths {
            merger.add(path).map_err(|error| {
                let remedy = match error {
                    ArenaError::NameClash(_) => "; --trust-names counts them as one",
                    _ => "",
                };
                anyhow!("{}: {error}{remedy}", path.display())
            })?;
        }
        let standings = &merger.standings;
        ensure!(
            standings.games() > 0,
            "no game there has a scoresheet, as those of `engine match --save` do"
        );
        let anchor = (self.rating).anchor(standings.engines.iter().map(|it| &it.profile.name))?;
        let pgn = self.output.claim_pgn(standings)?;
        for (count, why) in [
            (merger.foreign, "have no scoresheet"),
            (
                merger.repeated,
                "repeat an earlier game's engines, colours and opening",
            ),
        ] {
            if count > 0 {
                print_note(&format!(
                    "warning: {count} of the games {why}, and are left out"
                ));
            }
        }
        let report = self
            .output
            .render(&Table::new(standings, anchor, self.sprt))?;
        publish::publish(pgn, standings, &report)
    }
}

impl RatingArgs {
    fn anchor<'a>(
        &self,
        names: impl Iterator<Item = &'a String>,
    ) -> anyhow::Result<Option<(usize, f64)>> {
        let names: Vec<_> = names.map(String::as_str).collect();
        self.anchor.as_ref().map(|it| it.find(&names)).transpose()
    }
}

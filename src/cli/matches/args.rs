//! The options of a match.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::builder::RangedU64ValueParser;

use crate::cli::options::GameArgs;
use crate::cli::records::read_openings;
use crate::game::BoardSize;
use crate::lab::arena::{Book, CommandLine, Entrant, Match, Terms, default_move_cap};
use crate::lab::stats::Sprt;

const DEFAULT_GAMES: u64 = 100;
const DEFAULT_SPRT_GAMES: u64 = 20_000;
const DEFAULT_TIME_MS: u64 = 100;
/// The largest number that every engine can read.
const MAX_NUMBER: u64 = i32::MAX as u64;
const MAX_TABLES: u64 = 256;
const LIMITS: &str = "Limits (a side with none gets --time 100)";

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The engine being measured, as a command line: "./engine --weights new.toml"
    a: CommandLine,
    /// Its opponent
    b: CommandLine,
    #[command(flatten)]
    game: GameArgs,
    /// Games to play; each opening is played with both colours [default: 100, or 20000 with --sprt]
    #[arg(long, value_name = "N", value_parser = from(1))]
    games: Option<u64>,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = within(1, MAX_TABLES))]
    concurrency: u64,
    /// Openings in offset or pos notation, one a line [default: generated]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Chooses the generated openings, or shuffles those of a file
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Stop as soon as A is shown to be HIGH Elo stronger than B rather than LOW, or the reverse
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    pub(super) sprt: Option<Sprt>,
    /// Draw a game at this many stones [default: 200 in renju, 400 on the unbounded board]
    #[arg(long, value_name = "STONES", value_parser = within(1, BoardSize::MAX_STONES as u64))]
    draw_after: Option<u64>,
    /// Add the games to FILE.sgf, or to a folder as psq files
    #[arg(long, value_name = "PATH")]
    pub(super) save: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    limits: Limits,
}

#[derive(clap::Args)]
#[command(next_help_heading = LIMITS)]
struct Limits {
    /// Milliseconds for each move
    #[arg(long, value_name = "MS", value_parser = from(0))]
    time: Option<u64>,
    /// --time for A alone
    #[arg(long, value_name = "MS", value_parser = from(0))]
    time_a: Option<u64>,
    /// --time for B alone
    #[arg(long, value_name = "MS", value_parser = from(0))]
    time_b: Option<u64>,
    /// Nodes for each move
    #[arg(long, value_name = "N", value_parser = from(1))]
    nodes: Option<u64>,
    /// --nodes for A alone
    #[arg(long, value_name = "N", value_parser = from(1))]
    nodes_a: Option<u64>,
    /// --nodes for B alone
    #[arg(long, value_name = "N", value_parser = from(1))]
    nodes_b: Option<u64>,
    /// Depth of each search
    #[arg(long, value_name = "D", value_parser = from(1))]
    depth: Option<u64>,
    /// --depth for A alone
    #[arg(long, value_name = "D", value_parser = from(1))]
    depth_a: Option<u64>,
    /// --depth for B alone
    #[arg(long, value_name = "D", value_parser = from(1))]
    depth_b: Option<u64>,
    /// Milliseconds for all of a side's moves in a game
    #[arg(long, value_name = "MS", value_parser = from(1))]
    clock: Option<u64>,
    /// --clock for A alone
    #[arg(long, value_name = "MS", value_parser = from(1))]
    clock_a: Option<u64>,
    /// --clock for B alone
    #[arg(long, value_name = "MS", value_parser = from(1))]
    clock_b: Option<u64>,
    /// Milliseconds added to the clock after each move
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = from(0))]
    increment: u64,
    /// How late a move may be before it forfeits the game
    #[arg(long, value_name = "MS", default_value_t = 25, value_parser = from(0))]
    tolerance: u64,
    /// How long to wait for an engine to start, and for a move that has no time limit
    #[arg(long, value_name = "MS", default_value_t = 30_000, value_parser = from(1))]
    patience: u64,
    /// The memory that each engine is told it may use [default: the engine's choice]
    #[arg(long, value_name = "MIB", value_parser = from(1))]
    memory: Option<u64>,
}

fn within(least: u64, most: u64) -> RangedU64ValueParser {
    RangedU64ValueParser::new().range(least..=most)
}

fn from(least: u64) -> RangedU64ValueParser {
    within(least, MAX_NUMBER)
}

impl Args {
    pub(super) fn contest(&self) -> anyhow::Result<Match> {
        let variant = self.game.variant()?;
        let default_games = self.sprt.map_or(DEFAULT_GAMES, |_| DEFAULT_SPRT_GAMES);
        let games = self.games.unwrap_or(default_games);
        let book = match &self.openings {
            Some(path) => {
                let openings = read_openings(path, variant)
                    .with_context(|| format!("--openings {}", path.display()))?;
                Book::listed(openings, variant.size(), self.seed, games.div_ceil(2))
            }
            None => Book::Generated {
                seed: self.seed.unwrap_or_default(),
            },
        };
        let limits = &self.limits;
        let entrants = [limits.entrant(&self.a, 0), limits.entrant(&self.b, 1)];
        ensure!(
            limits.increment == 0 || entrants.iter().any(|it| it.clock.is_some()),
            "--increment needs --clock"
        );
        let move_cap = self.draw_after.map(|stones| stones as usize);
        let longest = book.longest();
        ensure!(
            move_cap.is_none_or(|cap| cap > longest),
            "--draw-after must be more than the {longest} stones of the longest opening"
        );
        let terms = Terms {
            variant,
            move_cap: move_cap.unwrap_or(default_move_cap(variant)),
            tolerance: Duration::from_millis(limits.tolerance),
            patience: Duration::from_millis(limits.patience),
            memory: limits.memory.map(|mib| mib << 20),
        };
        Ok(Match {
            entrants,
            terms,
            book,
            games,
            tables: self.concurrency,
        })
    }
}

impl Limits {
    fn entrant(&self, command: &CommandLine, side: usize) -> Entrant {
        let time = [self.time_a, self.time_b][side].or(self.time);
        let clock = [self.clock_a, self.clock_b][side].or(self.clock);
        let nodes = [self.nodes_a, self.nodes_b][side].or(self.nodes);
        let depth = [self.depth_a, self.depth_b][side].or(self.depth);
        let default = clock
            .or(nodes)
            .or(depth)
            .is_none()
            .then_some(DEFAULT_TIME_MS);
        Entrant {
            command: command.clone(),
            time: time.or(default).map(Duration::from_millis),
            clock: clock.map(Duration::from_millis),
            increment: Duration::from_millis(self.increment),
            nodes,
            depth: depth.map(|depth| depth as u32),
        }
    }
}

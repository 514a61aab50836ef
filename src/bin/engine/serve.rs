//! With no subcommand: speak the protocol on stdin and stdout.

use std::io::{self, IsTerminal};
use std::time::Instant;

use pentad::Level;
use pentad::brain::{self, Setup};

use super::book_args::BookArgs;
use super::options::{EngineArgs, GameArgs, LimitArgs, OpeningArgs};
use super::records::ReadArgs;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    opening: OpeningArgs,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    limits: LimitArgs,
    /// The manager draws a game at this many stones [default: 200 in renju on 15x15, else the full board]
    #[arg(long, value_name = "STONES")]
    draw_at: Option<usize>,
    /// From 1, for a beginner, to 7, full strength
    #[arg(long, value_name = "N", default_value_t = Level::FULL)]
    level: Level,
    /// Makes a level's moves, and the choices in an opening or a book, repeatable
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Passed by Yixin-Board. The output is always UTF-8.
    #[arg(long = "force-utf8", hide = true)]
    _force_utf8: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let launched = Instant::now();
    let variant = args.opening.fill(&args.game).variant()?;
    let mut limits = args.limits.limits().unwrap_or_default();
    if let Some(stones) = args.draw_at {
        limits = limits.draw_at(stones);
    }
    let setup = Setup {
        variant,
        opening_rule: args.opening.opening_rule,
        book: args.book.load(variant, ReadArgs::default())?,
        connect: args.game.connect,
        engine: args.engine.engine()?,
        level: args.level,
        limits,
        threads: args.engine.threads(),
        launched,
        seed: args.seed.unwrap_or_else(rand::random),
        interactive: io::stdin().is_terminal(),
    };
    Ok(brain::serve(setup, io::stdin(), io::stdout())?)
}

//! `engine play`: a person against the engine.

mod command;
mod game;
mod plain;
mod saves;
mod screen;
mod session;
mod thinker;
mod thought;

use std::env;
use std::io::{self, IsTerminal};

use self::game::Game;
use self::session::Session;
use self::thinker::Thinker;
use super::options::{EngineArgs, LimitArgs};
use super::position::{ColorArg, PositionArgs};
use crate::search::Level;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Your colour; black begins [default: black, or yours in a game that is resumed]
    #[arg(long, visible_alias = "colour", value_enum, ignore_case = true)]
    color: Option<ColorArg>,
    /// From 1, for a beginner, to 7, full strength [default: 4, or 7 with a search limit]
    #[arg(long, value_name = "N")]
    level: Option<Level>,
    /// Play line by line, not on a full screen
    #[arg(long)]
    plain: bool,
    /// Makes the engine's random choices repeatable
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten, next_help_heading = "The game")]
    position: PositionArgs,
    #[command(flatten, next_help_heading = "The engine")]
    engine: EngineArgs,
    #[command(flatten, next_help_heading = "Limits of level 7 and of hints")]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let limits = args.limits.limits();
    let reading = args.position.reading;
    let mut game = Game::resume(args.position.cursor()?, Level::default(), reading.rows);
    game.person = args.color.map_or(game.person, Into::into);
    let implied = limits.is_some().then_some(Level::FULL);
    game.level = args.level.or(implied).unwrap_or(game.level);

    let seed = args.seed.unwrap_or_else(rand::random);
    let thinker = Thinker::new(args.engine.engine()?, limits, seed);
    let mut session = Session::new(game, thinker, reading)?;
    if args.plain || !has_full_screen() {
        plain::run(&mut session)
    } else {
        screen::run(&mut session)
    }
}

fn has_full_screen() -> bool {
    let is_dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

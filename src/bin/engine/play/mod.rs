//! `engine play`: a person against the engine.

mod background;
mod command;
mod plain;
mod saves;
mod screen;
mod session;
mod shown_game;

use std::env;
use std::io::{self, IsTerminal};

use pentad::Level;
use pentad::play::{Bot, Game};

use self::background::Thinker;
use self::session::Session;
use self::shown_game::ShownGame;
use super::book_args::BookArgs;
use super::options::{EngineArgs, LimitArgs, OpeningArgs};
use super::position::{ColorArg, PositionArgs};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Your colour, before any swap; black begins [default: black, or yours in a game that is resumed]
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
    #[command(flatten)]
    opening: OpeningArgs,
    #[command(flatten, next_help_heading = "The engine")]
    engine: EngineArgs,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten, next_help_heading = "Limits of level 7 and of hints")]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let limits = args.limits.limits();
    let reading = args.position.reading;
    let cursor = (args.position).cursor_in(&args.opening.fill(&args.position.game))?;
    let state = Game::resume(&cursor, Level::default());
    let mut game = ShownGame::new(state, args.position.rows());
    if let Some(rule) = args.opening.opening_rule {
        (game.state.set_opening_rule(rule)).map_err(|it| game.refusal(&it))?;
    }
    if let Some(color) = args.color {
        game.state.set_color(color.into());
    }
    if let Some(level) = args.level.or(limits.is_some().then_some(Level::FULL)) {
        game.state.set_level(level);
    }

    let mut thinker = Thinker {
        engine: args.engine.engine()?,
        bot: Bot::new(args.seed.unwrap_or_else(rand::random)),
        limits: limits.unwrap_or_default(),
    };
    (thinker.bot).set_book(args.book.load_for(game.position(), reading)?);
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

//! `engine selfplay`: games to learn from.

use std::path::PathBuf;

use anyhow::Context;
use pentad::Weights;
use pentad::lab::training::{Player, SelfPlay, Shard};

use super::options::{EvalArgs, GameArgs};
use super::output::{print_json, print_line};
use super::training::{Progress, RunArgs, game_count};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Games in the run, over all shards
    #[arg(long, value_name = "G", default_value_t = 1000, value_parser = game_count(1))]
    games: u32,
    /// Play only part I of N of the run
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// The file to write, or to go on with [default: selfplay.games, or selfplay-I.games]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    eval: EvalArgs,
    #[command(flatten)]
    run: RunArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let variant = args.game.variant()?;
    let embedded = || Weights::embedded(variant.rule());
    let weights = args.eval.weights()?.unwrap_or_else(embedded);
    let selfplay = SelfPlay {
        variant,
        player: Player::new(weights, args.eval.evaluation(), variant, args.run.nodes),
        seed: args.run.seed,
        games: args.games,
        shard: args.shard.unwrap_or(Shard::WHOLE),
    };
    let path = args.out.clone().unwrap_or_else(|| match args.shard {
        Some(shard) => format!("selfplay-{}.games", shard.number()).into(),
        None => "selfplay.games".into(),
    });

    args.run.start_threads()?;
    let progress = Progress::new()?;
    let contents = selfplay.run(&path, |total| progress.advance("playing", total));
    drop(progress);
    let contents = contents.with_context(|| path.display().to_string())?;
    if args.run.json {
        print_json(&contents)
    } else {
        let (path, games, positions) = (path.display(), contents.games, contents.positions);
        print_line(format!("{path}: {games} games, {positions} positions"))
    }
}

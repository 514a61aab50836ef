//! `engine tune`: weights from self-play.

mod out;
mod outlook;
#[cfg(feature = "tuning")]
mod search;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, ensure};
use clap::value_parser;
use pentad::files::write_atomically;
use pentad::lab::stats::Elo;
use pentad::lab::training::{
    Dataset, FitProgress, Loss, PassLoss, Player, Round, Schedule, Tuning, chart, fit,
};
use pentad::{Rule, Variant, Weights};
use serde::Serialize;

use super::options::{EvalArg, GameArgs};
use super::output::{is_closed_pipe, print_json, print_line};
use super::training::{Progress, RunArgs, game_count};
use out::Out;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Files from `engine selfplay` to fit, in place of playing rounds
    #[arg(value_name = "GAMES", conflicts_with_all = ["rounds", "games", "nodes", "board", "connect"])]
    files: Vec<PathBuf>,
    #[command(flatten)]
    game: GameArgs,
    /// The weights to start from: zero, hand or a file [default: the embedded weights]
    #[arg(long, alias = "weights", value_name = "WEIGHTS")]
    from: Option<PathBuf>,
    /// Start from the network of this weights file, on the tables of --from
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// How often a fit to GAMES reads each position
    #[arg(long, value_name = "P", default_value_t = Schedule::PASSES, requires = "files", value_parser = value_parser!(u16).range(1..))]
    passes: u16,
    /// Rounds in all, each of which plays, fits and tests
    #[arg(long, value_name = "R", default_value_t = 3)]
    rounds: u16,
    /// Self-play games in each round
    #[arg(long, value_name = "G", default_value_t = 1000, value_parser = game_count(2))]
    games: u32,
    /// The weights file to write. The chart and the checkpoint go beside it
    #[arg(long, value_name = "FILE", default_value = "tuned.toml")]
    out: PathBuf,
    /// The evaluation to tune [default: the strongest that the starting weights hold]
    #[arg(long, value_enum)]
    eval: Option<EvalArg>,
    #[command(flatten)]
    run: RunArgs,
    /// Tune the search's numbers over --games games, and print them
    #[cfg(feature = "tuning")]
    #[arg(long, conflicts_with_all = ["files", "rounds", "out", "json"])]
    search: bool,
}

#[derive(Serialize)]
struct FitReport {
    games: usize,
    positions: usize,
    loss_before: Loss,
    loss: Loss,
    passes: Vec<PassLoss>,
}

#[derive(Serialize)]
struct RoundsReport<'a> {
    rounds: &'a [Round],
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let out = Out::new(&args.out)?;
    args.run.start_threads()?;
    #[cfg(feature = "tuning")]
    if args.search {
        let variant = args.game.variant()?;
        let player = args.player(variant)?;
        return search::run(&player, variant, args.run.seed, args.games);
    }
    if args.files.is_empty() {
        play_rounds(args, &out)
    } else {
        fit_files(args, &out)
    }
}

fn fit_files(args: &Args, out: &Out) -> anyhow::Result<()> {
    let data = Dataset::read(&args.files)?;
    let rule = args.game.rule.unwrap_or(data.rule);
    ensure!(
        rule == data.rule,
        "--rule is {rule}, but the games are {}",
        data.rule
    );
    let (start, progress) = (args.player(data.variant())?, Progress::new()?);
    let schedule = Schedule {
        passes: args.passes.into(),
        seed: args.run.seed,
    };
    let show = |told| match told {
        FitProgress::Step { steps } => progress.advance("fitting", steps),
        FitProgress::Pass(number, loss) => progress.note(&describe_pass(number, loss)),
    };
    let fit = fit(&data, &start.weights, start.evaluation, schedule, show);
    drop(progress);
    out.save(&fit.weights, &[])?;
    let (games, positions) = (data.games(), data.positions());
    if args.run.json {
        return print_json(&FitReport {
            games,
            positions,
            loss_before: fit.before,
            loss: fit.after,
            passes: fit.passes,
        });
    }
    let losses = describe_losses(fit.before, fit.after);
    print_line(format!("{games} games, {positions} positions: {losses}"))?;
    print_line(format!("wrote {out}"))
}

fn play_rounds(args: &Args, out: &Out) -> anyhow::Result<()> {
    let variant = args.game.variant()?;
    let start = args.player(variant)?;
    if args.rounds == 0 {
        out.save(&start.weights, &[])?;
        return args.report(out, &[]);
    }
    let mut tuning = Tuning::open(out.beside("run"), variant, start, args.games, args.run.seed)?;
    let tell = |round: &Round| args.tell(&describe_round(round));
    tuning.rounds().iter().try_for_each(tell)?;
    loop {
        if !tuning.rounds().is_empty() {
            out.save(tuning.best(), &tuning.lineage())?;
            let path = out.beside("svg");
            write_atomically(&path, chart(tuning.rounds())?.as_bytes())
                .with_context(|| path.display().to_string())?;
        }
        if tuning.rounds().len() >= args.rounds.into() {
            args.tell(&args.describe_run(&tuning))?;
            return args.report(out, tuning.rounds());
        }
        let (progress, started) = (Progress::new()?, Instant::now());
        let round = tuning.play_round(|stage, steps| progress.advance(stage, steps))?;
        drop(progress);
        tell(&round)?;
        if tuning.is_short_of_games() {
            let cores = rayon::current_num_threads() as u32;
            let outlook = outlook::describe(&round, args.games, started.elapsed() * cores);
            outlook.map_or(Ok(()), |line| args.tell(&line))?;
        }
    }
}

impl Args {
    fn start(&self, rule: Rule) -> anyhow::Result<Weights> {
        match &self.from {
            None => Ok(Weights::embedded(rule)),
            Some(name) if name == "zero" => Ok(Weights::zero()),
            Some(name) if name == "hand" => Ok(Weights::hand_set()),
            Some(path) => Weights::load(path).with_context(|| format!("--from {}", path.display())),
        }
    }

    fn player(&self, variant: Variant) -> anyhow::Result<Player> {
        let (mut weights, evaluation) = (self.start(variant.rule())?, self.eval.map(Into::into));
        if let Some(path) = &self.network {
            let context = || format!("--network {}", path.display());
            let donor = Weights::load(path).with_context(context)?;
            let network = donor.network().context("it holds no network");
            weights = weights.with_network(Some(network.with_context(context)?.boxed()));
        }
        Ok(Player::new(weights, evaluation, variant, self.run.nodes))
    }

    /// Prints a line, unless the JSON report stands in for the text.
    fn tell(&self, line: &str) -> anyhow::Result<()> {
        if self.run.json {
            return Ok(());
        }
        // The run is worth more than its commentary, so it outlives a reader that goes away.
        print_line(line).or_else(|error| {
            if is_closed_pipe(&error) {
                Ok(())
            } else {
                Err(error)
            }
        })
    }

    fn describe_run(&self, tuning: &Tuning) -> String {
        let unbeaten = match self.from {
            Some(_) => "the starting weights are still the best",
            None => "the embedded weights are still the best; --from zero has more to learn",
        };
        match tuning.last_kept() {
            Some(round) => format!("the best weights are those of round {round}"),
            None => unbeaten.to_owned(),
        }
    }

    fn report(&self, out: &Out, rounds: &[Round]) -> anyhow::Result<()> {
        let chart = out.beside("svg");
        match rounds {
            _ if self.run.json => print_json(&RoundsReport { rounds }),
            [] => print_line(format!("wrote {out}")),
            _ => print_line(format!("wrote {out} and {}", chart.display())),
        }
    }
}

fn describe_round(round: &Round) -> String {
    let Round {
        number,
        wins,
        losses,
        draws,
        ..
    } = round;
    let elo = Elo {
        estimate: round.elo,
        low: round.elo_low,
        high: round.elo_high,
    };
    let verdict = if round.kept { "kept" } else { "dropped" };
    let fit = describe_losses(round.loss_before, round.loss);
    format!("round {number}: {fit}; {wins}-{losses}-{draws}, Elo {elo}; {verdict}")
}

fn describe_pass(number: usize, PassLoss { training, held_out }: PassLoss) -> String {
    format!(
        "pass {number}: position loss {:.4} in training, {:.4} held out; move loss {:.3}, {:.3}",
        training.positions, held_out.positions, training.moves, held_out.moves
    )
}

fn describe_losses(before: Loss, after: Loss) -> String {
    format!(
        "position loss {:.4} -> {:.4}, move loss {:.3} -> {:.3}",
        before.positions, after.positions, before.moves, after.moves
    )
}

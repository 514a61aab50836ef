//! `engine tune`: weights from self-play.

mod out;
#[cfg(feature = "tuning")]
mod search;

use std::path::PathBuf;

use anyhow::{Context, ensure};
use pentad::lab::training::{
    Dataset, FitProgress, Loss, PassLoss, Plan, Player, Round, Schedule, Tuning, fit, work_for,
};
use pentad::{BoardSize, Rule, Variant, Weights};
use serde::Serialize;

use super::destination::Destination;
use super::options::{EvalArg, GameArgs};
use super::output::{is_closed_pipe, print_json, print_line};
use super::training::{Progress, RunArgs, game_count};
use out::{RunFiles, chart_file, run_folder};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Files from `engine selfplay` to fit, in place of playing rounds
    #[arg(value_name = "GAMES", conflicts_with_all = ["rounds", "games", "nodes", "board", "connect"])]
    files: Vec<PathBuf>,
    #[command(flatten)]
    game: GameArgs,
    /// The weights to start from: zero, hand or a file [default: the embedded weights]
    #[arg(long, value_name = "WEIGHTS")]
    from: Option<PathBuf>,
    /// Start from the network of this weights file, on the tables of --from
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// How often a fit to GAMES reads each position. With 0, a network is only calibrated
    #[arg(long, value_name = "P", default_value_t = Schedule::PASSES, requires = "files")]
    passes: u16,
    /// Rounds in all, each of which plays, fits and tests
    #[arg(long, value_name = "R", default_value_t = 3)]
    rounds: u16,
    /// Self-play games in each round
    #[arg(long, value_name = "G", default_value_t = 1000, value_parser = game_count(2))]
    games: u32,
    /// Only play games for the run that another process leads with the same options
    #[arg(long, conflicts_with = "files")]
    worker: bool,
    /// The weights file to write. The chart and the checkpoint go beside it
    #[arg(long, value_name = "FILE", default_value = "tuned.toml")]
    out: PathBuf,
    /// Replace --out, whatever it holds
    #[arg(long)]
    force: bool,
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
    args.run.start_threads()?;
    #[cfg(feature = "tuning")]
    if args.search {
        let variant = args.game.variant()?;
        let player = args.player(variant)?;
        return search::run(&player, variant, args.run.seed, args.games);
    }
    if args.worker {
        work(args)
    } else if args.files.is_empty() {
        play_rounds(args)
    } else {
        fit_files(args)
    }
}

fn fit_files(args: &Args) -> anyhow::Result<()> {
    let mut out = Destination::claim(&args.out, args.force)?;
    let data = Dataset::read(&args.files)?;
    let rule = args.game.rule.unwrap_or(data.rule);
    ensure!(
        rule == data.rule,
        "--rule is {rule}, but the games are {}",
        data.rule
    );
    let (start, progress) = (args.player(data.variant())?, Progress::new()?);
    let schedule = Schedule::new(args.passes, args.run.seed);
    let show = |told: FitProgress| match told {
        FitProgress::Step(step) => progress.advance("fitting", step.steps),
        FitProgress::Pass(number, loss) => progress.note(&describe_pass(number, loss)),
    };
    let fit = fit(&data, &start.weights, start.evaluation, schedule, show);
    drop(progress);
    out.write(fit.weights.to_text().as_bytes())?;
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
    print_line(format!("wrote {}", args.out.display()))
}

fn work(args: &Args) -> anyhow::Result<()> {
    let (folder, progress) = (run_folder(&args.out), Progress::new()?);
    let show = |steps| progress.advance("playing", steps);
    let games = work_for(
        folder,
        args.plan()?,
        (args.rounds.into(), rand::random()),
        show,
    )?;
    drop(progress);
    if args.run.json {
        return print_json(&serde_json::json!({ "games": games }));
    }
    args.tell(&format!("played {games} games"))
}

fn play_rounds(args: &Args) -> anyhow::Result<()> {
    let plan = args.plan()?;
    if args.rounds == 0 {
        Destination::new(&args.out, args.force).write(plan.first.weights.to_text().as_bytes())?;
        return args.report(&[]);
    }
    let mut files = RunFiles::claim(&args.out, args.force)?;
    let mut tuning = Tuning::open(run_folder(&args.out), plan)?;
    let tell = |round: &Round| args.tell(&describe_round(round));
    tuning.rounds().iter().try_for_each(tell)?;
    loop {
        if !tuning.rounds().is_empty() {
            files.write(&tuning)?;
        }
        if tuning.rounds().len() >= args.rounds.into() {
            args.tell(&args.describe_run(&tuning))?;
            return args.report(tuning.rounds());
        }
        let progress = Progress::new()?;
        let round = tuning.play_round(|stage, steps| progress.advance(stage, steps))?;
        drop(progress);
        tell(&round)?;
    }
}

impl Args {
    fn plan(&self) -> anyhow::Result<Plan> {
        let variant = self.game.variant()?;
        // Tournaments play freestyle on two boards.
        let mut other_boards = Vec::new();
        if self.game.board.is_none() && variant == Variant::default() {
            other_boards.push(Variant::new(BoardSize::new(20, 20)?, variant.rule()));
        }
        Ok(Plan {
            variant,
            other_boards,
            first: self.player(variant)?,
            games: self.games,
            seed: self.run.seed,
        })
    }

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
            ensure!(donor.has_network(), "{}: it holds no network", context());
            weights = weights.with_network_of(&donor);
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
            None => "the embedded weights are still the best; they need more --games and --rounds",
        };
        match tuning.last_kept() {
            Some(round) => format!("the best weights are those of round {round}"),
            None => unbeaten.to_owned(),
        }
    }

    fn report(&self, rounds: &[Round]) -> anyhow::Result<()> {
        let (out, chart) = (self.out.display(), chart_file(&self.out));
        match rounds {
            _ if self.run.json => print_json(&RoundsReport { rounds }),
            [] => print_line(format!("wrote {out}")),
            _ => print_line(format!("wrote {out} and {}", chart.display())),
        }
    }
}

fn describe_round(round: &Round) -> String {
    let (number, best) = (round.number, round.against_best);
    let verdict = if round.kept { "kept" } else { "not kept" };
    let fit = describe_losses(round.loss_before, round.loss);
    let score = format!("{}-{}-{}", best.wins, best.losses, best.draws);
    let first = round.against_first.filter(|&first| first != best);
    let first = first.map(|first| format!(", and {} against the first weights", first.elo()));
    let first = first.unwrap_or_default();
    format!(
        "round {number}: {fit}; {score}, Elo {}{first}; {verdict}",
        best.elo()
    )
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

//! `engine solve`: proves a win, or finds the exact value of a small game.

mod report;
mod spinner;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use pentad::solve::{Goal, Method, Proof, Solution, Verdict, pursue};
use pentad::{Limits, Point, Position};

use self::report::SolveReport;
use self::spinner::spinner;
use super::destination::Destination;
use super::options::LimitArgs;
use super::output::print_note;
use super::position::PositionArgs;
use super::records;

const DEFAULT_TIME: Duration = Duration::from_mins(1);

#[derive(clap::Args)]
#[command(
    mut_arg("time", |arg| arg.help("Milliseconds for the run [default: 60000, unless --nodes is given]")),
    mut_arg("depth", |arg| arg.help("The most plies that a win may take [default and most: 1000]")),
    mut_arg("nodes", |arg| arg.help("Nodes for the run"))
)]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// What to look for [default: each that suits the position, in turn]
    #[arg(long, value_enum)]
    method: Option<MethodArg>,
    #[command(flatten)]
    limits: LimitArgs,
    /// Memory for the solver's tables
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
    /// Write the proof of a win by fours or threats as SGF with variations
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Let --proof replace a file
    #[arg(long)]
    force: bool,
    /// Check the proof with the plain referee; with FILE, check that proof and solve nothing
    #[arg(long, value_name = "FILE")]
    #[expect(clippy::option_option, reason = "clap's way to make a value optional")]
    verify: Option<Option<PathBuf>>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum MethodArg {
    /// A win by continuous fours
    Vcf,
    /// A win by continuous threats
    Vct,
    /// The value with perfect play, for up to 64 empty points
    Exact,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let mut report = match &args.verify {
        Some(Some(path)) => {
            ensure!(
                !args.asks_for_search(),
                "--verify FILE checks a saved proof, and takes no position, method or --proof"
            );
            check_file(path).with_context(|| path.display().to_string())?
        }
        _ => solve(args)?,
    };
    report.label_as(&args.position);
    report.print(args.json)
}

fn check_file(path: &Path) -> anyhow::Result<SolveReport> {
    let proof = Proof::from_record(&records::open(path, pentad::ReadOptions::default())?.game(1)?)?;
    verify(&proof)?;
    Ok(SolveReport::of_checked(&proof))
}

fn solve(args: &Args) -> anyhow::Result<SolveReport> {
    let needs_proof = args.proof.is_some() || args.verify.is_some();
    if needs_proof && args.method == Some(MethodArg::Exact) {
        bail!("--proof and --verify need --method vcf or vct: exact solving keeps no proof");
    }
    let claim = |path| Destination::claim(path, args.force);
    let destination = args.proof.as_deref().map(claim).transpose()?;
    let position = args.position.position()?;
    let goal = match args.method {
        Some(MethodArg::Vcf) => Goal::Only(Method::Vcf),
        Some(MethodArg::Vct) => Goal::Only(Method::Vct),
        Some(MethodArg::Exact) => Goal::Only(Method::Exact),
        None if needs_proof => Goal::Proof,
        None => Goal::Result,
    };
    let (method, solution) = search(&position, goal, args.solver_limits())?;
    let mut report = SolveReport::of_search(position, method, &solution);
    match &solution.proof {
        Some(proof) => {
            if args.verify.is_some() {
                verify(proof)?;
                report.mark_verified();
            }
            if let Some(mut destination) = destination {
                destination.write(proof.to_sgf().as_bytes())?;
            }
        }
        None if needs_proof && solution.verdict == Verdict::Win => {
            print_note("note: the game is over, so there is no proof");
        }
        None if needs_proof => print_note("note: no win was found, so there is no proof"),
        None => {}
    }
    Ok(report)
}

impl Args {
    fn asks_for_search(&self) -> bool {
        self.position.is_given() || self.method.is_some() || self.proof.is_some()
    }

    fn solver_limits(&self) -> Limits {
        let LimitArgs { time, depth, nodes } = self.limits;
        let default_time = nodes.is_none().then_some(DEFAULT_TIME);
        let mut limits = Limits::default();
        if let Some(time) = time.map(Duration::from_millis).or(default_time) {
            limits = limits.time(time);
        }
        if let Some(nodes) = nodes {
            limits = limits.nodes(nodes);
        }
        (limits.plies(depth.map_or(usize::MAX, |depth| depth as usize)))
            .memory((self.memory as usize).saturating_mul(1 << 20))
    }
}

fn search(
    position: &Position,
    goal: Goal,
    limits: Limits,
) -> anyhow::Result<(Method, Solution<Point>)> {
    let spinner = spinner("looking for a win");
    let shown = spinner.clone();
    let limits = limits.watch(move |nodes| {
        shown.set_position(nodes);
        ControlFlow::Continue(())
    });
    let announce = |method: Method| {
        spinner.set_message(format!("looking for a win {}", report::manner(method)));
    };
    let found = pursue(position, goal, &limits, announce);
    spinner.finish_and_clear();
    Ok(found?)
}

fn verify(proof: &Proof) -> anyhow::Result<()> {
    let spinner = spinner("checking the proof");
    let checked = proof.verify();
    spinner.finish_and_clear();
    checked.context("the proof does not hold")
}

//! `engine solve`: proves a win or a loss, or finds the exact value of a small game.

mod report;
mod run;
mod run_folder;
mod spinner;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use pentad::lab::Shard;
use pentad::prove::ProofSearch;
use pentad::solve::{Goal, Method, Proof, Verdict};
use pentad::{Limits, StopSignal};

use self::report::SolveReport;
use self::run::Run;
use self::run_folder::RunFolder;
use self::spinner::spinner;
use super::destination::Destination;
use super::interrupt::on_interrupt;
use super::options::{EngineArgs, LimitArgs};
use super::output::print_note;
use super::position::PositionArgs;
use super::records;

const DEFAULT_TIME: Duration = Duration::from_mins(1);

#[derive(clap::Args)]
#[command(
    mut_arg("time", |arg| arg.help("Milliseconds for the run [default: 60000, unless --nodes is given]")),
    mut_arg("depth", |arg| arg.help("The most plies that a win may take [default and most: 1000]")),
    mut_arg("nodes", |arg| arg.help("Nodes for the run")),
    mut_arg("threads", |arg| arg.help("Threads for a proof with quiet moves, and for checking it [default: 1]"))
)]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// What to look for [default: each that suits the position, in turn]
    #[arg(long, value_enum)]
    method: Option<MethodArg>,
    /// List every winning first move
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    engine: EngineArgs,
    /// Memory for the solver's tables
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
    /// Write the proof as SGF with variations. A long search is kept in FILE.run, and goes on from there
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Work only on part I of N of a proof with quiet moves; a run without it merges the parts
    #[arg(long, value_name = "I/N", requires = "proof", conflicts_with_all = ["all", "verify"])]
    shard: Option<Shard>,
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
    /// A win or a loss with any moves, which the engine chooses
    Full,
}

impl From<MethodArg> for Method {
    fn from(arg: MethodArg) -> Self {
        match arg {
            MethodArg::Vcf => Self::Vcf,
            MethodArg::Vct => Self::Vct,
            MethodArg::Exact => Self::Exact,
            MethodArg::Full => Self::Full,
        }
    }
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let mut report = match &args.verify {
        Some(Some(path)) => {
            ensure!(
                !args.asks_for_search(),
                "--verify FILE checks a saved proof, and takes no position, method or --proof"
            );
            check_file(path, args).with_context(|| path.display().to_string())?
        }
        _ => solve(args)?,
    };
    report.label_as(&args.position);
    report.print(args.json)
}

fn check_file(path: &Path, args: &Args) -> anyhow::Result<SolveReport> {
    let proof = Proof::from_record(&records::open(path, pentad::ReadOptions::default())?.game(1)?)?;
    verify(&proof, args)?;
    Ok(SolveReport::of_checked(&proof))
}

fn solve(args: &Args) -> anyhow::Result<SolveReport> {
    let goal = args.goal()?;
    let claim = |path| Destination::claim(path, args.force);
    let destination = args.proof.as_deref().map(claim).transpose()?;
    let (position, engine) = (args.position.position()?, args.engine.engine()?);
    let labels = args.position.labels(position.variant().size());
    let may_go_on = matches!(goal, Goal::Proof | Goal::Only(Method::Full));
    let folder =
        (args.proof.as_deref().filter(|_| may_go_on)).map(|it| RunFolder::beside(it, args.shard));

    let (spinner, mut limits) = (spinner("looking for a win"), args.solver_limits());
    if folder.is_some() {
        limits = limits.stop_on(&stop_or_exit()?);
    }
    let shown = spinner.clone();
    let limits = limits.watch(move |nodes| {
        shown.set_position(nodes.max(shown.position()));
        ControlFlow::Continue(())
    });
    let mut search = ProofSearch::new(&position, &limits);
    let mut run = Run {
        folder,
        spinner,
        labels,
    };
    let (method, solution) = run.search(&mut search, &engine, (goal, args.shard))?;
    let mut report = SolveReport::of_search(position, method, &solution);
    if args.all {
        run.spinner.set_message("trying every first move");
        // A win by fours may have rivals by threats.
        let kind = match (args.method, method) {
            (None, Method::Vcf) => Method::Vct,
            _ => method,
        };
        let started = Instant::now();
        let found = search.winning_moves(&engine, kind, &solution)?;
        report.add_winning_moves(found, started.elapsed());
    }
    run.spinner.finish_and_clear();
    if method == Method::Full && solution.verdict == Verdict::Unknown {
        report.progress = Some(search.progress());
    }
    if let Some(proof) = &solution.proof {
        if args.verify.is_some() {
            verify(proof, args)?;
            report.mark_verified();
        }
        if let Some(mut destination) = destination {
            destination.write(proof.to_sgf().as_bytes())?;
        }
        run.folder.inspect(RunFolder::remove);
    } else if let Some(folder) = run.folder.filter(RunFolder::exists) {
        print_note(&folder.advice(search.is_share_done()));
    } else if args.needs_proof() && solution.verdict.is_decided() && solution.line.is_empty() {
        print_note("note: the game is over, so there is no proof");
    } else if args.needs_proof() {
        print_note("note: no win was found, so there is no proof");
    }
    Ok(report)
}

/// The first interrupt ends the search, which is then saved. Another ends the program.
fn stop_or_exit() -> anyhow::Result<StopSignal> {
    let stop = StopSignal::default();
    let raised = stop.clone();
    on_interrupt(move || {
        if raised.is_raised() {
            std::process::exit(130);
        }
        raised.raise();
    })?;
    Ok(stop)
}

impl Args {
    fn asks_for_search(&self) -> bool {
        self.position.is_given() || self.method.is_some() || self.proof.is_some() || self.all
    }

    fn needs_proof(&self) -> bool {
        self.proof.is_some() || self.verify.is_some()
    }

    fn goal(&self) -> anyhow::Result<Goal> {
        Ok(match self.method {
            Some(MethodArg::Exact) if self.needs_proof() => {
                bail!(
                    "--proof and --verify need --method vcf, vct or full: exact solving keeps no proof"
                )
            }
            None | Some(MethodArg::Full) if self.shard.is_some() => Goal::Only(Method::Full),
            Some(_) if self.shard.is_some() => bail!("--shard needs --method full"),
            Some(method) => Goal::Only(method.into()),
            None if self.needs_proof() => Goal::Proof,
            None => Goal::Result,
        })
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

fn verify(proof: &Proof, args: &Args) -> anyhow::Result<()> {
    let spinner = spinner("checking the proof");
    let checked = proof.verify_on(args.engine.threads());
    spinner.finish_and_clear();
    checked.context("the proof does not hold")
}

//! Choosing the solvers for a position, and sharing the limits between them.

use std::ops::ControlFlow;
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use crate::game::{Point, Position};
use crate::solve::{self, Budget, MAX_EXACT_POINTS, Solution, SolveError, Verdict};

/// Up to this many empty points, the exact value is usually within reach, and says the most.
const FEW_POINTS: usize = 36;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Method {
    /// A win by continuous fours
    Vcf,
    /// A win by continuous threats
    Vct,
    /// The value with perfect play, for up to 64 empty points
    Exact,
}

impl Method {
    /// The methods to try, in order.
    pub(super) fn plan(position: &Position, chosen: Option<Self>, needs_proof: bool) -> Vec<Self> {
        let size = position.variant().size();
        let empty = size
            .sides()
            .map_or(usize::MAX, |_| size.capacity() - position.stones().len());
        match chosen {
            _ if position.outcome().is_some() => vec![Self::Exact],
            Some(method) => vec![method],
            None if needs_proof || empty > MAX_EXACT_POINTS => vec![Self::Vcf, Self::Vct],
            None if empty <= FEW_POINTS => vec![Self::Exact, Self::Vcf, Self::Vct],
            None => vec![Self::Vcf, Self::Vct, Self::Exact],
        }
    }

    /// What it looks for, in a few words.
    pub(super) fn manner(self) -> &'static str {
        match self {
            Self::Vcf => "by continuous fours",
            Self::Vct => "by continuous threats",
            Self::Exact => "with perfect play",
        }
    }

    fn run(self, position: &Position, budget: Budget) -> Result<Solution<Point>, SolveError> {
        let spinner = spinner(&format!("looking for a win {}", self.manner()));
        let shown = spinner.clone();
        let budget = budget.watch(move |nodes| {
            shown.set_position(nodes);
            ControlFlow::Continue(())
        });
        let solution = match self {
            Self::Vcf => solve::vcf(position, &budget),
            Self::Vct => solve::vct(position, &budget),
            Self::Exact => solve::exact(position, &budget),
        };
        spinner.finish_and_clear();
        solution
    }
}

/// The limits of a whole run.
pub(super) struct Allowance {
    pub(super) time: Option<Duration>,
    pub(super) nodes: Option<u64>,
    pub(super) plies: usize,
    pub(super) bytes: usize,
}

impl Allowance {
    /// One of `parts` equal shares of what is left after `time` and `nodes`.
    fn share(&self, parts: u32, time: Duration, nodes: u64) -> Budget {
        let mut budget = Budget::default().plies(self.plies).memory(self.bytes);
        if let Some(limit) = self.time {
            budget = budget.time(limit.saturating_sub(time) / parts);
        }
        if let Some(limit) = self.nodes {
            budget = budget.nodes((limit - nodes) / u64::from(parts));
        }
        budget
    }
}

/// Runs `methods` until one decides the game. The solution counts the work of them all.
pub(super) fn run_in_turn(
    position: &Position,
    methods: &[Method],
    allowance: &Allowance,
) -> Result<(Method, Solution<Point>), SolveError> {
    let (mut time, mut nodes) = (Duration::ZERO, 0);
    for (index, &method) in methods.iter().enumerate() {
        let parts = (methods.len() - index) as u32;
        let mut solution = method.run(position, allowance.share(parts, time, nodes))?;
        (time, nodes) = (time + solution.time, nodes + solution.nodes);
        if parts == 1 || !matches!(solution.verdict, Verdict::NoWin | Verdict::Unknown) {
            (solution.time, solution.nodes) = (time, nodes);
            return Ok((method, solution));
        }
    }
    unreachable!("a plan holds at least one method")
}

/// Shows on stderr, if that is a terminal, that `task` goes on.
pub(super) fn spinner(task: &str) -> ProgressBar {
    let nodes = |state: &indicatif::ProgressState, out: &mut dyn std::fmt::Write| {
        if state.pos() > 0 {
            _ = write!(out, ", {} nodes", HumanCount(state.pos()));
        }
    };
    let style = ProgressStyle::with_template("{spinner} {msg}: {elapsed}{nodes}");
    let style = style
        .expect("the template is valid")
        .with_key("nodes", nodes);
    let spinner = ProgressBar::new_spinner()
        .with_style(style)
        .with_message(task.to_owned());
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(200));
    }
    spinner
}

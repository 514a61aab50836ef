//! Options that several subcommands share.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use pentad::opening::OpeningRule;
use pentad::{BoardSize, Engine, Evaluation, Limits, Rule, Variant, Weights};

/// Which game is played.
#[derive(clap::Args)]
pub(super) struct GameArgs {
    /// The board: 15, 20x15, any side from 3 to 32, or infinite [default: 15]
    #[arg(long, value_name = "SIZE")]
    pub(super) board: Option<BoardSize>,
    /// freestyle, standard, renju, caro or caro-overline [default: freestyle]
    #[arg(long)]
    pub(super) rule: Option<Rule>,
    /// Stones in a row on a small board [default: 5, or the longer side if less]
    #[arg(long, value_name = "K")]
    pub(super) connect: Option<u8>,
}

impl GameArgs {
    pub(super) fn variant(&self) -> anyhow::Result<Variant> {
        self.variant_or(BoardSize::default(), Rule::default())
    }

    /// The game, with `size` and `rule` standing in for options that were not given.
    pub(super) fn variant_or(&self, size: BoardSize, rule: Rule) -> anyhow::Result<Variant> {
        let variant = Variant::new(self.board.unwrap_or(size), self.rule.unwrap_or(rule));
        Ok(self
            .connect
            .map_or(Ok(variant), |connect| variant.with_connect(connect))?)
    }
}

/// How a game is opened.
#[derive(Clone, Copy, clap::Args)]
pub(super) struct OpeningArgs {
    /// swap, swap2, swap-first, pro or long-pro; or, with renju as the default rule, rif, yamaguchi, soosyrv-8 or taraguchi-10
    #[arg(long, value_name = "NAME")]
    pub(super) opening_rule: Option<OpeningRule>,
}

impl OpeningArgs {
    /// `game`, in which an opening rule of renju stands in for `--rule`.
    pub(super) fn fill(self, game: &GameArgs) -> GameArgs {
        let rule = game
            .rule
            .or(self.opening_rule.and_then(OpeningRule::implied_rule));
        GameArgs { rule, ..*game }
    }
}

/// How positions are scored.
#[derive(Clone, PartialEq, Eq, clap::Args)]
pub(super) struct EvalArgs {
    /// How much of the evaluation to use [default: the strongest that the weights hold]
    #[arg(long, value_enum)]
    eval: Option<EvalArg>,
    /// A weights file to use in place of the embedded weights
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum EvalArg {
    /// The segment table alone
    Segments,
    /// Segments, and their crossings on empty cells
    Intersections,
    /// Both, and a small network over the same crossings
    Network,
}

impl From<EvalArg> for Evaluation {
    fn from(arg: EvalArg) -> Self {
        match arg {
            EvalArg::Segments => Self::Segments,
            EvalArg::Intersections => Self::Intersections,
            EvalArg::Network => Self::Network,
        }
    }
}

impl EvalArgs {
    pub(super) fn evaluation(&self) -> Option<Evaluation> {
        self.eval.map(Evaluation::from)
    }

    /// An engine with one thread.
    pub(super) fn engine(&self) -> anyhow::Result<Engine> {
        let mut engine = Engine::new();
        if let Some(evaluation) = self.evaluation() {
            engine.set_evaluation(evaluation);
        }
        if let Some(weights) = self.weights()? {
            engine.set_weights(weights);
        }
        Ok(engine)
    }

    /// The weights of `--weights`, if it was given.
    pub(super) fn weights(&self) -> anyhow::Result<Option<Weights>> {
        let load = |path: &PathBuf| {
            let name = format!("--weights {}", path.display());
            let weights = Weights::load(path).context(name.clone())?;
            anyhow::ensure!(
                self.eval != Some(EvalArg::Network) || weights.has_network(),
                "{name}: it holds no network; `engine tune --eval network` trains one"
            );
            Ok(weights)
        };
        self.weights.as_ref().map(load).transpose()
    }
}

/// How the engine is set up.
#[derive(clap::Args)]
pub(super) struct EngineArgs {
    #[command(flatten)]
    pub(super) eval: EvalArgs,
    /// Search threads [default: 1, or every core for a table of fifth moves and for an audit]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl EngineArgs {
    pub(super) fn threads(&self) -> usize {
        self.threads.map_or(1, usize::from)
    }

    pub(super) fn engine(&self) -> anyhow::Result<Engine> {
        let mut engine = self.eval.engine()?;
        engine.set_threads(self.threads());
        Ok(engine)
    }

    /// An engine for each thread, for work that falls into many searches.
    pub(super) fn crew(&self) -> anyhow::Result<Vec<Engine>> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let count = self.threads.map_or_else(cores, usize::from);
        (0..count).map(|_| self.eval.engine()).collect()
    }
}

/// When a search stops.
#[derive(clap::Args)]
pub(super) struct LimitArgs {
    /// Milliseconds for each search
    #[arg(long, value_name = "MS")]
    pub(super) time: Option<u64>,
    /// Depth of each search
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) depth: Option<u32>,
    /// Nodes for each search
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub(super) nodes: Option<u64>,
}

impl LimitArgs {
    /// The limits, unless none was given.
    pub(super) fn limits(&self) -> Option<Limits> {
        let any = self.time.is_some() || self.depth.is_some() || self.nodes.is_some();
        let mut limits = Limits::default();
        if let Some(time) = self.time {
            limits = limits.time(Duration::from_millis(time));
        }
        if let Some(depth) = self.depth {
            limits = limits.depth(depth);
        }
        if let Some(nodes) = self.nodes {
            limits = limits.nodes(nodes);
        }
        any.then_some(limits)
    }
}

//! What `engine selfplay` and `engine tune` share.

use std::io::{self, Write};

use clap::builder::RangedI64ValueParser;
use clap::value_parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const MOST_GAMES: i64 = 100_000_000;
/// Searches recurse as deeply as on the main thread.
pub(super) const STACK_BYTES: usize = 8 << 20;

#[derive(clap::Args)]
pub(super) struct RunArgs {
    /// Nodes for each move
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u64).range(1..))]
    pub(super) nodes: u64,
    /// Chooses the games
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub(super) seed: u64,
    /// Threads; the result is the same with any number [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Print the result as one JSON object
    #[arg(long)]
    pub(super) json: bool,
}

impl RunArgs {
    pub(super) fn start_threads(&self) -> anyhow::Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES);
        let threads = self.threads.unwrap_or_default().into();
        Ok(pool.num_threads(threads).build_global()?)
    }
}

pub(super) fn game_count(least: i64) -> RangedI64ValueParser<u32> {
    value_parser!(u32).range(least..=MOST_GAMES)
}

/// A bar on stderr, if that is a terminal, for one stage of the work after another.
pub(super) struct Progress(ProgressBar);

impl Progress {
    pub(super) fn new() -> anyhow::Result<Self> {
        let style = ProgressStyle::with_template("{bar:20} {pos}/{len}, {eta} left  {msg}")?;
        let bar = ProgressBar::no_length().with_style(style);
        Ok(Self(bar.with_finish(ProgressFinish::AndClear)))
    }

    /// Writes a line above the bar, on stderr even if that is no terminal.
    pub(super) fn note(&self, line: &str) {
        self.0.suspend(|| _ = writeln!(io::stderr(), "{line}"));
    }

    /// Counts one of the `steps` of `stage`.
    pub(super) fn advance(&self, stage: &'static str, steps: usize) {
        if self.0.message() != stage {
            self.0.set_message(stage);
            self.0.set_length(steps as u64);
            self.0.reset();
        }
        self.0.inc(1);
    }
}

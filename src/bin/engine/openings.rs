//! `engine openings`: distinct, balanced openings for matches.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressIterator, ProgressStyle};
use pentad::opening::Series;
use pentad::record::{format_offsets, format_pos};
use pentad::{Limits, Notation, Position};
use serde::Serialize;

use super::destination::Destination;
use super::options::{EngineArgs, GameArgs, LimitArgs};
use super::output::{print_json, print_line, printable_path};

const DEFAULT_NODES: u64 = 20_000;

#[derive(clap::Args)]
pub(super) struct Args {
    /// How many openings
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// The stones in each [default: from 2 to 8]
    #[arg(long, value_name = "S", value_parser = clap::value_parser!(u8).range(1..=40))]
    stones: Option<u8>,
    /// Chooses the series
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// How points are written
    #[arg(long, value_enum, default_value = "offset")]
    format: Format,
    /// Let --out replace any file
    #[arg(long)]
    force: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "The game")]
    game: GameArgs,
    #[command(flatten, next_help_heading = "The engine")]
    engine: EngineArgs,
    #[command(
        flatten,
        next_help_heading = "The search that decides on each (with none, --nodes 20000)"
    )]
    limits: LimitArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// From the centre: 0,0, 1,-1
    Offset,
    /// With row 1 at the top: h8i7
    Pos,
}

#[derive(Serialize)]
struct OpeningsReport<'a> {
    openings: usize,
    lines: &'a [String],
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let (variant, count) = (args.game.variant()?, args.count as usize);
    let (size, stones) = (variant.size(), args.stones.map(usize::from));
    ensure!(
        stones.is_none_or(|stones| stones < size.capacity()),
        "--stones must leave a game to play on {size}"
    );
    ensure!(
        args.format == Format::Offset || Notation::new(size).is_lettered(),
        "--format pos needs a board of at most 26 columns"
    );
    let claim = |path| Destination::claim(path, args.force).context("--out");
    let destination = args.out.as_deref().map(claim).transpose()?;

    let stop = crate::interrupt::stop_signal()?;
    let limits = (args.limits.limits()).unwrap_or(Limits::default().nodes(DEFAULT_NODES));
    let (mut engine, limits) = (args.engine.engine()?, limits.stop_on(&stop));
    let style = ProgressStyle::with_template("balancing {pos}/{len} {wide_bar} {eta} left")?;
    let bar = ProgressBar::new(count as u64).with_style(style);
    let series = Series::new(&mut engine, variant, stones, args.seed, limits).take(count);
    let lines: Vec<String> = series
        .progress_with(bar)
        .map(|it| args.format.line(&it))
        .collect();

    let openings = lines.len();
    let shortfall = if stop.is_raised() {
        format!("interrupted after {openings} of {count} openings")
    } else {
        format!("only {openings} of {count} balanced openings were found; try other --stones")
    };
    ensure!(openings > 0, shortfall);
    let text = lines.join("\n");
    if let Some(mut destination) = destination {
        (destination.write(format!("{text}\n").as_bytes())).context("--out")?;
    }
    match &args.out {
        _ if args.json => print_json(&OpeningsReport {
            openings,
            lines: &lines,
        }),
        Some(path) => print_line(format!("{}: {openings} openings", printable_path(path))),
        None => print_line(text),
    }?;
    ensure!(openings == count, shortfall);
    Ok(())
}

impl Format {
    fn line(self, opening: &Position) -> String {
        match self {
            Self::Offset => format_offsets(opening),
            Self::Pos => format_pos(opening),
        }
    }
}

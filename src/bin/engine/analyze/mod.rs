//! `engine analyze`: searches one position.

mod json;
mod text;

use std::time::Duration;

use anyhow::{Context, bail};
use pentad::opening::{BookMove, Name};
use pentad::solve::{self, Defences};
use pentad::{Analysis, Engine, Limits, Outcome, Position, PositionError};
use serde::Serialize;

use super::book_args::BookArgs;
use super::diagram::Diagram;
use super::labels::Labels;
use super::options::{EngineArgs, LimitArgs};
use super::output::{print_json, print_line};
use super::position::PositionArgs;

const DEFAULT_TIME: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    book: BookArgs,
    /// How many of the best moves to show; of those that are equal by symmetry, one
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    lines: u16,
    /// Points to bar as the first move
    #[arg(long, value_name = "POINTS", allow_hyphen_values = true)]
    exclude: Option<String>,
    /// Also solve what the opponent threatens, and which moves stop it
    #[arg(long, alias = "defenses")]
    defences: bool,
    /// Also show the static score's parts: segments, intersections and network
    #[arg(long)]
    parts: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

struct Findings<'a> {
    limits: &'a Limits,
    /// None if the game is over.
    analysis: Option<Analysis>,
    parts: Option<Parts>,
    defences: Option<Defences>,
    book: Option<Vec<BookMove>>,
}

#[derive(Clone, Copy, Serialize)]
struct Parts {
    segments: i32,
    intersections: i32,
    network: i32,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let position = args.position.position()?;
    let (mut engine, limits) = (args.engine.engine()?, limits(args, &position)?);
    let book = args.book.load_for(&position, args.position.reading)?;
    let book = book.map(|book| book.moves(&position));
    if !args.json {
        return narrate(args, &position, book.as_deref(), &mut engine, &limits);
    }
    let is_open = position.outcome().is_none();
    let findings = Findings {
        limits: &limits,
        analysis: is_open
            .then(|| engine.search(&position, &limits))
            .transpose()?,
        parts: args.parts.then(|| parts(&engine, &position)),
        defences: args.defences.then(|| defences(&position, &limits)),
        book,
    };
    print_json(&json::report(&position, &findings))
}

/// Prints each finding as it is made.
fn narrate(
    args: &Args,
    position: &Position,
    book: Option<&[BookMove]>,
    engine: &mut Engine,
    limits: &Limits,
) -> anyhow::Result<()> {
    let (size, color) = (position.variant().size(), position.to_move());
    let labels = args.position.labels(size);
    print_line(Diagram::new(position, &[], labels))?;
    if let Some(name) = Name::of(position) {
        print_line(format!("Opening: {name}"))?;
    }
    if let Some(outcome) = position.outcome() {
        return print_line(match outcome {
            Outcome::Win(color) => format!("The game is over: {color} has won."),
            Outcome::Draw => "The game is over: a draw.".to_owned(),
        });
    }
    if let Some(moves) = book {
        print_line(format!("\n{}", text::book(moves, labels)))?;
    }
    if args.parts {
        print_line(format!("\n{}", text::parts(color, parts(engine, position))))?;
    }
    print_line(format!("\n{}", text::HEADING))?;
    let mut shown = Vec::new();
    let analysis = engine.search_with_progress(position, limits, |so_far| {
        shown.clone_from(&so_far.lines);
        if print_line(text::rows(so_far, limits, labels)).is_err() {
            limits.stop_signal().raise();
        }
    })?;
    // An unfinished depth can change the choice, and an exact result comes with no depths at all.
    if analysis.lines != shown {
        print_line(text::rows(&analysis, limits, labels))?;
    }
    let notation = args.position.notation(size);
    print_line(format!(
        "\n{}",
        text::conclusion(position, &analysis, notation)
    ))?;
    if args.defences {
        let found = defences(position, limits);
        print_line(format!("\n{}", text::defences(position, &found, labels)))?;
    }
    Ok(())
}

fn parts(engine: &Engine, position: &Position) -> Parts {
    let [segments, intersections, network] = engine.score_parts(position);
    Parts {
        segments,
        intersections,
        network,
    }
}

/// A game that is over holds no threat.
fn defences(position: &Position, limits: &Limits) -> Defences {
    let mut limits = limits.clone();
    // A depth means nothing to the solver.
    if limits.time_limit().is_none() && limits.node_limit().is_none() {
        limits = limits.time(DEFAULT_TIME);
    }
    solve::defences(position, &limits).unwrap_or_else(|_| {
        let mut none = Defences::default();
        none.is_threat_decided = true;
        none
    })
}

fn limits(args: &Args, position: &Position) -> anyhow::Result<Limits> {
    let size = position.variant().size();
    let excluded = (args.position.points(args.exclude.as_deref(), size)).context("--exclude")?;
    if let Some(point) = excluded.iter().find(|&&point| !size.contains(point)) {
        let has_letters = args
            .exclude
            .as_ref()
            .is_some_and(|it| it.contains(char::is_alphabetic));
        let labels = Labels::for_study(size, args.position.rows(), has_letters);
        bail!(
            "--exclude: {}",
            labels.explain(PositionError::OffBoard(*point))
        );
    }
    let stop = crate::interrupt::stop_signal()?;
    let limits = (args.limits.limits()).unwrap_or(Limits::default().time(DEFAULT_TIME));
    let limits = limits
        .lines(args.lines.into())
        .exclude(excluded)
        .without_twins(position)
        .stop_on(&stop);
    Ok(limits)
}

//! `engine analyze`: searches one position.

use std::time::Duration;

use anyhow::{Context, bail};
use serde::Serialize;

use super::diagram::Diagram;
use super::labels::Labels;
use super::options::{EngineArgs, LimitArgs};
use super::output::{json_point, json_points, print_json, print_line};
use super::position::PositionArgs;
use crate::game::{Notation, Outcome, Position};
use crate::limits::{Limits, StopSignal};
use crate::review::rounded_share;
use crate::search::{Analysis, Line};

const DEFAULT_TIME: Duration = Duration::from_secs(3);
const HEADING: &str = "depth      ms       nodes  score chance  line";

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    limits: LimitArgs,
    /// How many of the best moves to show
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    lines: u16,
    /// Points to bar as the first move
    #[arg(long, value_name = "POINTS", allow_hyphen_values = true)]
    exclude: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    stones: usize,
    winner: Option<String>,
    best: Option<[i32; 2]>,
    #[serde(flatten)]
    first: LineReport,
    depth: u32,
    nodes: u64,
    time_ms: u128,
    lines: Vec<LineReport>,
}

#[derive(Default, Serialize)]
struct LineReport {
    score: Option<i32>,
    win_in: Option<i32>,
    win_chance: Option<f64>,
    pv: Vec<[i32; 2]>,
}

impl From<&Line> for LineReport {
    fn from(line: &Line) -> Self {
        Self {
            score: Some(line.score.value()),
            win_in: line.score.win_in(),
            win_chance: Some(rounded_share(line.score.win_chance())),
            pv: json_points(&line.moves),
        }
    }
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let position = args.position.position()?;
    let (mut engine, limits) = (args.engine.engine()?, limits(args, &position)?);
    if args.json {
        let analysis = match position.outcome() {
            None => Some(engine.search(&position, &limits)?),
            Some(_) => None,
        };
        return print_json(&report(&position, analysis.as_ref()));
    }
    let size = position.variant().size();
    let labels = args.position.labels(size);
    print_line(Diagram::new(&position, &[], labels))?;
    if let Some(outcome) = position.outcome() {
        return print_line(match outcome {
            Outcome::Win(color) => format!("The game is over: {color} has won."),
            Outcome::Draw => "The game is over: a draw.".to_owned(),
        });
    }
    print_line(format!("\n{HEADING}"))?;
    let mut shown = Vec::new();
    let analysis = engine.search_with_progress(&position, &limits, |so_far| {
        shown.clone_from(&so_far.lines);
        if print_lines(so_far, labels).is_err() {
            limits.stop.raise();
        }
    })?;
    // An unfinished depth can change the choice, and an exact result comes with no depths at all.
    if analysis.lines != shown {
        print_lines(&analysis, labels)?;
    }
    let notation = args.position.reading.notation(size);
    print_line(format!("\n{}", conclusion(&position, &analysis, notation)))
}

fn conclusion(position: &Position, analysis: &Analysis, notation: Notation) -> String {
    let (best, score) = (analysis.best(), analysis.score());
    let name = if notation.is_lettered() {
        format!(" ({})", notation.name(best))
    } else {
        String::new()
    };
    let prospect = match score.win_in() {
        Some(1) => "It wins at once.".to_owned(),
        Some(-1) => "Every empty point is forbidden.".to_owned(),
        Some(plies @ 1..) => format!("It wins in {plies} plies."),
        Some(plies) => format!("Every move loses; this one in {} plies.", -plies),
        None => format!("Win chance {}.", score.percent()),
    };
    format!("Best for {}: {best}{name}. {prospect}", position.to_move())
}

fn limits(args: &Args, position: &Position) -> anyhow::Result<Limits> {
    let size = position.variant().size();
    let excluded = (args.position.points(args.exclude.as_deref(), size)).context("--exclude")?;
    if let Some(point) = excluded.iter().find(|&&point| !size.contains(point)) {
        bail!("--exclude: {point} is off the board");
    }
    let stop = StopSignal::default();
    let limits = (args.limits.limits()).unwrap_or(Limits::default().time(DEFAULT_TIME));
    let limits = limits
        .lines(args.lines.into())
        .exclude(excluded)
        .stop_on(&stop);
    ctrlc::set_handler(move || stop.raise())?;
    Ok(limits)
}

fn print_lines(analysis: &Analysis, labels: Labels) -> anyhow::Result<()> {
    let Analysis { depth, nodes, .. } = analysis;
    let time = analysis.time.as_millis();
    let mut effort = format!("{depth:>5} {time:>7} {nodes:>11}");
    for line in &analysis.lines {
        let (score, chance) = (line.score.to_string(), line.score.percent());
        let moves = labels.line(&line.moves);
        print_line(format!("{effort} {score:>6} {chance:>6}  {moves}"))?;
        effort = " ".repeat(effort.len());
    }
    Ok(())
}

fn report(position: &Position, analysis: Option<&Analysis>) -> Report {
    let lines = analysis.map_or(&[][..], |analysis| &analysis.lines);
    Report {
        stones: position.stones().len(),
        winner: position.outcome().map(Outcome::winner_name),
        best: analysis.map(|analysis| json_point(analysis.best())),
        first: lines.first().map(LineReport::from).unwrap_or_default(),
        depth: analysis.map_or(0, |analysis| analysis.depth),
        nodes: analysis.map_or(0, |analysis| analysis.nodes),
        time_ms: analysis.map_or(0, |analysis| analysis.time.as_millis()),
        lines: lines.iter().map(LineReport::from).collect(),
    }
}

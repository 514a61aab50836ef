//! `engine analyze`: searches one position.

use std::time::Duration;

use anyhow::Context;
use serde::Serialize;

use super::diagram::Diagram;
use super::options::{EngineArgs, LimitArgs};
use super::output::{json_point, json_points, print_json, print_line};
use super::position::PositionArgs;
use crate::game::{Outcome, Position};
use crate::record::{format_points, parse_points};
use crate::search::{Analysis, Limits, Line, StopSignal};

const DEFAULT_TIME: Duration = Duration::from_secs(3);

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
    pv: Vec<[i32; 2]>,
}

impl From<&Line> for LineReport {
    fn from(line: &Line) -> Self {
        Self {
            score: Some(line.score.value()),
            win_in: line.score.win_in(),
            pv: json_points(&line.moves),
        }
    }
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let position = args.position.position()?;
    let (mut engine, limits) = (args.engine.engine()?, limits(args)?);
    if args.json {
        let analysis = match position.outcome() {
            None => Some(engine.search(&position, &limits)?),
            Some(_) => None,
        };
        return print_json(&report(&position, analysis.as_ref()));
    }
    print_line(Diagram::new(&position, &[]))?;
    if let Some(outcome) = position.outcome() {
        return print_line(match outcome {
            Outcome::Win(color) => format!("The game is over: {color} has won."),
            Outcome::Draw => "The game is over: a draw.".to_owned(),
        });
    }
    let analysis = engine.search_with_progress(&position, &limits, |so_far| {
        if print_lines(so_far).is_err() {
            limits.stop.raise();
        }
    })?;
    let (color, best, score) = (position.to_move(), analysis.best(), analysis.score());
    print_line(format!("Best for {color}: {best} ({score})"))
}

fn limits(args: &Args) -> anyhow::Result<Limits> {
    let excluded = parse_points(args.exclude.as_deref().unwrap_or("")).context("--exclude")?;
    let stop = StopSignal::default();
    let limits = (args.limits.limits()).unwrap_or(Limits::default().time(DEFAULT_TIME));
    let limits = limits
        .lines(args.lines.into())
        .exclude(excluded)
        .stop_on(&stop);
    ctrlc::set_handler(move || stop.raise())?;
    Ok(limits)
}

fn print_lines(analysis: &Analysis) -> anyhow::Result<()> {
    analysis.lines.iter().try_for_each(|line| {
        let (score, moves) = (line.score.to_string(), format_points(&line.moves));
        let Analysis { depth, nodes, .. } = analysis;
        print_line(format!(
            "depth {depth:>2}  score {score:>5}  nodes {nodes:>9}  {moves}"
        ))
    })
}

fn report(position: &Position, analysis: Option<&Analysis>) -> Report {
    let lines = analysis.map_or(&[][..], |analysis| &analysis.lines);
    Report {
        stones: position.stones().len(),
        winner: position.outcome().map(|outcome| match outcome {
            Outcome::Win(color) => color.to_string(),
            Outcome::Draw => "draw".to_owned(),
        }),
        best: analysis.map(|analysis| json_point(analysis.best())),
        first: lines.first().map(LineReport::from).unwrap_or_default(),
        depth: analysis.map_or(0, |analysis| analysis.depth),
        nodes: analysis.map_or(0, |analysis| analysis.nodes),
        time_ms: analysis.map_or(0, |analysis| analysis.time.as_millis()),
        lines: lines.iter().map(LineReport::from).collect(),
    }
}

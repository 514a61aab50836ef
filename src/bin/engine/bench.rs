//! `engine bench`: fixed positions to a fixed depth.

use std::time::Duration;

use pentad::lab::bench;
use pentad::{Limits, Point, Position, Score};
use serde::Serialize;

use super::options::{EngineArgs, GameArgs, LimitArgs};
use super::output::{print_json, print_line};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    limits: LimitArgs,
    /// Search the positions this many times, to time short searches
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    repeat: u16,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    nodes: u64,
    time_ms: u128,
    nps: u64,
    positions: Vec<Searched>,
}

#[derive(Serialize)]
struct Searched {
    position: Position,
    best: Point,
    score: Score,
    depth: u32,
    nodes: u64,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let limits = (args.limits.limits()).unwrap_or(Limits::default().depth(bench::DEPTH));
    let mut engine = args.engine.engine()?;
    let (mut nodes, mut time, mut positions) = (0, Duration::ZERO, Vec::new());
    let once = (1..).zip(bench::positions(args.game.variant()?)?);
    for (number, position) in std::iter::repeat_n(once, args.repeat.into()).flatten() {
        engine.clear();
        let found = engine.search(&position, &limits)?;
        nodes += found.nodes;
        time += found.time;
        if !args.json {
            let (best, score) = (found.best().to_string(), found.score().to_string());
            print_line(format!(
                "position {number:>2}  depth {:>2}  best {best:<5}  score {score:>5}  nodes {:>8}",
                found.depth, found.nodes
            ))?;
        }
        positions.push(Searched {
            position,
            best: found.best(),
            score: found.score(),
            depth: found.depth,
            nodes: found.nodes,
        });
    }
    let report = Report {
        nodes,
        time_ms: time.as_millis(),
        nps: (nodes as f64 / time.as_secs_f64()) as u64,
        positions,
    };
    if args.json {
        return print_json(&report);
    }
    let Report { time_ms, nps, .. } = report;
    print_line(format!(
        "{nodes} nodes in {time_ms} ms: {nps} nodes a second"
    ))
}

//! What `engine solve` prints.

use std::fmt::{self, Display};
use std::time::Duration;

use indicatif::HumanCount;
use pentad::solve::{Method, Proof, Solution, Verdict};
use pentad::{Move, Point, Position};
use serde_json::json;

use crate::diagram::Diagram;
use crate::labels::Labels;
use crate::output::{print_json, print_line};
use crate::position::PositionArgs;

pub(super) struct SolveReport {
    position: Position,
    /// None for a proof that was read from a file.
    method: Option<Method>,
    verdict: Verdict,
    line: Vec<Move>,
    is_shortest: bool,
    proof_size: Option<usize>,
    is_verified: bool,
    nodes: u64,
    time: Duration,
    labels: Labels,
}

impl SolveReport {
    pub(super) fn of_search(position: Position, method: Method, found: &Solution<Point>) -> Self {
        Self {
            position,
            method: Some(method),
            verdict: found.verdict,
            line: found.moves(),
            is_shortest: found.is_shortest,
            proof_size: found.proof.as_ref().map(Proof::size),
            is_verified: false,
            nodes: found.nodes,
            time: found.time,
            labels: Labels::numbers(),
        }
    }

    pub(super) fn of_checked(proof: &Proof) -> Self {
        Self {
            position: proof.start().clone(),
            method: None,
            verdict: Verdict::Win,
            line: proof.winning_line().into_iter().map(Move::Play).collect(),
            is_shortest: false,
            proof_size: Some(proof.size()),
            is_verified: true,
            nodes: 0,
            time: Duration::ZERO,
            labels: Labels::numbers(),
        }
    }

    pub(super) fn label_as(&mut self, args: &PositionArgs) {
        self.labels = args.labels(self.position.variant().size());
    }

    pub(super) fn mark_verified(&mut self) {
        self.is_verified = true;
    }

    pub(super) fn print(&self, as_json: bool) -> anyhow::Result<()> {
        if !as_json {
            return print_line(self);
        }
        let variant = self.position.variant();
        print_json(&json!({
            "rule": variant.rule().to_string(),
            "board": variant.size().to_string(),
            "connect": variant.connect(),
            "result": self.verdict.to_string(),
            "method": self.method,
            "to_move": self.position.to_move().to_string(),
            "best": self.line.first(),
            "plies": self.verdict.is_decided().then_some(self.line.len()),
            "line": self.line,
            "shortest": self.is_shortest,
            "proof_moves": self.proof_size,
            "verified": self.is_verified,
            "nodes": self.nodes,
            "time_ms": self.time.as_millis() as u64,
        }))
    }

    fn conclusion(&self) -> String {
        let side = self.position.to_move();
        let manner = self.method.map_or("by the proof", manner);
        let length = match self.line.len() {
            1 => "in 1 ply".to_owned(),
            plies => format!("in {plies} plies"),
        };
        match self.verdict {
            Verdict::Unknown => {
                "a limit was reached; raise --time, --nodes, --depth or --memory".to_owned()
            }
            Verdict::NoWin => format!("{side} has no win {manner}"),
            Verdict::Draw if self.line.is_empty() => "the game is already drawn".to_owned(),
            Verdict::Draw => format!("neither side wins {manner}"),
            Verdict::Win if self.line.is_empty() => format!("{side} has already won"),
            Verdict::Loss if self.line.is_empty() => format!("{} has already won", !side),
            Verdict::Win if self.is_shortest => format!("{side} wins {manner} {length}"),
            Verdict::Win => format!("{side} wins {manner} {length}; a shorter win may exist"),
            Verdict::Loss if self.is_shortest => format!("{side} loses {manner} {length}"),
            Verdict::Loss => format!("{side} is lost: after any move, {} wins {manner}", !side),
        }
    }
}

/// What a method looks for.
pub(super) fn manner(method: Method) -> &'static str {
    match method {
        Method::Vcf => "by continuous fours",
        Method::Vct => "by continuous threats",
        _ => "with perfect play",
    }
}

impl Display for SolveReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let labels = self.labels;
        let stones: Vec<Point> = self.line.iter().map_while(|it| it.point()).collect();
        writeln!(f, "{}\n", Diagram::new(&self.position, &stones, labels))?;
        write!(f, "{}: {}", self.verdict, self.conclusion())?;
        if !self.line.is_empty() {
            let name = |it: &Move| it.point().map_or("pass".to_owned(), |at| labels.point(at));
            write!(
                f,
                "\nline: {}",
                self.line.iter().map(name).collect::<Vec<_>>().join(" ")
            )?;
        }
        write!(f, "\ngame: {}", self.position.variant())?;
        if let Some(size) = self.proof_size {
            let check = if self.is_verified { ", verified" } else { "" };
            let unit = if size == 1 { "move" } else { "moves" };
            write!(f, "\nproof: {} {unit}{check}", HumanCount(size as u64))?;
        }
        if self.method.is_some() {
            let (nodes, time) = (HumanCount(self.nodes), self.time.as_millis());
            write!(f, "\nsearch: {nodes} nodes in {time} ms")?;
        }
        Ok(())
    }
}

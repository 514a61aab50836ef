//! What `engine solve` prints.

use std::fmt::{self, Display};
use std::time::Duration;

use indicatif::HumanCount;
use pentad::prove::Progress;
use pentad::solve::{Method, Proof, Solution, Verdict, WinningMoves};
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
    winning_moves: Option<WinningMoves>,
    /// Of a search with quiet moves that is not finished.
    pub(super) progress: Option<Progress>,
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
            winning_moves: None,
            progress: None,
        }
    }

    pub(super) fn of_checked(proof: &Proof) -> Self {
        let is_win = proof.winner() == proof.start().to_move();
        Self {
            position: proof.start().clone(),
            method: None,
            verdict: if is_win { Verdict::Win } else { Verdict::Loss },
            line: proof.winning_line().into_iter().map(Move::Play).collect(),
            is_shortest: false,
            proof_size: Some(proof.size()),
            is_verified: true,
            nodes: 0,
            time: Duration::ZERO,
            labels: Labels::numbers(),
            winning_moves: None,
            progress: None,
        }
    }

    pub(super) fn label_as(&mut self, args: &PositionArgs) {
        self.labels = args.labels(self.position.variant().size());
    }

    /// Adds the list of `--all`, which took this `time`.
    pub(super) fn add_winning_moves(&mut self, found: WinningMoves, time: Duration) {
        (self.nodes, self.time) = (self.nodes + found.nodes, self.time + time);
        self.winning_moves = Some(found);
    }

    pub(super) fn mark_verified(&mut self) {
        self.is_verified = true;
    }

    pub(super) fn print(&self, as_json: bool) -> anyhow::Result<()> {
        if !as_json {
            return print_line(self);
        }
        let variant = self.position.variant();
        let mut json = json!({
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
        });
        if let Some(found) = &self.winning_moves {
            (json["solutions"], json["undecided"]) =
                (json!(found.solutions), json!(found.undecided));
        }
        if let Some(progress) = &self.progress {
            json["defences_left"] = json!(progress.defences_left);
            json["hardest"] = json!(progress.hardest);
        }
        print_json(&json)
    }

    fn conclusion(&self) -> String {
        let side = self.position.to_move();
        let is_over = self.position.outcome().is_some();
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
            Verdict::Draw if is_over => "the game is already drawn".to_owned(),
            Verdict::Draw => format!("neither side wins {manner}"),
            Verdict::Win if is_over => format!("{side} has already won"),
            Verdict::Loss if is_over => format!("{} has already won", !side),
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
        Method::Full => "by force",
        _ => "with perfect play",
    }
}

/// Such as `35 defences left against black; the hardest is h8 i9`.
pub(super) fn describe(progress: &Progress, labels: Labels) -> String {
    match (progress.defences_left, &progress.hardest[..]) {
        (0, _) => "no defence left".to_owned(),
        (_, []) => format!("looking for a win of {}", progress.winner),
        (count, line) => {
            let (unit, line) = (
                if count == 1 { "defence" } else { "defences" },
                names(line, labels),
            );
            format!(
                "{count} {unit} left against {}; the hardest is {line}",
                progress.winner
            )
        }
    }
}

fn names(line: &[Move], labels: Labels) -> String {
    let name = |it: &Move| it.point().map_or("pass".to_owned(), |at| labels.point(at));
    line.iter().map(name).collect::<Vec<_>>().join(" ")
}

fn write_winning_moves(
    f: &mut fmt::Formatter<'_>,
    found: &WinningMoves,
    labels: Labels,
) -> fmt::Result {
    write!(f, "\nwinning moves: {}", found.solutions.len())?;
    for win in &found.solutions {
        let bound = if win.is_shortest { "" } else { " or less" };
        write!(
            f,
            "\n  {} wins in {}{bound}",
            labels.point(win.point),
            win.plies
        )?;
    }
    if !found.undecided.is_empty() {
        let points: Vec<Move> = found.undecided.iter().map(|&it| it.into()).collect();
        write!(f, "\nundecided: {}", names(&points, labels))?;
    }
    Ok(())
}

impl Display for SolveReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let labels = self.labels;
        let stones: Vec<Point> = self.line.iter().map_while(|it| it.point()).collect();
        writeln!(f, "{}\n", Diagram::new(&self.position, &stones, labels))?;
        write!(f, "{}: {}", self.verdict, self.conclusion())?;
        if !self.line.is_empty() {
            write!(f, "\nline: {}", names(&self.line, labels))?;
        }
        if let Some(found) = &self.winning_moves {
            write_winning_moves(f, found, labels)?;
        }
        if let Some(progress) = &self.progress {
            write!(f, "\nso far: {}", describe(progress, labels))?;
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

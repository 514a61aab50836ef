//! An analysis as `--json` prints it.

use pentad::opening::{Name, move_or_pass};
use pentad::review::rounded_share;
use pentad::solve::Defences;
use pentad::{Line, Move, Outcome, Position, Score};
use serde::Serialize;

use super::{Findings, Parts};
use crate::output::{json_point, json_points};

#[derive(Serialize)]
pub(super) struct Report {
    stones: usize,
    winner: Option<String>,
    opening: Option<&'static str>,
    best: Option<[i32; 2]>,
    /// Whether a pass is better than that move.
    pass: bool,
    #[serde(flatten)]
    first: LineReport,
    depth: u32,
    nodes: u64,
    time_ms: u128,
    lines: Vec<RankedLine>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parts: Option<Parts>,
    #[serde(flatten)]
    defences: Option<DefencesReport>,
    #[serde(flatten)]
    book: Option<BookReport>,
}

#[derive(Serialize)]
struct BookReport {
    book: Vec<[i32; 2]>,
    book_scores: Vec<Option<i32>>,
}

#[derive(Default, Serialize)]
struct LineReport {
    score: Option<i32>,
    win_in: Option<i32>,
    win_chance: Option<f64>,
    pv: Vec<[i32; 2]>,
}

#[derive(Serialize)]
struct RankedLine {
    #[serde(flatten)]
    line: LineReport,
    depth: u32,
    twins: Vec<[i32; 2]>,
}

#[derive(Serialize)]
struct DefencesReport {
    threat: Option<Vec<[i32; 2]>>,
    threat_decided: bool,
    defences: Vec<[i32; 2]>,
    undecided: Vec<[i32; 2]>,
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

impl From<&Defences> for DefencesReport {
    fn from(found: &Defences) -> Self {
        Self {
            threat: found.threat.as_deref().map(json_points),
            threat_decided: found.is_threat_decided,
            defences: json_points(&found.defences),
            undecided: json_points(&found.undecided),
        }
    }
}

pub(super) fn report(position: &Position, findings: &Findings<'_>) -> Report {
    let analysis = findings.analysis.as_ref();
    let lines = analysis
        .into_iter()
        .flat_map(|it| it.lines.iter().zip(&it.line_depths));
    let ranked = |(line, &depth): (&Line, &u32)| RankedLine {
        line: line.into(),
        depth,
        twins: json_points(&findings.limits.twins_of(line.moves[0])),
    };
    Report {
        stones: position.stones().len(),
        winner: position.outcome().map(Outcome::winner_name),
        opening: Name::of(position).map(Name::romaji),
        pass: analysis.is_some_and(|it| move_or_pass(position, &it.lines[0]) == Move::Pass),
        book: findings.book.as_ref().map(|moves| BookReport {
            book: moves.iter().map(|it| json_point(it.point)).collect(),
            book_scores: moves.iter().map(|it| it.score.map(Score::value)).collect(),
        }),
        best: analysis.map(|analysis| json_point(analysis.best())),
        first: analysis.map(|it| (&it.lines[0]).into()).unwrap_or_default(),
        depth: analysis.map_or(0, |analysis| analysis.depth),
        nodes: analysis.map_or(0, |analysis| analysis.nodes),
        time_ms: analysis.map_or(0, |analysis| analysis.time.as_millis()),
        lines: lines.map(ranked).collect(),
        parts: findings.parts,
        defences: findings.defences.as_ref().map(DefencesReport::from),
    }
}

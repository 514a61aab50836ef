//! An analysis as `--json` prints it.

use pentad::analyze::{Advice, FifthMove, FifthMoves, Query};
use pentad::opening::{Name, Step};
use pentad::review::rounded_share;
use pentad::solve::Defences;
use pentad::{Color, Line, Outcome, Point, Position, Score, Variant};
use serde::Serialize;

use super::explorer::BookReport;
use super::{Findings, Parts};
use crate::output::{json_point, json_points};

#[derive(Serialize)]
pub(super) struct AnalysisReport {
    #[serde(flatten)]
    variant: Variant,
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
    fifth_moves: Option<Vec<FifthMoveReport>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    offers: Option<Vec<OffersReport>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    declare: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    swap: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parts: Option<Parts>,
    #[serde(flatten)]
    defences: Option<DefencesReport>,
    #[serde(flatten)]
    book: Option<BookReport>,
}

#[derive(Serialize)]
struct FifthMoveReport {
    point: Point,
    score: Score,
    win_chance: f64,
    win_in: Option<i32>,
    proved: bool,
    nodes: u64,
}

#[derive(Serialize)]
struct OffersReport {
    count: usize,
    take: Color,
    win_chance: f64,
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

impl LineReport {
    fn new(score: Score, moves: &[Point]) -> Self {
        Self {
            score: Some(score.value()),
            win_in: score.win_in(),
            win_chance: Some(rounded_share(score.win_chance())),
            pv: json_points(moves),
        }
    }

    fn of_best(advice: &Advice) -> Self {
        match advice.pass {
            Some(score) => Self::new(score, &[]),
            None => Self::new(advice.score(), &advice.analysis.lines[0].moves),
        }
    }
}

impl From<&FifthMove> for FifthMoveReport {
    fn from(row: &FifthMove) -> Self {
        let score = row.assessment.score;
        Self {
            point: row.point,
            score,
            win_chance: rounded_share(score.win_chance()),
            win_in: score.win_in(),
            proved: row.assessment.is_proved,
            nodes: row.assessment.nodes,
        }
    }
}

impl OffersReport {
    fn new((count, worst): (usize, &FifthMove)) -> Self {
        Self {
            count,
            take: worst.better_color(),
            win_chance: rounded_share(worst.assessment.score.win_chance()),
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

pub(super) fn report(
    position: &Position,
    query: &Query,
    book: Option<BookReport>,
    findings: &Findings,
) -> AnalysisReport {
    let advice = findings.advice.as_ref();
    let analysis = advice.map(|it| &it.analysis);
    let lines = analysis
        .into_iter()
        .flat_map(|it| it.lines.iter().zip(&it.line_depths));
    let ranked = |(line, &depth): (&Line, &u32)| RankedLine {
        line: LineReport::new(line.score, &line.moves),
        depth,
        twins: json_points(&query.twins_of(line.moves[0])),
    };
    let rows = findings.table.as_ref().map(FifthMoves::rows);
    AnalysisReport {
        variant: position.variant(),
        stones: position.stones().len(),
        winner: position.outcome().map(Outcome::winner_name),
        opening: Name::of(position).map(Name::romaji),
        pass: advice.is_some_and(|it| it.pass.is_some()),
        book,
        fifth_moves: (rows.as_ref()).map(|rows| rows.iter().map(FifthMoveReport::from).collect()),
        offers: (rows.as_ref()).map(|rows| (1..).zip(rows).map(OffersReport::new).collect()),
        declare: (findings.table.as_ref()).and_then(|it| query.count_to_declare(it)),
        swap: findings.should_swap(query),
        steps: (findings.steps.as_ref()).map(|it| it.steps.iter().map(Step::to_string).collect()),
        best: analysis.map(|analysis| json_point(analysis.best())),
        first: advice.map_or_default(LineReport::of_best),
        depth: advice.map_or(0, Advice::depth),
        nodes: analysis.map_or(0, |analysis| analysis.nodes),
        time_ms: analysis.map_or(0, |analysis| analysis.time.as_millis()),
        lines: lines.map(ranked).collect(),
        parts: findings.parts,
        defences: findings.defences.as_ref().map(DefencesReport::from),
    }
}

//! A review as JSON.

use serde::Serialize;

use super::verdict::{Fault, Judged, Review};
use crate::cli::output::{json_point, json_points, json_share, json_winner};
use crate::search::Line;

#[derive(Serialize)]
pub(super) struct Report {
    black: Option<String>,
    white: Option<String>,
    winner: Option<String>,
    losing_move: Option<usize>,
    moves: Vec<MoveReport>,
}

#[derive(Serialize)]
struct MoveReport {
    number: usize,
    color: String,
    point: Option<[i32; 2]>,
    #[serde(flatten)]
    played: LineReport,
    faults: Vec<Fault>,
    better: Option<LineReport>,
}

#[derive(Serialize)]
struct LineReport {
    win_chance: f64,
    win_in: Option<i32>,
    pv: Vec<[i32; 2]>,
}

impl Report {
    pub(super) fn new(review: &Review) -> Self {
        let [black, white] = review.sheet.names.clone();
        Self {
            black,
            white,
            winner: review.sheet.position().outcome().map(json_winner),
            losing_move: review.losing_move().map(|judged| judged.number),
            moves: review.moves.iter().map(MoveReport::from).collect(),
        }
    }
}

impl From<&Judged> for MoveReport {
    fn from(judged: &Judged) -> Self {
        Self {
            number: judged.number,
            color: judged.color.to_string(),
            point: judged.point.map(json_point),
            played: (&judged.played).into(),
            faults: judged.faults(),
            better: judged.better().map(LineReport::from),
        }
    }
}

impl From<&Line> for LineReport {
    fn from(line: &Line) -> Self {
        Self {
            win_chance: json_share(line.score.win_chance()),
            win_in: line.score.win_in(),
            pv: json_points(&line.moves),
        }
    }
}

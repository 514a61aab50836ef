//! A review as data, in the form that `engine review --json` prints.

use serde::{Serialize, Serializer};

use super::{Fault, Judged, Review};
use crate::game::{Color, Move, Outcome, Point, Variant};
use crate::opening::Name;
use crate::search::Line;

#[derive(Serialize)]
struct ReviewReport<'a> {
    #[serde(flatten)]
    variant: Variant,
    black: Option<&'a str>,
    white: Option<&'a str>,
    opening: Option<&'static str>,
    winner: Option<String>,
    losing_move: Option<usize>,
    moves: &'a [Judged],
}

#[derive(Serialize)]
struct MoveReport<'a> {
    number: usize,
    color: Color,
    point: Move,
    #[serde(flatten)]
    played: LineReport<'a>,
    faults: Vec<Fault>,
    better: Option<LineReport<'a>>,
}

#[derive(Serialize)]
struct LineReport<'a> {
    win_chance: f64,
    win_in: Option<i32>,
    pv: &'a [Point],
}

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [black, white] = Color::BOTH.map(|color| self.game.record().name(color));
        let report = ReviewReport {
            variant: self.game.position().variant(),
            black,
            white,
            opening: Name::of(self.game.position()).map(Name::romaji),
            winner: self.outcome().map(Outcome::winner_name),
            losing_move: self.losing_move().map(|judged| judged.number),
            moves: &self.moves,
        };
        report.serialize(serializer)
    }
}

impl Serialize for Judged {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let report = MoveReport {
            number: self.number,
            color: self.color,
            point: self.made,
            played: (&self.played).into(),
            faults: self.faults(),
            better: self.better().map(LineReport::from),
        };
        report.serialize(serializer)
    }
}

impl<'a> From<&'a Line> for LineReport<'a> {
    fn from(line: &'a Line) -> Self {
        Self {
            win_chance: rounded_share(line.score.win_chance()),
            win_in: line.score.win_in(),
            pv: &line.moves,
        }
    }
}

/// A share from 0 to 1, without the digits that mean nothing.
#[must_use]
pub fn rounded_share(share: f32) -> f64 {
    (f64::from(share) * 1000.0).round() / 1000.0
}

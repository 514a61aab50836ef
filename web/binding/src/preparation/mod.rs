//! A player's preparation: kept analysis, the fifth moves, a collection of games, and audits.
//!
//! Each is an object that one worker keeps, and that hands the long jobs to [`Thinker`](crate::thinker::Thinker)s.
//! The page carries their tasks and results to and fro, and never looks into them.

mod audit;
mod explorer;
mod notebook;
mod opening;

use pentad::analyze::{self, Assessment};
use pentad::book::Book;
use pentad::{Point, Position, Variant};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};

use crate::Result;
use crate::game::Scoresheet;
use crate::game_text::GameText;

/// What analysis has found at a position.
#[derive(Deserialize, Serialize, Tsify)]
#[tsify(type = "object")]
pub struct Knowledge(analyze::Knowledge);

/// A move, and what it is worth to its player.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct AssessedMove {
    point: Point,
    chance: f32,
    win_in: Option<i32>,
    is_proved: bool,
    depth: u32,
    nodes: f64,
}

impl AssessedMove {
    fn new(point: Point, assessment: Assessment) -> Self {
        Self {
            point,
            chance: assessment.score.win_chance(),
            win_in: assessment.score.win_in(),
            is_proved: assessment.is_proved,
            depth: assessment.depth,
            nodes: assessment.nodes as f64,
        }
    }
}

/// `game` is the text of a position up to its colon, such as `15x15 renju`.
fn variant(game: &str) -> Result<Variant> {
    Ok(format!("{game}:").parse::<Position>()?.variant())
}

/// The step that plays from `book`, if it has a move and no opening rule asks for another.
fn book_step(
    book: &Book,
    start: &Ts<GameText>,
    sheet: &Ts<Scoresheet>,
    seed: u32,
) -> Result<Option<String>> {
    let game = sheet.to_rust()?.game(start.to_rust()?.start()?)?;
    let chosen = book.choose(game.position(), seed.into());
    Ok((chosen.filter(|_| game.unsettled_opening().is_none())).map(|it| it.point.to_string()))
}

//! Binds the library to JavaScript, for the npm package in `web/package` and the page that is built
//! on it. Their types are generated from the ones here.
//!
//! [`position`], [`records`] and the page's [`study`] answer at once. Workers run the long jobs of
//! [`thinker`], [`review`] and [`solver`], and are told all that they need with each.

// The callers are in JavaScript: they get every error as an exception, and own what they pass.
#![allow(clippy::missing_errors_doc, clippy::needless_pass_by_value)]

mod arguments;
mod error;
mod file;
mod game;
mod game_text;
mod job;
mod player_review;
mod position;
mod preparation;
mod problems;
mod prover;
mod records;
mod refusal;
mod review;
mod solver;
mod study;
mod thinker;

use pentad::{BoardSize, Color, Notation, Point, Position, Rows};
use wasm_bindgen::prelude::*;

use error::Error;

type Result<T> = std::result::Result<T, Error>;

/// The library's own types, as it serialises them.
#[wasm_bindgen(typescript_custom_section)]
const LIBRARY_TYPES: &str = r#"
export type Point = readonly [x: number, y: number];
export type Color = "black" | "white";
export type Seat = "first" | "second";
export type Outcome = "draw" | { win: Color };
export type Verdict = "win" | "loss" | "draw" | "none" | "unknown";
export type Fault = "inaccuracy" | "mistake" | "blunder" | "missed_win" | "allowed_win";
export type Conclusion =
    | { kind: "drawn" | "open" }
    | { kind: "stated"; loser: Color; resigned: boolean; costliest?: number }
    | { kind: "proved"; loser: Color; losing?: number; earlier?: number };
export interface Foul {
    kind: "overline" | "doubleFour" | "doubleThree";
    point: Point;
    lines: Point[][];
}
/** Those that a RenLib library can have. */
export type Loss =
    | "rule" | "connect" | "names" | "result" | "details" | "opening" | "setup"
    | "outerLabels" | "scores" | "times" | "asides" | "marks" | { property: string };
"#;

/// The page counts rows from the bottom, as players do.
const ROWS: Rows = Rows::Bottom;

fn notation(size: BoardSize) -> Notation {
    Notation::new(size).with_rows(ROWS)
}

/// The points that are forbidden to the side to move.
fn forbidden(position: &Position) -> Vec<Point> {
    match (position.to_move(), position.outcome()) {
        (Color::Black, None) => position.forbidden_points(),
        _ => Vec::new(),
    }
}

/// A point from the page.
#[derive(Clone, Copy, serde::Deserialize, tsify::Tsify)]
#[tsify(type = "Point")]
pub struct PagePoint(i32, i32);

impl From<PagePoint> for Point {
    fn from(PagePoint(x, y): PagePoint) -> Self {
        Self::new(x, y)
    }
}

fn points(given: Vec<tsify::Ts<PagePoint>>) -> Result<Vec<Point>> {
    given.iter().map(|it| Ok(it.to_rust()?.into())).collect()
}

//! What the package's users pass to a position or a file.

use pentad::{BoardSize, Point, ReadOptions, Rows};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::{Error, Result};

#[wasm_bindgen(typescript_custom_section)]
const NAMES: &str = r#"
export type RuleName = "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
export type StoneColor = Color | "neutral";
/** A name such as "h8", "7,7" or "pass", or `[x, y]` from 0 at the top left. */
export type MoveInput = string | Point;
"#;

/// Which game is played, and how its points are named.
#[derive(Default, Deserialize, Tsify)]
pub struct GameOptions {
    /// Freestyle, unless a file says otherwise.
    #[tsify(optional, type = "RuleName")]
    rule: Option<String>,
    /// Such as 15, "20x15" or "infinite". It is 15, unless a file says otherwise.
    #[tsify(optional, type = "number | string")]
    board: Option<Board>,
    /// How many stones in a row win, from 3 to 5.
    #[tsify(optional)]
    connect: Option<u8>,
    /// Where row 1 lies. It is at the top, unless a file says otherwise.
    #[tsify(optional, type = "\"top\" | \"bottom\"")]
    rows: Option<RowOne>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a board is like 15, \"20x15\" or \"infinite\"")]
enum Board {
    Side(f64),
    Name(String),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum RowOne {
    Top,
    Bottom,
}

impl GameOptions {
    pub fn read_options(&self) -> Result<ReadOptions> {
        let board = self.board.as_ref().map(|board| match board {
            Board::Side(side) => side.to_string().parse::<BoardSize>(),
            Board::Name(name) => name.parse(),
        });
        Ok(ReadOptions {
            rule: self.rule.as_deref().map(str::parse).transpose()?,
            board: board.transpose()?,
            connect: self.connect,
            rows: self.rows.map(|rows| match rows {
                RowOne::Top => Rows::Top,
                RowOne::Bottom => Rows::Bottom,
            }),
            ..ReadOptions::default()
        })
    }
}

/// The rest of a new position's options.
#[derive(Deserialize)]
pub struct Moves {
    pub moves: Option<MoveList>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "moves are like \"h8 i9\" or [\"h8\", [8, 8]]")]
pub enum MoveList {
    Text(String),
    List(Vec<GivenMove>),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a point is like \"h8\" or [7, 7]")]
pub enum GivenMove {
    Name(String),
    At(Point),
}

pub fn read<T: DeserializeOwned>(given: &JsValue) -> Result<T> {
    serde_wasm_bindgen::from_value(given.clone()).map_err(|cause| {
        let thrown = js_sys::Error::from(JsValue::from(cause));
        Error::new(&String::from(thrown.message()))
    })
}

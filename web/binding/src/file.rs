//! A file that the player has opened, and the games in it.

use pentad::Color;
use pentad::record::{Assumption, Collection, ReadOptions, Record, RecordError, Selection};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::study::Study;
use crate::{ROWS, Result};

#[wasm_bindgen]
pub struct GameFile {
    games: Collection<'static>,
}

/// A game in the list of a file's games.
#[derive(Default, Serialize, Tsify)]
pub struct ListedGame {
    /// Counted from 1.
    number: usize,
    black: Option<String>,
    white: Option<String>,
    event: Option<String>,
    date: Option<String>,
    result: Option<String>,
    moves: usize,
    /// Why it cannot be read.
    damage: Option<String>,
}

#[wasm_bindgen]
impl GameFile {
    /// Text is taken to be in `encoding` unless the file says, or even then if `is_encoding_chosen`.
    /// A `board` overrides the file's.
    #[wasm_bindgen(constructor)]
    pub fn new(
        bytes: Vec<u8>,
        name: &str,
        encoding: &str,
        board: Option<String>,
        is_encoding_chosen: Option<bool>,
    ) -> Result<Self> {
        let fallback_encoding = encoding.parse()?;
        let options = ReadOptions {
            board: board.map(|it| it.parse()).transpose()?,
            encoding: (is_encoding_chosen == Some(true)).then_some(fallback_encoding),
            fallback_encoding,
            ..read_options()
        };
        let games = Collection::open_with(bytes, Some(name), options)?;
        Ok(Self { games })
    }

    pub fn entries(&self) -> Result<Vec<Ts<ListedGame>>> {
        let numbered = (1..).zip(self.games.games());
        numbered
            .map(|(number, game)| Ok(ListedGame::new(number, game).into_ts()?))
            .collect()
    }

    /// A single game opens at its end, and a tree at its root.
    pub fn open(&self, number: usize) -> Result<Study> {
        let selection = Selection {
            game: Some(number),
            ..Selection::default()
        };
        let end = self.games.select(selection)?;
        let is_single = end.moves().len() == end.record().move_count();
        let cursor = if is_single {
            end
        } else {
            end.into_record().into_start()?
        };
        Ok(Study::new(cursor))
    }
}

#[wasm_bindgen]
impl Study {
    /// Whether nothing named the rule of the file that it came from.
    #[wasm_bindgen(getter, js_name = isRuleAssumed)]
    pub fn is_rule_assumed(&self) -> bool {
        self.record()
            .assumptions()
            .iter()
            .any(Assumption::is_of_rule)
    }

    /// All that was assumed of that file, in words.
    pub fn assumptions(&self) -> Vec<String> {
        let assumptions = self.record().assumptions();
        assumptions.iter().map(Assumption::to_string).collect()
    }
}

/// The page has no option for the rule, but the player can change it once the game is open.
pub fn read_options() -> ReadOptions {
    ReadOptions {
        rows: Some(ROWS),
        replaces_unknown_rule: true,
        ..ReadOptions::default()
    }
}

impl ListedGame {
    fn new(number: usize, game: std::result::Result<Record, RecordError>) -> Self {
        let blank = Self {
            number,
            ..Self::default()
        };
        match game {
            Err(cause) => Self {
                damage: Some(cause.to_string()),
                ..blank
            },
            Ok(game) => Self {
                black: game.name(Color::Black).map(str::to_owned),
                white: game.name(Color::White).map(str::to_owned),
                event: game.tag("EV").map(str::to_owned),
                date: game.tag("DT").map(str::to_owned),
                result: game.tag("RE").map(str::to_owned),
                moves: game.move_count(),
                ..blank
            },
        }
    }
}

//! A file that the player has opened, and the games in it.

use pentad::{BoardSize, Collection, Color, ReadOptions, Record, RecordError, Rule, Variant};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::study::Study;
use crate::{Result, notation};

/// The formats of renju programs, which name no rule.
const RENJU_EXTENSIONS: [&str; 3] = ["lib", "pos", "bdt"];

#[wasm_bindgen]
pub struct GameFile {
    games: Collection<'static>,
    board: Option<BoardSize>,
    /// For a game that names no rule, the first of these under which its main line can be played.
    likely_rules: [Rule; 3],
}

/// A game in the list of a file's games.
#[derive(Default, Serialize, Tsify)]
pub struct Entry {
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
    /// Text is taken to be in `encoding` unless the file says. A `board` overrides the file's.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>, name: &str, encoding: &str, board: Option<String>) -> Result<Self> {
        let extension = name.rsplit_once('.').map(|it| it.1.to_ascii_lowercase());
        let extension = extension.as_deref();
        let board = board.map(|it| it.parse()).transpose()?;
        let options = ReadOptions::default().notation(notation(board.unwrap_or_default()));
        Ok(Self {
            games: Collection::open_with(bytes, extension, options.encoding(encoding)?)?,
            board,
            likely_rules: match extension {
                Some(it) if RENJU_EXTENSIONS.contains(&it) => {
                    [Rule::Renju, Rule::Standard, Rule::Freestyle]
                }
                _ => [Rule::Freestyle, Rule::Standard, Rule::Renju],
            },
        })
    }

    pub fn entries(&self) -> Result<Vec<Ts<Entry>>> {
        let numbered = (1..).zip(self.games.games());
        numbered
            .map(|(number, game)| Ok(Entry::new(number, game).into_ts()?))
            .collect()
    }

    /// A single game opens at its end, and a tree at its root.
    pub fn open(&self, number: usize) -> Result<Study> {
        let mut record = self.games.game(number)?;
        let is_rule_assumed = record.rule().is_none();
        if let Some(board) = self.board {
            record.set_variant(Variant::new(board, record.rule().unwrap_or_default()));
        }
        if is_rule_assumed {
            let is_playable = |&rule: &Rule| {
                record.set_rule(rule);
                record.main_line().is_ok()
            };
            let rule = self.likely_rules.into_iter().find(is_playable);
            record.set_rule(rule.unwrap_or(self.likely_rules[0]));
        }
        let end = record.main_line()?;
        let is_single = end.moves().len() == record.move_count();
        let mut study = Study::new(if is_single { end } else { record.into_start()? });
        study.is_rule_assumed = is_rule_assumed;
        Ok(study)
    }
}

impl Entry {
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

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
    /// What was assumed of the file that it came from, in words. Garbled text is told of apart.
    pub fn notes(&self) -> Vec<String> {
        let mut assumptions = self.record().assumptions();
        assumptions.retain(|it| !matches!(it, Assumption::GarbledText(_)));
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

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    fn open(bytes: &[u8], name: &str, encoding: &str, is_chosen: bool) -> Study {
        let file = GameFile::new(bytes.to_vec(), name, encoding, None, Some(is_chosen));
        file.unwrap().open(1).unwrap()
    }

    /// The library and the command line are held to the same table.
    #[test]
    fn each_input_opens_as_the_table_says() {
        let table = include_str!("../../../tests/samples/records/inputs.json");
        for input in serde_json::from_str::<Vec<Value>>(table).unwrap() {
            let field = |name: &str| input[name].as_str().unwrap_or_default();
            let byte = |at| u8::from_str_radix(&field("hex")[at..at + 2], 16).unwrap();
            let binary = (0..field("hex").len()).step_by(2).map(byte);
            let bytes: Vec<u8> = field("text").bytes().chain(binary).collect();
            let study = open(&bytes, field("name"), "utf-8", false);
            let end = study.record().main_line().unwrap();
            assert_eq!(end.position().to_string(), field("position"));
            let mut notes = study.notes();
            notes.extend(
                (study.has_garbled_text()).then(|| "some text is not valid UTF-8".to_owned()),
            );
            assert_eq!(Value::from(notes), input["notes"], "{}", field("name"));
        }
    }

    #[test]
    fn a_game_keeps_every_property_through_storage_and_save() {
        let properties = "RU[House]KM[0]\n;B[hh]TU[1.5]TR[hh]N[name];C[aside]\n;W[ii]BL[300])\n";
        let study = open(
            format!("(;{properties}").as_bytes(),
            "a.sgf",
            "utf-8",
            false,
        );
        let restored = Study::restore(&study.tree(), &[0, 0, 0], None).unwrap();
        assert!(restored.sgf().unwrap().ends_with(properties));
    }

    #[test]
    fn garbled_text_is_not_saved_until_its_encoding_is_chosen() {
        let file = b"(;CA[UTF-8];B[hh]C[\xba\xda\xc6\xe5])";
        let study = open(file, "a.sgf", "gbk", false);
        let restored = Study::restore(&study.tree(), &[], None).unwrap();
        assert!(study.sgf().is_err() && restored.sgf().is_err());
        assert!(
            open(file, "a.sgf", "gbk", true)
                .sgf()
                .unwrap()
                .contains("黑棋")
        );
    }
}

//! A file that the player has opened, and the games in it.

use pentad::record::{Assumption, Collection, ReadOptions, Record, RecordError, Selection};
use pentad::{BoardSize, Color, Variant};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::refusal::Refusal;
use crate::study::Study;
use crate::{ROWS, Result};

#[wasm_bindgen]
pub struct GameFile {
    pub(crate) games: Collection<'static>,
    fingerprint: String,
}

/// The player's choices for one file.
#[derive(Default, Deserialize, Tsify)]
pub struct Reading {
    /// In place of the one that the file names, or of UTF-8.
    #[tsify(optional)]
    encoding: Option<String>,
    /// In place of the one that the file names, or of 15x15.
    #[tsify(optional)]
    board: Option<String>,
    /// If the file names none, in place of freestyle.
    #[tsify(optional)]
    rule: Option<String>,
}

/// What was assumed of a file.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Note {
    Rule { rule: String },
    RenjuByFormat,
    StandardByMoves,
    UnknownRule { name: String, rule: String },
    JoinedLines,
    Offsets,
    Turn,
    MissingVariation,
    QuestOpening,
    WinnerByTimes,
}

/// A game in the list of a file's games.
#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ListedGame {
    /// Counted from 1.
    number: usize,
    black: Option<String>,
    white: Option<String>,
    event: Option<String>,
    date: Option<String>,
    result: Option<String>,
    moves: usize,
    is_garbled: bool,
    /// Why it cannot be read.
    damage: Option<Damage>,
}

/// As an exception has them.
#[derive(Serialize, Tsify)]
pub struct Damage {
    message: String,
    refusal: Option<Refusal>,
}

impl GameFile {
    fn read(bytes: Vec<u8>, name: &str, reading: Reading) -> Result<Self> {
        let rule = reading.rule.map(|it| it.parse()).transpose()?;
        let options = ReadOptions {
            board: reading.board.map(|it| it.parse()).transpose()?,
            encoding: reading.encoding.map(|it| it.parse()).transpose()?,
            fallback: Variant::new(BoardSize::default(), rule.unwrap_or_default()),
            ..read_options()
        };
        Ok(Self {
            fingerprint: format!("{}-{:08x}", bytes.len(), crc32fast::hash(&bytes)),
            games: Collection::open_with(bytes, Some(name), options)?,
        })
    }

    pub(crate) fn game(&self, number: usize) -> Result<Record> {
        Ok(self.games.game(number)?)
    }
}

#[wasm_bindgen]
impl GameFile {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>, name: &str, reading: Ts<Reading>) -> Result<Self> {
        Self::read(bytes, name, reading.to_rust()?)
    }

    /// Names the contents, so that the same file is known again.
    pub fn fingerprint(&self) -> String {
        self.fingerprint.clone()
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
    /// What was assumed of the file that it came from. Garbled text is told of apart.
    pub fn notes(&self) -> Result<Vec<Ts<Note>>> {
        let notes = self.record().assumptions().into_iter().filter_map(Note::of);
        notes.map(|note| Ok(note.into_ts()?)).collect()
    }

    #[wasm_bindgen(js_name = hasDoubtfulText)]
    pub fn has_doubtful_text(&self) -> bool {
        self.record().has_doubtful_text()
    }
}

impl Note {
    pub(crate) fn of(assumption: Assumption) -> Option<Self> {
        Some(match assumption {
            Assumption::Rule(rule) => Self::Rule {
                rule: rule.to_string(),
            },
            Assumption::RenjuByFormat => Self::RenjuByFormat,
            Assumption::StandardByMoves => Self::StandardByMoves,
            Assumption::UnknownRule { name, assumed } => Self::UnknownRule {
                name,
                rule: assumed.to_string(),
            },
            Assumption::JoinedLines => Self::JoinedLines,
            Assumption::Offsets(_) => Self::Offsets,
            Assumption::Turn => Self::Turn,
            Assumption::MissingVariation => Self::MissingVariation,
            Assumption::QuestOpening => Self::QuestOpening,
            Assumption::WinnerByTimes => Self::WinnerByTimes,
            _ => return None,
        })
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
                damage: Some(Damage {
                    message: cause.to_string(),
                    refusal: Refusal::of_input(&cause),
                }),
                ..blank
            },
            Ok(game) => Self {
                black: game.name(Color::Black).map(str::to_owned),
                white: game.name(Color::White).map(str::to_owned),
                event: game.tag("EV").map(str::to_owned),
                date: game.tag("DT").map(str::to_owned),
                result: game.tag("RE").map(str::to_owned),
                moves: game.move_count(),
                is_garbled: game.has_garbled_text(),
                ..blank
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    fn read(bytes: &[u8], name: &str, encoding: Option<&str>) -> GameFile {
        let reading = Reading {
            encoding: encoding.map(str::to_owned),
            ..Reading::default()
        };
        GameFile::read(bytes.to_vec(), name, reading).unwrap()
    }

    fn open(bytes: &[u8], name: &str) -> Study {
        read(bytes, name, None).open(1).unwrap()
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
            let study = open(&bytes, field("name"));
            let end = study.record().main_line().unwrap();
            assert_eq!(end.position().to_string(), field("position"));
            let assumed = study.record().assumptions();
            let told = assumed.iter().cloned().filter_map(Note::of).count();
            assert_eq!(told + usize::from(study.has_garbled_text()), assumed.len());
            let notes: Vec<_> = assumed.iter().map(Assumption::to_string).collect();
            assert_eq!(Value::from(notes), input["notes"], "{}", field("name"));
        }
    }

    #[test]
    fn a_game_keeps_every_property_through_storage_and_save() {
        let properties = "RU[House]KM[0]\n;B[hh]TU[1.5]TR[hh]N[name];C[aside]\n;W[ii]BL[300])\n";
        let study = open(format!("(;{properties}").as_bytes(), "a.sgf");
        let restored = Study::restore(&study.tree(), &[0, 0, 0], None).unwrap();
        assert!(restored.sgf().unwrap().ends_with(properties));
    }

    #[test]
    fn garbled_text_is_not_saved_until_its_encoding_is_chosen() {
        let file = b"(;CA[UTF-8];B[hh]C[\xba\xda\xc6\xe5])";
        let study = open(file, "a.sgf");
        let mut restored = Study::restore(&study.tree(), &[], None).unwrap();
        assert!(study.sgf().is_err() && restored.sgf().is_err());
        let [before, after] = [None, Some("gbk")].map(|it| read(file, "a.sgf", it));
        restored.reread(&before, &after, 1).unwrap();
        assert!(restored.sgf().unwrap().contains("黑棋"));
    }
}

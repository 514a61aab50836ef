//! The package's files. The comments on what is exported become its users' documentation.

use js_sys::Uint8Array;
use pentad::record::{Collection, Export, Record, Target};
use pentad::{Color, Cursor, NodeId, Outcome};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::arguments::{GameOptions, read};
use crate::position::Position;
use crate::{Error, Result};

/// What a file may not say of itself.
#[derive(Deserialize, Tsify)]
pub struct FileOptions {
    /// The file's name, which tells some formats apart.
    #[tsify(optional)]
    name: Option<String>,
    /// Of its text, such as "gbk".
    #[tsify(optional)]
    encoding: Option<String>,
    /// Only this game, counted from 1.
    #[tsify(optional)]
    game: Option<usize>,
}

/// A place in a game's tree.
#[derive(Default, Deserialize, Tsify)]
pub struct RecordPlace {
    /// Counted from 1 in the order of the file. The first is the main line.
    #[tsify(optional)]
    variation: Option<usize>,
    /// How many of its moves are played, if not all.
    #[tsify(optional)]
    ply: Option<usize>,
}

/// A game as a file holds it, with its variations and comments.
#[wasm_bindgen]
pub struct GameRecord(Record);

impl From<Record> for GameRecord {
    fn from(record: Record) -> Self {
        Self(record)
    }
}

#[wasm_bindgen]
impl GameRecord {
    /// The player's name.
    #[wasm_bindgen(getter)]
    pub fn black(&self) -> Option<String> {
        self.0.name(Color::Black).map(str::to_owned)
    }

    #[wasm_bindgen(setter)]
    pub fn set_black(&mut self, name: Option<String>) {
        self.0.set_name(Color::Black, &name.unwrap_or_default());
    }

    /// The player's name.
    #[wasm_bindgen(getter)]
    pub fn white(&self) -> Option<String> {
        self.0.name(Color::White).map(str::to_owned)
    }

    #[wasm_bindgen(setter)]
    pub fn set_white(&mut self, name: Option<String>) {
        self.0.set_name(Color::White, &name.unwrap_or_default());
    }

    /// The winner or "draw", as the file states it.
    #[wasm_bindgen(getter, unchecked_return_type = "Color | \"draw\" | undefined")]
    pub fn result(&self) -> Option<String> {
        self.0.result().map(Outcome::winner_name)
    }

    /// What had to be assumed of the file, such as its rule.
    #[wasm_bindgen(getter)]
    pub fn notes(&self) -> Vec<String> {
        let assumptions = self.0.assumptions();
        assumptions.iter().map(ToString::to_string).collect()
    }

    /// How many variations it has, with the main line.
    #[wasm_bindgen(getter)]
    pub fn variations(&self) -> usize {
        let (mut open, mut ends) = (vec![NodeId::ROOT], 0);
        while let Some(node) = open.pop() {
            let others = open.len();
            open.extend(self.0.children(node));
            ends += usize::from(open.len() == others);
        }
        ends
    }

    /// A property of the game by its name in SGF, such as "EV" for the event or "DT" for the date.
    pub fn tag(&self, name: &str) -> Option<String> {
        self.0.tag(name).map(str::to_owned)
    }

    /// The position at the end of the main line, or at another place.
    pub fn position(&self, place: Option<Ts<RecordPlace>>) -> Result<Position> {
        Ok(Position::at_cursor(&self.cursor(place)?))
    }

    /// The comment at the end of the main line, or at another place.
    pub fn comment(&self, place: Option<Ts<RecordPlace>>) -> Result<String> {
        let game = self.cursor(place)?;
        Ok(game.record().comment(game.node()).to_owned())
    }

    /// The whole tree. It throws if some text was not valid in the encoding that it was read in.
    #[wasm_bindgen(js_name = toSgf)]
    pub fn to_sgf(&self) -> Result<String> {
        self.0.check_text()?;
        Ok(self.0.to_sgf())
    }

    fn cursor(&self, place: Option<Ts<RecordPlace>>) -> Result<Cursor> {
        let place = place.map(|it| it.to_rust()).transpose()?;
        let RecordPlace { variation, ply } = place.unwrap_or_default();
        let mut game = self.0.variation(variation.unwrap_or(1))?;
        let last = game.moves().len();
        let ply = ply.unwrap_or(last);
        if ply > last {
            return Err(pentad::RecordError::missing("ply", ply, last).into());
        }
        while game.moves().len() > ply && game.back().is_some() {}
        Ok(game)
    }
}

#[wasm_bindgen(js_name = readRecords)]
pub fn read_records(
    bytes: Vec<u8>,
    #[wasm_bindgen(unchecked_param_type = "GameOptions & FileOptions")] options: JsValue,
) -> Result<Vec<GameRecord>> {
    let (file, mut options) = (
        read::<FileOptions>(&options)?,
        read::<GameOptions>(&options)?.read_options()?,
    );
    options.encoding = file.encoding.as_deref().map(str::parse).transpose()?;
    let games = Collection::open_with(bytes, file.name.as_deref(), options)?;
    if let Some(number) = file.game {
        return Ok(vec![games.game(number)?.into()]);
    }
    (games.games())
        .map(|game| Ok(game?.with_rule_of_moves().into()))
        .collect()
}

/// A file that is written a game at a time.
#[wasm_bindgen]
pub struct RecordWriter(Export);

#[wasm_bindgen]
impl RecordWriter {
    #[wasm_bindgen(constructor)]
    pub fn new(format: &str, encoding: &str) -> Result<Self> {
        let target = Target::of_extension(format);
        let target = target.ok_or(Error::new("the formats are sgf, lib, pos, psq and txt"))?;
        Ok(Self(Export::new(target).with_encoding(encoding.parse()?)))
    }

    pub fn add(&mut self, game: &GameRecord) -> Result<()> {
        Ok(self.0.add(&game.0)?)
    }

    #[wasm_bindgen(unchecked_return_type = "[bytes: Uint8Array<ArrayBuffer>, dropped: string[]]")]
    pub fn finish(self) -> Result<Vec<JsValue>> {
        let file = self.0.finish()?;
        let dropped: Vec<String> = file.dropped.iter().map(ToString::to_string).collect();
        let bytes = Uint8Array::from(&file.bytes[..]);
        Ok(vec![bytes.into(), dropped.into()])
    }
}

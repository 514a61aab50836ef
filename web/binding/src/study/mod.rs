//! The tree on the board, the place in it, and the game that is being played in it.

mod command;
mod history;
mod outline;
#[cfg(test)]
mod tests;
mod view;
mod walk;

use pentad::diagram::Diagram;
use pentad::play::Game;
use pentad::record::Loss;
use pentad::{Collection, Color, Cursor, Level, Record};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::file::{GameFile, read_options};
use crate::game::Scoresheet;
use crate::game_text::GameText;
use crate::refusal::{Refusal, refused};
use crate::{Error, PagePoint, ROWS, Result, points};
use command::Command;
use history::{History, Snapshot};
use view::View;
use walk::Walk;

#[wasm_bindgen]
pub struct Study {
    now: Snapshot,
    history: History,
    /// Whether the last command changed a comment. What is typed in one go is undone in one.
    is_typing: bool,
    /// Counts the changes to the tree, so that it is stored only when it must be.
    edits: u32,
    /// Counts those that may have changed a comment other than by typing.
    rewrites: u32,
}

#[derive(Serialize, Tsify)]
pub struct Library {
    dropped: Vec<Loss>,
    bytes: Vec<u8>,
}

impl Study {
    pub(crate) fn new(cursor: Cursor) -> Self {
        let walk = Walk::new(cursor);
        Self {
            now: Snapshot { walk, game: None },
            history: History::default(),
            is_typing: false,
            edits: 0,
            rewrites: 0,
        }
    }

    pub(crate) fn cursor(&self) -> &Cursor {
        &self.now.walk.cursor
    }

    pub(crate) fn record(&self) -> &Record {
        self.cursor().record()
    }

    fn with_game(mut self, sheet: Option<Ts<Scoresheet>>) -> Result<Self> {
        if let Some(sheet) = sheet {
            self.now.game = Some(sheet.to_rust()?.game(self.cursor().start())?);
        }
        Ok(self)
    }

    /// For a change that undo must not take back.
    fn snapshots(&mut self) -> impl Iterator<Item = &mut Snapshot> {
        self.history.snapshots().chain([&mut self.now])
    }

    /// The record, with all that is known of the game.
    fn to_save(&self) -> Result<Record> {
        if self.has_garbled_text() {
            return Err(Error::new("some text would be saved damaged").because(Refusal::Garbled));
        }
        match &self.now.game {
            Some(game) => Ok(game.to_record_in(self.cursor().clone())?),
            None => Ok(self.record().clone()),
        }
    }
}

#[wasm_bindgen]
impl Study {
    #[wasm_bindgen(js_name = fromGameText)]
    pub fn from_game_text(text: Ts<GameText>, sheet: Option<Ts<Scoresheet>>) -> Result<Self> {
        Self::new(text.to_rust()?.cursor()?).with_game(sheet)
    }

    /// Takes up what [`Study::tree`] and the view gave, as far along `path` as the tree allows.
    pub fn restore(tree: &str, path: &[usize], sheet: Option<Ts<Scoresheet>>) -> Result<Self> {
        let stored = Collection::open_with(tree.as_bytes(), None, read_options())?;
        let mut study = Self::new(stored.game(1)?.into_start()?);
        _ = study.now.walk.go(path);
        study.with_game(sheet)
    }

    /// A new game with the moves up to here, and the player to move.
    #[wasm_bindgen(js_name = playOn)]
    pub fn play_on(&self, level: u8) -> Result<Self> {
        let game = Game::play_on(self.cursor(), Level::new(level)?);
        let mut study = Self::new(Cursor::new(game.start().clone()));
        study.now.game = Some(game);
        study.run(Command::Resume)?;
        Ok(study)
    }

    pub fn apply(&mut self, command: Ts<Command>) -> Result<()> {
        self.run(command.to_rust()?)
    }

    /// Changes the encoding of a study that was made from game `number` of `before`.
    pub fn reread(&mut self, before: &GameFile, after: &GameFile, number: usize) -> Result<()> {
        let (before, after) = (before.game(number)?, after.game(number)?);
        (self.snapshots()).for_each(|it| it.walk.cursor.reread(&before, &after));
        (self.edits, self.rewrites) = (self.edits + 1, self.rewrites + 1);
        Ok(())
    }

    pub fn view(&self) -> Result<Ts<View>> {
        Ok(View::new(self).into_ts()?)
    }

    /// Such as `Ann – Bo`, if the record names a player.
    pub fn players(&self) -> Option<String> {
        let names = [Color::Black, Color::White].map(|it| self.record().name(it));
        (names != [None; 2]).then(|| names.map(|it| it.unwrap_or("?")).join(" – "))
    }

    #[wasm_bindgen(js_name = hasGarbledText)]
    pub fn has_garbled_text(&self) -> bool {
        self.record().has_garbled_text()
    }

    #[wasm_bindgen(js_name = checkOffers)]
    pub fn check_offers(&self, offers: Vec<Ts<PagePoint>>) -> Result<()> {
        let offers = points(offers)?;
        (self.now.game.iter()).try_for_each(|game| {
            (game.check_offers(&offers)).map_err(|error| refused(game.position(), error))
        })
    }

    /// Checks that the moves of `line` can be played from here, and that none is a foul.
    #[wasm_bindgen(js_name = checkLine)]
    pub fn check_line(&self, line: Vec<Ts<PagePoint>>) -> Result<()> {
        let mut game = Game::new(self.cursor().position().clone(), Level::FULL);
        points(line)?.into_iter().try_for_each(|point| {
            game.set_color(game.position().to_move());
            (game.play(point)).map_err(|error| refused(game.position(), error))
        })
    }

    /// The moves up to here.
    #[wasm_bindgen(js_name = gameText)]
    pub fn game_text(&self) -> Result<Ts<GameText>> {
        let cursor = self.cursor();
        Ok(GameText::new(&cursor.start(), cursor.moves().iter().copied()).into_ts()?)
    }

    /// The tree alone, as SGF.
    pub fn tree(&self) -> String {
        self.record().to_sgf()
    }

    pub fn sgf(&self) -> Result<String> {
        Ok(self.to_save()?.to_sgf())
    }

    /// The position that is shown, as SVG.
    pub fn diagram(&self) -> String {
        Diagram::of_game(self.cursor()).with_rows(ROWS).to_svg()
    }

    pub fn library(&self, encoding: &str) -> Result<Ts<Library>> {
        let (bytes, dropped) = self.to_save()?.to_renlib(encoding)?;
        Ok(Library { dropped, bytes }.into_ts()?)
    }
}

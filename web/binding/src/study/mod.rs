//! The tree on the board, the place in it, and the game that is being played in it.

mod outline;
#[cfg(test)]
mod tests;
mod view;
mod walk;

use pentad::play::{Game, PlayError};
use pentad::{Collection, Color, Cursor, Level, Move, Point, Record};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::file::read_options;
use crate::game::{Scoresheet, parse_steps, refusal};
use crate::game_text::GameText;
use crate::{Error, PagePoint, Result, points};
use view::View;
use walk::Walk;

#[wasm_bindgen]
pub struct Study {
    walk: Walk,
    game: Option<Game>,
    /// The tree as it was, if the last change was to prune it.
    unpruned: Option<Walk>,
    /// Counts the changes to the tree, so that it is stored only when it must be.
    edits: u32,
}

#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Command {
    /// Goes on or back along the line that was last followed.
    Step {
        plies: i32,
    },
    /// Goes along that line, to the position after so many moves.
    Reach {
        ply: u16,
    },
    /// Goes to another answer to the move before the last.
    Sidestep {
        by: i32,
    },
    /// Each number chooses among the answers to the move before.
    Go {
        path: Vec<usize>,
    },
    /// Makes the game, or else the main line, the line that is followed.
    Follow,

    /// With no point, a pass.
    Play {
        point: Option<PagePoint>,
    },
    Comment {
        text: String,
    },
    Promote,
    Prune,
    Unprune,
    SetRule {
        rule: String,
    },

    /// Goes to where the game stands.
    Resume,
    Take {
        steps: Vec<String>,
    },
    TakeBack,
    Resign,
    SetLevel {
        level: u8,
    },
}

#[derive(Serialize, Tsify)]
pub struct Library {
    /// What RenLib's format cannot hold.
    dropped: Vec<String>,
    bytes: Vec<u8>,
}

impl Study {
    pub(crate) fn new(cursor: Cursor) -> Self {
        Self {
            walk: Walk::new(cursor),
            game: None,
            unpruned: None,
            edits: 0,
        }
    }

    pub(crate) fn record(&self) -> &Record {
        self.walk.cursor.record()
    }

    fn with_game(mut self, sheet: Option<Ts<Scoresheet>>) -> Result<Self> {
        if let Some(sheet) = sheet {
            self.game = Some(sheet.to_rust()?.game(self.walk.cursor.start())?);
        }
        Ok(self)
    }

    fn run(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Step { plies } => self.walk.step(plies)?,
            Command::Reach { ply } => self.walk.reach(ply.into())?,
            Command::Sidestep { by } => self.walk.sidestep(by)?,
            Command::Go { path } => self.walk.go(&path)?,
            Command::Follow => self.follow()?,

            Command::Play { point } => self.play(point.map(Point::from))?,
            Command::Comment { text } => self.edit().cursor.set_comment(&text),
            Command::Promote => self.edit().cursor.promote(),
            Command::Prune => {
                let before = self.walk.clone();
                self.edit().prune();
                self.unpruned = Some(before);
            }
            Command::Unprune => {
                let before = self.unpruned.take();
                *self.edit() = before.ok_or_else(|| Error::new("the tree has changed since"))?;
            }
            Command::SetRule { rule } => {
                *self.edit() = self.walk.under(rule.parse()?)?;
                self.game = None;
            }

            Command::Resume => self.change_game(|_| Ok(()))?,
            Command::Take { steps } => {
                let mut steps = parse_steps(&steps)?.into_iter();
                self.change_game(|game| steps.try_for_each(|step| game.take(step)))?;
            }
            Command::TakeBack => self.change_game(|game| {
                game.take_back();
                Ok(())
            })?,
            Command::Resign => self.change_game(Game::resign)?,
            Command::SetLevel { level } => {
                let level = Level::new(level)?;
                self.change_game(|game| {
                    game.set_level(level);
                    Ok(())
                })?;
            }
        }
        Ok(())
    }

    /// The tree, for a change to it.
    fn edit(&mut self) -> &mut Walk {
        (self.edits, self.unpruned) = (self.edits + 1, None);
        &mut self.walk
    }

    /// A move that the tree holds already is no change.
    fn play(&mut self, point: Option<Point>) -> Result<()> {
        let known = self.walk.cursor.record().move_count();
        self.walk.play(point.map_or(Move::Pass, Move::Play))?;
        if self.walk.cursor.record().move_count() > known {
            self.edit();
        }
        Ok(())
    }

    /// The game's moves go into the tree as its main line. Those taken back stay as variations.
    fn change_game(
        &mut self,
        change: impl FnOnce(&mut Game) -> std::result::Result<(), PlayError>,
    ) -> Result<()> {
        let Some(mut game) = self.game.clone() else {
            return Ok(());
        };
        change(&mut game).map_err(refusal(game.position()))?;
        self.walk.play_from_start(game.moves())?;
        self.game = Some(game);
        self.edit().cursor.promote();
        Ok(())
    }

    fn follow(&mut self) -> Result<()> {
        let before = self.walk.nodes();
        match &self.game {
            Some(game) => self.walk.play_from_start(game.moves())?,
            None => self.walk.go_to_end_of_main_line()?,
        }
        let line = self.walk.nodes();
        let shared = line.iter().zip(&before).take_while(|(a, b)| a == b).count();
        self.walk.reach_depth(shared)
    }

    /// The record, with all that is known of the game.
    fn to_save(&self) -> Result<Record> {
        if self.has_garbled_text() {
            return Err(Error::new(
                "some text would be saved damaged; open the file again, and choose its encoding",
            ));
        }
        match &self.game {
            Some(game) => Ok(game.to_record_in(self.walk.cursor.clone())?),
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

    /// Takes up what [`Study::tree`] and the view gave.
    pub fn restore(tree: &str, path: &[usize], sheet: Option<Ts<Scoresheet>>) -> Result<Self> {
        let stored = Collection::open_with(tree.as_bytes(), None, read_options())?;
        let mut study = Self::new(stored.game(1)?.into_start()?);
        study.walk.go(path)?;
        study.with_game(sheet)
    }

    /// A new game with the moves up to here, and the player to move.
    #[wasm_bindgen(js_name = playOn)]
    pub fn play_on(&self, level: u8) -> Result<Self> {
        let game = Game::play_on(&self.walk.cursor, Level::new(level)?);
        let mut study = Self::new(Cursor::new(game.start().clone()));
        study.game = Some(game);
        study.run(Command::Resume)?;
        Ok(study)
    }

    pub fn apply(&mut self, command: Ts<Command>) -> Result<()> {
        self.run(command.to_rust()?)
    }

    pub fn view(&self) -> Result<Ts<View>> {
        Ok(View::new(self).into_ts()?)
    }

    /// Such as `Ann – Bo`, if the record names a player.
    pub fn players(&self) -> Option<String> {
        let names = [Color::Black, Color::White].map(|it| self.walk.cursor.record().name(it));
        (names != [None; 2]).then(|| names.map(|it| it.unwrap_or("?")).join(" – "))
    }

    #[wasm_bindgen(js_name = hasGarbledText)]
    pub fn has_garbled_text(&self) -> bool {
        self.walk.cursor.record().has_garbled_text()
    }

    #[wasm_bindgen(js_name = checkOffers)]
    pub fn check_offers(&self, offers: Vec<Ts<PagePoint>>) -> Result<()> {
        let offers = points(offers)?;
        (self.game.iter())
            .try_for_each(|it| it.check_offers(&offers).map_err(refusal(it.position())))
    }

    /// The moves up to here.
    #[wasm_bindgen(js_name = gameText)]
    pub fn game_text(&self) -> Result<Ts<GameText>> {
        let cursor = &self.walk.cursor;
        Ok(GameText::new(&cursor.start(), cursor.moves().iter().copied()).into_ts()?)
    }

    /// The tree alone, as SGF.
    pub fn tree(&self) -> String {
        self.walk.cursor.record().to_sgf()
    }

    pub fn sgf(&self) -> Result<String> {
        Ok(self.to_save()?.to_sgf())
    }

    pub fn library(&self, encoding: &str) -> Result<Ts<Library>> {
        let (bytes, dropped) = self.to_save()?.to_renlib(encoding)?;
        let dropped = dropped.iter().map(ToString::to_string).collect();
        Ok(Library { dropped, bytes }.into_ts()?)
    }
}

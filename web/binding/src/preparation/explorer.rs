//! A collection of games or a library, to look each position up in.

use pentad::book::{Book, BookGame, BookReader, Filter, Tally};
use pentad::record::{Collection, ReadOptions};
use pentad::{Color, Outcome, Point, Position};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{book_step, variant};
use crate::Result;
use crate::file::read_options;
use crate::game::Scoresheet;
use crate::game_text::GameText;

/// Gathers an [`Explorer`] a file at a time.
#[wasm_bindgen]
pub struct ExplorerReader {
    reader: BookReader,
    game: String,
    encoding: String,
}

#[wasm_bindgen]
pub struct Explorer(Book);

#[derive(Deserialize, Tsify)]
pub struct GameFilter {
    /// With none or a blank one, every game counts.
    player: String,
    #[tsify(optional, type = "Color")]
    color: Option<String>,
}

/// For the side to move.
#[derive(Serialize, Tsify)]
pub struct Results {
    games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
}

#[derive(Serialize, Tsify)]
pub struct Exploration {
    all: Results,
    /// The most played first.
    moves: Vec<(Point, Results)>,
    labels: Vec<(Point, String)>,
    games: Vec<ExploredGame>,
}

#[derive(Serialize, Tsify)]
pub struct ExploredGame {
    file: String,
    number: usize,
    black: Option<String>,
    white: Option<String>,
    event: Option<String>,
    date: Option<String>,
    outcome: Option<Outcome>,
    next: Option<Point>,
}

/// Files that name no board or rule are of `game`, and those in a code page are in `encoding`.
fn open<'a>(bytes: &'a [u8], name: &str, game: &str, encoding: &str) -> Result<Collection<'a>> {
    let mut options = ReadOptions {
        fallback: variant(game)?,
        ..read_options()
    };
    let games = Collection::open_with(bytes, Some(name), options)?;
    if !games.has_code_page() {
        return Ok(games);
    }
    options.fallback_encoding = encoding.parse()?;
    Ok(Collection::open_with(bytes, Some(name), options)?)
}

#[wasm_bindgen]
impl ExplorerReader {
    #[wasm_bindgen(constructor)]
    pub fn new(game: String, encoding: String) -> Result<Self> {
        let reader = BookReader::new(Some(variant(&game)?));
        Ok(Self {
            reader,
            game,
            encoding,
        })
    }

    /// Whether a file of a folder is worth adding.
    pub fn wants(name: &str) -> bool {
        BookReader::wants(name)
    }

    /// Gives the numbers of the damaged games, which are skipped.
    pub fn add(&mut self, bytes: &[u8], name: &str) -> Result<Vec<usize>> {
        let damaged = self
            .reader
            .add(name, &open(bytes, name, &self.game, &self.encoding)?)?;
        Ok(damaged.into_iter().map(|it| it.0).collect())
    }

    /// The games of another board or rule.
    #[wasm_bindgen(js_name = leftOut)]
    pub fn left_out(&self) -> usize {
        self.reader.left_out()
    }

    pub fn finish(self) -> Result<Explorer> {
        Ok(Explorer(self.reader.finish()?))
    }
}

#[wasm_bindgen]
impl Explorer {
    pub fn games(&self) -> usize {
        self.0.game_count(&Filter::default())
    }

    /// Its own board and rule, unless it serves in `game`.
    #[wasm_bindgen(js_name = otherGame)]
    pub fn other_game(&self, game: &str) -> Result<Option<Ts<GameText>>> {
        let own = GameText::new(&Position::new(self.0.variant()), []).into_ts()?;
        Ok((!self.0.fits(variant(game)?)).then_some(own))
    }

    /// It lists up to `most` of the games.
    pub fn explore(
        &self,
        position: &str,
        filter: Ts<GameFilter>,
        most: usize,
    ) -> Result<Ts<Exploration>> {
        let (position, GameFilter { player, color }): (Position, _) =
            (position.parse()?, filter.to_rust()?);
        let filter = Filter {
            player: Some(player).filter(|it| !it.trim().is_empty()),
            color: (Color::BOTH.into_iter()).find(|it| color == Some(it.to_string())),
        };
        let (book, side) = (&self.0, position.to_move());
        let moves = book.moves_among(&position, &filter).into_iter();
        let found = Exploration {
            all: Results::new(book.tally(&position, &filter), side),
            moves: moves
                .map(|it| (it.point, Results::new(it.tally, side)))
                .collect(),
            labels: (book
                .labels(&position)
                .iter()
                .map(|it| (it.0, it.1.to_owned())))
            .collect(),
            games: book
                .games(&position, &filter)
                .take(most)
                .map(ExploredGame::from)
                .collect(),
        };
        Ok(found.into_ts()?)
    }

    pub fn choose(
        &self,
        start: Ts<GameText>,
        sheet: Ts<Scoresheet>,
        seed: u32,
    ) -> Result<Option<String>> {
        book_step(&self.0, &start, &sheet, seed)
    }
}

/// Game `number` of a file that an [`ExplorerReader`] has read, as SGF that names its board and rule.
#[wasm_bindgen(js_name = exploredGame)]
pub fn explored_game(
    bytes: &[u8],
    name: &str,
    number: usize,
    game: &str,
    encoding: &str,
) -> Result<String> {
    let mut record = open(bytes, name, game, encoding)?.game(number)?;
    record.set_variant(variant(game)?);
    Ok(record.to_sgf())
}

impl Results {
    fn new(tally: Tally, side: Color) -> Self {
        Self {
            games: tally.games,
            wins: tally.wins(side),
            draws: tally.draws,
            losses: tally.wins(!side),
        }
    }
}

impl From<BookGame<'_>> for ExploredGame {
    fn from(game: BookGame) -> Self {
        let [black, white, event, date] =
            [game.black, game.white, game.event, game.date].map(|it| it.map(str::to_owned));
        Self {
            file: game.file.to_owned(),
            number: game.number,
            black,
            white,
            event,
            date,
            outcome: game.outcome,
            next: game.next,
        }
    }
}

//! A position and the moves to it, in words: what a link holds.

use pentad::{Color, Cursor, Move, Position, Stone, Variant};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::refusal::{Refusal, refused};
use crate::{Error, Result, notation};

/// Each list is of points with spaces between them.
#[derive(Deserialize, Serialize, Tsify)]
pub struct GameText {
    board: String,
    rule: String,
    #[tsify(optional)]
    connect: Option<String>,
    /// The stones that are set up.
    #[tsify(optional)]
    black: Option<String>,
    #[tsify(optional)]
    white: Option<String>,
    /// Who moves first, if not black.
    #[tsify(optional)]
    first: Option<String>,
    #[tsify(optional)]
    moves: Option<String>,
}

impl GameText {
    pub fn new(start: &Position, moves: impl IntoIterator<Item = Move>) -> Self {
        let variant = start.variant();
        let notation = notation(variant.size());
        let list = |names: Vec<String>| (!names.is_empty()).then(|| names.join(" "));
        let stones = |color| {
            let own = start
                .stones()
                .iter()
                .filter(|it| it.1 == Stone::Player(color));
            list(own.map(|it| notation.name(it.0)).collect())
        };
        let is_usual = variant == Variant::new(variant.size(), variant.rule());
        Self {
            board: variant.size().to_string(),
            rule: variant.rule().to_string(),
            connect: (!is_usual).then(|| variant.connect().to_string()),
            black: stones(Color::Black),
            white: stones(Color::White),
            first: (start.to_move() == Color::White).then(|| Color::White.to_string()),
            moves: list(moves.into_iter().map(|it| notation.name(it)).collect()),
        }
    }

    /// At the end of the moves.
    pub fn cursor(&self) -> Result<Cursor> {
        let mut cursor = Cursor::new(self.start()?);
        let notation = notation(cursor.position().variant().size());
        for word in self.moves.iter().flat_map(|it| it.split_whitespace()) {
            let moves = match word.parse() {
                Ok(Move::Pass) => vec![Move::Pass],
                _ => notation.parse(word)?.into_iter().map(Move::Play).collect(),
            };
            for next in moves {
                let (number, name) = (cursor.moves().len() + 1, notation.name(next));
                cursor.play(next).map_err(|cause| {
                    let error = Error::new(&format!("move {number} ({name}): {cause}"));
                    error.because(Refusal::of_move(number, Some(cause), notation))
                })?;
            }
        }
        Ok(cursor)
    }

    pub fn start(&self) -> Result<Position> {
        let mut variant = Variant::new(self.board.parse()?, self.rule.parse()?);
        if let Some(stones) = &self.connect {
            variant = variant.with_connect(stones.parse().unwrap_or_default())?;
        }
        let mut start = Position::new(variant);
        for (color, list) in [(Color::Black, &self.black), (Color::White, &self.white)] {
            for point in notation(variant.size()).parse(list.as_deref().unwrap_or_default())? {
                (start.place(point, Stone::Player(color))).map_err(|it| refused(&start, it))?;
            }
        }
        match self.first.as_deref() {
            None | Some("black") => {}
            Some("white") => start.set_to_move(Color::White),
            Some(_) => return Err(Error::new("expected black or white to move first")),
        }
        Ok(start)
    }
}

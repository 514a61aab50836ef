//! The package's `Position`. The comments on what is exported become its users' documentation.

use pentad::diagram::Diagram;
use pentad::{BoardSize, Color, Cursor, Move, Notation, Outcome, Point, Rows, Stone};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::arguments::{GameOptions, GivenMove, MoveList, Moves, read};
use crate::game_text::GameText;
use crate::records::GameRecord;
use crate::{Error, Result, forbidden};

/// A stone on the board.
#[derive(Serialize, Tsify)]
pub struct PlacedStone {
    point: String,
    x: i32,
    y: i32,
    #[tsify(type = "StoneColor")]
    color: &'static str,
}

/// The stones on a board, whose turn it is, and the moves that led here.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Position {
    start: pentad::Position,
    moves: Vec<Move>,
    now: pentad::Position,
    rows: Rows,
}

#[wasm_bindgen]
impl Position {
    /// From options, or from text such as "h8 i9" or "20x20 renju: h8 i9", as `toString` writes it.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(
            unchecked_optional_param_type = "string | (GameOptions & { moves?: string | readonly MoveInput[] })"
        )]
        from: JsValue,
    ) -> Result<Self> {
        if from.is_undefined() {
            return Self::from_text("");
        }
        if let Some(text) = from.as_string() {
            return Self::from_text(&text);
        }
        if js_sys::Array::is_array(&from) {
            return Err(Error::new("give a list of moves as { moves: [...] }"));
        }
        let options = read::<GameOptions>(&from)?.read_options()?;
        let (text, list) = match read::<Moves>(&from)?.moves {
            Some(MoveList::Text(text)) => (text, Vec::new()),
            Some(MoveList::List(list)) => (String::new(), list),
            None => Default::default(),
        };
        let mut position = Self::at_cursor(&Cursor::from_typed(&text, options)?);
        for (number, next) in (1..).zip(list) {
            (position.make(next)).map_err(|cause| cause.within(&format!("move {number}")))?;
        }
        Ok(position)
    }

    #[wasm_bindgen(getter, unchecked_return_type = "RuleName")]
    pub fn rule(&self) -> String {
        self.now.variant().rule().to_string()
    }

    /// Undefined on the unbounded board.
    #[wasm_bindgen(getter)]
    pub fn width(&self) -> Option<u32> {
        self.size().sides().map(|sides| sides.0)
    }

    /// Undefined on the unbounded board.
    #[wasm_bindgen(getter)]
    pub fn height(&self) -> Option<u32> {
        self.size().sides().map(|sides| sides.1)
    }

    /// The side to move.
    #[wasm_bindgen(getter, unchecked_return_type = "Color")]
    pub fn turn(&self) -> String {
        self.now.to_move().to_string()
    }

    /// The moves since the start, or since a stone was last set up.
    #[wasm_bindgen(getter)]
    pub fn moves(&self) -> Vec<String> {
        self.names(self.moves.iter().copied())
    }

    /// The winner or "draw", once the game is over.
    #[wasm_bindgen(getter, unchecked_return_type = "Color | \"draw\" | undefined")]
    pub fn outcome(&self) -> Option<String> {
        self.now.outcome().map(Outcome::winner_name)
    }

    /// Makes a move, and gives its name. It throws if the point is taken or off the board, or the
    /// game is over. A forbidden move is made, and loses: ask `isLegal` to refuse one.
    pub fn play(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "MoveInput")] point: JsValue,
    ) -> Result<String> {
        let made = self.make(read(&point)?)?;
        Ok(self.notation().name(made))
    }

    /// Takes back the last move, and gives its name, if there is one.
    pub fn undo(&mut self) -> Result<Option<String>> {
        let Some(last) = self.moves.pop() else {
            return Ok(None);
        };
        self.now = self.start.clone();
        self.moves.iter().try_for_each(|&it| self.now.replay(it))?;
        Ok(Some(self.notation().name(last)))
    }

    /// Sets up a stone, and leaves the turn as it is. `undo` goes back no further than this.
    pub fn place(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "MoveInput")] point: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Color")] color: &str,
    ) -> Result<()> {
        let color = Color::BOTH.into_iter().find(|it| it.to_string() == color);
        let color = color.ok_or(Error::new("a stone is black or white"))?;
        let placed = self.now.place(self.locate(&point)?, Stone::Player(color));
        placed.map_err(|cause| Error::new(&self.notation().explain(cause)))?;
        (self.start, self.moves) = (self.now.clone(), Vec::new());
        Ok(())
    }

    /// Whether the game goes on, and the side to move may make this move without a foul.
    #[wasm_bindgen(js_name = isLegal)]
    pub fn is_legal(
        &self,
        #[wasm_bindgen(unchecked_param_type = "MoveInput")] point: JsValue,
    ) -> Result<bool> {
        let is_allowed = match self.resolve(read(&point)?)? {
            Move::Play(point) => self.now.is_legal(point),
            Move::Pass => self.now.may_pass(),
        };
        Ok(is_allowed && self.now.outcome().is_none())
    }

    /// Every point for which `isLegal` holds, row by row. It throws on the unbounded board.
    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self) -> Result<Vec<String>> {
        self.sides()?;
        let (points, goes_on) = (self.size().points(), self.now.outcome().is_none());
        Ok(self.names(points.filter(|&it| goes_on && self.now.is_legal(it))))
    }

    /// The points that renju forbids to the side to move.
    #[wasm_bindgen(js_name = forbiddenPoints)]
    pub fn forbidden_points(&self) -> Vec<String> {
        self.names(forbidden(&self.now))
    }

    /// The stones of the row that has won, if one has.
    #[wasm_bindgen(js_name = winningRow)]
    pub fn winning_row(&self) -> Vec<String> {
        self.names(self.now.winning_row())
    }

    /// The stone on a point, if there is one.
    #[wasm_bindgen(unchecked_return_type = "StoneColor | undefined")]
    pub fn get(
        &self,
        #[wasm_bindgen(unchecked_param_type = "MoveInput")] point: JsValue,
    ) -> Result<Option<String>> {
        let stone = self.now.stone_at(self.locate(&point)?);
        Ok(stone.map(|it| owner(it).to_owned()))
    }

    /// Every stone, the oldest first.
    pub fn stones(&self) -> Result<Vec<Ts<PlacedStone>>> {
        let placed = self.now.stones().iter().map(|&(at, stone)| PlacedStone {
            point: self.notation().name(at),
            x: at.x,
            y: at.y,
            color: owner(stone),
        });
        placed.map(|it| Ok(it.into_ts()?)).collect()
    }

    /// The board as `board()[y][x]`, from the top left. It throws on the unbounded board.
    #[wasm_bindgen(unchecked_return_type = "(StoneColor | undefined)[][]")]
    pub fn board(&self) -> Result<JsValue> {
        let (width, height) = self.sides()?;
        let row = |y| (0..width).map(move |x| self.now.stone_at(Point::new(x, y)).map(owner));
        let rows: Vec<Vec<_>> = (0..height).map(|y| row(y).collect()).collect();
        Ok(serde_wasm_bindgen::to_value(&rows)?)
    }

    /// The name of a point, such as "h8". A board with too few letters has names such as "7,7".
    #[wasm_bindgen(js_name = nameOf)]
    pub fn name_of(
        &self,
        #[wasm_bindgen(unchecked_param_type = "MoveInput")] point: JsValue,
    ) -> Result<String> {
        Ok(self.notation().name(self.resolve(read(&point)?)?))
    }

    /// A point as `[x, y]`, from 0 at the top left.
    #[wasm_bindgen(js_name = pointOf, unchecked_return_type = "Point")]
    pub fn point_of(
        &self,
        #[wasm_bindgen(unchecked_param_type = "MoveInput")] point: JsValue,
    ) -> Result<JsValue> {
        Ok(serde_wasm_bindgen::to_value(&self.locate(&point)?)?)
    }

    /// A copy, which changes apart from this one.
    #[wasm_bindgen(js_name = clone)]
    pub fn copy(&self) -> Self {
        self.clone()
    }

    /// One line that the constructor reads back. In it, row 1 is always at the top.
    #[wasm_bindgen(js_name = toString)]
    pub fn text(&self) -> String {
        self.now.to_string()
    }

    /// The same as `toString`.
    #[wasm_bindgen(js_name = toJSON)]
    pub fn json(&self) -> String {
        self.text()
    }

    /// A diagram with numbered moves.
    #[wasm_bindgen(js_name = toSvg)]
    pub fn to_svg(&self) -> Result<String> {
        let diagram = Diagram::of_game(&self.cursor()?);
        Ok(diagram.with_rows(self.rows).to_svg())
    }

    /// The game so far, to be saved.
    #[wasm_bindgen(js_name = toRecord)]
    pub fn to_record(&self) -> Result<GameRecord> {
        Ok(self.cursor()?.into_record().into())
    }
}

/// The game, as the jobs of a review take it.
#[wasm_bindgen(js_name = gameTextOf)]
pub fn game_text_of(position: &Position) -> Result<Ts<GameText>> {
    if (position.start.stones().iter()).any(|it| it.1 == Stone::Neutral) {
        return Err(Error::new("a game with neutral stones cannot be reviewed"));
    }
    Ok(GameText::new(&position.start, position.moves.iter().copied()).into_ts()?)
}

impl Position {
    pub fn at_cursor(game: &Cursor) -> Self {
        Self {
            start: game.start(),
            moves: game.moves().to_vec(),
            now: game.position().clone(),
            rows: game.record().rows(),
        }
    }

    /// Stones that could have been played in turn count as moves, so that they can be taken back.
    fn from_text(text: &str) -> Result<Self> {
        let now: pentad::Position = text.parse()?;
        let empty = pentad::Position::new(now.variant());
        let moves: Vec<Move> = now.stones().iter().map(|it| it.0.into()).collect();
        let mut replayed = empty.clone();
        let is_game = moves.iter().all(|&it| replayed.replay(it).is_ok()) && replayed == now;
        Ok(Self {
            start: if is_game { empty } else { now.clone() },
            moves: if is_game { moves } else { Vec::new() },
            now,
            rows: Rows::Top,
        })
    }

    fn cursor(&self) -> Result<Cursor> {
        let mut game = Cursor::new(self.start.clone());
        self.moves.iter().try_for_each(|&next| game.play(next))?;
        Ok(game)
    }

    fn make(&mut self, given: GivenMove) -> Result<Move> {
        let next = self.resolve(given)?;
        (self.now.make(next)).map_err(|cause| Error::new(&self.notation().explain(cause)))?;
        self.moves.push(next);
        Ok(next)
    }

    fn resolve(&self, given: GivenMove) -> Result<Move> {
        match given {
            GivenMove::At(point) => Ok(point.into()),
            GivenMove::Name(name) if name.parse() == Ok(Move::Pass) => Ok(Move::Pass),
            GivenMove::Name(name) => match self.notation().parse(&name)?[..] {
                [point] => Ok(point.into()),
                _ => Err(Error::new("expected one point, such as h8")),
            },
        }
    }

    fn locate(&self, given: &JsValue) -> Result<Point> {
        (self.resolve(read(given)?)?.point()).ok_or(Error::new("a pass is not a point"))
    }

    fn size(&self) -> BoardSize {
        self.now.variant().size()
    }

    fn sides(&self) -> Result<(i32, i32)> {
        let sides = self.size().sides().map(|(x, y)| (x as i32, y as i32));
        sides.ok_or(Error::new(
            "the unbounded board has too many points to list",
        ))
    }

    fn notation(&self) -> Notation {
        Notation::new(self.size()).with_rows(self.rows)
    }

    fn names(&self, moves: impl IntoIterator<Item = impl Into<Move>>) -> Vec<String> {
        let notation = self.notation();
        moves.into_iter().map(|it| notation.name(it)).collect()
    }
}

fn owner(stone: Stone) -> &'static str {
    match stone {
        Stone::Player(Color::Black) => "black",
        Stone::Player(Color::White) => "white",
        Stone::Neutral => "neutral",
    }
}

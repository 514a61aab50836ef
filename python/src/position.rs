//! `pentad.Position`.

use pentad::diagram::Diagram;
use pentad::opening::Name;
use pentad::record::RecordErrorKind;
use pentad::{Color, Cursor, Move, Notation, Outcome, Point, ReadOptions, Rows, Stone};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyType};

use crate::arrays::{Frame, array};
use crate::drawing::drawing;
use crate::error::{IllegalMoveError, NotationError, Result, refusal};
use crate::values::{
    Board, PyPoint, py_move, py_moves, py_points, read_color, read_move, read_options, read_point,
    read_points,
};

/// What is pickled: the start as text, the moves, and whether row 1 is at the bottom.
type State = (String, Vec<Option<(i32, i32)>>, bool);

/// A board with its rule, its stones and the moves that led to them.
///
/// `moves` is a text such as `"h8 i9"`, a link or a diagram, or any iterable of moves. `black` and
/// `white` set up stones before them. With `rows="bottom"`, names count rows as renju books do.
#[pyclass(module = "pentad")]
#[derive(Clone)]
pub struct Position {
    start: pentad::Position,
    moves: Vec<Move>,
    pub now: pentad::Position,
    pub rows: Rows,
}

impl Position {
    pub fn at(cursor: &Cursor, rows: Rows) -> Self {
        Self {
            start: cursor.start(),
            moves: cursor.moves().to_vec(),
            now: cursor.position().clone(),
            rows,
        }
    }

    fn after(start: pentad::Position, moves: Vec<Move>, rows: Rows) -> Result<Self> {
        let mut now = start.clone();
        moves.iter().try_for_each(|&made| now.replay(made))?;
        Ok(Self {
            start,
            moves,
            now,
            rows,
        })
    }

    pub fn cursor(&self) -> Cursor {
        let mut cursor = Cursor::new(self.start.clone());
        // Only passes after the end of a game can fail.
        _ = self.moves.iter().try_for_each(|&made| cursor.play(made));
        cursor
    }

    pub fn notation(&self) -> Notation {
        Notation::new(self.now.variant().size()).with_rows(self.rows)
    }

    fn illegal(&self, error: pentad::PositionError) -> PyErr {
        IllegalMoveError::new_err(self.notation().explain(error))
    }

    fn make(&mut self, made: Move) -> Result<()> {
        self.now.make(made).map_err(|error| self.illegal(error))?;
        self.moves.push(made);
        Ok(())
    }

    fn is_allowed(&self, made: Move) -> bool {
        (made.point()).map_or(self.now.may_pass(), |point| self.now.is_legal(point))
    }
}

fn typing_error(error: pentad::RecordError) -> PyErr {
    match error.kind() {
        RecordErrorKind::IllegalMove => IllegalMoveError::new_err(error.to_string()),
        _ => NotationError::new_err(error.to_string()),
    }
}

fn owner(stone: Stone) -> String {
    match stone {
        Stone::Player(color) => color.to_string(),
        Stone::Neutral => "neutral".to_owned(),
    }
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (moves=None, *, rule=None, board=None, connect=None, black=None, white=None, to_move=None, rows=None))]
    fn new(
        moves: Option<&Bound<'_, PyAny>>,
        rule: Option<&str>,
        board: Option<Board>,
        connect: Option<u8>,
        black: Option<&Bound<'_, PyAny>>,
        white: Option<&Bound<'_, PyAny>>,
        to_move: Option<&str>,
        rows: Option<&str>,
    ) -> Result<Self> {
        let options = ReadOptions {
            connect,
            ..read_options(rule, board, rows, None)?
        };
        let rows = options.rows.unwrap_or_default();
        let text = moves.and_then(|it| it.extract::<&str>().ok());
        let is_set_up = black.is_some() || white.is_some() || to_move.is_some();
        if let Some(text) = text.filter(|_| !is_set_up) {
            let cursor = Cursor::from_typed(text, options).map_err(typing_error)?;
            return Ok(Self::at(&cursor, rows));
        }
        let size = options.board.unwrap_or_default();
        let variant = pentad::Variant::new(size, options.rule.unwrap_or_default());
        let variant = connect.map_or(Ok(variant), |it| variant.with_connect(it))?;
        let mut position = Self::after(pentad::Position::new(variant), Vec::new(), rows)?;
        for (color, points) in Color::BOTH.into_iter().zip([black, white]) {
            for point in read_points(points, position.notation())? {
                let placed = position.now.place(point, Stone::Player(color));
                placed.map_err(|error| position.illegal(error))?;
            }
        }
        let by_count = position.now.turn_by_count();
        (position.now).set_to_move(to_move.map_or(Ok(by_count), read_color)?);
        position.start = position.now.clone();
        match (text, moves) {
            (Some(text), _) => {
                let read = position.notation().moves(text)?;
                read.into_iter().try_for_each(|made| position.make(made))?;
            }
            (None, Some(moves)) => moves.try_iter()?.try_for_each(|it| position.push(&it?))?,
            (None, None) => {}
        }
        Ok(position)
    }

    /// The position that `Position.text` describes, such as `"15x15 renju: h8 i9"`.
    #[staticmethod]
    fn parse(text: &str) -> Result<Self> {
        let position: pentad::Position = text.parse()?;
        let moves = position.stones().iter().map(|it| it.0.into()).collect();
        match Self::after(pentad::Position::new(position.variant()), moves, Rows::Top) {
            Ok(game) if game.now == position => Ok(game),
            _ => Self::after(position, Vec::new(), Rows::Top),
        }
    }

    /// The board, the rule and the stones on one line. Rows count from the top.
    #[getter]
    fn text(&self) -> String {
        self.now.to_string()
    }

    /// The name of the rule.
    #[getter]
    fn rule(&self) -> String {
        self.now.variant().rule().to_string()
    }

    /// The width and the height, or `None` for the unbounded board.
    #[getter]
    fn size(&self) -> Option<(u32, u32)> {
        self.now.variant().size().sides()
    }

    /// How many stones in a row win.
    #[getter]
    fn connect(&self) -> u8 {
        self.now.variant().connect()
    }

    /// `"black"` or `"white"`.
    #[getter]
    fn to_move(&self) -> String {
        self.now.to_move().to_string()
    }

    /// The moves so far. A pass is `None`, and stones that were set up are left out.
    #[getter]
    fn moves(&self) -> Vec<Option<PyPoint>> {
        py_moves(&self.moves)
    }

    /// The colour of each stone, oldest first.
    #[getter]
    fn stones<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let stones = self.now.stones().iter();
        (stones.map(|it| (PyPoint(it.0), owner(it.1)))).into_py_dict(py)
    }

    /// The colour of the stone on `point`, or `None`.
    fn stone_at(&self, point: &Bound<'_, PyAny>) -> Result<Option<String>> {
        let point = read_point(point, self.notation())?;
        Ok(self.now.stone_at(point).map(owner))
    }

    /// `"black"`, `"white"` or `"draw"`, or `None` while the game goes on.
    #[getter]
    fn winner(&self) -> Option<String> {
        self.now.outcome().map(Outcome::winner_name)
    }

    /// Whether the game has been won or drawn.
    #[getter]
    fn is_over(&self) -> bool {
        self.now.outcome().is_some()
    }

    /// The stones of the row that won, if one did.
    #[getter]
    fn winning_row(&self) -> Vec<PyPoint> {
        py_points(&self.now.winning_row())
    }

    /// Whether black lost by playing on a forbidden point.
    #[getter]
    fn ended_in_foul(&self) -> bool {
        self.now.ended_in_foul()
    }

    /// The name of the renju opening that the first three stones make, or `None`.
    #[getter]
    fn opening(&self) -> Option<&'static str> {
        Name::of(&self.now).map(Name::romaji)
    }

    /// The points that the side to move may play without a foul, row by row.
    #[getter]
    fn legal_moves(&self) -> Result<Vec<PyPoint>> {
        let size = self.now.variant().size();
        if self.is_over() {
            return Ok(Vec::new());
        } else if size.sides().is_none() {
            let cause = "the unbounded board has too many moves to list; ask is_legal";
            return Err(refusal(cause));
        }
        let legal = size.points().filter(|&point| self.now.is_legal(point));
        Ok(legal.map(PyPoint).collect())
    }

    /// Whether the side to move may make this move, or with `None` pass, without a foul.
    fn is_legal(&self, r#move: &Bound<'_, PyAny>) -> Result<bool> {
        Ok(self.is_allowed(read_move(r#move, self.notation())?) && !self.is_over())
    }

    /// The empty points that renju forbids to black, whoever is to move.
    #[getter]
    fn forbidden_points(&self) -> Vec<PyPoint> {
        py_points(&self.now.forbidden_points())
    }

    /// Whether renju forbids this empty point to black.
    fn is_forbidden(&self, point: &Bound<'_, PyAny>) -> Result<bool> {
        Ok(self.now.is_forbidden(read_point(point, self.notation())?))
    }

    /// Makes a move, or with `None` a pass. A forbidden move is accepted, and loses.
    fn push(&mut self, r#move: &Bound<'_, PyAny>) -> Result<()> {
        self.make(read_move(r#move, self.notation())?)
    }

    /// Takes the last move back, and returns it.
    fn pop(&mut self) -> Result<Option<PyPoint>> {
        let none_left = || PyIndexError::new_err("there is no move to take back");
        let last = self.moves.pop().ok_or_else(none_left)?;
        if let (Move::Play(point), Some(Move::Play(_))) = (last, self.moves.last()) {
            self.now.take_back(point)?;
        } else {
            // A position counts the passes that led to it.
            *self = Self::after(self.start.clone(), self.moves.clone(), self.rows)?;
        }
        Ok(py_move(last))
    }

    /// The name of a move on this board, such as `"h8"`, with rows counted as `rows` said.
    fn name(&self, r#move: &Bound<'_, PyAny>) -> Result<String> {
        Ok(self.notation().name(read_move(r#move, self.notation())?))
    }

    /// An `int8` array of shape `(3, height, width)`: the mover's stones, the opponent's stones, and
    /// ones if black is to move. Of the unbounded board it shows 31x31 points around the last stone.
    fn planes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (frame, mut planes) = (Frame::of(&self.now), Vec::new());
        frame.append_planes(&self.now, &mut planes);
        array(py, &planes, "int8", frame.shape())
    }

    /// An `int8` array with a 1 for each legal action. The actions are the points of `planes` row by
    /// row, and in renju then the pass.
    fn action_mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let is_open = !self.is_over();
        let moves = Frame::of(&self.now).moves();
        let mask: Vec<bool> = moves.map(|it| is_open && self.is_allowed(it)).collect();
        array(py, &mask, "int8", (mask.len(),))
    }

    /// The action that stands for a move.
    fn to_action(&self, r#move: &Bound<'_, PyAny>) -> Result<usize> {
        let made = read_move(r#move, self.notation())?;
        let no_action = || refusal(format!("{} is no action here", self.notation().name(made)));
        Frame::of(&self.now).index(made).ok_or_else(no_action)
    }

    /// The move that an action stands for.
    #[expect(
        clippy::wrong_self_convention,
        reason = "it is the inverse of `to_action`"
    )]
    fn from_action(&self, action: i64) -> Result<Option<PyPoint>> {
        let found = usize::try_from(action).ok();
        let found = found.and_then(|index| Frame::of(&self.now).moves().nth(index));
        (found.map(py_move)).ok_or_else(|| refusal(format!("there is no action {action}")))
    }

    /// A picture of the board, with numbered moves and coordinates.
    pub fn to_svg(&self) -> String {
        let diagram = Diagram::of_game(&self.cursor());
        diagram.with_rows(self.rows).to_svg()
    }

    #[pyo3(name = "_repr_svg_")]
    fn notebook_svg(&self) -> String {
        self.to_svg()
    }

    /// A position that can change without changing this one.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&'static str,), State) {
        let pairs = self
            .moves
            .iter()
            .map(|it| it.point().map(|at| (at.x, at.y)));
        let state = (
            self.start.to_string(),
            pairs.collect(),
            self.rows == Rows::Bottom,
        );
        (py.get_type::<Self>(), ("",), state)
    }

    fn __setstate__(&mut self, state: State) -> Result<()> {
        let (start, pairs, is_from_bottom) = state;
        let made = |pair: Option<_>| pair.map_or(Move::Pass, |(x, y)| Point::new(x, y).into());
        let rows = if is_from_bottom {
            Rows::Bottom
        } else {
            Rows::Top
        };
        *self = Self::after(start.parse()?, pairs.into_iter().map(made).collect(), rows)?;
        Ok(())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.now == other.now
    }

    fn __repr__(&self) -> String {
        format!("Position.parse('{}')", self.now)
    }

    fn __str__(&self) -> String {
        drawing(&self.now, self.notation()).unwrap_or_else(|| self.text())
    }
}

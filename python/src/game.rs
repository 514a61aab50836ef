//! `pentad.Game`.

use std::path::PathBuf;

use pentad::{Color, Cursor, NodeId, Outcome, Record, RecordError, Rows};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::error::Result;
use crate::files;
use crate::node::Node;
use crate::position::Position;
use crate::values::{Board, PyPoint, py_moves, read_options};

/// What is pickled: the SGF, and whether row 1 is at the bottom.
type State = (String, bool);

/// A game as a file holds it: the players, the result, and a tree of moves with comments.
///
/// A new one holds the moves of `position`.
#[pyclass(module = "pentad")]
pub struct Game {
    /// It stays wherever it was last needed.
    cursor: Cursor,
    pub rows: Rows,
}

impl Game {
    pub fn of(record: Record, rows: Rows) -> std::result::Result<Self, RecordError> {
        let cursor = record.into_start()?;
        Ok(Self { cursor, rows })
    }

    pub fn record(&self) -> &Record {
        self.cursor.record()
    }

    pub fn cursor_at(&mut self, node: NodeId) -> Result<&mut Cursor> {
        self.cursor.go_to(node)?;
        Ok(&mut self.cursor)
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (position=None, *, black=None, white=None))]
    fn new(position: Option<&Position>, black: Option<&str>, white: Option<&str>) -> Result<Self> {
        let empty = || Cursor::new(pentad::Position::new(pentad::Variant::default()));
        let mut record = (position.map_or_else(empty, Position::cursor)).to_plain_record();
        for (color, name) in Color::BOTH.into_iter().zip([black, white]) {
            if let Some(name) = name {
                record.set_name(color, name);
            }
        }
        Ok(Self::of(record, position.map_or(Rows::Top, |it| it.rows))?)
    }

    /// The first game of a text: SGF or another format, moves, a diagram or a link.
    #[staticmethod]
    #[pyo3(signature = (text, *, rule=None, board=None, rows=None))]
    fn parse(
        text: &str,
        rule: Option<&str>,
        board: Option<Board>,
        rows: Option<&str>,
    ) -> Result<Self> {
        let options = read_options(rule, board, rows, None)?;
        Ok(Self {
            cursor: Cursor::from_typed(text, options)?,
            rows: options.rows.unwrap_or_default(),
        })
    }

    /// Black's name, or `None`.
    #[getter]
    fn black(&self) -> Option<&str> {
        self.record().name(Color::Black)
    }

    /// White's name, or `None`.
    #[getter]
    fn white(&self) -> Option<&str> {
        self.record().name(Color::White)
    }

    /// The name of the rule.
    #[getter]
    fn rule(&self) -> String {
        self.record().assumed_variant().rule().to_string()
    }

    /// `"black"`, `"white"` or `"draw"`, on the board or else as the file states, or `None`.
    #[getter]
    fn winner(&self) -> Result<Option<String>> {
        let on_board = self.record().main_line()?.position().outcome();
        Ok((on_board.or(self.record().result())).map(Outcome::winner_name))
    }

    /// The moves of the main line.
    #[getter]
    fn moves(&self) -> Result<Vec<Option<PyPoint>>> {
        Ok(py_moves(self.record().main_line()?.moves()))
    }

    /// What the file left open and had to be assumed, such as its rule.
    #[getter]
    fn assumptions(&self) -> Vec<String> {
        let assumptions = self.record().assumptions();
        assumptions.iter().map(ToString::to_string).collect()
    }

    /// The node before the first move.
    #[getter]
    fn root(game: Py<Self>) -> Node {
        Node::new(game, NodeId::ROOT)
    }

    /// What the game says under one of SGF's names, such as `"EV"` or `"DT"`, or `None`.
    fn tag(&self, name: &str) -> Option<&str> {
        self.record().tag(name)
    }

    /// The position after `ply` moves of a variation, or at its end. Variation 1 is the main line.
    #[pyo3(signature = (ply=None, *, variation=1))]
    fn position(&self, ply: Option<usize>, variation: usize) -> Result<Position> {
        let mut cursor = self.record().variation(variation)?;
        let last = cursor.moves().len();
        let ply = ply.unwrap_or(last);
        if ply > last {
            return Err(RecordError::missing("ply", ply, last).into());
        }
        for _ in ply..last {
            cursor.back();
        }
        Ok(Position::at(&cursor, self.rows))
    }

    /// The whole tree as SGF.
    fn to_sgf(&self) -> Result<String> {
        self.record().check_text()?;
        Ok(self.record().to_sgf())
    }

    /// Writes the game as `write_games` does.
    #[pyo3(signature = (path, *, encoding=None, force=false))]
    fn save(
        game: &Bound<'_, Self>,
        path: PathBuf,
        encoding: Option<&str>,
        force: bool,
    ) -> Result<()> {
        files::write(game.py(), [Ok(game.clone())], &path, encoding, force)
    }

    #[pyo3(name = "_repr_svg_")]
    fn notebook_svg(&self) -> Result<String> {
        Ok(self.position(None, 1)?.to_svg())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Option<u8>,), State) {
        let state = (self.record().to_sgf(), self.rows == Rows::Bottom);
        (py.get_type::<Self>(), (None,), state)
    }

    fn __setstate__(&mut self, state: State) -> Result<()> {
        let rows = if state.1 { Rows::Bottom } else { Rows::Top };
        *self = Self::of(Record::from_bytes(state.0.as_bytes())?, rows)?;
        Ok(())
    }

    fn __repr__(&self) -> String {
        let [black, white] = [self.black(), self.white()].map(|name| name.unwrap_or("?"));
        let (variant, moves) = (self.record().assumed_variant(), self.record().move_count());
        format!("<Game of {black} against {white}, {variant}, {moves} moves>")
    }
}

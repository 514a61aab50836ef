//! `pentad.Node`.

use pentad::diagram::Diagram;
use pentad::{NodeId, Notation, Record};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::error::{IllegalMoveError, Result};
use crate::game::Game;
use crate::position::Position;
use crate::values::{PyPoint, py_move, read_move};

/// A place in a game's tree. Most hold a move; the root does not, nor one that sets up stones.
#[pyclass(module = "pentad", frozen)]
pub struct Node {
    game: Py<Game>,
    id: NodeId,
}

impl Node {
    pub fn new(game: Py<Game>, id: NodeId) -> Self {
        Self { game, id }
    }

    fn read<T>(&self, py: Python<'_>, look: impl FnOnce(&Record) -> T) -> T {
        look(self.game.borrow(py).record())
    }

    fn other(&self, py: Python<'_>, id: NodeId) -> Self {
        Self::new(self.game.clone_ref(py), id)
    }
}

#[pymethods]
impl Node {
    /// Who made its move, or `None` if it holds no move.
    #[getter]
    fn color(&self, py: Python<'_>) -> Option<String> {
        self.read(py, |it| {
            it.is_move(self.id).then(|| it.color(self.id).to_string())
        })
    }

    /// The point of its move, or `None` if it holds a pass or no move.
    #[getter]
    fn point(&self, py: Python<'_>) -> Option<PyPoint> {
        let made = self.read(py, |it| it.is_move(self.id).then(|| it.played(self.id)));
        made.and_then(py_move)
    }

    /// Its comment, which can be set.
    #[getter]
    fn comment(&self, py: Python<'_>) -> String {
        self.read(py, |it| it.comment(self.id).to_owned())
    }

    #[setter]
    fn set_comment(&self, py: Python<'_>, text: &str) -> Result<()> {
        (self.game.borrow_mut(py).cursor_at(self.id)?).set_comment(text);
        Ok(())
    }

    /// The texts that are drawn on points.
    #[getter]
    fn labels<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let game = self.game.borrow(py);
        let labels = game.record().labels(self.id).into_iter();
        labels.map(|it| (PyPoint(it.0), it.1)).into_py_dict(py)
    }

    /// The node before it, or `None` at the root.
    #[getter]
    fn parent(&self, py: Python<'_>) -> Option<Self> {
        (self.read(py, |it| it.parent(self.id))).map(|id| self.other(py, id))
    }

    /// The nodes that follow it, the main line's first.
    #[getter]
    fn children(&self, py: Python<'_>) -> Vec<Self> {
        self.read(py, |it| {
            it.children(self.id).map(|id| self.other(py, id)).collect()
        })
    }

    /// The position after it.
    fn position(&self, py: Python<'_>) -> Result<Position> {
        let mut game = self.game.borrow_mut(py);
        let rows = game.rows;
        Ok(Position::at(game.cursor_at(self.id)?, rows))
    }

    /// The node of this move after it, which is added as a variation if the game lacks it.
    fn add(&self, r#move: &Bound<'_, PyAny>) -> Result<Self> {
        let py = r#move.py();
        let size = self.read(py, |it| it.assumed_variant().size());
        let notation = Notation::new(size).with_rows(self.game.borrow(py).rows);
        let made = read_move(r#move, notation)?;
        let mut game = self.game.borrow_mut(py);
        let cursor = game.cursor_at(self.id)?;
        (cursor.play(made)).map_err(|error| IllegalMoveError::new_err(notation.explain(error)))?;
        Ok(self.other(py, cursor.node()))
    }

    /// A picture of its position, with its labels.
    fn to_svg(&self, py: Python<'_>) -> Result<String> {
        let mut game = self.game.borrow_mut(py);
        let diagram = Diagram::of_game(game.cursor_at(self.id)?);
        Ok(diagram.with_rows(game.rows).to_svg())
    }

    #[pyo3(name = "_repr_svg_")]
    fn notebook_svg(&self, py: Python<'_>) -> Result<String> {
        self.to_svg(py)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.game.is(&other.game) && self.id == other.id
    }
}

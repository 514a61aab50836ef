//! Points, moves, boards and names, to and from Python.

use std::fmt::Display;

use pentad::{BoardSize, Color, Move, Notation, Point, ReadOptions, Rows};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;

use crate::error::{Exception, Result, refusal};

/// The widest board whose columns have letters.
const LETTERED_SIDE: u32 = 26;

/// Becomes a `pentad.Point`.
#[derive(Clone, Copy)]
pub struct PyPoint(pub Point);

impl<'py> IntoPyObject<'py> for PyPoint {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        (CLASS.import(py, "pentad.point", "Point")?).call1((self.0.x, self.0.y))
    }
}

pub fn py_points(points: &[Point]) -> Vec<PyPoint> {
    points.iter().copied().map(PyPoint).collect()
}

/// A pass is `None`.
pub fn py_move(made: Move) -> Option<PyPoint> {
    made.point().map(PyPoint)
}

pub fn py_moves(moves: &[Move]) -> Vec<Option<PyPoint>> {
    moves.iter().copied().map(py_move).collect()
}

/// Reads a name, a pair of coordinates, or `None` for a pass.
pub fn read_move(value: &Bound<'_, PyAny>, notation: Notation) -> Result<Move> {
    if value.is_none() {
        return Ok(Move::Pass);
    }
    if let Ok(name) = value.extract::<&str>() {
        return Ok(match name.parse()? {
            Move::Play(_) => Move::Play(notation.parse(name)?[0]),
            Move::Pass => Move::Pass,
        });
    }
    let Ok([x, y]) = value.extract::<[i32; 2]>() else {
        let cause = format!("expected a point such as 'h8' or (7, 7), not {value:?}");
        return Err(PyTypeError::new_err(cause).into());
    };
    Ok(Move::Play(Point::new(x, y)))
}

pub fn read_point(value: &Bound<'_, PyAny>, notation: Notation) -> Result<Point> {
    (read_move(value, notation)?.point()).ok_or_else(|| refusal("expected a point, not a pass"))
}

/// Reads a text such as `h8 i9`, or any iterable of points.
pub fn read_points(value: Option<&Bound<'_, PyAny>>, notation: Notation) -> Result<Vec<Point>> {
    let Some(value) = value else {
        return Ok(Vec::new());
    };
    match value.extract::<&str>() {
        Ok(text) => Ok(notation.parse(text)?),
        Err(_) => (value.try_iter()?.map(|it| read_point(&it?, notation))).collect(),
    }
}

/// A board as Python gives it: `15`, `(20, 15)`, `"20x15"` or `"infinite"`.
pub struct Board(pub BoardSize);

impl FromPyObject<'_, '_> for Board {
    type Error = Exception;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> Result<Self> {
        Ok(Self(match value.extract::<[i64; 2]>() {
            Ok([width, height]) => format!("{width}x{height}").parse()?,
            Err(_) => value.str()?.to_str()?.parse()?,
        }))
    }
}

/// The value that `name` stands for among the `choices` of the argument `what`.
pub fn choice<T: Copy>(what: impl Display, name: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|it| it.0.eq_ignore_ascii_case(name));
    found.map(|it| it.1).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|it| it.0).collect();
        let names = names.join(", ");
        refusal(format!("{what}: expected one of {names}, not {name:?}"))
    })
}

pub fn read_color(name: &str) -> Result<Color> {
    let colors = [("black", Color::Black), ("white", Color::White)];
    choice("to_move", name, &colors)
}

pub fn read_options(
    rule: Option<&str>,
    board: Option<Board>,
    rows: Option<&str>,
    encoding: Option<&str>,
) -> Result<ReadOptions> {
    let sides = [("top", Rows::Top), ("bottom", Rows::Bottom)];
    Ok(ReadOptions {
        rule: rule.map(str::parse).transpose()?,
        board: board.map(|it| it.0),
        rows: rows.map(|it| choice("rows", it, &sides)).transpose()?,
        encoding: encoding.map(str::parse).transpose()?,
        ..ReadOptions::default()
    })
}

/// The coordinates of a point such as `h8` or `7,7`.
#[pyfunction]
pub fn parse_point(name: &str) -> Result<(i32, i32)> {
    let Point { x, y } = name.parse()?;
    Ok((x, y))
}

/// A point's name, with a letter if it has one.
#[pyfunction]
pub fn point_name(x: i32, y: i32) -> Result<String> {
    let size = BoardSize::new(LETTERED_SIDE, LETTERED_SIDE)?;
    Ok(Notation::new(size).name(Point::new(x, y)))
}

//! Positions as arrays, and moves as indices into them.

use pentad::{Color, Move, Point, Position, Rule, Stone};
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

/// The mover's stones, the opponent's, and whether black is to move.
const PLANES: usize = 3;
/// Of the unbounded board, so many points are shown on each side of the last stone.
const REACH: i32 = 15;

/// The part of a position's board that its arrays show.
#[derive(Clone, Copy)]
pub struct Frame {
    corner: Point,
    width: usize,
    height: usize,
    has_pass: bool,
}

impl Frame {
    pub fn of(position: &Position) -> Self {
        let (variant, origin) = (position.variant(), Point::new(0, 0));
        let (corner, width, height) = if let Some((width, height)) = variant.size().sides() {
            (origin, width as usize, height as usize)
        } else {
            let Point { x, y } = position.stones().last().map_or(origin, |it| it.0);
            let side = 2 * REACH as usize + 1;
            (Point::new(x - REACH, y - REACH), side, side)
        };
        Self {
            corner,
            width,
            height,
            has_pass: variant.rule() == Rule::Renju,
        }
    }

    pub fn shape(self) -> (usize, usize, usize) {
        (PLANES, self.height, self.width)
    }

    fn area(self) -> usize {
        self.width * self.height
    }

    /// The points row by row, and then the pass if the rule has one.
    pub fn moves(self) -> impl Iterator<Item = Move> {
        let point = move |index| {
            let (column, row) = ((index % self.width) as i32, (index / self.width) as i32);
            Move::Play(Point::new(self.corner.x + column, self.corner.y + row))
        };
        ((0..self.area()).map(point)).chain(self.has_pass.then_some(Move::Pass))
    }

    /// The place of `made` among the [moves](Frame::moves).
    pub fn index(self, made: Move) -> Option<usize> {
        let Move::Play(point) = made else {
            return self.has_pass.then_some(self.area());
        };
        let column = usize::try_from(point.x.checked_sub(self.corner.x)?).ok()?;
        let row = usize::try_from(point.y.checked_sub(self.corner.y)?).ok()?;
        (column < self.width && row < self.height).then(|| row * self.width + column)
    }

    pub fn append_planes(self, position: &Position, planes: &mut Vec<i8>) {
        let (start, area, mover) = (planes.len(), self.area(), position.to_move());
        planes.resize(start + 2 * area, 0);
        planes.resize(start + PLANES * area, (mover == Color::Black).into());
        for &(point, stone) in position.stones() {
            if let (Stone::Player(color), Some(index)) = (stone, self.index(point.into())) {
                planes[start + usize::from(color != mover) * area + index] = 1;
            }
        }
    }
}

/// A writable `numpy.ndarray` of `values`, whose type `dtype` names.
pub fn array<'py>(
    py: Python<'py>,
    values: &[impl bytemuck::NoUninit],
    dtype: &str,
    shape: impl PyCallArgs<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let bytes = PyByteArray::new(py, bytemuck::cast_slice(values));
    let flat = (py.import("numpy")?).call_method1("frombuffer", (bytes, dtype))?;
    flat.call_method1("reshape", shape)
}

//! The reflections and rotations of a board.

use super::{BoardSize, Point};

/// Its three bits mirror the columns, mirror the rows, and exchange the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry(u8);

impl Symmetry {
    /// The eight of a square or unbounded board, or the four of any other. The identity is first.
    pub(crate) fn all(size: BoardSize) -> impl Iterator<Item = Self> {
        let is_square = size.sides().is_none_or(|(width, height)| width == height);
        (0..if is_square { 8 } else { 4 }).map(Self)
    }

    /// The one that undoes it.
    pub(crate) fn inverse(self) -> Self {
        match self.0 {
            // The two quarter turns.
            5 | 6 => Self(11 - self.0),
            _ => self,
        }
    }

    /// The image of `point`. The unbounded board turns about 0,0.
    pub(crate) fn apply(self, Point { x, y }: Point, size: BoardSize) -> Point {
        let (columns, rows) = size.ranges();
        let x = if self.0 & 1 == 0 {
            x
        } else {
            columns.start() + columns.end() - x
        };
        let y = if self.0 & 2 == 0 {
            y
        } else {
            rows.start() + rows.end() - y
        };
        if self.0 & 4 == 0 {
            Point::new(x, y)
        } else {
            Point::new(y, x)
        }
    }
}

//! A position drawn as text.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use crate::game::{Color, Point, Position, SparseMap, Stone};

/// The most columns or rows that are drawn of the unbounded board.
const MAX_SPAN: i32 = 40;
/// The empty points that are drawn around the stones of the unbounded board.
const MARGIN: i32 = 2;

/// Draws black as `X`, white as `O` and neutral stones as `#`, with `x` above and `y` at the left.
pub(super) struct Diagram<'a> {
    position: &'a Position,
    line: &'a [Point],
}

impl<'a> Diagram<'a> {
    /// `position`, with the moves of `line` numbered from 1. The line may be empty.
    pub(super) fn new(position: &'a Position, line: &'a [Point]) -> Self {
        Self { position, line }
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        let stones = self.position.stones().iter().map(|&(point, _)| point);
        stones.chain(self.line.iter().copied())
    }

    /// The values of `coordinate` to draw: all, or of the unbounded board those around the play.
    fn span(&self, all: RangeInclusive<i32>, coordinate: fn(Point) -> i32) -> RangeInclusive<i32> {
        if self.position.variant().size().sides().is_some() {
            return all;
        }
        let focus = self.line.first().copied().or(self.points().last());
        let focus = focus.map_or(0, coordinate);
        let mut nearest: Vec<i32> = self.points().map(coordinate).collect();
        nearest.sort_by_key(|value| value.abs_diff(focus));
        let (mut low, mut high) = (focus, focus);
        for value in nearest {
            if high.max(value) - low.min(value) < MAX_SPAN - 2 * MARGIN {
                (low, high) = (low.min(value), high.max(value));
            }
        }
        (low - MARGIN).max(*all.start())..=(high + MARGIN).min(*all.end())
    }

    fn symbol(&self, point: Point) -> &'static str {
        match self.position.stone_at(point) {
            Some(Stone::Player(Color::Black)) => "X",
            Some(Stone::Player(Color::White)) => "O",
            Some(Stone::Neutral) => "#",
            None => ".",
        }
    }
}

impl Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (columns, rows) = self.position.variant().size().ranges();
        let (columns, rows) = (self.span(columns, |at| at.x), self.span(rows, |at| at.y));
        let numbers: SparseMap<Point, usize> = self.line.iter().copied().zip(1..).collect();
        // Far from the origin, a column's last digits say enough.
        let heading = |x: i32| {
            if x.abs() < 1000 {
                x.to_string()
            } else {
                format!("'{:02}", x.abs() % 100)
            }
        };
        let widths = columns.clone().map(|x| heading(x).len());
        let width = 1 + widths.fold(self.line.len().to_string().len(), usize::max);
        let indent = rows
            .clone()
            .map(|y| y.to_string().len())
            .fold(0, usize::max);

        write!(f, "{:indent$}", "")?;
        for x in columns.clone() {
            write!(f, "{:>width$}", heading(x))?;
        }
        for y in rows.clone() {
            write!(f, "\n{y:>indent$}")?;
            for point in columns.clone().map(|x| Point::new(x, y)) {
                match numbers.get(&point) {
                    Some(number) => write!(f, "{number:>width$}")?,
                    None => write!(f, "{:>width$}", self.symbol(point))?,
                }
            }
        }
        if columns.clone().any(|x| x.abs() >= 1000) {
            write!(f, "\nx runs from {} to {}", columns.start(), columns.end())?;
        }
        let is_hidden = |at: &Point| !columns.contains(&at.x) || !rows.contains(&at.y);
        match self.points().filter(is_hidden).count() {
            0 => Ok(()),
            hidden => write!(f, "\nstones outside this view: {hidden}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rule, Variant};
    use crate::record::parse_points;

    fn draw(size: &str, moves: &str, line: &str) -> String {
        let variant = Variant::new(size.parse().unwrap(), Rule::Freestyle);
        let position = Position::from_moves(variant, &parse_points(moves).unwrap()).unwrap();
        Diagram::new(&position, &parse_points(line).unwrap()).to_string()
    }

    #[test]
    fn a_line_is_numbered() {
        let expected = "  0 1 2 3\n0 X . . 2\n1 . O . .\n2 . . 1 .";
        assert_eq!(draw("4x3", "0,0 1,1", "2,2 3,0"), expected);
    }

    #[test]
    fn the_unbounded_board_is_drawn_around_the_last_move() {
        let text = draw("infinite", "-1000000000,0 1000000000,-7", "");
        let lines: Vec<&str> = text.lines().collect();
        assert_eq!(lines[0], "   '98 '99 '00");
        assert_eq!(lines[3], "-7   .   .   O");
        assert!(text.ends_with("x runs from 999999998 to 1000000000\nstones outside this view: 1"));
    }
}

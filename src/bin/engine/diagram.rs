//! A position drawn as text.

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use pentad::{Point, Position, Stone};

use super::labels::Labels;
use super::marks::{Marks, OFFER};

/// The most columns or rows that are drawn of the unbounded board.
const MAX_SPAN: i32 = 40;
/// The empty points that are drawn around the stones of the unbounded board.
const MARGIN: i32 = 2;

/// Draws black as `X`, white as `O` and neutral stones as `#`, with `x` above and `y` at the left.
pub(super) struct Diagram<'a> {
    position: &'a Position,
    line: &'a [Point],
    labels: Labels,
    marks: Option<Marks>,
    offers: &'a [Point],
}

impl<'a> Diagram<'a> {
    /// `position`, with the moves of `line` numbered from 1. The line may be empty.
    pub(super) fn new(position: &'a Position, line: &'a [Point], labels: Labels) -> Self {
        Self {
            position,
            line,
            labels,
            marks: None,
            offers: &[],
        }
    }

    /// `position` with the marks of a game.
    pub(super) fn for_player(position: &'a Position, labels: Labels) -> Self {
        Self {
            position,
            line: &[],
            labels,
            marks: Some(Marks::new(position)),
            offers: &[],
        }
    }

    pub(super) fn with_offers(self, offers: &'a [Point]) -> Self {
        Self { offers, ..self }
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        let stones = self.position.stones().iter().map(|&(point, _)| point);
        stones.chain(self.line.iter().chain(self.offers).copied())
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

    fn symbol(&self, point: Point) -> char {
        match self.position.stone_at(point) {
            Some(Stone::Player(color)) => ['X', 'O'][color],
            Some(Stone::Neutral) => '#',
            None if self.offers.contains(&point) => OFFER,
            None => match &self.marks {
                Some(marks) if marks.is_forbidden(self.position, point) => '!',
                _ => self.labels.on_point(point).unwrap_or('.'),
            },
        }
    }

    fn brackets(&self, point: Point) -> Option<[char; 2]> {
        Some(self.marks.as_ref()?.at(point)?.brackets())
    }
}

impl Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (columns, rows) = self.position.variant().size().ranges();
        let (columns, rows) = (self.span(columns, |at| at.x), self.span(rows, |at| at.y));
        let numbers: HashMap<Point, usize> = self.line.iter().copied().zip(1..).collect();
        // Far from the origin, a column's last digits say enough.
        let heading = |x: i32| {
            if x.abs() < 1000 {
                self.labels.column(x)
            } else {
                format!("'{:02}", x.abs() % 100)
            }
        };
        let widths = columns.clone().map(|x| heading(x).len());
        let width = 1 + widths.fold(self.line.len().to_string().len(), usize::max);
        let indent = rows
            .clone()
            .map(|y| self.labels.row(y).len())
            .fold(0, usize::max);

        if self.labels != Labels::Keypad {
            write!(f, "{:indent$}", "")?;
            for x in columns.clone() {
                write!(f, "{:>width$}", heading(x))?;
            }
            writeln!(f)?;
        }
        for y in rows.clone() {
            let line_break = if y == *rows.start() { "" } else { "\n" };
            write!(f, "{line_break}{:>indent$}", self.labels.row(y))?;
            let mut closing = String::new();
            for point in columns.clone().map(|x| Point::new(x, y)) {
                let number = numbers.get(&point).map(usize::to_string);
                let mut cell = number.unwrap_or_else(|| self.symbol(point).into());
                let brackets = self.brackets(point);
                if let Some([opening, _]) = brackets {
                    cell.insert(0, opening);
                }
                // In narrow cells, neighbours share the gap between them.
                closing.truncate(width - cell.len());
                write!(f, "{closing}{cell:>0$}", width - closing.len())?;
                closing = brackets.map_or_default(|[_, it]| it.into());
            }
            f.write_str(&closing)?;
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
    use pentad::{Rule, Variant};

    use super::*;

    fn points(text: &str) -> Vec<Point> {
        pentad::Notation::new(pentad::BoardSize::default())
            .parse(text)
            .unwrap()
    }

    fn draw(size: &str, moves: &str, line: &str) -> String {
        let variant = Variant::new(size.parse().unwrap(), Rule::Freestyle);
        let position = Position::from_moves(variant, &points(moves)).unwrap();
        Diagram::new(&position, &points(line), Labels::numbers()).to_string()
    }

    #[test]
    fn a_line_is_numbered() {
        let expected = "  0 1 2 3\n0 X . . 2\n1 . O . .\n2 . . 1 .";
        assert_eq!(draw("4x3", "0,0 1,1", "2,2 3,0"), expected);
    }

    #[test]
    fn a_player_sees_the_last_move_and_then_the_winning_row() {
        let draw = |moves| {
            let variant = Variant::new("3".parse().unwrap(), Rule::Freestyle);
            let position = Position::from_moves(variant, &points(moves)).unwrap();
            Diagram::for_player(&position, Labels::Keypad).to_string()
        };
        assert_eq!(draw("a1b2"), " X 2 3\n 4[O]6\n 7 8 9");
        assert_eq!(draw("a1b2b1a2c1"), "*X*X*X*\n O O 6\n 7 8 9");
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

//! How points are labelled on a board that is drawn in text.

use pentad::{BoardSize, Notation, Point, PositionError, Rows};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Labels {
    Notation(Notation),
    /// 1 to 9, row by row, on 3x3.
    Keypad,
}

impl Labels {
    /// `7,7`, whatever the board.
    pub(super) fn numbers() -> Self {
        Self::Notation(Notation::new(BoardSize::INFINITE))
    }

    /// For an analysis: numbers, unless the user typed letters or counts rows from the bottom.
    pub(super) fn for_study(size: BoardSize, rows: Rows, typed_letters: bool) -> Self {
        if typed_letters || rows == Rows::Bottom {
            Self::Notation(Notation::new(size).with_rows(rows))
        } else {
            Self::numbers()
        }
    }

    /// The board's notation, but digits for Tic-Tac-Toe.
    pub(super) fn for_play(size: BoardSize, rows: Rows) -> Self {
        match size.sides() {
            Some((3, 3)) => Self::Keypad,
            _ => Self::Notation(Notation::new(size).with_rows(rows)),
        }
    }

    pub(super) fn column(self, x: i32) -> String {
        match self {
            Self::Notation(notation) => notation.column(x),
            Self::Keypad => String::new(),
        }
    }

    pub(super) fn row(self, y: i32) -> String {
        match self {
            Self::Notation(notation) => notation.row(y),
            Self::Keypad => String::new(),
        }
    }

    /// The name of a point on the board.
    pub(super) fn point(self, point: Point) -> String {
        match self {
            Self::Notation(notation) => notation.name(point),
            Self::Keypad => digit(point).to_string(),
        }
    }

    /// What an empty point shows, if the points bear their own labels.
    pub(super) fn on_point(self, point: Point) -> Option<char> {
        (self == Self::Keypad).then(|| digit(point))
    }

    /// Why a stone cannot be played, with its point named as the board names it.
    pub(super) fn explain(self, error: PositionError) -> String {
        match self {
            Self::Notation(notation) => notation.explain(error),
            Self::Keypad => error.to_string(),
        }
    }

    pub(super) fn line(self, points: &[Point]) -> String {
        let names: Vec<String> = points.iter().map(|&point| self.point(point)).collect();
        names.join(" ")
    }
}

fn digit(point: Point) -> char {
    char::from(b'1' + (3 * point.y + point.x) as u8)
}

//! How points are named for a player.

use crate::game::{BoardSize, Point};

const LETTERS: u32 = 26;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Labels {
    /// `h8`
    Letters,
    /// `7,7`
    Numbers,
    /// 1 to 9, row by row, on 3x3.
    Keypad,
}

impl Labels {
    /// Letters, where there are enough of them.
    pub(super) fn of(size: BoardSize) -> Self {
        match size.sides() {
            Some((..=LETTERS, _)) => Self::Letters,
            _ => Self::Numbers,
        }
    }

    /// As [`Labels::of`], but with digits for Tic-Tac-Toe.
    pub(super) fn for_play(size: BoardSize) -> Self {
        match size.sides() {
            Some((3, 3)) => Self::Keypad,
            _ => Self::of(size),
        }
    }

    pub(super) fn column(self, x: i32) -> String {
        match self {
            Self::Letters => char::from(b'a' + x as u8).to_string(),
            Self::Numbers => x.to_string(),
            Self::Keypad => String::new(),
        }
    }

    pub(super) fn row(self, y: i32) -> String {
        match self {
            Self::Letters => (y + 1).to_string(),
            Self::Numbers => y.to_string(),
            Self::Keypad => String::new(),
        }
    }

    /// The name of a point on the board.
    pub(super) fn point(self, point: Point) -> String {
        match self {
            Self::Letters => self.column(point.x) + &self.row(point.y),
            Self::Numbers => point.to_string(),
            Self::Keypad => digit(point).to_string(),
        }
    }

    /// What an empty point shows, if the points bear their own labels.
    pub(super) fn on_point(self, point: Point) -> Option<char> {
        (self == Self::Keypad).then(|| digit(point))
    }

    pub(super) fn line(self, points: &[Point]) -> String {
        let names: Vec<String> = points.iter().map(|&point| self.point(point)).collect();
        names.join(" ")
    }
}

fn digit(point: Point) -> char {
    char::from(b'1' + (3 * point.y + point.x) as u8)
}

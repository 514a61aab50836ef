//! What a board points out to a player.

use pentad::{Color, Point, Position};

/// Stands on each fifth move that is offered.
pub(super) const OFFER: char = '5';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    LastMove,
    WinningRow,
}

impl Mark {
    /// What stands on either side of the stone.
    pub(super) fn brackets(self) -> [char; 2] {
        match self {
            Self::LastMove => ['[', ']'],
            Self::WinningRow => ['*', '*'],
        }
    }
}

pub(super) struct Marks {
    last_move: Option<Point>,
    pub(super) winning_row: Vec<Point>,
    shows_fouls: bool,
}

impl Marks {
    pub(super) fn new(position: &Position) -> Self {
        Self {
            last_move: position.stones().last().map(|&(point, _)| point),
            winning_row: position.winning_row(),
            shows_fouls: position.to_move() == Color::Black && position.outcome().is_none(),
        }
    }

    pub(super) fn at(&self, point: Point) -> Option<Mark> {
        if self.winning_row.contains(&point) {
            return Some(Mark::WinningRow);
        }
        (self.last_move == Some(point)).then_some(Mark::LastMove)
    }

    /// Whether `point` is forbidden to the side to move.
    pub(super) fn is_forbidden(&self, position: &Position, point: Point) -> bool {
        self.shows_fouls && position.is_forbidden(point)
    }
}

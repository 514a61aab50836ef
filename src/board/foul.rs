//! Renju's forbidden points.

use super::{Board, Cell, Shape};
use crate::game::{Color, Direction};

impl Board {
    /// Whether the side to move may play the empty `cell`.
    #[inline]
    pub(crate) fn is_legal(&mut self, cell: Cell) -> bool {
        self.to_move == Color::White || !self.is_foul(cell)
    }

    /// Whether a black stone on the empty `cell` is a foul.
    #[inline]
    pub(crate) fn is_foul(&mut self, cell: Cell) -> bool {
        self.variant.has_fouls(Color::Black)
            && self.crossings(cell).of(Color::Black).is_threatening()
            && self.is_threat_foul(cell)
    }

    fn is_threat_foul(&mut self, cell: Cell) -> bool {
        let shapes = self.crossings(cell).of(Color::Black).shapes();
        let count = |is: fn(Shape) -> bool| shapes.into_iter().filter(|&shape| is(shape)).count();
        if shapes.contains(&Shape::Five) {
            return false;
        }
        if count(|shape| shape >= Shape::DoubleFour) > 0 || count(Shape::is_four) >= 2 {
            return true;
        }
        count(Shape::is_open_three) >= 2 && self.real_threes(cell, shapes) >= 2
    }

    /// A three is real if black can legally make it a straight four, and not a five elsewhere.
    fn real_threes(&mut self, cell: Cell, shapes: [Shape; 4]) -> usize {
        let threes = Direction::ALL.into_iter();
        let threes = threes.filter(|&direction| shapes[direction as usize].is_open_three());
        let is_real = |&direction: &Direction| {
            let ends = self.growth(cell, direction, Color::Black, |made| {
                made == Shape::OpenFour
            });
            self.imagine(cell, Color::Black, |board| {
                ends.iter().any(|&end| {
                    let made = board.crossings(end).of(Color::Black).shapes();
                    !made.contains(&Shape::Five) && !board.is_foul(end)
                })
            })
        };
        threes.filter(is_real).take(2).count()
    }
}

//! A position's place in a book: its symmetric key, and whose turn it is.

use crate::game::{BoardSize, Color, Move, Point, Position, Stone, SymmetricKey, Symmetry};

const WHITE_TO_MOVE: u64 = 0x5851_f42d_4c95_7f2d;

#[derive(Clone, Copy)]
pub(super) struct Keys {
    size: BoardSize,
    stones: SymmetricKey,
    to_move: Color,
}

impl Keys {
    pub(super) fn of(position: &Position) -> Self {
        let size = position.variant().size();
        let add = |key: SymmetricKey, &(point, stone): &_| key.with(Some(point), stone);
        Self {
            size,
            stones: position.stones().iter().fold(SymmetricKey::new(size), add),
            to_move: position.to_move(),
        }
    }

    pub(super) fn after(mut self, next: Move) -> Self {
        if let Move::Play(point) = next {
            self.stones = self.stones.with(Some(point), Stone::Player(self.to_move));
        }
        self.to_move = !self.to_move;
        self
    }

    /// The key that all the images share, and how to reach the image that stands for them.
    pub(super) fn canonical(self) -> (u64, Frame) {
        let ((key, symmetry), size) = (self.stones.canonical(), self.size);
        (
            key ^ [0, WHITE_TO_MOVE][self.to_move],
            Frame { symmetry, size },
        )
    }
}

/// Turns the points of a position into those of its canonical image, and back.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    symmetry: Symmetry,
    size: BoardSize,
}

impl Frame {
    pub(super) fn inward(self, point: Point) -> Point {
        self.symmetry.apply(point, self.size)
    }

    pub(super) fn outward(self, point: Point) -> Point {
        self.symmetry.inverse().apply(point, self.size)
    }
}

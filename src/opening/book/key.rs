//! One number for a position, in any orientation and by any order of moves.

use crate::game::{BoardSize, Color, Move, Point, Position, Stone, Symmetry};

const WHITE_TO_MOVE: u64 = 0x5851_f42d_4c95_7f2d;

/// The Zobrist key of each image of a position.
#[derive(Clone, Copy)]
pub(super) struct Keys {
    size: BoardSize,
    images: [u64; 8],
    to_move: Color,
}

impl Keys {
    pub(super) fn of(position: &Position) -> Self {
        let empty = Self {
            size: position.variant().size(),
            images: [0; 8],
            to_move: position.to_move(),
        };
        (position.stones().iter()).fold(empty, |keys, &(point, stone)| keys.with(point, stone))
    }

    pub(super) fn after(self, next: Move) -> Self {
        let stone = Stone::Player(self.to_move);
        Self {
            to_move: !self.to_move,
            ..next.point().map_or(self, |point| self.with(point, stone))
        }
    }

    fn with(mut self, point: Point, stone: Stone) -> Self {
        for (image, symmetry) in self.images.iter_mut().zip(Symmetry::all(self.size)) {
            *image ^= zobrist(symmetry.apply(point, self.size), stone);
        }
        self
    }

    /// The key that all the images share, and how to reach the image that stands for them.
    pub(super) fn canonical(self) -> (u64, Frame) {
        let images = self.images.into_iter().zip(Symmetry::all(self.size));
        let (key, symmetry) = images.min_by_key(|it| it.0).expect("there is the identity");
        let size = self.size;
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

/// The unbounded board has no table of points, so they are mixed as `SplitMix64` does.
fn zobrist(Point { x, y }: Point, stone: Stone) -> u64 {
    let mix = |mut bits: u64| {
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    };
    let owner = match stone {
        Stone::Player(color) => 1 + color as u64,
        Stone::Neutral => 3,
    };
    mix(mix(u64::from(x as u32) << 32 | u64::from(y as u32)).wrapping_add(owner))
}

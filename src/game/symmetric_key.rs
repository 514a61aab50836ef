//! One number for a position, in any orientation and by any order of moves.

use super::{BoardSize, Point, Stone, Symmetry};

/// The Zobrist key of each image of a set of stones and passes. Keys are summed, so that two passes
/// do not cancel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SymmetricKey {
    size: BoardSize,
    /// In the order of [`Symmetry::all`].
    images: [u64; 8],
}

impl SymmetricKey {
    /// The key of the empty board, which is zero in every image.
    pub(crate) fn new(size: BoardSize) -> Self {
        let images = [0; 8];
        Self { size, images }
    }

    /// Adds a stone, or with no point a pass of that stone's player.
    pub(crate) fn with(self, point: Option<Point>, stone: Stone) -> Self {
        self.combine(point, stone, u64::wrapping_add)
    }

    /// Undoes [`SymmetricKey::with`].
    pub(crate) fn without(self, point: Option<Point>, stone: Stone) -> Self {
        self.combine(point, stone, u64::wrapping_sub)
    }

    fn combine(mut self, point: Option<Point>, stone: Stone, by: impl Fn(u64, u64) -> u64) -> Self {
        for (image, symmetry) in self.images.iter_mut().zip(Symmetry::all(self.size)) {
            let turned = point.map(|it| symmetry.apply(it, self.size));
            *image = by(*image, zobrist(turned, stone));
        }
        self
    }

    /// The key that all the images share, and the symmetry to the image that stands for them.
    pub(crate) fn canonical(&self) -> (u64, Symmetry) {
        let images = self.images.into_iter().zip(Symmetry::all(self.size));
        images.min_by_key(|it| it.0).expect("there is the identity")
    }

    /// Each symmetry, with the key of the image that it gives.
    pub(crate) fn images(&self) -> impl Iterator<Item = (u64, Symmetry)> {
        self.images.into_iter().zip(Symmetry::all(self.size))
    }
}

/// The unbounded board has no table of points, so they are mixed as `SplitMix64` does.
fn zobrist(point: Option<Point>, stone: Stone) -> u64 {
    let mix = |mut bits: u64| {
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    };
    let owner = match stone {
        Stone::Player(color) => 1 + color as u64,
        Stone::Neutral => 3,
    };
    // No board reaches this far.
    let Point { x, y } = point.unwrap_or(Point::new(i32::MIN, i32::MIN));
    mix(mix(u64::from(x as u32) << 32 | u64::from(y as u32)).wrapping_add(owner))
}

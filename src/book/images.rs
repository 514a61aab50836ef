//! Following a game's moves to a position in all orientations at once.
//!
//! A game reaches the position if its first moves are that position's stones, in any order. Nearly
//! every game fails within a few moves, so a scan needs no index, and takes no memory.

use crate::game::{BoardSize, Color, Point, Position, SparseMap, Stone, Symmetry};

/// A set of the board's symmetries, a bit for each in the order of [`Symmetry::all`].
pub(super) type Orientations = u8;

/// The stones of a position, in every orientation.
pub(super) struct Images {
    size: BoardSize,
    /// The symmetries that carry a game's stone on this point onto one of the position's.
    matches: SparseMap<Point, [Orientations; 2]>,
}

impl Images {
    pub(super) fn of(position: &Position) -> Self {
        let (size, mut matches) = (position.variant().size(), SparseMap::default());
        for &(point, stone) in position.stones() {
            let Stone::Player(color) = stone else {
                continue;
            };
            for (bit, symmetry) in Symmetry::all(size).enumerate() {
                let source = symmetry.inverse().apply(point, size);
                let both: &mut [Orientations; 2] = matches.entry(source).or_default();
                both[color] |= 1 << bit;
            }
        }
        Self { size, matches }
    }

    pub(super) fn all(&self) -> Orientations {
        Orientations::MAX >> (8 - Symmetry::all(self.size).count())
    }

    /// The orientations in which the position has this stone.
    pub(super) fn with_stone(&self, point: Point, color: Color) -> Orientations {
        self.matches.get(&point).map_or(0, |it| it[color])
    }

    /// Each point that has a stone in some orientation, with those of black's and of white's.
    pub(super) fn stones(&self) -> impl Iterator<Item = (Point, [Orientations; 2])> {
        self.matches.iter().map(|(&point, &both)| (point, both))
    }

    /// Carries a game's `point` onto the position, by the first of the `orientations` that it matches in.
    pub(super) fn carry(&self, point: Point, orientations: Orientations) -> Point {
        let symmetry = Symmetry::all(self.size).nth(orientations.trailing_zeros() as usize);
        symmetry.map_or(point, |it| it.apply(point, self.size))
    }
}

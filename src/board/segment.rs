//! Segments: five consecutive points of a line.

use std::fmt;

use super::content::Content;
use crate::game::Color;

/// What a segment shows to one player: five digits in base three, first point lowest, with 1 for
/// that player's stones and 2 for the opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pattern(u8);

impl Pattern {
    pub(crate) const COUNT: usize = 243;
    pub(crate) const EMPTY: Self = Self(0);

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    /// How many stones are the player's, and how many the opponent's.
    pub(crate) fn stones(self) -> (usize, usize) {
        let count = |digit| self.digits().into_iter().filter(|&d| d == digit).count();
        (count(1), count(2))
    }

    /// The same segment, read from its other end.
    pub(crate) fn mirrored(self) -> Self {
        Self::from_digits(self.digits().into_iter().rev())
    }

    /// The same segment, as the opponent sees it.
    pub(crate) fn swapped(self) -> Self {
        Self::from_digits(self.digits().into_iter().map(|digit| (3 - digit) % 3))
    }

    pub(crate) fn from_digits(digits: impl DoubleEndedIterator<Item = u8>) -> Self {
        Self(digits.rev().fold(0, |sum, digit| sum * 3 + digit))
    }

    fn digits(self) -> [u8; 5] {
        [1, 3, 9, 27, 81].map(|place| self.0 / place % 3)
    }
}

impl fmt::Display for Pattern {
    /// `xx.o.`: x for the player, o for the opponent.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = self
            .digits()
            .map(|digit| ['.', 'x', 'o'][usize::from(digit)]);
        f.pad(&String::from_iter(symbols))
    }
}

/// A segment through a cell: the cell's place in it, and what the other four points hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SegmentRest {
    place: u8,
    others: u8,
}

impl SegmentRest {
    pub(crate) const COUNT: usize = 5 * 256;

    pub(super) const fn new(place: u8, others: u8) -> Self {
        Self { place, others }
    }

    /// All of them, in the order of [`SegmentRest::index`].
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..5).flat_map(|place| (0..=u8::MAX).map(move |others| Self::new(place, others)))
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.place) * 256 + usize::from(self.others)
    }

    /// The pattern that black sees with `stone` on the cell, unless the segment meets a wall.
    pub(crate) fn complete(self, stone: Option<Color>) -> Option<Pattern> {
        let mut points = [0, 2, 4, 6, 8].map(|shift| (u32::from(self.others) >> shift & 3) as u8);
        points[4] = stone.map_or(Content::Empty, Content::of) as u8;
        points[usize::from(self.place)..].rotate_right(1);
        (!points.contains(&(Content::Wall as u8))).then(|| Pattern::from_digits(points.into_iter()))
    }

    /// Whether every point before the cell is empty.
    pub(super) fn starts_empty(self) -> bool {
        u32::from(self.others).trailing_zeros() >= 2 * u32::from(self.place)
    }
}

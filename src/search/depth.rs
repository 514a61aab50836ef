//! Depth in fractions of a ply.

use std::ops::{Add, Div, Sub};

/// How much is left to search, in sixteenths of a ply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Depth(pub(super) i32);

impl Depth {
    pub(super) const ZERO: Self = Self(0);
    pub(super) const PLY: Self = Self(16);

    pub(super) const fn plies(count: i32) -> Self {
        Self(count * Self::PLY.0)
    }

    /// The whole plies, rounded up.
    pub(super) const fn ceiling(self) -> i32 {
        (self.0 + Self::PLY.0 - 1) / Self::PLY.0
    }

    /// `amount` for each ply.
    pub(super) const fn times(self, amount: i32) -> i32 {
        self.0 * amount / Self::PLY.0
    }
}

impl Add for Depth {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Depth {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Div<i32> for Depth {
    type Output = Self;

    fn div(self, parts: i32) -> Self {
        Self(self.0 / parts)
    }
}

//! How well the engine plays.

use std::fmt;
use std::str::FromStr;

/// From 1 to [`Level::FULL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Level(usize);

/// What holds a level back.
#[derive(Clone, Copy)]
pub(super) struct Handicap {
    pub(super) nodes: u64,
    /// The share of moves that are chosen with little care. Even the smallest search would beat a
    /// beginner without them.
    pub(super) slips: f64,
}

const HANDICAPS: [Handicap; 6] = [
    Handicap::new(1, 0.8),
    Handicap::new(100, 0.4),
    Handicap::new(300, 0.15),
    Handicap::new(1_000, 0.0),
    Handicap::new(6_000, 0.0),
    Handicap::new(40_000, 0.0),
];

impl Handicap {
    const fn new(nodes: u64, slips: f64) -> Self {
        Self { nodes, slips }
    }
}

impl Level {
    /// The lowest level that makes no slips.
    pub(super) const DEFAULT: Self = Self(4);
    pub(super) const FULL: Self = Self(HANDICAPS.len() + 1);

    /// None at full strength.
    pub(super) fn handicap(self) -> Option<Handicap> {
        HANDICAPS.get(self.0 - 1).copied()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = text.parse().ok();
        (number.filter(|it| (1..=Self::FULL.0).contains(it)))
            .map(Self)
            .ok_or_else(|| format!("the levels are 1 to {}", Self::FULL))
    }
}

//! The kinds of step that a rule allows.

use std::fmt;

use crate::game::{BoardSize, Point};

/// Something that the player whose turn it is may do. A [`Step`](super::Step) does it.
///
/// ```
/// use pentad::opening::{Action, Zone};
///
/// assert_eq!(Action::Place(Zone::Inside(3)).to_string(), "place a stone inside the central 3x3");
/// assert_eq!(Action::Offer(2).to_string(), "offer 2 fifth moves");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Action {
    /// Place the next stone in this zone.
    Place(Zone),
    /// Exchange colours. To do anything else is to decline.
    Swap,
    /// In Swap2, go on to place two stones, and leave the choice of colour to the opponent.
    AddTwo,
    /// Say how many fifth moves black must offer: from 1 to this.
    Declare(usize),
    /// Offer this many fifth moves, no two of them twins.
    Offer(usize),
    /// Keep one of the fifth moves that are offered.
    Keep,
    /// Give the turn away, as renju allows.
    Pass,
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(Zone::Anywhere) => f.write_str("place a stone"),
            Self::Place(zone) => write!(f, "place a stone {zone}"),
            Self::Swap => f.write_str("swap"),
            Self::AddTwo => f.write_str("add two stones"),
            Self::Declare(most) => write!(f, "declare 1 to {most} fifth moves"),
            Self::Offer(1) => f.write_str("offer 1 fifth move"),
            Self::Offer(count) => write!(f, "offer {count} fifth moves"),
            Self::Keep => f.write_str("keep one of the fifth moves"),
            Self::Pass => f.write_str("pass"),
        }
    }
}

/// Where a stone may go.
///
/// ```
/// use pentad::{BoardSize, opening::Zone};
///
/// assert!(Zone::Inside(5).contains(BoardSize::default(), "j10".parse()?));
/// assert!(Zone::Outside(5).contains(BoardSize::default(), "k8".parse()?));
/// # Ok::<(), pentad::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "snake_case")
)]
pub enum Zone {
    /// The whole board.
    Anywhere,
    /// The central square with this side. That of side 1 is the centre.
    Inside(u32),
    /// All but that square.
    Outside(u32),
}

impl Zone {
    /// Whether `point` lies in the zone, on a board of `size`.
    #[must_use]
    pub fn contains(self, size: BoardSize, point: Point) -> bool {
        let distance = point.distance(size.center());
        size.contains(point)
            && match self {
                Self::Anywhere => true,
                Self::Inside(width) => distance <= width / 2,
                Self::Outside(width) => distance > width / 2,
            }
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Anywhere => f.write_str("anywhere"),
            Self::Inside(1) => f.write_str("on the centre"),
            Self::Inside(width) => write!(f, "inside the central {width}x{width}"),
            Self::Outside(width) => write!(f, "outside the central {width}x{width}"),
        }
    }
}

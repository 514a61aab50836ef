//! A finished game, as it is written.

use std::fmt;
use std::time::Duration;

use crate::game::{Outcome, Point, Variant};

/// A finished game.
#[derive(Clone, Debug)]
pub(crate) struct GameRecord {
    pub(crate) variant: Variant,
    /// Black's name and white's.
    pub(crate) names: [String; 2],
    /// The moves, black first, each with the time it took. Opening stones have none.
    pub(crate) moves: Vec<(Point, Option<Duration>)>,
    pub(crate) outcome: Outcome,
    pub(crate) ending: Ending,
}

/// Why a game stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Row,
    Foul,
    FullBoard,
    MoveCap,
    Forfeit(Forfeit),
}

/// A game lost by misbehaving.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Forfeit {
    pub(crate) offence: Offence,
    pub(crate) detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Offence {
    Crash,
    Hang,
    Overrun,
    IllegalMove,
    Flood,
    Refusal,
}

impl Offence {
    pub(crate) fn because(self, detail: impl Into<String>) -> Forfeit {
        Forfeit {
            offence: self,
            detail: detail.into(),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::Overrun => "overrun",
            Self::IllegalMove => "illegal move",
            Self::Flood => "flood",
            Self::Refusal => "refusal",
        }
    }
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.offence.name(), self.detail)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row => f.write_str("winning row"),
            Self::Foul => f.write_str("foul: black played a forbidden point"),
            Self::FullBoard => f.write_str("full board"),
            Self::MoveCap => f.write_str("move cap"),
            Self::Forfeit(forfeit) => forfeit.fmt(f),
        }
    }
}

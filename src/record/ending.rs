//! Why a refereed game stopped.

use std::fmt;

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

impl Ending {
    /// What follows the winner in SGF's `RE`.
    pub(super) fn sgf_manner(&self) -> &'static str {
        match self {
            Self::Forfeit(forfeit) if forfeit.offence == Offence::Overrun => "T",
            Self::Forfeit(_) => "F",
            _ => "",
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

//! Why a refereed game stopped.

use std::fmt;

/// Why a refereed game stopped.
///
/// ```
/// use pentad::record::{Ending, Offence};
///
/// assert_eq!(Ending::Forfeit(Offence::IllegalMove).to_string(), "illegal move");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Ending {
    /// A player made a winning row.
    Row,
    /// Black played a forbidden point.
    Foul,
    /// No empty point was left.
    FullBoard,
    /// The game reached the most moves that were allowed.
    MoveCap,
    /// Both engines agreed on the result.
    Adjudication,
    /// An engine lost by misbehaving.
    Forfeit(Offence),
}

/// How an engine can forfeit a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Offence {
    /// Its process ended.
    Crash,
    /// It did not answer.
    Hang,
    /// It answered too late.
    Overrun,
    /// Its answer could not be played.
    #[cfg_attr(feature = "serde", serde(rename = "illegal move"))]
    IllegalMove,
    /// It printed too much.
    Flood,
    /// It refused a command.
    Refusal,
}

/// An offence, and what exactly the engine did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Forfeit {
    pub(crate) offence: Offence,
    pub(crate) detail: String,
}

impl Offence {
    pub(crate) fn because(self, detail: impl Into<String>) -> Forfeit {
        Forfeit {
            offence: self,
            detail: detail.into(),
        }
    }

    /// Its name in results and scoresheets.
    #[must_use]
    pub fn name(self) -> &'static str {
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
    pub(super) fn sgf_manner(self) -> &'static str {
        match self {
            Self::Forfeit(Offence::Overrun) => "T",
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
        f.write_str(match self {
            Self::Row => "winning row",
            Self::Foul => "foul: black played a forbidden point",
            Self::FullBoard => "full board",
            Self::MoveCap => "move cap",
            Self::Adjudication => "adjudication",
            Self::Forfeit(offence) => offence.name(),
        })
    }
}

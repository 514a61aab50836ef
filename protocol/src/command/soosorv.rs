//! Yixin-Board's steps of the Soosõrv-8 opening.

use std::fmt::{self, Display, Formatter};

use super::line::expect_nothing;
use crate::Error;

/// What Yixin-Board asks under Soosõrv-8. It prints as the first line of its command.
///
/// ```
/// assert_eq!(pentad_protocol::SoosorvStep::Offer(3).to_string(), "YXSOOSORVSTEP5 3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoosorvStep {
    /// Step 1: place three stones. No points follow, and no `DONE`.
    Open,
    /// Step 2, at three stones: take black?
    FirstSwap,
    /// Step 3, at three stones: play the fourth, and declare a count.
    FourthMove,
    /// Step 4, at four stones, with this count: take white?
    SecondSwap(u32),
    /// Step 5, at four stones: offer this many fifth moves.
    Offer(u32),
    /// Step 6, with the offers after the four stones: keep one.
    Keep,
}

impl SoosorvStep {
    /// The step that an upper-case keyword stands for, if it stands for one.
    pub(super) fn parse(keyword: &str, arguments: &str) -> Option<Result<Self, Error>> {
        let bare = |step| expect_nothing(arguments).map(|()| step);
        let count =
            || (arguments.parse()).map_err(|_| Error::malformed("a number of moves", arguments));
        Some(match keyword.strip_prefix("YXSOOSORVSTEP")? {
            "1" => bare(Self::Open),
            "2" => bare(Self::FirstSwap),
            "3" => bare(Self::FourthMove),
            "4" => count().map(Self::SecondSwap),
            "5" => count().map(Self::Offer),
            "6" => bare(Self::Keep),
            _ => return None,
        })
    }
}

impl Display for SoosorvStep {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("YXSOOSORVSTEP")?;
        match self {
            Self::Open => f.write_str("1"),
            Self::FirstSwap => f.write_str("2"),
            Self::FourthMove => f.write_str("3"),
            Self::SecondSwap(count) => write!(f, "4 {count}"),
            Self::Offer(count) => write!(f, "5 {count}"),
            Self::Keep => f.write_str("6"),
        }
    }
}

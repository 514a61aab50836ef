use std::fmt;
use std::str::FromStr;

use super::{Color, VariantError};

/// What counts as a win.
///
/// ```
/// use pentad::Rule;
/// assert_eq!("caro-overline".parse(), Ok(Rule::CaroOverline));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a row win.
    #[default]
    Freestyle,
    /// Exactly five win.
    Standard,
    /// Black needs exactly five, and may not make an overline, two fours or two threes.
    Renju,
    /// Exactly five win, unless enemy stones touch both ends.
    Caro,
    /// As [`Rule::Caro`], but six or more always win.
    CaroOverline,
}

/// An unbroken line of one colour that cannot be extended.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub(crate) length: u8,
    /// Enemy stones touch both ends. The board's edge is no enemy stone.
    pub(crate) enclosed: bool,
}

impl Rule {
    pub(crate) const ALL: [Self; 5] = [
        Self::Freestyle,
        Self::Standard,
        Self::Renju,
        Self::Caro,
        Self::CaroOverline,
    ];

    /// The one definition of a win. Every shape and defence is derived from it.
    pub(crate) fn wins(self, color: Color, run: Run, connect: u8) -> bool {
        let exact = run.length == connect;
        let overline = run.length > connect;
        match (self, color) {
            (Self::Freestyle, _) | (Self::Renju, Color::White) => exact || overline,
            (Self::Standard, _) | (Self::Renju, Color::Black) => exact,
            (Self::Caro, _) => exact && !run.enclosed,
            (Self::CaroOverline, _) => exact && !run.enclosed || overline,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
            Self::Caro => "caro",
            Self::CaroOverline => "caro-overline",
        }
    }

    /// The rule's number in `INFO rule` and in SGF.
    pub(crate) fn code(self) -> u8 {
        match self {
            Self::Freestyle => 0,
            Self::Standard => 1,
            Self::Renju => 4,
            Self::Caro => 9,
            Self::CaroOverline => 8,
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = VariantError;

    fn from_str(text: &str) -> Result<Self, VariantError> {
        Self::ALL
            .into_iter()
            .find(|rule| rule.name().eq_ignore_ascii_case(text))
            .ok_or(VariantError::UnknownRule)
    }
}

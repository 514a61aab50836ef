use std::fmt;
use std::str::FromStr;

use super::OpeningError;
use crate::game::{BoardSize, Rule};

/// The widest central square that a rule speaks of.
pub(super) const WIDEST_SQUARE: u32 = 9;

/// How the first stones are played, so that black has no advantage.
///
/// A *renju opening* is stone 1 on the centre, stone 2 inside the central 3x3 and stone 3 inside
/// the central 5x5. Of the fifth moves that black *offers*, white keeps one.
///
/// ```
/// use pentad::{Rule, opening::OpeningRule};
///
/// let rule: OpeningRule = "Soosyrv-8".parse()?;
/// assert_eq!((rule.to_string().as_str(), rule.usual_rule()), ("soosyrv-8", Rule::Renju));
/// # Ok::<(), pentad::opening::OpeningError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OpeningRule {
    /// The opener places three stones, and the other player may swap.
    Swap,
    /// As [`OpeningRule::Swap`], or the other player adds two stones and leaves the choice to the
    /// opener.
    Swap2,
    /// The opener places one stone, and the other player may swap.
    SwapFirst,
    /// Stone 1 goes on the centre, and stone 3 outside the central 5x5.
    Pro,
    /// Stone 1 goes on the centre, and stone 3 outside the central 7x7.
    LongPro,
    /// The opener places a renju opening, the other player may swap, and black offers two.
    Rif,
    /// As [`OpeningRule::Rif`], but the opener declares how many are offered.
    Yamaguchi,
    /// As [`OpeningRule::Rif`], but white declares up to eight with stone 4, and black may swap.
    Soosyrv8,
    /// Five stones go into ever wider squares, and a swap may follow each. Black may offer ten in
    /// place of the fifth.
    Taraguchi10,
}

impl OpeningRule {
    /// Gomoku's rules, and then renju's.
    pub const ALL: &[Self] = &[
        Self::Swap,
        Self::Swap2,
        Self::SwapFirst,
        Self::Pro,
        Self::LongPro,
        Self::Rif,
        Self::Yamaguchi,
        Self::Soosyrv8,
        Self::Taraguchi10,
    ];

    /// The rule that tournaments play it with. It works with any other too.
    #[must_use]
    pub fn usual_rule(self) -> Rule {
        match self {
            Self::Swap | Self::Swap2 | Self::SwapFirst | Self::Pro | Self::LongPro => {
                Rule::Standard
            }
            Self::Rif | Self::Yamaguchi | Self::Soosyrv8 | Self::Taraguchi10 => Rule::Renju,
        }
    }

    /// The rule that choosing it implies. Renju's opening rules are played under renju alone, and
    /// Gomoku's under several rules.
    #[must_use]
    pub fn implied_rule(self) -> Option<Rule> {
        Some(self.usual_rule()).filter(|&rule| rule == Rule::Renju)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Swap => "swap",
            Self::Swap2 => "swap2",
            Self::SwapFirst => "swap-first",
            Self::Pro => "pro",
            Self::LongPro => "long-pro",
            Self::Rif => "rif",
            Self::Yamaguchi => "yamaguchi",
            Self::Soosyrv8 => "soosyrv-8",
            Self::Taraguchi10 => "taraguchi-10",
        }
    }

    pub(super) fn fits(self, size: BoardSize) -> bool {
        matches!(self, Self::Swap | Self::Swap2 | Self::SwapFirst)
            || (size.sides()).is_none_or(|(width, height)| width.min(height) >= WIDEST_SQUARE)
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for OpeningRule {
    type Err = OpeningError;

    /// Takes any letter case, with or without the hyphen, and the spellings of Soosõrv.
    fn from_str(text: &str) -> Result<Self, OpeningError> {
        let plain = |text: &str| text.to_lowercase().replace(['-', '_', ' '], "");
        let name = plain(text).replace("õrv", "yrv").replace("orv", "yrv");
        let rule = Self::ALL.iter().find(|rule| plain(rule.name()) == name);
        rule.copied().ok_or(OpeningError::UnknownRule)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for OpeningRule {
    /// Its name.
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

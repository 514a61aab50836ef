//! What reading a file took for granted.

use std::fmt;

use crate::game::{BoardSize, Rule};
use crate::text::Encoding;

/// Something that a file left open, and that the user should be told.
///
/// ```
/// use pentad::record::Assumption;
/// use pentad::{Record, Rule};
///
/// let notes = Record::from_bytes(b"h8 i9")?.assumptions();
/// assert_eq!(notes, [Assumption::Rule(Rule::Freestyle)]);
/// assert_eq!(notes[0].to_string(), "no rule is named, so freestyle is assumed");
/// # Ok::<(), pentad::RecordError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Assumption {
    /// No rule is named, so this one stands in.
    Rule(Rule),
    /// The format names no rule, but only renju programs write it.
    RenjuByFormat,
    /// No rule is named, and the game goes on after a row that wins in every rule but standard.
    StandardByMoves,
    /// The file names a rule that is not known, so another stands in.
    UnknownRule {
        /// What the file calls its rule.
        name: String,
        /// The rule that stands in.
        assumed: Rule,
    },
    /// Some name, comment or label is not valid in this encoding.
    GarbledText(Encoding),
    /// Lines that could each be a game are read as one.
    JoinedLines,
    /// The points of a list are offsets from the centre of this board.
    Offsets(BoardSize),
    /// More games follow this one.
    FirstGame,
    /// SGF's `PL` names neither black nor white, so the moves or the stones tell whose turn it is.
    Turn,
    /// A library announces a variation that it does not hold.
    MissingVariation,
    /// Gomoku Quest's own properties are read as the first moves.
    QuestOpening,
    /// A Gomocup record names its winner by who moved first after the opening, and the moves' times
    /// tell which colour that was.
    WinnerByTimes,
}

impl fmt::Display for Assumption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rule(rule) => write!(f, "no rule is named, so {rule} is assumed"),
            Self::RenjuByFormat => f.write_str("this format names no rule, so renju is assumed"),
            Self::StandardByMoves => f.write_str(
                "no rule is named and the game goes on past an overline, so standard is assumed",
            ),
            Self::UnknownRule { name, assumed } => {
                write!(f, "the rule {name:?} is unknown, so {assumed} is assumed")
            }
            Self::GarbledText(encoding) => write!(f, "some text is not valid {encoding}"),
            Self::JoinedLines => f.write_str("several lines are read as one game"),
            Self::Offsets(size) => write!(f, "points count from the centre of the {size} board"),
            Self::FirstGame => f.write_str("this is the first game"),
            Self::Turn => {
                f.write_str("PL names neither B nor W, so the stones tell whose turn it is")
            }
            Self::MissingVariation => f.write_str(
                "the library announces a variation that it lacks: it is one branch, or cut off",
            ),
            Self::QuestOpening => {
                f.write_str("Gomoku Quest's QPR and QSLW are read as the first moves")
            }
            Self::WinnerByTimes => {
                f.write_str("the winner's colour is worked out from the times of the first moves")
            }
        }
    }
}

impl Assumption {
    /// Whether it is about which rule is played.
    #[must_use]
    pub fn is_of_rule(&self) -> bool {
        matches!(
            self,
            Self::Rule(_) | Self::RenjuByFormat | Self::StandardByMoves | Self::UnknownRule { .. }
        )
    }
}

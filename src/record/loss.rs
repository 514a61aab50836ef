//! What a file would not keep of a game.

use std::fmt;

/// Something that a game holds and a format does not. It prints as a phrase, such as `the result`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "camelCase")
)]
#[non_exhaustive]
pub enum Loss {
    /// The rule.
    Rule,
    /// The board's size.
    Board,
    /// The length of a winning row.
    Connect,
    /// The players' names.
    Names,
    /// The result.
    Result,
    /// The event, the date and the like.
    Details,
    /// The opening rule and its steps.
    Opening,
    /// That stones were set up. They become moves.
    Setup,
    /// All but the main line.
    Variations,
    /// The comments.
    Comments,
    /// The labels.
    Labels,
    /// The labels that lie off the board.
    OuterLabels,
    /// The scores.
    Scores,
    /// How long each move took.
    Times,
    /// The nodes that hold no move.
    Asides,
    /// RenLib's marks and start position, which no record holds.
    Marks,
    /// The SGF property of this name.
    Property(String),
    /// Every game but the first.
    LaterGames,
    /// The games that have no moves.
    EmptyGames,
    /// The division into games, which become one tree.
    Division,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rule => "the rule",
            Self::Board => "the board's size",
            Self::Connect => "the length of a winning row",
            Self::Names => "the players' names",
            Self::Result => "the result",
            Self::Details => "details such as the event and date",
            Self::Opening => "the opening rule and its steps",
            Self::Setup => "the setup, whose stones become moves",
            Self::Variations => "variations",
            Self::Comments => "comments",
            Self::Labels => "labels",
            Self::OuterLabels => "labels off the board",
            Self::Scores => "scores",
            Self::Times => "the moves' times",
            Self::Asides => "nodes without a move",
            Self::Marks => "RenLib's marks and start position",
            Self::Property(name) => return write!(f, "SGF's {name}"),
            Self::LaterGames => "every game but the first",
            Self::EmptyGames => "games without moves",
            Self::Division => "the division into games",
        })
    }
}

use crate::game::opening::{OpeningError, OpeningRule};
use crate::game::{BoardSize, Notation, Point, PositionError};

/// Why a [`Game`](super::Game) refuses something. The game is then as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.explain(Notation::new(BoardSize::INFINITE)))]
#[non_exhaustive]
pub enum PlayError {
    /// The game has been won, drawn or given up.
    GameOver,
    /// The engine is to act, and not the person.
    EnginesTurn,
    /// No stone can go there.
    Position(PositionError),
    /// Renju forbids this point to black.
    Forbidden(Point),
    /// Only renju allows a pass.
    PassOutsideRenju,
    /// Renju allows no pass before three stones are down.
    PassTooEarly,
    /// The step belongs to an opening rule, and the game has none.
    NoOpeningRule,
    /// The opening rule does not allow the step, or does not suit the board.
    Opening(OpeningError),
    /// An opening rule was asked for in a game with stones that were set up.
    StonesSetUp,
    /// An opening rule was asked for, and the move with this number does not obey it.
    BreaksRule(usize, OpeningRule, OpeningError),
}

impl PlayError {
    /// The reason, with points as `notation` names them.
    #[must_use]
    pub fn explain(&self, notation: Notation) -> String {
        match self {
            Self::GameOver => "the game is over".to_owned(),
            Self::EnginesTurn => "it is Pentad's turn".to_owned(),
            Self::Position(error) => notation.explain(*error),
            Self::Forbidden(point) => format!(
                "the point {} is forbidden: black may not make two threes, two fours or six in a row",
                notation.name(*point)
            ),
            Self::PassOutsideRenju => "only renju allows a pass".to_owned(),
            Self::PassTooEarly => "the first three moves cannot be passed".to_owned(),
            Self::NoOpeningRule => "this game has no opening rule".to_owned(),
            Self::Opening(error) => error.explain(notation),
            Self::StonesSetUp => "an opening rule begins at the empty board".to_owned(),
            Self::BreaksRule(number, rule, cause) => {
                format!("move {number} breaks {rule}: {}", cause.explain(notation))
            }
        }
    }
}

impl From<PositionError> for PlayError {
    fn from(error: PositionError) -> Self {
        match error {
            PositionError::GameOver => Self::GameOver,
            _ => Self::Position(error),
        }
    }
}

impl From<OpeningError> for PlayError {
    fn from(error: OpeningError) -> Self {
        match error {
            OpeningError::Position(error) => error.into(),
            _ => Self::Opening(error),
        }
    }
}

//! Why something is refused, as facts that the page puts into the player's language.

use pentad::opening::OpeningError;
use pentad::play::PlayError;
use pentad::record::{RecordError, RecordErrorKind};
use pentad::{Foul, Notation, NotationError, Position, PositionError, VariantError};
use serde::Serialize;
use tsify::Tsify;

use crate::game::Square;
use crate::{Error, notation};

/// Each point is named as its board labels it, since that board may never have been shown.
#[derive(Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Refusal {
    GameOver,
    Occupied {
        point: String,
    },
    OffBoard {
        point: String,
    },
    TooManyStones,
    OutOfTurn,
    Forbidden {
        point: String,
        foul: Foul,
    },
    /// A step for which the page has no button at this time.
    NotNow,
    SmallBoard,
    WrongZone {
        number: usize,
        square: Option<Square>,
    },
    Twins {
        point: String,
        other: String,
    },
    NotOffered {
        point: String,
    },
    BoardSize,
    /// Text would be saved damaged.
    Garbled,
    AtMove {
        number: usize,
        cause: Box<Refusal>,
    },
    /// The error's message has the details.
    Record {
        fault: RecordFault,
    },
}

#[derive(Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum RecordFault {
    Malformed,
    UnknownFormat,
    Ambiguous,
    TooLarge,
    Missing,
    Encoding,
    Unrepresentable,
}

/// The error for a step or a move in `position`.
pub fn refused(position: &Position, error: impl Into<PlayError>) -> Error {
    let (error, size) = (error.into(), position.variant().size());
    let notation = notation(size);
    let name = |point| notation.name(point);
    let refusal = match error {
        PlayError::GameOver => Refusal::GameOver,
        PlayError::Position(cause) => Refusal::of_stone(cause, notation),
        PlayError::Forbidden(at) if let Some(foul) = position.foul_at(at) => Refusal::Forbidden {
            point: name(at),
            foul,
        },
        PlayError::Opening(OpeningError::SmallBoard(_)) => Refusal::SmallBoard,
        PlayError::Opening(OpeningError::WrongZone(number, zone)) => Refusal::WrongZone {
            number,
            square: Square::of(zone, size.center()),
        },
        PlayError::Opening(OpeningError::Twins(one, other)) => Refusal::Twins {
            point: name(one),
            other: name(other),
        },
        PlayError::Opening(OpeningError::NotOffered(at)) => Refusal::NotOffered { point: name(at) },
        _ => Refusal::NotNow,
    };
    Error::new(&error.explain(notation)).because(refusal)
}

impl Refusal {
    /// For the errors that reading or writing gives.
    pub fn of_input(error: &(dyn std::error::Error + 'static)) -> Option<Self> {
        if let Some(error) = error.downcast_ref::<RecordError>() {
            return Some(Self::of_record(error));
        }
        match error.downcast_ref() {
            Some(VariantError::MalformedSize | VariantError::UnsupportedSize) => {
                Some(Self::BoardSize)
            }
            None if !error.is::<NotationError>() => None,
            _ => Some(Self::Record {
                fault: RecordFault::Malformed,
            }),
        }
    }

    pub fn of_move(number: usize, cause: Option<PositionError>, notation: Notation) -> Self {
        let cause = Box::new(cause.map_or(Self::OutOfTurn, |it| Self::of_stone(it, notation)));
        Self::AtMove { number, cause }
    }

    fn of_stone(error: PositionError, notation: Notation) -> Self {
        match error {
            PositionError::OffBoard(at) | PositionError::OutOfRange(at) => Self::OffBoard {
                point: notation.name(at),
            },
            PositionError::Occupied(at) => Self::Occupied {
                point: notation.name(at),
            },
            PositionError::TooManyStones => Self::TooManyStones,
            PositionError::GameOver => Self::GameOver,
            _ => Self::NotNow,
        }
    }

    fn of_record(error: &RecordError) -> Self {
        if let Some(bad) = error.bad_move() {
            return Self::of_move(bad.number, bad.cause, bad.notation);
        }
        let fault = match error.kind() {
            RecordErrorKind::UnknownFormat => RecordFault::UnknownFormat,
            RecordErrorKind::Ambiguous => RecordFault::Ambiguous,
            RecordErrorKind::TooLarge => RecordFault::TooLarge,
            RecordErrorKind::Missing => RecordFault::Missing,
            RecordErrorKind::Encoding => RecordFault::Encoding,
            RecordErrorKind::Unrepresentable => RecordFault::Unrepresentable,
            _ => RecordFault::Malformed,
        };
        Self::Record { fault }
    }
}

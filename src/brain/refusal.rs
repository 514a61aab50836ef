//! Why a well-formed command cannot be carried out.

use crate::game::{BoardSize, NotationError, PositionError, VariantError};
use crate::opening::OpeningError;
use crate::search::SearchError;

/// The text of an `ERROR` reply. A refused command changes nothing.
#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error(transparent)]
    Variant(#[from] VariantError),
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error(transparent)]
    Opening(#[from] OpeningError),
    #[error("{0} is off the board")]
    FarOffBoard(pentad_protocol::Point),
    #[error("BEGIN needs an empty board: send RESTART first")]
    NotEmpty,
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error("this step of {rule} needs {expected} stones, found {found}")]
    Stones {
        rule: &'static str,
        expected: &'static str,
        found: usize,
    },
    #[error("at most {} points can be barred", BoardSize::MAX_STONES)]
    TooManyBarred,
    #[error("this command is not supported")]
    Unsupported,
}

impl Refusal {
    pub(super) fn stones(rule: &'static str, expected: &'static str, found: usize) -> Self {
        Self::Stones {
            rule,
            expected,
            found,
        }
    }
}

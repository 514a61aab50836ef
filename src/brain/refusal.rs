//! Why a well-formed command cannot be carried out.

use crate::game::{BoardSize, PositionError, VariantError};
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
    #[error("this step of Swap2 needs {expected} stones, found {found}")]
    Swap2Stones {
        expected: &'static str,
        found: usize,
    },
    #[error("at most {} points can be barred", BoardSize::MAX_STONES)]
    TooManyBarred,
    #[error("this command is not supported")]
    Unsupported,
}

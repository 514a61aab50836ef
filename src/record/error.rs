use std::{fmt, io};

/// Why a file of games or openings cannot be read or written.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RecordError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the file holds no {0}")]
    Empty(&'static str),
    #[error("there is no {item} {wanted}: the last is {item} {last}")]
    Missing {
        item: &'static str,
        wanted: usize,
        last: usize,
    },
    #[error("line {line}: {cause}")]
    Malformed { line: usize, cause: String },
    #[error("psq cannot hold {0}; save to a .sgf file")]
    BeyondPsq(&'static str),
    #[error("a psq file holds one game; name a folder for them, or a .sgf file")]
    OnePsq,
    #[error("the file does not end with a whole SGF game in UTF-8, so none can be added")]
    NotAppendable,
}

impl RecordError {
    pub(super) fn at(line: usize, cause: impl fmt::Display) -> Self {
        let cause = cause.to_string();
        Self::Malformed { line, cause }
    }

    pub(crate) fn missing(item: &'static str, wanted: usize, last: usize) -> Self {
        Self::Missing { item, wanted, last }
    }
}

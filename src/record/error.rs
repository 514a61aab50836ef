use std::fmt;

use crate::text::NotText;

/// Why a game cannot be read, replayed or written.
///
/// ```
/// let error = pentad::Record::from_bytes(b"(;B[hh]\n;W[i])").unwrap_err();
/// assert_eq!(error.line(), Some(2));
/// assert_eq!(error.to_string(), "line 2: W[i]: expected a point such as hh");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct RecordError {
    line: Option<usize>,
    cause: String,
}

impl RecordError {
    /// The line of the file that is at fault, counted from 1, if one is.
    #[must_use]
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self::at(0, cause)
    }

    /// Line 0 is none.
    pub(super) fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self {
            line: (line > 0).then_some(line),
            cause: cause.to_string(),
        }
    }

    /// For a binary format, whose bytes count from 0.
    pub(super) fn at_byte(offset: usize, cause: impl fmt::Display) -> Self {
        Self::new(format!("byte {offset}: {cause}"))
    }

    pub(super) fn beyond(format: &str, what: &str) -> Self {
        Self::new(format!("{format} cannot hold {what}; save to a .sgf file"))
    }

    pub fn empty(wanted: &str) -> Self {
        Self::new(format!("the file holds no {wanted}"))
    }

    pub fn missing(item: &str, wanted: usize, last: usize) -> Self {
        Self::new(format!(
            "there is no {item} {wanted}: the last is {item} {last}"
        ))
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl From<NotText> for RecordError {
    fn from(error: NotText) -> Self {
        Self::new(error)
    }
}

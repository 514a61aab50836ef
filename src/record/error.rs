use std::fmt;

use crate::game::{Notation, PositionError};
use crate::text::{NotText, UnknownEncoding};

/// Why a game cannot be read, replayed or written.
///
/// ```
/// use pentad::record::RecordErrorKind;
///
/// let error = pentad::Record::from_bytes(b"(;B[hh]\n;W[i])").unwrap_err();
/// assert_eq!((error.kind(), error.line()), (RecordErrorKind::Malformed, Some(2)));
/// assert_eq!(error.to_string(), "line 2: W[i]: expected a point such as hh");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct RecordError {
    kind: RecordErrorKind,
    line: Option<usize>,
    cause: String,
    bad_move: Option<Box<BadMove>>,
}

/// A move of a record that cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BadMove {
    /// Counted from 1.
    pub number: usize,
    /// Why not. With no cause, it is the other side's turn.
    pub cause: Option<PositionError>,
    /// How the record's user names points.
    pub notation: Notation,
}

/// The kinds of [`RecordError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecordErrorKind {
    /// The input breaks the rules of its format.
    Malformed,
    /// The input is in no format that Pentad reads.
    UnknownFormat,
    /// The file names a rule that is not known.
    UnknownRule,
    /// The input can be read in two ways, and an option must say which.
    Ambiguous,
    /// The input is past one of the limits.
    TooLarge,
    /// The game, variation or move that was asked for does not exist.
    Missing,
    /// A stone cannot be played or set up.
    IllegalMove,
    /// Text cannot be written without damage, because of an encoding.
    Encoding,
    /// The format that is being written cannot hold the game.
    Unrepresentable,
}

impl RecordError {
    /// What kind of fault it is.
    #[must_use]
    pub fn kind(&self) -> RecordErrorKind {
        self.kind
    }

    /// The line of the file that is at fault, counted from 1, if one is.
    #[must_use]
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The move that is at fault, if one is.
    #[must_use]
    pub fn bad_move(&self) -> Option<&BadMove> {
        self.bad_move.as_deref()
    }

    pub(super) fn of_move(self, bad_move: BadMove) -> Self {
        let bad_move = Some(Box::new(bad_move));
        Self { bad_move, ..self }
    }

    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self::at(0, cause)
    }

    /// Line 0 is none.
    pub(super) fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self {
            kind: RecordErrorKind::Malformed,
            line: (line > 0).then_some(line),
            cause: cause.to_string(),
            bad_move: None,
        }
    }

    /// For a binary format, whose bytes count from 0.
    pub(super) fn at_byte(offset: usize, cause: impl fmt::Display) -> Self {
        Self::new(format!("byte {offset}: {cause}"))
    }

    pub(super) fn of_kind(self, kind: RecordErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// Says in which part of the input, such as `game 3`, the fault lies.
    pub(super) fn within(self, part: impl fmt::Display) -> Self {
        let cause = format!("{part}: {}", self.cause);
        Self { cause, ..self }
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        let line = (line > 0).then_some(line);
        Self { line, ..self }
    }

    pub(super) fn beyond(format: &str, what: &str) -> Self {
        Self::new(format!("{format} cannot hold {what}; save to a .sgf file"))
            .of_kind(RecordErrorKind::Unrepresentable)
    }

    pub(crate) fn too_many(limit: usize, items: &str) -> Self {
        Self::new(format!("more than {limit} {items}")).of_kind(RecordErrorKind::TooLarge)
    }

    pub(super) fn foreign(kind: &str) -> Self {
        Self::new(format!("this is {kind}")).of_kind(RecordErrorKind::UnknownFormat)
    }

    /// The error for a file that holds no `wanted` thing, such as `game`.
    #[must_use]
    pub fn empty(wanted: &str) -> Self {
        Self::new(format!("the file holds no {wanted}")).of_kind(RecordErrorKind::Missing)
    }

    /// The error for an `item`, such as `move`, whose `wanted` number is past the `last`.
    #[must_use]
    pub fn missing(item: &str, wanted: usize, last: usize) -> Self {
        let cause = format!("there is no {item} {wanted}: the last is {item} {last}");
        Self::new(cause).of_kind(RecordErrorKind::Missing)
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
        Self::new(error).of_kind(RecordErrorKind::UnknownFormat)
    }
}

impl From<UnknownEncoding> for RecordError {
    fn from(error: UnknownEncoding) -> Self {
        Self::new(error).of_kind(RecordErrorKind::Encoding)
    }
}

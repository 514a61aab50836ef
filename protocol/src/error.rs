//! What can be wrong with input, and how an engine answers it.

use crate::text::Quoted;
use crate::{CommandParser, LineError, Reply};

/// Why input was refused. It always prints as one short line, whatever input it quotes.
///
/// ```
/// use pentad_protocol::{Commands, Error};
///
/// let input = "TURN 7;7\nINFO rule renju\n";
/// let errors: Vec<Error> = Commands::new(input.as_bytes()).filter_map(Result::err).collect();
///
/// let reply = errors[0].reply().unwrap();
/// assert_eq!(reply.to_string(), "ERROR expected a point x,y, found '7;7'");
///
/// assert!(matches!(errors[1], Error::BadSetting { .. }));
/// assert_eq!(errors[1].reply(), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The first word of a line is no command.
    #[error("unknown command {}", Quoted(keyword))]
    UnknownCommand {
        /// That word.
        keyword: String,
    },
    /// A command for a database, a hash file or a barred line, which is read and not obeyed.
    #[error("{keyword} is not supported, and did nothing")]
    Skipped {
        /// The command, in lower case.
        keyword: String,
    },
    /// Part of a message is not what the protocol asks for.
    #[error("expected {expected}, found {}", Quoted(found))]
    Malformed {
        /// What would have been right, in words.
        expected: &'static str,
        /// What came instead.
        found: String,
    },
    /// An `INFO` value is bad. `INFO` is never answered, so report it at the next move request.
    #[error("INFO {} needs {expected}, found {}", Quoted(key), Quoted(value))]
    BadSetting {
        /// The key, in lower case.
        key: String,
        /// What would have been right, in words.
        expected: &'static str,
        /// What came instead.
        value: String,
    },
    /// Another command, or the end of input, came before a block's `DONE`.
    #[error("{keyword} was not closed by DONE")]
    UnfinishedBlock {
        /// The command that opened the block.
        keyword: &'static str,
    },
    /// A block has more than [`CommandParser::MAX_BLOCK_LINES`] lines.
    #[error("{keyword} has more than {} lines", CommandParser::MAX_BLOCK_LINES)]
    BlockTooLong {
        /// The command that opened the block.
        keyword: &'static str,
    },
    /// A line could not be read.
    #[error(transparent)]
    Line(#[from] LineError),
}

impl Error {
    /// What an engine answers at once: `UNKNOWN`, `ERROR`, `MESSAGE`, or nothing.
    ///
    /// It is nothing for a [bad setting](Self::BadSetting) and for [broken input](LineError::Io).
    #[must_use]
    pub fn reply(&self) -> Option<Reply> {
        match self {
            Self::BadSetting { .. } | Self::Line(LineError::Io(_)) => None,
            Self::UnknownCommand { .. } => Some(Reply::Unknown(self.to_string())),
            Self::Skipped { .. } => Some(Reply::Message(self.to_string())),
            _ => Some(Reply::Error(self.to_string())),
        }
    }

    pub(crate) fn malformed(expected: &'static str, found: &str) -> Self {
        let found = found.to_owned();
        Self::Malformed { expected, found }
    }
}

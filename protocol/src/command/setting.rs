//! The keys and values of `INFO`.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use crate::{Error, LineError, Point, text};

/// What an `INFO` command sets. Each variant is named after its key; times are in milliseconds.
///
/// ```
/// use pentad_protocol::{Command, Setting};
///
/// let command = Command::Info(Setting::TimeoutTurn(5000));
/// assert_eq!(command.to_string(), "INFO timeout_turn 5000");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// Time for one move. 0 means as fast as possible, not unlimited.
    TimeoutTurn(u64),
    /// Time for all the engine's moves in a game. 0 means unlimited.
    TimeoutMatch(u64),
    /// Time left in the game. It may be negative; 2147483647 means unlimited.
    TimeLeft(i64),
    /// Time added to the clock with each move.
    TimeIncrement(u64),
    /// Bytes for the whole process. 0 means unlimited.
    MaxMemory(u64),
    /// Nodes for one move. 0 means unlimited, and a negative value is read as 0.
    MaxNode(u64),
    /// Search depth. 0 means unlimited, and a negative value is read as 0.
    MaxDepth(u64),
    /// The number of search threads.
    ThreadNum(u64),
    /// The size of the hash table, in KiB.
    HashSize(u64),
    /// Whether to think on the opponent's time.
    Pondering(bool),
    /// Whether `SWAP` may answer a request for a move, as gomocalc tells its engine.
    Swapable(bool),
    /// Live output, as a sum: 1 for `MESSAGE REALTIME` lines, 2 for `INFO` lines.
    ShowDetail(u64),
    /// The opponent: 0 a human, 1 an engine, 2 a tournament, 3 a network tournament.
    GameType(u64),
    /// The rule, as a sum: 1 exactly five, 2 continuous, 4 renju, 8 caro.
    ///
    /// It is left as a number because Yixin-Board means renju by 2.
    Rule(u64),
    /// The point under the mouse, a debugging aid.
    Evaluate(Point),
    /// Where the engine may keep lasting files.
    Folder(PathBuf),
    /// A key without a type here, or a `folder` that is empty or not UTF-8. Safe to ignore.
    Other {
        /// The key, in lower case.
        key: String,
        /// The rest of the line.
        value: String,
    },
    /// How well to play, from 0 to 100.
    Strength(u64),
}

impl Setting {
    /// Reads what follows `INFO`.
    pub(super) fn parse(arguments: &str) -> Result<Self, Error> {
        let (key, value) = key_and_value(arguments);
        let bad = |expected| bad_setting(arguments, expected);
        let signed = || value.parse::<i64>().map_err(|_| bad("a whole number"));
        let count = || value.parse().map_err(|_| bad("a whole number from 0 up"));
        let limit = || count().or_else(|_| signed().map(|_negative| 0));
        Ok(match key.as_str() {
            "timeout_turn" => Self::TimeoutTurn(count()?),
            "timeout_match" => Self::TimeoutMatch(count()?),
            "time_left" => Self::TimeLeft(signed()?),
            "time_increment" => Self::TimeIncrement(count()?),
            "max_memory" => Self::MaxMemory(count()?),
            "max_node" => Self::MaxNode(limit()?),
            "max_depth" => Self::MaxDepth(limit()?),
            "thread_num" => Self::ThreadNum(count()?),
            "hash_size" => Self::HashSize(count()?),
            "pondering" => Self::Pondering(count()? != 0),
            "swapable" => Self::Swapable(count()? != 0),
            "show_detail" => Self::ShowDetail(count()?),
            "game_type" => Self::GameType(count()?),
            "strength" => Self::Strength(count()?),
            "rule" => Self::Rule(count()?),
            "evaluate" => Self::Evaluate(value.parse().map_err(|_| bad("a point x,y"))?),
            "folder" if !value.is_empty() => Self::Folder(value.into()),
            _ => Self::Other { key, value },
        })
    }

    /// Reads what is left of an unreadable `INFO`, which must go unanswered like any other.
    pub(super) fn salvage(arguments: &str, cause: &LineError) -> Result<Self, Error> {
        if matches!(cause, LineError::TooLong(_)) {
            return Err(bad_setting(arguments, "a shorter line"));
        }
        match Self::parse(arguments)? {
            // Windows managers send paths in the local code page. That is no fault of theirs,
            // but the path with its bad bytes replaced would name some other folder.
            Self::Folder(_) => {
                let (key, value) = key_and_value(arguments);
                Ok(Self::Other { key, value })
            }
            setting => Ok(setting),
        }
    }
}

fn key_and_value(arguments: &str) -> (String, String) {
    let (key, value) = text::split_word(arguments);
    (key.to_ascii_lowercase(), value.to_owned())
}

fn bad_setting(arguments: &str, expected: &'static str) -> Error {
    let (key, value) = key_and_value(arguments);
    Error::BadSetting {
        key,
        expected,
        value,
    }
}

impl Display for Setting {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::TimeoutTurn(time) => write!(f, "timeout_turn {time}"),
            Self::TimeoutMatch(time) => write!(f, "timeout_match {time}"),
            Self::TimeLeft(time) => write!(f, "time_left {time}"),
            Self::TimeIncrement(time) => write!(f, "time_increment {time}"),
            Self::MaxMemory(bytes) => write!(f, "max_memory {bytes}"),
            Self::MaxNode(nodes) => write!(f, "max_node {nodes}"),
            Self::MaxDepth(depth) => write!(f, "max_depth {depth}"),
            Self::ThreadNum(threads) => write!(f, "thread_num {threads}"),
            Self::HashSize(size) => write!(f, "hash_size {size}"),
            Self::Pondering(on) => write!(f, "pondering {}", u8::from(*on)),
            Self::Swapable(on) => write!(f, "swapable {}", u8::from(*on)),
            Self::ShowDetail(bits) => write!(f, "show_detail {bits}"),
            Self::GameType(code) => write!(f, "game_type {code}"),
            Self::Strength(percent) => write!(f, "strength {percent}"),
            Self::Rule(bits) => write!(f, "rule {bits}"),
            Self::Evaluate(point) => write!(f, "evaluate {point}"),
            Self::Folder(path) => write!(f, "folder {}", text::one_line(&path.to_string_lossy())),
            Self::Other { key, value } => f.write_str(&text::one_line(&format!("{key} {value}"))),
        }
    }
}

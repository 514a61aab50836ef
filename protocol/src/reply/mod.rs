//! What an engine says to a manager.

mod about;
mod analysis;
mod forbid;

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use crate::text::{self, one_line};
use crate::{Error, Point, point};
pub use about::About;
pub use analysis::{Analysis, Evaluation};

/// A message from an engine to a manager.
///
/// It always prints as one line: line breaks and other control characters in text become blanks.
///
/// ```
/// use pentad_protocol::{Point, Reply};
///
/// assert_eq!("ok".parse(), Ok(Reply::Ok));
/// assert_eq!("7, 7 ".parse(), Ok(Reply::from(Point::new(7, 7))));
/// assert_eq!(Reply::Message("two\nlines".into()).to_string(), "MESSAGE two lines");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reply {
    /// `OK`: the command was carried out.
    Ok,
    /// `x,y ...`: one point for a move, or up to three Swap2 stones. It should not be empty.
    Points(Vec<Point>),
    /// `SWAP`: in Swap2, the engine takes black.
    Swap,
    /// `SUGGEST x,y`: a move that is proposed and not played. Few managers understand it.
    Suggest(Point),
    /// `ERROR text`: the command is known and cannot be carried out.
    Error(String),
    /// `UNKNOWN text`: the command is not known.
    Unknown(String),
    /// `MESSAGE text`: a remark for the user. Yixin-Board's `REALTIME` and `SWAP2` lines are such.
    Message(String),
    /// `DEBUG text`: a remark for the engine's author.
    Debug(String),
    /// The answer to `ABOUT`.
    About(About),
    /// `FORBID 09121011.`: black's forbidden points, for Yixin-Board.
    ///
    /// A coordinate has two digits, so points outside 0 to 99 are left out when printing.
    Forbid(Vec<Point>),
    /// `INFO key value`: live analysis for the Yixin-Board fork. It loses the game in Piskvork.
    Info(Analysis),
    /// `STEPS step ...`: the answer to `OPENING`, a word for each step.
    Steps(Vec<String>),
}

impl From<Point> for Reply {
    /// The reply that plays this move.
    fn from(point: Point) -> Self {
        Self::Points(vec![point])
    }
}

impl Display for Reply {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ok => f.write_str("OK"),
            Self::Points(points) => f.write_str(&point::format_list(points)),
            Self::Swap => f.write_str("SWAP"),
            Self::Steps(steps) => write!(f, "STEPS {}", one_line(&steps.join(" "))),
            Self::Suggest(point) => write!(f, "SUGGEST {point}"),
            // The blank stays even before empty text: Piskvork needs it to know the keyword.
            Self::Error(text) => write!(f, "ERROR {}", one_line(text)),
            Self::Unknown(text) => write!(f, "UNKNOWN {}", one_line(text)),
            Self::Message(text) => write!(f, "MESSAGE {}", one_line(text)),
            Self::Debug(text) => write!(f, "DEBUG {}", one_line(text)),
            Self::About(about) => write!(f, "{about}"),
            Self::Forbid(points) => write!(f, "FORBID {}", forbid::format(points)),
            Self::Info(analysis) => f.write_str(format!("INFO {analysis}").trim_end()),
        }
    }
}

impl FromStr for Reply {
    type Err = Error;

    /// Reads one line. A blank one is an error, which managers do well to skip.
    fn from_str(line: &str) -> Result<Self, Error> {
        let (keyword, rest) = text::split_word(line);
        match keyword.to_ascii_uppercase().as_str() {
            "OK" => Ok(Self::Ok),
            "SWAP" => Ok(Self::Swap),
            "STEPS" => Ok(Self::Steps(
                rest.split_whitespace().map(str::to_owned).collect(),
            )),
            "SUGGEST" => rest.parse().map(Self::Suggest),
            "ERROR" => Ok(Self::Error(rest.to_owned())),
            "UNKNOWN" => Ok(Self::Unknown(rest.to_owned())),
            "MESSAGE" => Ok(Self::Message(rest.to_owned())),
            "DEBUG" => Ok(Self::Debug(rest.to_owned())),
            "FORBID" => forbid::parse(rest).map(Self::Forbid),
            "INFO" => Ok(Self::Info(Analysis::parse(rest))),
            _ => parse_without_keyword(text::trim(line)),
        }
    }
}

fn parse_without_keyword(line: &str) -> Result<Reply, Error> {
    point::parse_list(line)
        .filter(|points| !points.is_empty())
        .map(Reply::Points)
        .or_else(|| About::parse(line).map(Reply::About))
        .ok_or_else(|| Error::malformed("a reply", line))
}

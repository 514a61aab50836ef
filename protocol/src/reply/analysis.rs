//! Live analysis, as the Yixin-Board fork reads it.

use std::fmt::{self, Display, Formatter};

use crate::{Point, point, text};

/// An `INFO` line from an engine. A variation takes seven: `Pv` to `PvDone`, in this order.
///
/// ```
/// use pentad_protocol::{Analysis, Evaluation, Reply};
///
/// let reply = Reply::Info(Analysis::Eval(Evaluation::WinIn(7)));
/// assert_eq!(reply.to_string(), "INFO EVAL +M7");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Analysis {
    /// `PV i`: variation `i` begins, counted from 0.
    Pv(u32),
    /// `NUMPV n`: how many variations there are.
    NumPv(u32),
    /// `DEPTH d`: how deep it was searched.
    Depth(u32),
    /// `EVAL v`: what it is worth.
    Eval(Evaluation),
    /// `WINRATE w`: the chance of winning, from 0 to 1.
    WinRate(f64),
    /// `BESTLINE x,y ...`: its moves.
    BestLine(Vec<Point>),
    /// `PV DONE`: the variation is complete.
    PvDone,
    /// Any line that is none of the above, without its `INFO`.
    Other(String),
}

/// What a variation is worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Evaluation {
    /// An estimate, in the engine's own units.
    Score(i64),
    /// `+M7`: a forced win in that many plies.
    WinIn(u32),
    /// `-M6`: a forced loss in that many plies.
    LossIn(u32),
}

impl Analysis {
    /// Reads what follows `INFO`. Engines add lines of their own, so nothing is an error.
    pub(super) fn parse(arguments: &str) -> Self {
        let upper_case = arguments.to_ascii_uppercase();
        let known = match text::split_word(&upper_case) {
            ("PV", "DONE") => Some(Self::PvDone),
            ("PV", index) => index.parse().ok().map(Self::Pv),
            ("NUMPV", count) => count.parse().ok().map(Self::NumPv),
            ("DEPTH", depth) => depth.parse().ok().map(Self::Depth),
            ("EVAL", value) => Evaluation::parse(value).map(Self::Eval),
            ("WINRATE", rate) => rate.parse().ok().map(Self::WinRate),
            ("BESTLINE", moves) => point::parse_list(moves).map(Self::BestLine),
            _ => None,
        };
        known.unwrap_or_else(|| Self::Other(arguments.to_owned()))
    }
}

impl Evaluation {
    fn parse(text: &str) -> Option<Self> {
        match text.split_once('M') {
            None => text.parse().ok().map(Self::Score),
            Some(("+" | "", plies)) => plies.parse().ok().map(Self::WinIn),
            Some(("-", plies)) => plies.parse().ok().map(Self::LossIn),
            Some(_) => None,
        }
    }
}

impl Display for Analysis {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pv(index) => write!(f, "PV {index}"),
            Self::NumPv(count) => write!(f, "NUMPV {count}"),
            Self::Depth(depth) => write!(f, "DEPTH {depth}"),
            Self::Eval(value) => write!(f, "EVAL {value}"),
            Self::WinRate(rate) => write!(f, "WINRATE {rate}"),
            Self::BestLine(moves) => write!(f, "BESTLINE {}", point::format_list(moves)),
            Self::PvDone => f.write_str("PV DONE"),
            Self::Other(text) => f.write_str(&text::one_line(text)),
        }
    }
}

impl Display for Evaluation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Score(score) => write!(f, "{score}"),
            Self::WinIn(plies) => write!(f, "+M{plies}"),
            Self::LossIn(plies) => write!(f, "-M{plies}"),
        }
    }
}

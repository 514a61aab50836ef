//! What a manager says to an engine.

mod block;
mod line;
mod parser;
mod setting;
mod size;
mod skipped;
mod soosorv;
mod stone;
mod stream;

use std::fmt::{self, Display, Formatter};

use crate::Point;
pub use parser::CommandParser;
pub use setting::Setting;
pub use size::Size;
pub use soosorv::SoosorvStep;
pub use stone::{Owner, Stone};
pub use stream::Commands;

/// A message from a manager to an engine. Those named `Yx...` come from Yixin-Board.
///
/// `Display` gives the wire form, with LF between the lines of a block and none at the end.
///
/// ```
/// use pentad_protocol::{Command, Owner, Point, Stone};
///
/// let point = Point::new(7, 7);
/// assert_eq!(Command::Turn(point).to_string(), "TURN 7,7");
///
/// let board = Command::Board(vec![Stone { point, owner: Owner::Opponent }]);
/// assert_eq!(board.to_string(), "BOARD\n7,7,2\nDONE");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// `START`: begin a game on an empty board. Answered by `OK`.
    Start(Size),
    /// `RECTSTART w,h`: begin a game on an empty rectangular board. Answered by `OK`.
    RectStart {
        /// The number of columns.
        width: u32,
        /// The number of rows.
        height: u32,
    },
    /// `RESTART`: empty the board and keep its size. Answered by `OK`.
    Restart,
    /// `BEGIN`: move first. Answered by a move.
    Begin,
    /// `TURN x,y`: the opponent played there. Answered by a move.
    Turn(Point),
    /// `BOARD`: replace the position by these stones. Answered by a move.
    Board(Vec<Stone>),
    /// `INFO key value`: change a setting. Never answered.
    Info(Setting),
    /// `TAKEBACK x,y`: remove that stone. Answered by `OK`.
    Takeback(Point),
    /// `PLAY x,y`: play there, whatever was suggested. Answered by the same point.
    Play(Point),
    /// `SWAP2BOARD`: the opening stones so far, black first. Answered by `SWAP` or by points.
    Swap2Board(Vec<Point>),
    /// `ABOUT`: identify yourself. Answered by an [`About`](crate::About) line.
    About,
    /// `END`: exit, and write nothing more.
    End,
    /// `YXSHOWINFO`: report the limits on threads and hash size. Shows that the manager is a GUI.
    YxShowInfo,
    /// `YXBOARD`: replace the position without searching. Not answered.
    YxBoard(Vec<Stone>),
    /// `YXSTOP`, or `STOP`: if searching, move now.
    YxStop,
    /// `YXNBEST n`: search for the `n` best moves. Answered by one move.
    YxNBest(u32),
    /// `YXSHOWFORBID`: list black's forbidden points. Answered by `FORBID`.
    YxShowForbid,
    /// `YXBLOCK`: bar these moves at the root of the search. Not answered.
    YxBlock(Vec<Point>),
    /// `YXBLOCKUNDO`: allow these moves again. Not answered.
    YxBlockUndo(Vec<Point>),
    /// `YXBLOCKRESET`: allow every move again. Not answered.
    YxBlockReset,
    /// `YXHASHCLEAR`: clear the hash table. Not answered.
    YxHashClear,
    /// `YXSWAP2STEP1`: place three opening stones. Answered by `MESSAGE SWAP2` lines.
    YxSwap2Step1,
    /// `YXSWAP2STEP2`: choose a colour or add two stones. Answered by `MESSAGE SWAP2` lines.
    YxSwap2Step2,
    /// `YXSWAP2STEP3`: choose a colour after five stones. Answered by a `MESSAGE SWAP2` line.
    YxSwap2Step3,
    /// `YXBALANCEONE s`: find the move whose score is nearest `s`. Answered by that move.
    YxBalanceOne(i32),
    /// `YXBALANCETWO s`: the same with a move for each side. Answered by both, on one line.
    YxBalanceTwo(i32),
    /// `YXSEARCHDEFEND`: search every move, to show which survive. Answered by one move.
    YxSearchDefend,
    /// `YXSOOSORVSTEP1` to `YXSOOSORVSTEP6`, with the stones so far. Answered by `MESSAGE SOOSORV`
    /// lines.
    YxSoosorv(SoosorvStep, Vec<Point>),
    /// `OPENING rule step ...`, which is Pentad's own: go on with this opening. Answered by `STEPS`.
    Opening {
        /// The opening rule, such as `taraguchi-10`.
        rule: String,
        /// What both players have done, a word each, such as `7,7` or `swap`.
        steps: Vec<String>,
    },
}

impl Display for Command {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start(size) => write!(f, "START {size}"),
            Self::RectStart { width, height } => write!(f, "RECTSTART {width},{height}"),
            Self::Restart => f.write_str("RESTART"),
            Self::Begin => f.write_str("BEGIN"),
            Self::Turn(point) => write!(f, "TURN {point}"),
            Self::Board(stones) => write_block(f, "BOARD", stones),
            Self::Info(setting) => f.write_str(format!("INFO {setting}").trim_end()),
            Self::Takeback(point) => write!(f, "TAKEBACK {point}"),
            Self::Play(point) => write!(f, "PLAY {point}"),
            Self::Swap2Board(points) => write_block(f, "SWAP2BOARD", points),
            Self::About => f.write_str("ABOUT"),
            Self::End => f.write_str("END"),
            Self::YxShowInfo => f.write_str("YXSHOWINFO"),
            Self::YxBoard(stones) => write_block(f, "YXBOARD", stones),
            Self::YxStop => f.write_str("YXSTOP"),
            Self::YxNBest(count) => write!(f, "YXNBEST {count}"),
            Self::YxShowForbid => f.write_str("YXSHOWFORBID"),
            Self::YxBlock(points) => write_block(f, "YXBLOCK", points),
            Self::YxBlockUndo(points) => write_block(f, "YXBLOCKUNDO", points),
            Self::YxBlockReset => f.write_str("YXBLOCKRESET"),
            Self::YxHashClear => f.write_str("YXHASHCLEAR"),
            Self::YxSwap2Step1 => f.write_str("YXSWAP2STEP1"),
            Self::YxSwap2Step2 => f.write_str("YXSWAP2STEP2"),
            Self::YxSwap2Step3 => f.write_str("YXSWAP2STEP3"),
            Self::YxBalanceOne(score) => write!(f, "YXBALANCEONE {score}"),
            Self::YxBalanceTwo(score) => write!(f, "YXBALANCETWO {score}"),
            Self::YxSearchDefend => f.write_str("YXSEARCHDEFEND"),
            Self::YxSoosorv(step @ SoosorvStep::Open, _) => step.fmt(f),
            Self::YxSoosorv(step, points) => write_block(f, &step.to_string(), points),
            Self::Opening { rule, steps } => {
                f.write_str(format!("OPENING {rule} {}", steps.join(" ")).trim_end())
            }
        }
    }
}

fn write_block(f: &mut Formatter<'_>, keyword: &str, lines: &[impl Display]) -> fmt::Result {
    writeln!(f, "{keyword}")?;
    for line in lines {
        writeln!(f, "{line}")?;
    }
    f.write_str("DONE")
}

//! What one line says, whatever came before it.

use super::block::Block;
use super::size::width_and_height;
use super::skipped::{self, Rest};
use crate::{Command, Error, Setting, Size, SoosorvStep, text};

pub(super) enum Line<'a> {
    Blank,
    /// A whole command, well formed or not.
    Command(Result<Command, Error>),
    /// The first line of a block.
    Open(Block),
    /// The last line of a block.
    Done,
    /// The first line of a command that is read and not obeyed, and any notice of that.
    Skipped(Rest, Option<Error>),
    /// A Yixin-Board command that is not supported, and may or may not open a block.
    UnknownExtension,
    /// Anything else: a line of a block, or nonsense.
    Other(&'a str),
}

impl<'a> Line<'a> {
    pub(super) fn classify(line: &'a str) -> Self {
        let (keyword, arguments) = text::split_word(line);
        let keyword = keyword.to_ascii_uppercase();
        if let Some(command) = parse_command(&keyword, arguments) {
            return Self::Command(command);
        }
        if let Some(mut block) = Block::open(&keyword) {
            if let Err(fault) = expect_nothing(arguments) {
                block.spoil(fault);
            }
            return Self::Open(block);
        }
        match SoosorvStep::parse(&keyword, arguments) {
            Some(step) if keyword.ends_with('1') => {
                return Self::Command(step.map(|step| Command::YxSoosorv(step, Vec::new())));
            }
            Some(step) => return Self::Open(Block::soosorv(step)),
            None => {}
        }
        if let Some((rest, notice)) = skipped::open(&keyword, arguments) {
            return Self::Skipped(rest, notice);
        }
        match keyword.as_str() {
            "" if arguments.is_empty() => Self::Blank,
            "DONE" => Self::Done,
            _ if keyword.starts_with("YX") => Self::UnknownExtension,
            _ => Self::Other(text::trim(line)),
        }
    }
}

/// Reads a command of one line, if the upper-case keyword stands for one.
fn parse_command(keyword: &str, arguments: &str) -> Option<Result<Command, Error>> {
    let bare = |command| expect_nothing(arguments).map(|()| command);
    Some(match keyword {
        "START" => Size::parse(arguments).map(Command::Start),
        "RECTSTART" => width_and_height(arguments)
            .map(|[width, height]| Command::RectStart { width, height })
            .ok_or_else(|| Error::malformed("a board size w,h", arguments)),
        "RESTART" => bare(Command::Restart),
        "BEGIN" => bare(Command::Begin),
        "TURN" => arguments.parse().map(Command::Turn),
        "INFO" => Setting::parse(arguments).map(Command::Info),
        "TAKEBACK" => arguments.parse().map(Command::Takeback),
        "PLAY" => arguments.parse().map(Command::Play),
        "OPENING" => opening(arguments),
        "ABOUT" => bare(Command::About),
        // A request to stop is honoured whatever follows it.
        "END" => Ok(Command::End),
        "YXSTOP" | "STOP" => Ok(Command::YxStop),
        "YXSHOWINFO" => bare(Command::YxShowInfo),
        "YXNBEST" => arguments
            .parse()
            .map(Command::YxNBest)
            .map_err(|_| Error::malformed("a number of moves", arguments)),
        "YXSHOWFORBID" => bare(Command::YxShowForbid),
        "YXBLOCKRESET" => bare(Command::YxBlockReset),
        "YXHASHCLEAR" => bare(Command::YxHashClear),
        "YXSWAP2STEP1" => bare(Command::YxSwap2Step1),
        "YXSWAP2STEP2" => bare(Command::YxSwap2Step2),
        "YXSWAP2STEP3" => bare(Command::YxSwap2Step3),
        "YXBALANCEONE" => score(arguments).map(Command::YxBalanceOne),
        "YXBALANCETWO" => score(arguments).map(Command::YxBalanceTwo),
        "YXSEARCHDEFEND" => bare(Command::YxSearchDefend),
        _ => return None,
    })
}

fn opening(arguments: &str) -> Result<Command, Error> {
    let mut words = arguments.split_whitespace().map(str::to_owned);
    let rule = (words.next()).ok_or_else(|| Error::malformed("an opening rule", arguments))?;
    let steps = words.collect();
    Ok(Command::Opening { rule, steps })
}

fn score(arguments: &str) -> Result<i32, Error> {
    match arguments {
        "" => Ok(0),
        _ => (arguments.parse()).map_err(|_| Error::malformed("a score", arguments)),
    }
}

pub(super) fn expect_nothing(arguments: &str) -> Result<(), Error> {
    if arguments.is_empty() {
        Ok(())
    } else {
        Err(Error::malformed("nothing after the command", arguments))
    }
}

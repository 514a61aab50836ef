//! Turning lines into whole commands.

use std::mem;

use super::block::Block;
use super::line::Line;
use crate::{Command, Error, LineError, Setting, text};

/// A parser that is fed lines and gives out whole commands.
///
/// A block, such as `BOARD` to `DONE`, gives one command or one error, never part of a position:
///
/// | Inside a block | Outcome |
/// |---|---|
/// | A bad line, or too many lines | One error, at `DONE` |
/// | `INFO` or `YXSTOP`, which may come at any time | That command, and the block goes on |
/// | `END` | [`Command::End`] alone, since nothing may be written after it |
/// | Any other command | [`Error::UnfinishedBlock`], then that command |
/// | The end of input | [`Error::UnfinishedBlock`], from [`finish`](Self::finish) |
///
/// An unsupported `yx...` command gives one [`Error::UnknownCommand`] at once. If points and a
/// `DONE` follow it, they are skipped.
///
/// ```
/// use pentad_protocol::{Command, CommandParser, Point};
///
/// let mut parser = CommandParser::new();
/// assert_eq!(parser.feed("yxblock"), []);
/// assert_eq!(parser.feed("7,7"), []);
/// assert_eq!(parser.feed("done"), [Ok(Command::YxBlock(vec![Point::new(7, 7)]))]);
/// assert_eq!(parser.finish(), None);
/// ```
#[derive(Debug, Default)]
pub struct CommandParser {
    state: State,
}

#[derive(Debug, Default)]
enum State {
    #[default]
    BetweenCommands,
    InBlock(Block),
    AfterUnknownExtension,
}

impl CommandParser {
    /// The most lines a block may have between its keyword and `DONE`, blank ones aside.
    pub const MAX_BLOCK_LINES: usize = 20_000;

    /// A parser that has read nothing yet.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads one line and gives what it completes, in order: at most two commands or errors.
    #[must_use]
    pub fn feed(&mut self, line: &str) -> Vec<Result<Command, Error>> {
        match (Line::classify(line), &mut self.state) {
            (Line::Blank, _) => vec![],
            (Line::Command(Ok(Command::End)), _) => {
                self.state = State::BetweenCommands;
                vec![Ok(Command::End)]
            }
            (Line::Command(command), _) if may_come_at_any_time(&command) => vec![command],
            (Line::Command(command), _) => self.enter(State::BetweenCommands, Some(command)),
            (Line::Open(block), _) => self.enter(State::InBlock(block), None),
            (Line::UnknownExtension, _) => {
                self.enter(State::AfterUnknownExtension, Some(Err(unknown(line))))
            }
            (Line::Done, _) => match mem::take(&mut self.state) {
                State::BetweenCommands => vec![Err(unknown(line))],
                State::InBlock(block) => vec![block.close()],
                State::AfterUnknownExtension => vec![],
            },
            (Line::Other(text), State::InBlock(block)) => {
                block.push(text);
                vec![]
            }
            (Line::Other(text), State::AfterUnknownExtension) if is_numbers(text) => vec![],
            (Line::Other(_), _) => self.enter(State::BetweenCommands, Some(Err(unknown(line)))),
        }
    }

    /// Marks the end of input, which is an error inside a block.
    #[must_use]
    pub fn finish(&mut self) -> Option<Error> {
        match mem::take(&mut self.state) {
            State::InBlock(block) => Some(block.abandon()),
            State::BetweenCommands | State::AfterUnknownExtension => None,
        }
    }

    /// Accounts for a line that could not be read.
    pub(super) fn feed_unreadable(&mut self, error: LineError) -> Option<Result<Command, Error>> {
        let (LineError::NotUtf8(remains) | LineError::TooLong(remains)) = &error else {
            return Some(Err(error.into()));
        };
        let (keyword, arguments) = text::split_word(remains);
        if keyword.eq_ignore_ascii_case("INFO") {
            Some(Setting::salvage(arguments, &error).map(Command::Info))
        } else if let State::InBlock(block) = &mut self.state {
            block.spoil(error.into());
            None
        } else {
            Some(Err(error.into()))
        }
    }

    /// Starts on a new command. A block that it cuts short is reported ahead of its `outcome`.
    fn enter(
        &mut self,
        state: State,
        outcome: Option<Result<Command, Error>>,
    ) -> Vec<Result<Command, Error>> {
        let unfinished = self.finish().map(Err);
        self.state = state;
        unfinished.into_iter().chain(outcome).collect()
    }
}

fn may_come_at_any_time(command: &Result<Command, Error>) -> bool {
    matches!(
        command,
        Ok(Command::Info(_) | Command::YxStop) | Err(Error::BadSetting { .. })
    )
}

fn is_numbers(text: &str) -> bool {
    text.split(',')
        .all(|field| field.trim().parse::<i64>().is_ok())
}

fn unknown(line: &str) -> Error {
    let keyword = text::split_word(line).0.to_owned();
    Error::UnknownCommand { keyword }
}

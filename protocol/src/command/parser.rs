//! Turning lines into whole commands.

use std::mem;

use super::block::Block;
use super::line::Line;
use super::skipped::Rest;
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
/// Yixin-Board's commands for databases, hash files and barred lines are read whole, with their
/// comments and file names. They give [`Error::Skipped`], or nothing if the GUI sends them unasked.
/// Any other unsupported `yx...` command gives one [`Error::UnknownCommand`] at once. If points and a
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
    Skipping(Rest),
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
        if let Some(rest) = self.awaited_text() {
            *rest = rest.after(line);
            return vec![];
        }
        match (Line::classify(line), &mut self.state) {
            (Line::Blank, _) => vec![],
            (Line::Command(Ok(Command::End)), _) => {
                self.state = State::BetweenCommands;
                vec![Ok(Command::End)]
            }
            (Line::Command(command), _) if may_come_at_any_time(&command) => vec![command],
            (Line::Command(command), _) => self.enter(State::BetweenCommands, Some(command)),
            (Line::Open(block), _) => self.enter(State::InBlock(block), None),
            (Line::Skipped(rest, notice), _) => self.enter(State::Skipping(rest), notice.map(Err)),
            (Line::UnknownExtension, _) => {
                self.enter(State::Skipping(Rest::Moves), Some(Err(unknown(line))))
            }
            (Line::Done, _) => match mem::take(&mut self.state) {
                State::BetweenCommands => vec![Err(unknown(line))],
                State::InBlock(block) => vec![block.close()],
                State::Skipping(_) => vec![],
            },
            (Line::Other(text), State::InBlock(block)) => {
                block.push(text);
                vec![]
            }
            (Line::Other(text), State::Skipping(Rest::Moves)) if is_numbers(text) => vec![],
            (Line::Other(_), _) => self.enter(State::BetweenCommands, Some(Err(unknown(line)))),
        }
    }

    /// Marks the end of input, which is an error inside a block.
    #[must_use]
    pub fn finish(&mut self) -> Option<Error> {
        match mem::take(&mut self.state) {
            State::InBlock(block) => Some(block.abandon()),
            State::BetweenCommands | State::Skipping(_) => None,
        }
    }

    /// Accounts for a line that could not be read.
    pub(super) fn feed_unreadable(&mut self, error: LineError) -> Vec<Result<Command, Error>> {
        let (LineError::NotUtf8(remains) | LineError::TooLong(remains)) = &error else {
            return vec![Err(error.into())];
        };
        let (keyword, arguments) = text::split_word(remains);
        // Comments and file names may be in a local code page.
        if self.awaited_text().is_some() || matches!(Line::classify(remains), Line::Skipped(..)) {
            let outcomes = self.feed(remains);
            if let (LineError::TooLong(_), Some(rest @ Rest::Comment(_))) =
                (&error, self.awaited_text())
            {
                // The closing quote was in the part that is lost: no comment is longer.
                *rest = Rest::Moves;
            }
            outcomes
        } else if keyword.eq_ignore_ascii_case("INFO") {
            vec![Setting::salvage(arguments, &error).map(Command::Info)]
        } else if let State::InBlock(block) = &mut self.state {
            block.spoil(error.into());
            vec![]
        } else {
            vec![Err(error.into())]
        }
    }

    fn awaited_text(&mut self) -> Option<&mut Rest> {
        match &mut self.state {
            State::Skipping(rest) if rest.is_text() => Some(rest),
            _ => None,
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

//! The line reader and the parser, joined.

use std::collections::VecDeque;
use std::io::BufRead;
use std::iter::FusedIterator;

use crate::{Command, CommandParser, Error, Lines};

/// The commands in a stream: [`Lines`] fed to a [`CommandParser`].
///
/// Each command is given out as soon as its last line is in. Bad input is an error and reading
/// goes on, until the input ends or fails; stopping at [`Command::End`] is left to the caller.
///
/// ```
/// use pentad_protocol::{Command, Commands, Size};
///
/// let mut commands = Commands::new("start 15\n\nboard\ndone".as_bytes());
/// assert_eq!(commands.next(), Some(Ok(Command::Start(Size::Square(15)))));
/// assert_eq!(commands.next(), Some(Ok(Command::Board(vec![]))));
/// assert_eq!(commands.next(), None);
/// ```
#[derive(Debug)]
pub struct Commands<R> {
    lines: Lines<R>,
    parser: CommandParser,
    ready: VecDeque<Result<Command, Error>>,
}

impl<R: BufRead> Commands<R> {
    /// Reads commands from `reader`.
    pub fn new(reader: R) -> Self {
        Self {
            lines: Lines::new(reader),
            parser: CommandParser::new(),
            ready: VecDeque::new(),
        }
    }
}

impl<R: BufRead> Iterator for Commands<R> {
    type Item = Result<Command, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            match self.lines.next() {
                Some(Ok(line)) => self.ready.extend(self.parser.feed(&line)),
                Some(Err(error)) => self.ready.extend(self.parser.feed_unreadable(error)),
                None => return self.parser.finish().map(Err),
            }
        }
        self.ready.pop_front()
    }
}

impl<R: BufRead> FusedIterator for Commands<R> {}

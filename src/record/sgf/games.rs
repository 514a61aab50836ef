//! The games of a collection, each in the encoding that its own `CA` declares.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use super::read::{identifier, read_game};
use super::syntax::{Scanner, Token};
use crate::record::{Record, RecordError};
use crate::text;

/// Each takes a copy of the file.
const MOST_ENCODINGS: usize = 4;

pub(in crate::record) fn is_sgf(text: &str) -> bool {
    Scanner::new(text, 1).find_game()
}

/// Reads the first game of SGF that is text already.
pub(in crate::record) fn first_game(text: &str) -> Result<Record, RecordError> {
    let mut scanner = Scanner::new(text, 1);
    if !scanner.find_game() {
        return Err(RecordError::missing("game", 1, 0));
    }
    read_game(&mut scanner)?
}

/// Gives each game in turn, up to the first whose brackets do not match.
pub(in crate::record) struct Games<'a> {
    bytes: &'a [u8],
    /// The file in UTF-8, and then in each encoding that a game has declared.
    views: Vec<View<'a>>,
    /// How many closing parentheses lie before the next game. No encoding uses their byte within
    /// another character, so this names the same place in every view.
    closed: Option<usize>,
}

struct View<'a> {
    encoding: &'static Encoding,
    text: Cow<'a, str>,
    /// How far it has been read, in bytes, lines and closing parentheses.
    offset: usize,
    line: usize,
    closed: usize,
}

impl<'a> View<'a> {
    fn new(encoding: &'static Encoding, text: Cow<'a, str>) -> Self {
        Self {
            encoding,
            text,
            offset: 0,
            line: 1,
            closed: 0,
        }
    }

    /// Moves on to just after closing parenthesis number `closed`.
    fn seek(&mut self, closed: usize) -> Scanner<'_> {
        let parts = self.text[self.offset..].split_inclusive(')');
        for part in parts.take(closed - self.closed) {
            self.offset += part.len();
            self.line += part.matches('\n').count();
        }
        self.closed = closed;
        Scanner::new(&self.text[self.offset..], self.line)
    }
}

impl<'a> Games<'a> {
    /// `text` is `bytes` in UTF-8, our default.
    pub(in crate::record) fn new(bytes: &'a [u8], text: &'a str) -> Self {
        Self {
            bytes,
            views: vec![View::new(UTF_8, text.into())],
            closed: Some(0),
        }
    }

    fn view(&mut self, encoding: &'static Encoding) -> Result<&mut View<'a>, RecordError> {
        if let Some(index) = self.views.iter().position(|it| it.encoding == encoding) {
            return Ok(&mut self.views[index]);
        }
        if self.views.len() == MOST_ENCODINGS {
            let cause = format!("the games are in more than {MOST_ENCODINGS} encodings");
            return Err(RecordError::at(self.views[0].line, cause));
        }
        let text = text::decode_as(self.bytes, encoding)?;
        Ok(self.views.push_mut(View::new(encoding, text.into())))
    }

    fn read(&mut self, closed: usize, encoding: &'static Encoding) -> Result<Record, RecordError> {
        let mut scanner = self.view(encoding)?.seek(closed);
        let before = scanner.rest();
        scanner.find_game();
        let game = read_game(&mut scanner)?;
        let passed = &before[..before.len() - scanner.rest().len()];
        self.closed = Some(closed + passed.matches(')').count());
        game
    }
}

impl Iterator for Games<'_> {
    type Item = Result<Record, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        let closed = self.closed.take()?;
        let mut scanner = self.views[0].seek(closed);
        let encoding = scanner
            .find_game()
            .then(|| declared_encoding(scanner).unwrap_or(UTF_8))?;
        Some(self.read(closed, encoding))
    }
}

/// The encoding that `CA` names, before the game's first move.
fn declared_encoding(mut scanner: Scanner<'_>) -> Option<&'static Encoding> {
    loop {
        match scanner.token().ok()? {
            Token::Close => return None,
            Token::Open | Token::Node => {}
            Token::Property(it) => match identifier(it.name).as_str() {
                "B" | "W" => return None,
                "CA" => {
                    return Encoding::for_label(it.value.as_bytes())
                        .filter(|it| it.is_ascii_compatible());
                }
                _ => {}
            },
        }
    }
}

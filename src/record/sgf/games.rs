//! The games of a collection, each in the encoding that its own `CA` declares.

use std::borrow::Cow;

use encoding_rs::Encoding;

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
    /// The file in the default encoding, and then in each encoding that a game has declared.
    views: Vec<View<'a>>,
    /// How many closing parentheses lie before the next game. No encoding uses their byte within
    /// another character, so this names the same place in every view.
    closed: Option<usize>,
    /// Whether the views have agreed on where each game ends. If not, comparing them has no bound.
    are_in_step: bool,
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
    /// `text` is `bytes` in `encoding`, which serves for the games that declare none.
    pub(in crate::record) fn new(
        bytes: &'a [u8],
        text: &'a str,
        encoding: &'static Encoding,
    ) -> Self {
        Self {
            bytes,
            views: vec![View::new(encoding, text.into())],
            closed: Some(0),
            are_in_step: true,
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

    /// Whether the game has fewer moves in `encoding`. A wrong one takes brackets for the second
    /// bytes of characters.
    fn hides_moves(&mut self, closed: usize, encoding: &'static Encoding) -> bool {
        if !self.are_in_step || encoding == self.views[0].encoding {
            return false;
        }
        let declared = self
            .view(encoding)
            .ok()
            .and_then(|it| extent(it.seek(closed)));
        let both = declared.zip(extent(self.views[0].seek(closed)));
        let comparable = both.filter(|(declared, default)| declared.closed == default.closed);
        self.are_in_step = comparable.is_some();
        comparable.is_some_and(|(declared, default)| declared.moves < default.moves)
    }

    fn read(&mut self, closed: usize, encoding: &'static Encoding) -> Result<Record, RecordError> {
        let mut scanner = self.view(encoding)?.seek(closed);
        let before = scanner.rest();
        scanner.find_game();
        let game = read_game(&mut scanner)?;
        let passed = closed_since(before, &scanner);
        self.closed = Some(closed + passed);
        game
    }
}

impl Iterator for Games<'_> {
    type Item = Result<Record, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        let closed = self.closed.take()?;
        let mut scanner = self.views[0].seek(closed);
        let declared = scanner.find_game().then(|| declared_encoding(scanner))?;
        let disproved = declared.filter(|&it| self.hides_moves(closed, it));
        let declared = declared.filter(|_| disproved.is_none());
        let encoding = declared.unwrap_or(self.views[0].encoding);
        Some(self.read(closed, encoding).map(|mut game| {
            game.source.encoding = Some(encoding);
            game.source.disproved_encoding = disproved;
            game.source.is_encoding_declared = declared.is_some();
            game
        }))
    }
}

struct Extent {
    moves: usize,
    /// Closing parentheses, up to the end of the game.
    closed: usize,
}

/// That of the next game, unless it is damaged.
fn extent(mut scanner: Scanner<'_>) -> Option<Extent> {
    let (before, mut moves) = (scanner.rest(), 0);
    scanner.find_game();
    let outcome = scanner.scan_game(|token| {
        if let Token::Property(it) = token {
            moves += usize::from(matches!(&*identifier(it.name), "B" | "W"));
        }
        Ok(())
    });
    let closed = closed_since(before, &scanner);
    outcome.is_ok().then_some(Extent { moves, closed })
}

/// How many closing parentheses `scanner` has passed since `before` was its rest.
fn closed_since(before: &str, scanner: &Scanner<'_>) -> usize {
    before[..before.len() - scanner.rest().len()]
        .matches(')')
        .count()
}

/// The encoding that `CA` names, before the game's first move.
fn declared_encoding(mut scanner: Scanner<'_>) -> Option<&'static Encoding> {
    loop {
        match scanner.token().ok()? {
            Token::Close => return None,
            Token::Open | Token::Node => {}
            Token::Property(it) => match &*identifier(it.name) {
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

//! SGF's brackets. Nothing here recurses, so no nesting is too deep.
//!
//! The scanner works on bytes, since each game of a file may declare an encoding of its own. In
//! GBK, Big5 and Shift JIS a character's second byte can look like `\` or `]`. Some programs escape
//! that byte and some do not, so a bracket there closes the value only if SGF goes on after it.

use std::borrow::Cow;

use super::text::UNESCAPED;
use crate::record::RecordError;
use crate::text::{Decoder, Encoding};

const MAX_NAME_LETTERS: usize = 64;
/// Besides ASCII's: the byte order mark of a file that was joined on, and two spaces.
const WIDE_SPACES: [&str; 3] = ["\u{feff}", "\u{a0}", "\u{3000}"];

pub(super) enum Token<'a> {
    /// The game or a variation begins.
    Open,
    Close,
    Node,
    Value(Value<'a>),
}

/// One value of a property. A property with several values gives several of these.
pub(super) struct Value<'a> {
    /// The property's name, in capitals.
    pub(super) name: Cow<'a, str>,
    /// With its escapes left in.
    pub(super) bytes: Cow<'a, [u8]>,
    pub(super) line: usize,
}

impl Value<'_> {
    /// With its escapes left in.
    pub(super) fn text(&self, decoder: &mut Decoder) -> Cow<'_, str> {
        decoder.field(&self.bytes)
    }

    /// For a value that is no text, such as a point or a number.
    pub(super) fn word(&self) -> &str {
        str::from_utf8(&self.bytes).map_or("\u{fffd}", str::trim)
    }

    pub(super) fn error(&self, cause: impl std::fmt::Display) -> RecordError {
        let value = format!("{:.16}", self.word()).replace(char::is_control, " ");
        RecordError::at(self.line, format!("{:.16}[{value}]: {cause}", self.name))
    }
}

#[derive(Clone)]
pub(super) struct Scanner<'a> {
    pub(super) encoding: Encoding,
    rest: &'a [u8],
    line: usize,
    /// How many parentheses are open.
    depth: usize,
    /// The property that a value would belong to.
    name: Option<Cow<'a, str>>,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self {
            encoding: Encoding::UTF_8,
            rest: bytes,
            line: 1,
            depth: 0,
            name: None,
        }
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// Skips whatever text precedes the next game, and says whether there is one.
    pub(super) fn find_game(&mut self) -> bool {
        let rest = self.rest;
        let start = (0..rest.len()).find(|&at| rest[at] == b'(' && starts_node(&rest[at + 1..]));
        self.advance(start.unwrap_or(rest.len()));
        start.is_some()
    }

    /// Visits the tokens of the game that [`Self::find_game`] found.
    pub(super) fn scan_game(
        &mut self,
        mut visit: impl FnMut(Token<'a>) -> Result<(), RecordError>,
    ) -> Result<(), RecordError> {
        loop {
            visit(self.token()?)?;
            if self.depth == 0 {
                return Ok(());
            }
        }
    }

    pub(super) fn token(&mut self) -> Result<Token<'a>, RecordError> {
        loop {
            self.advance(self.rest.len() - skip_space(self.rest).len());
            match self.rest.first() {
                Some(b'(') => {
                    self.pass_punctuation();
                    self.depth += 1;
                    return Ok(Token::Open);
                }
                Some(b')') => return self.close(),
                Some(b';') => {
                    self.pass_punctuation();
                    return Ok(Token::Node);
                }
                Some(b'[') => return self.value().map(Token::Value),
                Some(_) if starts_property(self.rest) => {
                    self.name = Some(identifier(self.advance(name_length(self.rest))));
                }
                Some(_) => {
                    let excerpt =
                        Decoder::new(self.encoding).field(&self.rest[..self.rest.len().min(4)]);
                    let c = excerpt.chars().next().unwrap_or_default();
                    return Err(self.error(&format!("unexpected {c:?} in SGF")));
                }
                None => return Err(self.error("the game has no closing parenthesis")),
            }
        }
    }

    fn close(&mut self) -> Result<Token<'a>, RecordError> {
        self.pass_punctuation();
        self.depth -= 1;
        // A stray parenthesis must not cut the game short.
        if starts_node(self.rest) || self.depth == 0 && skip_space(self.rest).starts_with(b")") {
            return Err(self.error("a parenthesis closes too early"));
        }
        Ok(Token::Close)
    }

    fn value(&mut self) -> Result<Value<'a>, RecordError> {
        let (line, name) = (self.line, self.name.clone());
        let name = name.ok_or_else(|| self.error("a value has no property"))?;
        let found = self.find_end(UNESCAPED.contains(&&*name));
        let (end, inner_escapes) =
            found.ok_or_else(|| self.error("a value has no closing bracket"))?;
        let raw = &self.advance(end + 1)[..end];
        let bytes = if inner_escapes.is_empty() {
            Cow::Borrowed(&raw[1..])
        } else {
            let kept = (1..end).filter(|at| inner_escapes.binary_search(at).is_err());
            kept.map(|at| raw[at]).collect()
        };
        Ok(Value { name, bytes, line })
    }

    /// Where the value that begins here closes, and the backslashes that stand within characters.
    fn find_end(&self, may_be_raw: bool) -> Option<(usize, Vec<usize>)> {
        let (bytes, mut at, mut inner_escapes) = (self.rest, 1, Vec::new());
        loop {
            at += match &bytes[at.min(bytes.len())..] {
                [] => return None,
                [b']', rest @ ..] if !may_be_raw || ends_node_or_property(rest) => {
                    return Some((at, inner_escapes));
                }
                [b'\\', next, ..] if next.is_ascii() => 2,
                [first, ..] if first.is_ascii() => 1,
                text if let Some(length) = self.whole_character(text) => length,
                [_, b']', rest @ ..] if may_follow_value(rest) => 1,
                [_, b'\\', b']', rest @ ..] if !may_follow_value(rest) => {
                    inner_escapes.push(at + 1);
                    3
                }
                [_, b'\\', b'\\', rest @ ..] if !needs_escape(rest) => {
                    inner_escapes.push(at + 1);
                    3
                }
                [_, b']' | b'\\', ..] => 2,
                [_, second, ..] if !second.is_ascii() && self.encoding != Encoding::UTF_8 => 2,
                _ => 1,
            };
        }
    }

    /// The length of the character that begins `bytes`, unless its second byte may look like ASCII.
    /// Text that is not valid UTF-8 may be in any encoding.
    fn whole_character(&self, bytes: &[u8]) -> Option<usize> {
        if self.encoding != Encoding::UTF_8 {
            return (!self.encoding.is_lead_byte(bytes[0])).then_some(1);
        }
        let chunk = bytes[..bytes.len().min(4)].utf8_chunks().next()?;
        chunk.valid().chars().next().map(char::len_utf8)
    }

    fn pass_punctuation(&mut self) {
        self.name = None;
        self.rest = &self.rest[1..];
    }

    fn advance(&mut self, count: usize) -> &'a [u8] {
        let (passed, rest) = self.rest.split_at(count);
        let ends_line = |&at: &usize| match passed[at] {
            b'\r' => self.rest.get(at + 1) != Some(&b'\n'),
            byte => byte == b'\n',
        };
        self.line += (0..count).filter(ends_line).count();
        self.rest = rest;
        passed
    }

    fn error(&self, cause: &str) -> RecordError {
        RecordError::at(self.line, cause)
    }
}

fn skip_space(mut bytes: &[u8]) -> &[u8] {
    loop {
        bytes = bytes.trim_ascii_start();
        if bytes.first().is_none_or(u8::is_ascii) {
            return bytes;
        }
        match WIDE_SPACES
            .iter()
            .find_map(|it| bytes.strip_prefix(it.as_bytes()))
        {
            Some(rest) => bytes = rest,
            None => return bytes,
        }
    }
}

/// Whether a backslash before `bytes` would be an escape that the text needs.
fn needs_escape(bytes: &[u8]) -> bool {
    match bytes {
        [b']', rest @ ..] => !may_follow_value(rest),
        _ => bytes.starts_with(b"\\"),
    }
}

fn may_follow_value(bytes: &[u8]) -> bool {
    skip_space(bytes).starts_with(b"[") || ends_node_or_property(bytes)
}

/// Whether `bytes` can follow the last value of a property.
fn ends_node_or_property(bytes: &[u8]) -> bool {
    match skip_space(bytes) {
        [b')', rest @ ..] => {
            let next = rest.iter().find(|it| !matches!(it, b' ' | b'\t'));
            matches!(next, None | Some(b'(' | b')' | b'\n' | b'\r' | b'\x1a' | 0))
        }
        [b'(', rest @ ..] | rest => starts_node(rest),
    }
}

/// Some programs leave out the semicolon of a game's first node.
fn starts_node(bytes: &[u8]) -> bool {
    let bytes = skip_space(bytes);
    bytes.starts_with(b";") || starts_property(bytes)
}

fn starts_property(bytes: &[u8]) -> bool {
    let (name, rest) = bytes.split_at(name_length(bytes));
    name.iter().any(u8::is_ascii_alphabetic) && skip_space(rest).starts_with(b"[")
}

/// A name may hold digits: Renjubase keeps the fifth moves that were offered in `5A`.
fn name_length(bytes: &[u8]) -> usize {
    let letters = bytes.iter().take(MAX_NAME_LETTERS);
    letters.take_while(|it| it.is_ascii_alphanumeric()).count()
}

/// Before version 4, `AddBlack` was a way to write `AB`.
fn identifier(name: &[u8]) -> Cow<'_, str> {
    let name = str::from_utf8(name).unwrap_or_default();
    if !name.contains(|c: char| c.is_ascii_lowercase()) {
        name.into()
    } else if name.contains(|c: char| c.is_ascii_uppercase()) {
        name.replace(|c: char| c.is_ascii_lowercase(), "").into()
    } else {
        name.to_ascii_uppercase().into()
    }
}

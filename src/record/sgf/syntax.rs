//! SGF's brackets and escapes. Nothing here recurses, so no nesting is too deep.

use crate::record::RecordError;

/// Properties in which c-gomoku-cli writes names without escaping them.
const UNESCAPED: [&str; 3] = ["PB", "PW", "EV"];

pub(super) enum Token<'a> {
    /// The game or a variation begins.
    Open,
    Close,
    Node,
    Property(Property<'a>),
}

/// One value of a property. A property with several values gives several of these.
pub(super) struct Property<'a> {
    pub(super) name: &'a str,
    /// Trimmed, with its escapes left in.
    pub(super) value: &'a str,
    pub(super) line: usize,
}

#[derive(Clone)]
pub(super) struct Scanner<'a> {
    rest: &'a str,
    line: usize,
    /// How many parentheses are open.
    depth: usize,
    /// The property that a value would belong to.
    name: Option<&'a str>,
}

impl<'a> Scanner<'a> {
    /// `text` begins on `line` of its file.
    pub(super) fn new(text: &'a str, line: usize) -> Self {
        Self {
            rest: text,
            line,
            depth: 0,
            name: None,
        }
    }

    pub(super) fn rest(&self) -> &'a str {
        self.rest
    }

    /// Skips whatever text precedes the next game, and says whether there is one.
    pub(super) fn find_game(&mut self) -> bool {
        let rest = self.rest;
        let mut starts = rest.match_indices('(').map(|(at, _)| at);
        let start = starts.find(|at| starts_node(&rest[at + 1..]));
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
            match self.rest.chars().next() {
                Some('(') => {
                    self.pass_punctuation();
                    self.depth += 1;
                    return Ok(Token::Open);
                }
                Some(')') => return self.close(),
                Some(';') => {
                    self.pass_punctuation();
                    return Ok(Token::Node);
                }
                Some('[') => return self.property().map(Token::Property),
                Some(c) if c.is_ascii_alphanumeric() && starts_property(self.rest) => {
                    self.name = Some(self.advance(name_length(self.rest)));
                }
                Some(c) if c.is_whitespace() => _ = self.advance(c.len_utf8()),
                Some(c) => return Err(self.error(&format!("unexpected {c:?} in SGF"))),
                None => return Err(self.error("the game has no closing parenthesis")),
            }
        }
    }

    fn close(&mut self) -> Result<Token<'a>, RecordError> {
        self.pass_punctuation();
        self.depth -= 1;
        // A stray parenthesis must not cut the game short.
        if starts_node(self.rest) || self.depth == 0 && self.rest.trim_start().starts_with(')') {
            return Err(self.error("a parenthesis closes too early"));
        }
        Ok(Token::Close)
    }

    fn property(&mut self) -> Result<Property<'a>, RecordError> {
        let (line, rest) = (self.line, self.rest);
        let name = self
            .name
            .ok_or_else(|| self.error("a value has no property"))?;
        let may_be_raw = UNESCAPED.iter().any(|it| it.eq_ignore_ascii_case(name));
        let end = value_end(rest, may_be_raw);
        let end = end.ok_or_else(|| self.error("a value has no closing bracket"))?;
        let value = self.advance(end + 1)[1..end].trim();
        Ok(Property { name, value, line })
    }

    fn pass_punctuation(&mut self) {
        self.name = None;
        self.advance(1);
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        self.line += passed.matches('\n').count();
        passed
    }

    fn error(&self, cause: &str) -> RecordError {
        RecordError::at(self.line, cause)
    }
}

/// The text that a value stands for. Only the marks that need an escape lose their backslash, so
/// that a raw name such as `bin\engine` keeps its own.
pub(super) fn unescape(value: &str) -> String {
    let (mut text, mut chars) = (String::new(), value.chars().peekable());
    while let Some(c) = chars.next() {
        match chars.next_if(|next| c == '\\' && "\\[]:\n".contains(*next)) {
            Some('\n') => {}
            escaped => text.push(escaped.unwrap_or(c)),
        }
    }
    text
}

/// Where the value at the start of `text` closes.
///
/// In GBK, Big5 and Shift JIS a character's second byte can look like `\` or `]`. It then follows
/// the U+FFFD that stands for the first byte. Such a bracket, like one in a raw name, closes the
/// value only if SGF goes on after it.
fn value_end(text: &str, may_be_raw: bool) -> Option<usize> {
    let (mut escaped, mut garbled) = (false, false);
    for (at, c) in text.char_indices() {
        if c == ']' && !escaped && (!may_be_raw && !garbled || may_follow_value(&text[at + 1..])) {
            return Some(at);
        }
        escaped = c == '\\' && !escaped && !garbled;
        garbled = c == char::REPLACEMENT_CHARACTER;
    }
    None
}

fn may_follow_value(text: &str) -> bool {
    let text = text.trim_start();
    match text.strip_prefix(')') {
        Some(rest) => matches!(
            rest.trim_start_matches([' ', '\t']).chars().next(),
            None | Some('(' | ')' | '\n')
        ),
        None => starts_node(text.strip_prefix('(').unwrap_or(text)),
    }
}

/// Some programs leave out the semicolon of a game's first node.
fn starts_node(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with(';') || starts_property(text)
}

fn starts_property(text: &str) -> bool {
    let (name, rest) = text.split_at(name_length(text));
    !name.is_empty() && rest.trim_start().starts_with('[')
}

/// Renjubase keeps the fifth moves that were offered in `5A`.
fn name_length(text: &str) -> usize {
    match text.as_bytes() {
        [b'5', b'A' | b'a', ..] => 2,
        bytes => bytes
            .iter()
            .take_while(|it| it.is_ascii_alphabetic())
            .count(),
    }
}

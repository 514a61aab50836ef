//! RenjuNet's database in XML, `.rif`. It is large, so it is read as a stream.

use std::collections::HashMap;
use std::fmt::Display;
use std::iter;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::limits::MAX_GAMES;
use super::name::printable;
use super::rule_name::rule_named;
use super::source::Spelling;
use super::{Record, RecordError};
use crate::game::{BoardSize, Color, Notation, Outcome, Rows, Rule};
use crate::text::Encoding;

const ROOT: &str = "database";
// The categories of rules.
const RENJU: &str = "1";
const GOMOKU: &str = "2";

/// The encoding that the XML declaration names.
pub(super) fn declared_encoding(bytes: &[u8]) -> Option<Encoding> {
    let declaration = bytes.trim_ascii_start().strip_prefix(b"<?xml")?;
    let declaration = declaration.split(|&it| it == b'>').next()?;
    let mut parts = declaration.split(|it| matches!(it, b'"' | b'\''));
    parts.find(|it| it.trim_ascii().starts_with(b"encoding"))?;
    Encoding::named(parts.next()?)
}

pub(super) fn is_database(text: &str) -> bool {
    text.trim_start().starts_with('<') && Stream::new(text).enter_root().is_ok()
}

pub(super) fn games(text: &str) -> impl Iterator<Item = Result<Record, RecordError>> {
    let (mut open, mut failure) = match Tables::read(text) {
        Ok(tables) => (Some((tables, Stream::new(text))), None),
        Err(error) => (None, Some(error)),
    };
    iter::from_fn(move || {
        let Some((tables, stream)) = &mut open else {
            return failure.take().map(Err);
        };
        let game = stream.next_game().transpose()?;
        let game = game.map(|game| tables.record(&game));
        // Nothing can be found after an error in the XML itself.
        Some(game.inspect_err(|_| open = None).flatten())
    })
}

/// What games refer to by `id`.
#[derive(Default)]
struct Tables {
    players: HashMap<String, String>,
    /// The name and the category.
    rules: HashMap<String, [String; 2]>,
    /// The name, the first day and the rule's `id`.
    tournaments: HashMap<String, [String; 3]>,
}

struct GameElement<'a> {
    element: BytesStart<'a>,
    line: usize,
    moves: String,
    info: String,
}

impl Tables {
    fn read(text: &str) -> Result<Self, RecordError> {
        let (mut tables, mut stream, mut has_games) = (Self::default(), Stream::new(text), false);
        stream.enter_root()?;
        loop {
            let element = match stream.next_element() {
                Ok(Some((element, _))) => element,
                // The games before the damage can still be read.
                Err(error) if !has_games => return Err(error),
                _ => return Ok(tables),
            };
            let value = |name| attribute(&element, name);
            match element.name().0 {
                "player" => {
                    let name = format!("{:.80} {:.80}", value("name"), value("surname"));
                    tables.players.insert(value("id"), name);
                }
                "rule" => {
                    tables
                        .rules
                        .insert(value("id"), ["name", "category"].map(value));
                }
                "tournament" => {
                    tables
                        .tournaments
                        .insert(value("id"), ["name", "start", "rule"].map(value));
                }
                "game" if !tables.sizes().contains(&0) => return Ok(tables),
                "game" => has_games = true,
                _ => {}
            }
            if tables.sizes().iter().sum::<usize>() > MAX_GAMES {
                return Err(RecordError::too_many(MAX_GAMES, "players and tournaments"));
            }
        }
    }

    fn sizes(&self) -> [usize; 3] {
        [self.players.len(), self.rules.len(), self.tournaments.len()]
    }

    fn record(&self, game: &GameElement<'_>) -> Result<Record, RecordError> {
        let value = |name| attribute(&game.element, name);
        let (mut record, size) = (Record::blank(), BoardSize::default());
        record.size = Some(size);
        record.source.spelling = Spelling::Letters(Rows::Bottom);
        record.names = ["black", "white"].map(|it| printable(self.players.get(&value(it))?));
        let tournament = self.tournaments.get(&value("tournament"));
        if let Some([name, start, _]) = tournament {
            record.set_known_tags([
                ("EV", &format!("{name:.200}")),
                ("DT", &format!("{start:.20}")),
            ]);
        }
        record.set_known_tags([("RO", &value("round"))]);
        if let Some([name, category]) =
            (self.rules.get(&value("rule"))).or_else(|| self.rules.get(&tournament?[2]))
        {
            let name = format!("{name:.80}");
            record.name_rule(&name);
            // RenjuNet's gomoku is won by exactly five.
            record.rule = match category.as_str() {
                RENJU => Some(Rule::Renju),
                GOMOKU => Some(Rule::Standard),
                _ if name.to_lowercase().contains("gomoku") => Some(Rule::Standard),
                _ => record.rule,
            };
            // A name such as `Classic` must say renju to be kept in SGF.
            if category == RENJU && rule_named(&name) != record.rule {
                record.name_rule(&format!("{name} renju"));
            }
        }
        let read = Notation::new(size)
            .with_rows(Rows::Bottom)
            .parse_moves(&game.moves);
        for next in read
            .map_err(|error| RecordError::at(game.line, error))?
            .moves
        {
            record.push_read(next, game.line)?;
        }
        match value("bresult").as_str() {
            "1" | "1.0" => record.set_result(Outcome::Win(Color::Black)),
            "0" | "0.0" => record.set_result(Outcome::Win(Color::White)),
            "0.5" => record.set_result(Outcome::Draw),
            _ => {}
        }
        record.describe_opening(&value("swap"), &value("alt"), game.info.trim());
        Ok(record)
    }
}

/// Empty if there is none. A stray `&` stays as it is.
fn attribute(element: &BytesStart<'_>, name: &str) -> String {
    let mut attributes = element.attributes();
    let mut attributes = attributes.with_checks(false).map_while(Result::ok);
    attributes
        .find(|it| it.key.0 == name)
        .map_or_else(String::new, |found| {
            let value = found.normalized_value(XmlVersion::Implicit1_0);
            value.as_ref().unwrap_or(&found.value).trim().to_owned()
        })
}

struct Stream<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    /// How many elements are open.
    depth: usize,
    /// An offset that has been read, and its line.
    counted: (usize, usize),
}

impl<'a> Stream<'a> {
    fn new(text: &'a str) -> Self {
        let mut reader = Reader::from_str(text);
        reader.config_mut().allow_dangling_amp = true;
        reader.config_mut().expand_empty_elements = true;
        Self {
            text,
            reader,
            depth: 0,
            counted: (0, 1),
        }
    }

    fn enter_root(&mut self) -> Result<(), RecordError> {
        match self.next_element()? {
            Some((element, _)) if element.name().0 == ROOT => Ok(()),
            _ => Err(self.error("this is not RenjuNet's XML, which begins with <database>")),
        }
    }

    fn event(&mut self) -> Result<Event<'a>, RecordError> {
        let event = self.reader.read_event();
        let event = event.map_err(|error| self.error(format!("{:.100}", error.to_string())))?;
        match &event {
            Event::Start(element) => {
                if element
                    .attributes()
                    .with_checks(false)
                    .any(|it| it.is_err())
                {
                    return Err(self.error("an attribute is not like name=\"value\""));
                }
                self.depth += 1;
            }
            Event::End(_) => self.depth = self.depth.saturating_sub(1),
            Event::Eof if self.depth > 0 => return Err(self.error("the file is cut off")),
            _ => {}
        }
        Ok(event)
    }

    /// The next element that opens, and the depth within it.
    fn next_element(&mut self) -> Result<Option<(BytesStart<'a>, usize)>, RecordError> {
        loop {
            match self.event()? {
                Event::Start(element) => return Ok(Some((element, self.depth))),
                Event::Eof => return Ok(None),
                _ => {}
            }
        }
    }

    fn next_game(&mut self) -> Result<Option<GameElement<'a>>, RecordError> {
        while let Some((element, depth)) = self.next_element()? {
            if element.name().0 == "game" {
                return self.game(element, depth).map(Some);
            }
        }
        Ok(None)
    }

    fn game(
        &mut self,
        element: BytesStart<'a>,
        depth: usize,
    ) -> Result<GameElement<'a>, RecordError> {
        let (line, mut moves, mut info) = (self.line(), String::new(), String::new());
        while self.depth >= depth {
            match self.event()? {
                Event::Start(child) if child.name().0 == "move" => moves = self.content()?,
                Event::Start(child) if child.name().0 == "info" => info = self.content()?,
                _ => {}
            }
        }
        Ok(GameElement {
            element,
            line,
            moves,
            info,
        })
    }

    /// The text of the element that has just opened.
    fn content(&mut self) -> Result<String, RecordError> {
        let (depth, mut content) = (self.depth, String::new());
        while self.depth >= depth {
            match self.event()? {
                Event::Text(text) => content += &text,
                Event::CData(text) => content += &text,
                Event::GeneralRef(name) => {
                    let entity = format!("&{};", &*name);
                    content += unescape(&entity).as_deref().unwrap_or(&entity);
                }
                _ => {}
            }
        }
        Ok(content)
    }

    fn line(&mut self) -> usize {
        let (from, line) = self.counted;
        let to = (self.reader.buffer_position() as usize).clamp(from, self.text.len());
        let breaks = self.text.as_bytes()[from..to]
            .split(|&byte| byte == b'\n')
            .count()
            - 1;
        self.counted = (to, line + breaks);
        self.counted.1
    }

    fn error(&mut self, cause: impl Display) -> RecordError {
        RecordError::at(
            self.line(),
            cause.to_string().replace(char::is_control, " "),
        )
    }
}

//! Writing a record.

use super::LETTERS;
use crate::game::{BoardSize, Color, Point, Stone};
use crate::record::rule_name::rule_named;
use crate::record::{NodeId, Record};

impl Record {
    /// The whole tree as SGF. Games written one after another make a valid collection. SGF has no
    /// neutral stones, so they are left out.
    #[must_use]
    pub fn to_sgf(&self) -> String {
        format(self, "Pentad")
    }
}

/// How each game begins that `application` writes.
pub(in crate::record) fn signature(application: &str) -> String {
    format!("(;FF[4]GM[4]CA[UTF-8]AP[{application}:")
}

pub(in crate::record) fn format(record: &Record, application: &str) -> String {
    let mut text = format!(
        "{}{}]{}{}{}",
        signature(application),
        env!("CARGO_PKG_VERSION"),
        header(record),
        notes(record, NodeId::ROOT),
        setup(record)
    );
    // The plies at which the variations that are still open began.
    let mut open = Vec::new();
    for (node, ply) in record.walk() {
        while open.pop_if(|began| *began >= ply).is_some() {
            text.push(')');
        }
        if record
            .parent(node)
            .is_some_and(|it| record.children(it).nth(1).is_some())
        {
            open.push(ply);
            text += "\n(";
        } else if ply % 2 == 0 {
            text.push('\n');
        }
        let value = record
            .played(node)
            .point()
            .map(|it| point_value(record, it));
        text.push(';');
        text += &property(letter(record.color(node)), &value.unwrap_or_default());
        text += &notes(record, node);
    }
    text + &")".repeat(open.len()) + ")\n"
}

/// What the record does not know stays unsaid.
fn header(record: &Record) -> String {
    let size = record.size.map(|size| match size.sides() {
        None => size.to_string(),
        Some((width, height)) if width == height => width.to_string(),
        Some((width, height)) => format!("{width}:{height}"),
    });
    let known = [
        ("SZ", size),
        ("RU", rule(record)),
        ("CK", record.connect.map(|stones| stones.to_string())),
        ("OR", record.opening.as_ref().map(ToString::to_string)),
        ("PB", record.names[Color::Black].clone()),
        ("PW", record.names[Color::White].clone()),
    ];
    let mut text = String::new();
    text.extend(
        known
            .iter()
            .filter_map(|(name, value)| Some(property(name, value.as_ref()?))),
    );
    text.extend(
        record
            .tags
            .iter()
            .map(|(name, value)| property(name, value)),
    );
    text
}

/// The file's own name for the rule says more, as long as it reads back as that rule.
fn rule(record: &Record) -> Option<String> {
    let name = record
        .rule_name
        .clone()
        .filter(|name| rule_named(name) == record.rule);
    name.or(record.rule.map(|rule| rule.code().to_string()))
}

fn setup(record: &Record) -> String {
    let mut text = String::new();
    for (name, color) in [("\nAB", Color::Black), ("\nAW", Color::White)] {
        let own = record
            .setup
            .iter()
            .filter(|it| it.1 == Stone::Player(color));
        text += &list(name, own.map(|it| point_value(record, it.0)));
    }
    if let Some(first) = record.first_to_move()
        && (!text.is_empty() || first == Color::White)
    {
        text += &property("PL", letter(first));
    }
    text
}

/// A move's time stands in for a comment, as in c-gomoku-cli's files.
fn notes(record: &Record, node: NodeId) -> String {
    let notes = record.notes(node);
    let comment = match notes.time {
        _ if !notes.comment.is_empty() => property("C", &notes.comment),
        Some(time) => format!("C[{}ms]", time.as_millis()),
        None => String::new(),
    };
    let label = |(point, text): &(Point, String)| format!("{}:{text}", point_value(record, *point));
    let value = notes.value.map(|value| format!("V[{value}]"));
    let finding = (notes.finding).map(|it| format!("BS[{},{}]", it.score, it.nodes));
    let mut text = comment + &list("LB", notes.labels.iter().map(label));
    text.extend(value.into_iter().chain(finding));
    text
}

/// A property with any number of values; nothing if it has none.
fn list(name: &str, values: impl Iterator<Item = String>) -> String {
    let names = std::iter::once(name).chain(std::iter::repeat(""));
    names
        .zip(values)
        .map(|(name, value)| property(name, &value))
        .collect()
}

fn property(name: &str, value: &str) -> String {
    // The reader takes a backslash after U+FFFD for the second byte of a legacy character.
    let known = value.replace([char::REPLACEMENT_CHARACTER, '\0'], "?");
    let escaped = known.replace('\\', "\\\\").replace(']', "\\]");
    format!("{name}[{escaped}]")
}

/// Letters, unless the board is unbounded or the point is not on it.
fn point_value(record: &Record, point: Point) -> String {
    let size = record.size.unwrap_or_default();
    if size == BoardSize::INFINITE || !size.contains(point) {
        return point.to_string();
    }
    let letters = [point.x, point.y].map(|it| char::from(LETTERS[it as usize]));
    letters.iter().collect()
}

fn letter(color: Color) -> &'static str {
    ["B", "W"][color]
}

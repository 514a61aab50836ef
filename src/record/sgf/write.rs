//! Writing a record.

use std::fmt::{Display, Write};

use super::points::letters;
use super::text::{push_escaped, unescape_value};
use super::{APPLICATION, GARBLED, PLAYERS};
use crate::game::{BoardSize, Color, Point, Rule};
use crate::record::name::printable;
use crate::record::rule_name::rule_named;
use crate::record::{NodeId, Record};

impl Record {
    /// The whole tree as SGF, with every property that was read. Games written one after another
    /// make a valid collection. SGF has no neutral stones, so they are left out. Before it goes to a
    /// file, [check the text](Record::check_text).
    #[must_use]
    pub fn to_sgf(&self) -> String {
        let mut writer = Writer {
            record: self,
            sgf: String::from("(;"),
        };
        writer.header();
        writer.node(NodeId::ROOT);
        writer.tree();
        writer.sgf + ")\n"
    }
}

struct Writer<'a> {
    record: &'a Record,
    sgf: String,
}

impl Writer<'_> {
    /// What the record does not know stays unsaid.
    fn header(&mut self) {
        let (record, source) = (self.record, &self.record.source);
        let application = format!("{APPLICATION}:{}", env!("CARGO_PKG_VERSION"));
        self.verbatim("FF", 4);
        self.verbatim("GM", source.header("GM").unwrap_or("4"));
        self.verbatim("CA", "UTF-8");
        self.verbatim("AP", source.header("AP").unwrap_or(&application));
        self.optional("ST", source.header("ST"));
        let size = record.size.map(|size| match size.sides() {
            None => size.to_string(),
            Some((width, height)) if width == height => width.to_string(),
            Some((width, height)) => format!("{width}:{height}"),
        });
        self.optional("SZ", size);
        match (&record.rule_name, record.rule) {
            // The file's own name for the rule says more, unless it reads back as another.
            (Some(name), rule) if rule_named(name) == rule => self.text("RU", name),
            (_, rule) => self.optional("RU", rule.map(Rule::code)),
        }
        self.optional("CK", record.connect);
        self.optional("OR", record.opening.as_ref());
        self.optional(
            GARBLED,
            record.has_garbled_text().then_some(source.decoder.encoding),
        );
        for (property, name) in PLAYERS.into_iter().zip(&record.names) {
            let is_current = |raw: &&str| printable(&unescape_value(property, raw)) == *name;
            match (source.header(property).filter(is_current), name) {
                (None, Some(name)) => self.text(property, name),
                (spelt, _) => self.optional(property, spelt),
            }
        }
        for (name, value) in &record.tags {
            self.text(name, value);
        }
    }

    fn tree(&mut self) {
        let record = self.record;
        // The depths at which the variations that are still open began.
        let mut open = Vec::new();
        for (node, depth) in record.descend(|_| true) {
            while open.pop_if(|began| *began >= depth).is_some() {
                self.sgf.push(')');
            }
            let is_fork = |parent| record.children(parent).nth(1).is_some();
            // The first node would be read back as a part of the root.
            let stands_apart = depth == 0 && !record.is_move(node);
            if stands_apart || record.parent(node).is_some_and(is_fork) {
                open.push(depth);
                self.sgf.push_str("\n(");
            } else if depth % 2 == 0 {
                self.sgf.push('\n');
            }
            self.sgf.push(';');
            self.node(node);
        }
        self.sgf.extend(open.iter().map(|_| ')'));
    }

    fn node(&mut self, node: NodeId) {
        let (record, notes) = (self.record, self.record.notes(node));
        if record.is_move(node) {
            let point = record.played(node).point().map(|it| self.point(it));
            self.verbatim(letter(record.color(node)), point.unwrap_or_default());
        }
        if !notes.comment.is_empty() {
            self.text("C", &notes.comment);
        }
        for (place, (point, text)) in record.labels(node).into_iter().enumerate() {
            let mut value = self.point(point) + ":";
            push_escaped(&mut value, text, &[']', ':']);
            self.verbatim(if place == 0 { "LB" } else { "" }, value);
        }
        self.optional("V", notes.value);
        self.optional("BS", notes.finding);
        self.optional("TU", notes.time.map(|it| it.as_millis() as f64 / 1000.0));
        let mut last = "";
        for property in &notes.properties {
            let name = if property.name == last {
                ""
            } else {
                &property.name
            };
            self.verbatim(name, &property.value);
            last = &property.name;
        }
        if !record.is_move(node) {
            self.setup(node);
        }
    }

    fn setup(&mut self, node: NodeId) {
        let (record, setup) = (self.record, self.record.setup(node));
        let kinds = [
            ("\nAB", Some(Color::Black)),
            ("\nAW", Some(Color::White)),
            ("\nAE", None),
        ];
        for (name, color) in kinds {
            for (place, point) in setup.iter().flat_map(|it| it.points(color)).enumerate() {
                self.verbatim(if place == 0 { name } else { "" }, self.point(point));
            }
        }
        if let Some(turn) = setup.and_then(|it| it.turn)
            && !record.notes(node).has_property("PL")
        {
            self.verbatim("PL", letter(turn));
        }
    }

    /// Letters, unless the board is unbounded or the point is not on it.
    fn point(&self, point: Point) -> String {
        let size = self.record.board();
        let lettered =
            (size != BoardSize::INFINITE && size.contains(point)).then(|| letters(point));
        lettered.flatten().unwrap_or_else(|| point.to_string())
    }

    fn text(&mut self, name: &str, text: &str) {
        self.sgf.extend([name, "["]);
        push_escaped(&mut self.sgf, text, &[']']);
        self.sgf.push(']');
    }

    /// For a value that needs no escapes, or has them.
    fn verbatim(&mut self, name: &str, value: impl Display) {
        write!(self.sgf, "{name}[{value}]").ok();
    }

    fn optional(&mut self, name: &str, value: Option<impl Display>) {
        if let Some(value) = value {
            self.verbatim(name, value);
        }
    }
}

fn letter(color: Color) -> &'static str {
    ["B", "W"][color]
}

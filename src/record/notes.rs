//! What a record says of one node, besides its move and its labels.

use std::fmt;
use std::time::Duration;

use crate::game::{Color, Point, Stone};

/// What is said of a node and of the position after it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    /// As the file has it, so it may hold characters that steer a terminal.
    pub(crate) comment: String,
    /// How long the move took.
    pub(crate) time: Option<Duration>,
    /// The position's score for black.
    pub(crate) value: Option<i32>,
    pub(crate) finding: Option<Finding>,
    /// Only a node without a move has one.
    pub(super) setup: Option<Box<Setup>>,
    /// What SGF says besides, to be written back.
    pub(super) properties: Vec<Property>,
}

/// What the search said that put a move into a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    /// For the side that plays the move.
    pub(crate) score: i32,
    pub(crate) nodes: u64,
    /// The checksum of the weights that searched.
    pub(crate) weights: Option<u32>,
}

impl fmt::Display for Finding {
    /// As SGF's `BS` holds it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.score, self.nodes)?;
        (self.weights).map_or(Ok(()), |weights| write!(f, ",{weights:08x}"))
    }
}

/// A change of the position that is no move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Setup {
    /// The stone that each point gets, or none if it is cleared. No point comes twice.
    pub(super) changes: Vec<(Point, Option<Stone>)>,
    /// Whose turn it is, where no move shows it.
    pub(super) turn: Option<Color>,
}

/// One value of an SGF property.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Property {
    pub(super) name: String,
    /// With its escapes, which may have a meaning that we do not know.
    pub(super) value: String,
}

impl Notes {
    pub(crate) fn add_paragraph(&mut self, text: &str) {
        if !self.comment.is_empty() && !text.is_empty() {
            self.comment.push('\n');
        }
        self.comment.push_str(text);
    }

    /// The value of an SGF property that the reader gives no meaning, with its escapes.
    pub(crate) fn property(&self, name: &str) -> Option<&str> {
        let found = self.properties.iter().find(|it| it.name == name);
        found.map(|it| &*it.value)
    }

    /// Adds such a property, whose `value` needs no escapes.
    pub(crate) fn add_property(&mut self, name: &str, value: String) {
        let name = name.to_owned();
        self.properties.push(Property { name, value });
    }

    pub(super) fn has_property(&self, name: &str) -> bool {
        self.properties.iter().any(|it| it.name == name)
    }
}

impl Setup {
    /// The points that get a stone of `color`, or with none those that are cleared.
    pub(super) fn points(&self, color: Option<Color>) -> impl Iterator<Item = Point> {
        let wanted = color.map(Stone::Player);
        let changes = self.changes.iter().filter(move |it| it.1 == wanted);
        changes.map(|it| it.0)
    }
}

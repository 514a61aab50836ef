//! What a record says of one move.

use std::time::Duration;

use crate::game::Point;

/// What is said of a move and of the position after it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    /// As the file has it, so it may hold characters that steer a terminal.
    pub(crate) comment: String,
    /// Text to draw on points of the position.
    pub(crate) labels: Vec<(Point, String)>,
    /// How long the move took.
    pub(crate) time: Option<Duration>,
    /// The position's score for black.
    pub(crate) value: Option<i32>,
    pub(crate) finding: Option<Finding>,
}

/// What the search said that put a move into a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    /// For the side that plays the move.
    pub(crate) score: i32,
    pub(crate) nodes: u64,
}

impl Notes {
    pub(crate) fn add_paragraph(&mut self, text: &str) {
        if !self.comment.is_empty() && !text.is_empty() {
            self.comment.push('\n');
        }
        self.comment.push_str(text);
    }

    pub(crate) fn add_label(&mut self, point: Point, text: String) {
        // Most positions have one, and room for four would double a library's memory.
        if self.labels.is_empty() {
            self.labels.reserve_exact(1);
        }
        self.labels.push((point, text));
    }
}

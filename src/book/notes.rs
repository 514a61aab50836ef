//! A position's comments and labels, and what the labels of opening guides mean.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, Hash};

use crate::game::Point;

type Hasher = BuildHasherDefault<ahash::AHasher>;

/// What is said of a position. Its points are those of its canonical image.
#[derive(Clone, Debug, Default)]
pub(super) struct Notes {
    pub(super) comment: String,
    /// A point may have several.
    pub(super) labels: Vec<(Point, Box<str>)>,
}

/// The hashes of the lines and labels that each position has, since thousands of games may each
/// bring one to the same position.
#[derive(Clone, Debug, Default)]
pub(super) struct KnownTexts(HashSet<u64, Hasher>);

impl KnownTexts {
    /// Notes `text`, and tells whether it is new.
    fn insert(&mut self, text: impl Hash) -> bool {
        let hash = Hasher::new().hash_one(text);
        self.0.insert(hash)
    }
}

impl Notes {
    /// Adds all of `comment`, unless each of its lines is there already. `owner` is the position.
    pub(super) fn add_comment(&mut self, comment: &str, owner: usize, known: &mut KnownTexts) {
        let new_lines = comment.lines().filter(|line| known.insert((owner, line)));
        if new_lines.count() > 0 {
            self.comment
                .extend((!self.comment.is_empty()).then_some('\n'));
            self.comment.push_str(comment);
        }
    }

    pub(super) fn add_label(
        &mut self,
        point: Point,
        text: &str,
        owner: usize,
        known: &mut KnownTexts,
    ) {
        if known.insert((owner, point, text)) {
            // Most positions have one, and room for four would double a library's memory.
            self.labels
                .reserve_exact(usize::from(self.labels.is_empty()));
            self.labels.push((point, text.into()));
        }
    }
}

/// What a label says of a move, for the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Grade {
    Bad,
    Unknown,
    DoubtfulWin,
    Win,
}

/// What a label says that a solver can test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Claim {
    /// Otherwise the move loses.
    pub(super) is_win: bool,
    pub(super) is_doubtful: bool,
}

impl Claim {
    pub(super) fn of(label: &str) -> Option<Self> {
        let is_win = match letter(label) {
            "a" | "A" | "w" | "W" => true,
            "c" | "C" | "l" | "L" => false,
            _ => return None,
        };
        let is_doubtful = label.contains('?');
        Some(Self {
            is_win,
            is_doubtful,
        })
    }
}

/// Guides write a letter, and perhaps a rank and marks after it: `A`, `a3'`, `W12`, `c5?`, `x`.
fn letter(label: &str) -> &str {
    let is_mark = |c: char| c.is_ascii_digit() || "'’*?!+-".contains(c);
    label.trim().trim_end_matches(is_mark)
}

impl Grade {
    fn of(label: &str) -> Option<Self> {
        match Claim::of(label) {
            Some(claim) if !claim.is_win => Some(Self::Bad),
            Some(claim) if claim.is_doubtful => Some(Self::DoubtfulWin),
            Some(_) => Some(Self::Win),
            None => letter(label).eq_ignore_ascii_case("x").then_some(Self::Bad),
        }
    }

    /// Where a move's labels disagree, the worst counts.
    pub(super) fn of_all<'a>(labels: impl Iterator<Item = &'a str>) -> Self {
        labels.filter_map(Self::of).min().unwrap_or(Self::Unknown)
    }
}

//! Opening books: positions, the moves between them, and what searches made of those.

mod growth;
mod key;
#[cfg(test)]
mod tests;
mod tree;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use smallvec::SmallVec;

use crate::game::{BoardSize, Move, Point, Position, Rule, SparseMap, Variant};
use crate::record::Finding;
use crate::search::Score;
use key::{Frame, Keys};

/// Moves that are this near to the best count as its equals.
const EQUAL_WITHIN: i32 = 15;

/// An opening book: a tree that `engine book` grew, or any games, library or database. It finds a
/// position in any orientation, and by any order of moves.
///
/// ```
/// use pentad::{Point, opening::Book};
///
/// let book = Book::from_bytes(b"(;B[hh];W[ii];B[jh](;W[ih])(;W[gh]))")?;
/// let mirrored = "f8 g9 h8".parse()?;
/// let points: Vec<Point> = book.moves(&mirrored).iter().map(|it| it.point).collect();
/// assert_eq!(points, ["g8".parse()?, "i8".parse()?]);
/// assert!(points.contains(&book.choose(&mirrored, 1).unwrap().point));
/// assert_eq!(book.positions(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Book {
    variant: Variant,
    /// A book that names no rule serves under any.
    has_rule: bool,
    entries: Vec<Entry>,
    index: SparseMap<u64, Id>,
}

/// A move that a [`Book`] holds.
///
/// ```
/// let book = pentad::opening::Book::from_bytes(b"(;BK[1];B[hh]BS[120,50000])")?;
/// let first = book.moves(&"".parse()?)[0];
/// assert_eq!((first.point, first.score.unwrap().value()), ("h8".parse()?, 120));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct BookMove {
    /// Where the stone goes.
    pub point: Point,
    /// For the side that plays it, backed up from the lines that follow. Only a book that
    /// `engine book` grew has scores.
    pub score: Option<Score>,
}

/// An entry's place in the book.
type Id = usize;

/// A position. Its points are those of its canonical image.
#[derive(Clone, Debug, Default)]
struct Entry {
    stones: u16,
    links: SmallVec<[Link; 2]>,
    /// What the search said that found the move to here.
    finding: Option<Finding>,
    /// The backed-up score, for the side that moved to here.
    value: Option<Score>,
    /// How far from best play the nearest search lies that is still to be made, if there is one.
    distance: Option<i32>,
    /// No move can be added: the game is over, or all are here.
    is_complete: bool,
    /// The comment and the labels, which few have.
    notes: Option<Box<Notes>>,
}

#[derive(Clone, Debug, Default)]
struct Notes {
    comment: String,
    labels: Vec<(Point, String)>,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    made: Move,
    to: Id,
}

impl Book {
    /// A book that holds the empty board.
    pub fn new(variant: Variant) -> Self {
        let mut book = Self {
            variant,
            has_rule: true,
            entries: Vec::new(),
            index: SparseMap::default(),
        };
        book.enter(Keys::of(&Position::new(variant)), 0);
        book
    }

    /// How many different positions it holds, the empty board included.
    #[must_use]
    pub fn positions(&self) -> usize {
        self.entries.len()
    }

    /// The legal moves that it holds at `position`, best first. There are none on another board, or
    /// under another rule than the one that it names.
    #[must_use]
    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        let Some((entry, frame)) = self.find(position) else {
            return Vec::new();
        };
        let legal = |(point, next): (Point, &Entry)| {
            let (point, score) = (frame.outward(point), next.value);
            position
                .is_legal(point)
                .then_some(BookMove { point, score })
        };
        let mut moves: Vec<BookMove> = self.answers(entry).filter_map(legal).collect();
        moves.sort_by_key(|it| std::cmp::Reverse(it.score));
        moves
    }

    /// A move to play: by `seed`, any of those that are as good as the best. Where the book has no
    /// scores, it goes by the labels of a library. It gives none where all that it holds are known
    /// to be bad.
    #[must_use]
    pub fn choose(&self, position: &Position, seed: u64) -> Option<BookMove> {
        let (entry, frame) = self.find(position)?;
        let mut moves = self.moves(position);
        if let Some(best) = moves.first()?.score {
            let best = best.max(self.ceiling(entry).unwrap_or(best));
            let margin = if best.is_decided() { 0 } else { EQUAL_WITHIN };
            let will_do = |score: Score| !score.is_loss() && best.value() - score.value() <= margin;
            moves.retain(|it| it.score.is_some_and(will_do));
        } else {
            let merit = |it: &BookMove| entry.merit(frame.inward(it.point));
            let best = moves.iter().map(merit).fold(0, i8::max);
            moves.retain(|it| merit(it) == best);
        }
        moves.choose(&mut ChaCha8Rng::seed_from_u64(seed)).copied()
    }

    /// Whether it is a book for this game.
    pub fn fits(&self, variant: Variant) -> bool {
        variant
            == self
                .variant
                .with_rule(self.rule().unwrap_or(variant.rule()))
    }

    /// Such as `15x15 renju`.
    pub fn game(&self) -> String {
        describe(self.variant.size(), self.rule())
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    fn rule(&self) -> Option<Rule> {
        self.has_rule.then_some(self.variant.rule())
    }

    fn find(&self, position: &Position) -> Option<(&Entry, Frame)> {
        let (key, frame) = Keys::of(position).canonical();
        let id = self
            .index
            .get(&key)
            .filter(|_| self.fits(position.variant()))?;
        position
            .outcome()
            .is_none()
            .then_some((&self.entries[*id], frame))
    }

    /// Finds or adds the entry of a position with so many stones.
    fn enter(&mut self, keys: Keys, stones: usize) -> (Id, Frame) {
        let (key, frame) = keys.canonical();
        let id = *self.index.entry(key).or_insert(self.entries.len());
        if id == self.entries.len() {
            self.entries.push(Entry {
                stones: stones as u16,
                ..Entry::default()
            });
        }
        (id, frame)
    }

    /// The stones that can be added to `entry`, and where they lead.
    fn answers<'a>(&'a self, entry: &'a Entry) -> impl Iterator<Item = (Point, &'a Entry)> {
        (entry.links.iter()).filter_map(|link| Some((link.made.point()?, &self.entries[link.to])))
    }
}

impl Entry {
    /// 1 for a move that a library labels as winning, -1 for one that it labels as losing.
    fn merit(&self, point: Point) -> i8 {
        let mut labels = self.notes.iter().flat_map(|notes| &notes.labels);
        let label = labels.find(|it| it.0 == point).map_or("", |it| &it.1);
        match label.trim_end_matches(|c: char| c.is_ascii_digit() || c == '*') {
            "a" | "W" | "w" => 1,
            "c" | "L" | "l" => -1,
            _ => 0,
        }
    }
}

fn describe(size: BoardSize, rule: Option<Rule>) -> String {
    rule.map_or_else(|| size.to_string(), |rule| format!("{size} {rule}"))
}

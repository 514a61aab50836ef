//! Opening books: positions, the moves between them, their labels, and what searches made of them.

mod choice;
mod growth;
mod key;
mod notes;
#[cfg(test)]
mod tests;
mod tree;

use smallvec::SmallVec;

use crate::game::{Move, Point, Position, Rule, SparseMap, Twins, Variant};
use crate::record::{Finding, RecordError};
use crate::search::Score;
use key::{Frame, Keys};
use notes::{KnownTexts, Notes};

/// An opening book: a tree that `engine book` grew, or any games, library or database. It finds a
/// position in any orientation, and by any order of moves.
///
/// ```
/// use pentad::{Point, book::Book};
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
    nodes: Vec<Node>,
    index: SparseMap<u64, Id>,
    known_texts: KnownTexts,
}

/// A move that a [`Book`] holds.
///
/// ```
/// let book = pentad::book::Book::from_bytes(b"(;BK[1];B[hh]BS[120,50000])")?;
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

/// Why a tree cannot go into a [`Book`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// It cannot be read, or its scores are of a later version.
    #[error(transparent)]
    Record(#[from] RecordError),
    /// It is of another board or rule.
    #[error("it is for {tree}, not for {book}")]
    OtherGame {
        /// The tree's game.
        tree: Variant,
        /// The book's.
        book: Variant,
    },
    /// It sets stones up.
    #[error("a book begins with black's move on an empty board")]
    SetUp,
    /// [`Book::reopen`] was given a file that is no book.
    #[error("this is no book that Pentad wrote")]
    NotABook,
    /// [`Book::reopen`] was given a book that holds these things besides.
    #[error("a book does not keep {}", .0.join(", "))]
    WouldLose(Vec<String>),
}

/// A node's place in the book.
type Id = usize;

/// A position. Its points are those of its canonical image.
#[derive(Clone, Debug, Default)]
struct Node {
    stones: u16,
    links: SmallVec<[Link; 1]>,
    /// What the search said that found the move to here.
    finding: Option<Finding>,
    /// The backed-up score, for the side that moved to here.
    value: Option<Score>,
    /// How far from best play the nearest search lies that is still to be made, if there is one.
    distance: Option<i32>,
    /// No move can be added: the game is over, or all are here.
    is_complete: bool,
    /// A tree from elsewhere may play on past the end. Those moves are kept, but never followed.
    is_over: bool,
    /// Few have any.
    notes: Option<Box<Notes>>,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    made: Move,
    to: Id,
}

impl Book {
    /// A book that holds the empty board.
    #[must_use]
    pub fn new(variant: Variant) -> Self {
        let mut book = Self {
            variant,
            has_rule: true,
            nodes: Vec::new(),
            index: SparseMap::default(),
            known_texts: KnownTexts::default(),
        };
        book.enter(Keys::of(&Position::new(variant)), 0);
        book
    }

    /// How many different positions it holds, the empty board included.
    #[must_use]
    pub fn positions(&self) -> usize {
        self.nodes.len()
    }

    /// The legal moves that it holds at `position`, best first. There are none on another board, or
    /// under another rule than the one that it names.
    #[must_use]
    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        let Some((node, frame)) = self.find(position) else {
            return Vec::new();
        };
        let legal = |(point, next): (Point, &Node)| {
            let (point, score) = (frame.outward(point), next.value);
            position
                .is_legal(point)
                .then_some(BookMove { point, score })
        };
        let mut moves: Vec<BookMove> = self.answers(node).filter_map(legal).collect();
        moves.sort_by_key(|it| std::cmp::Reverse(it.score));
        moves
    }

    /// Every label that it holds at `position`, whether on a move or not.
    ///
    /// ```
    /// let book = pentad::book::Book::from_bytes(b"(;B[hh];W[ii];B[jh]LB[ih:a3][aa:x];W[ih])")?;
    /// let (position, best) = ("h8 i9 j8".parse()?, "i8".parse()?);
    /// assert_eq!(book.labels(&position), [(best, "a3"), ("a1".parse()?, "x")]);
    /// assert_eq!(book.label(&position, best).as_deref(), Some("a3"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn labels(&self, position: &Position) -> Vec<(Point, &str)> {
        let Some((node, frame)) = self.find(position) else {
            return Vec::new();
        };
        let labels = node.notes.iter().flat_map(|notes| &notes.labels);
        labels
            .map(|(point, text)| (frame.outward(*point), &**text))
            .collect()
    }

    /// The labels of the move on `point` and of its twins, with spaces between them.
    #[must_use]
    pub fn label(&self, position: &Position, point: Point) -> Option<String> {
        let mut labels: Vec<&str> = self.labels_of(position, point).collect();
        labels.dedup();
        (!labels.is_empty()).then(|| labels.join(" "))
    }

    fn labels_of(&self, position: &Position, point: Point) -> impl Iterator<Item = &str> {
        let (labels, twins) = (self.labels(position).into_iter(), Twins::new(position));
        labels
            .filter(move |it| twins.are_alike(it.0, point))
            .map(|it| it.1)
    }

    /// Whether it is a book for this game.
    #[must_use]
    pub fn fits(&self, variant: Variant) -> bool {
        variant
            == self
                .variant
                .with_rule(self.rule().unwrap_or(variant.rule()))
    }

    /// Its board and its rule, which is an assumed one where its file names none.
    #[must_use]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    fn rule(&self) -> Option<Rule> {
        self.has_rule.then_some(self.variant.rule())
    }

    fn find(&self, position: &Position) -> Option<(&Node, Frame)> {
        let (key, frame) = Keys::of(position).canonical();
        let id = (self.index.get(&key)).filter(|_| self.fits(position.variant()))?;
        (position.outcome().is_none()).then_some((&self.nodes[*id], frame))
    }

    /// Finds or adds the node of a position with so many stones.
    fn enter(&mut self, keys: Keys, stones: usize) -> (Id, Frame) {
        let (key, frame) = keys.canonical();
        let id = *self.index.entry(key).or_insert(self.nodes.len());
        if id == self.nodes.len() {
            self.nodes.push(Node {
                stones: stones as u16,
                ..Node::default()
            });
        }
        (id, frame)
    }

    /// The stones that can be added to `node`, and where they lead.
    fn answers<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = (Point, &'a Node)> {
        let links = node.links.iter().filter(|_| !node.is_over);
        links.filter_map(|link| Some((link.made.point()?, &self.nodes[link.to])))
    }
}

//! Opening books: positions and the moves between them, with their labels, their games, and what
//! searches made of them.
//!
//! | To | Use |
//! |---|---|
//! | Look moves and labels up, or play from a book | [`Book::moves`], [`Book::labels`], [`Book::choose`] |
//! | Explore a collection of games | [`BookReader`], [`Book::moves_among`], [`Book::games`] |
//! | Keep analysis, and start from it | [`Book::learn`], [`Book::recall`] |
//! | Grow a book | [`Book::grow`], [`Book::merge`], [`Book::to_record`] |
//! | Test a library's labels | [`Audit`] |

mod audit;
mod choice;
mod explorer;
mod games;
mod growth;
mod images;
mod kept;
mod key;
mod lookup;
mod notes;
mod reader;
mod shelf;
#[cfg(test)]
mod tests;
mod tree;
mod value;

use smallvec::SmallVec;

use crate::analyze::Assessment;
use crate::game::{Move, Point, Position, Rule, SparseMap, Variant};
use crate::record::{self, RecordError};
use crate::search::Score;
use crate::solve::Strategy;
pub use audit::{Audit, AuditCounts, Check, Checked, Finding, Flaw};
pub use explorer::{BookGame, Filter, Tally};
use games::Games;
use kept::Kept;
use key::{Frame, Keys};
use notes::{KnownTexts, Notes};
pub use reader::BookReader;
use shelf::Shelved;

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
    /// Whether any node has kept analysis.
    has_analysis: bool,
    /// The trees that are too large for the index.
    shelf: Vec<Shelved>,
    /// Those of the trees that are proofs.
    strategies: Vec<Strategy>,
    games: Games,
    has_unindexed_games: bool,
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
    /// Pentad wrote has scores.
    pub score: Option<Score>,
    /// The same score, and how far it can be trusted.
    pub assessment: Option<Assessment>,
    /// The games in which it was played.
    pub tally: Tally,
}

/// Why a tree or a position cannot go into a [`Book`].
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
    /// [`Book::learn`] was given a position that no game can reach.
    #[error("no order of legal moves leads to this position, so a book cannot hold it")]
    Unreachable,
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
    links: SmallVec<Link, 1>,
    /// What the search said that found the move to here.
    finding: Option<record::Finding>,
    kept: Option<Box<Kept>>,
    /// The backed-up score, for the side that moved to here.
    value: Option<Assessment>,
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
            has_analysis: false,
            shelf: Vec::new(),
            strategies: Vec::new(),
            games: Games::default(),
            has_unindexed_games: false,
        };
        book.enter(Keys::of(&Position::new(variant)), 0);
        book
    }

    /// How many different positions it holds, the empty board included. Of games and libraries
    /// that were read to be consulted, only those within the first 100,000 moves are counted.
    #[must_use]
    pub fn positions(&self) -> usize {
        self.nodes.len()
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
        let id = self.index.get(&key).filter(|_| self.serves(position))?;
        Some((&self.nodes[*id], frame))
    }

    fn serves(&self, position: &Position) -> bool {
        self.fits(position.variant()) && position.outcome().is_none()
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

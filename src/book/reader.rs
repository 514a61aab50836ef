//! Reading files of any kind and size into a book that is to be consulted.

use super::Book;
use super::shelf::Shelved;
use crate::files::has_extension;
use crate::game::{Color, Variant};
use crate::record::{Collection, NodeId, Record, RecordError};
use crate::solve::Proof;

/// An indexed move takes about 200 bytes. Past so many, trees and games are scanned at each look-up.
const MOST_INDEXED: usize = 100_000;
const EXTENSIONS: [&str; 11] = [
    "bdt", "db", "lib", "pgn", "pos", "psq", "rec", "rif", "sav", "sgf", "txt",
];

/// Gathers a [`Book`] from several files, such as a folder of games.
///
/// ```
/// use pentad::book::{BookReader, Filter};
/// use pentad::Collection;
///
/// let mut reader = BookReader::new(None);
/// reader.add("a.sgf", &Collection::open(&b"(;PB[Ann]RE[B+];B[hh];W[ii];B[jh])"[..], None)?)?;
/// reader.add("b.sgf", &Collection::open(&b"(;PB[Bo]RE[W+];B[hh];W[gg];B[hi])"[..], None)?)?;
/// let (book, position) = (reader.finish()?, "h8".parse()?);
/// let tally = book.moves(&position)[0].tally;
/// assert_eq!((tally.games, tally.black_wins, tally.white_wins), (2, 1, 1));
///
/// let ann = Filter { player: Some("ann".to_owned()), color: None };
/// assert_eq!(Vec::from_iter(book.games(&position, &ann).map(|it| it.file)), ["a.sgf"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct BookReader {
    wanted: Option<Variant>,
    book: Option<Book>,
    /// How many more moves may be indexed.
    pub(super) room: usize,
    trees_read: usize,
    trees_taken: usize,
}

impl BookReader {
    /// The first game that suits `wanted` gives the board and the rule, or else the first of all. A
    /// file that does not itself name a rule serves under any.
    #[must_use]
    pub fn new(wanted: Option<Variant>) -> Self {
        Self {
            wanted,
            book: None,
            room: MOST_INDEXED,
            trees_read: 0,
            trees_taken: 0,
        }
    }

    /// Whether a file in a folder is worth adding, by its `name`.
    #[must_use]
    pub fn wants(name: &str) -> bool {
        (EXTENSIONS.iter()).any(|extension| has_extension(name.as_ref(), extension))
    }

    /// Adds the games and variations of a file called `name`. A move that cannot be played is left
    /// out, with all that follows it. Gives the numbers of the damaged games, which are skipped, and why.
    ///
    /// # Errors
    /// If no game of the file can be read, or it is a book that is damaged or of a later version.
    pub fn add(
        &mut self,
        name: &str,
        games: &Collection,
    ) -> Result<Vec<(usize, RecordError)>, RecordError> {
        let (mut damaged, mut has_good, mut is_book) = (Vec::new(), false, false);
        for (number, tree) in (1..).zip(Book::trees(games)) {
            is_book |= tree.as_ref().is_ok_and(Book::is_book);
            match tree.and_then(|tree| self.take(tree, name, number)) {
                Ok(()) => has_good = true,
                Err(error) if is_book => return Err(error),
                Err(error) => damaged.push((number, error)),
            }
        }
        if has_good {
            return Ok(damaged);
        }
        Err((damaged.into_iter().next()).map_or_else(|| RecordError::empty("game"), |it| it.1))
    }

    /// How many games so far are left out, since they are of another board or rule than the book.
    #[must_use]
    pub fn left_out(&self) -> usize {
        self.trees_read - self.trees_taken
    }

    /// The book.
    ///
    /// # Errors
    /// If no game was added.
    pub fn finish(self) -> Result<Book, RecordError> {
        let mut book = self.book.ok_or_else(|| RecordError::empty("game"))?;
        book.back_up();
        Ok(book)
    }

    fn take(&mut self, tree: Record, file: &str, number: usize) -> Result<(), RecordError> {
        let empty = || Book {
            has_rule: tree.is_rule_stated(),
            ..Book::new(tree.assumed_variant())
        };
        let gives_way = |book: &mut Book| {
            self.wanted
                .is_some_and(|it| !book.fits(it) && empty().fits(it))
        };
        if self.book.take_if(gives_way).is_some() {
            self.trees_taken = 0;
        }
        let book = self.book.get_or_insert_with(empty);
        if !book.fits(book.variant_of(&tree, tree.is_rule_stated())) {
            self.trees_read += 1;
            return Ok(());
        }
        let start = book.start_of(&tree)?;
        let has_players = Color::BOTH.iter().any(|&it| tree.name(it).is_some());
        let main_line = tree
            .continuation(NodeId::ROOT)
            .filter(|&it| tree.is_move(it));
        let is_linear = main_line.count() == tree.move_count();
        let is_proof = Proof::is_claimed_by(&tree);
        if is_proof && let Ok(proof) = Proof::from_record(&tree) {
            book.strategies.push(proof.strategy());
        }
        let is_game = !Book::is_book(&tree)
            && !is_proof
            && start.stones().is_empty()
            && (is_linear || has_players || tree.result().is_some());
        if is_game {
            book.games.add(&tree, book.variant, file, number);
        }
        let has_labels = || {
            tree.continuation(NodeId::ROOT)
                .any(|it| !tree.labels(it).is_empty())
        };
        if Book::is_book(&tree) {
            book.add(&tree)?;
        } else if let Some(room) = self.room.checked_sub(tree.move_count()) {
            self.room = room;
            book.add(&tree)?;
        } else if is_game && is_linear && (has_players || !has_labels()) {
            book.has_unindexed_games = true;
        } else {
            book.shelf.push(Shelved { tree, start });
        }
        self.trees_read += 1;
        self.trees_taken += 1;
        Ok(())
    }
}

impl Book {
    /// Reads a file in any format that [`Record::from_bytes`] does, as a [`BookReader`] would.
    ///
    /// # Errors
    /// If the file cannot be read, or its scores are of a later version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RecordError> {
        Self::from_games(&Collection::open(bytes, None)?, None)
    }

    /// The same, but the first game that suits `wanted` gives the board and the rule, if one does.
    ///
    /// # Errors
    /// As [`Book::from_bytes`].
    pub fn from_games(games: &Collection, wanted: Option<Variant>) -> Result<Self, RecordError> {
        let mut reader = BookReader::new(wanted);
        reader.add("", games)?;
        reader.finish()
    }

    /// The same book with all in its index, if it has anything that is not.
    pub(super) fn indexed(&self) -> Option<Self> {
        if self.shelf.is_empty() && !self.has_unindexed_games {
            return None;
        }
        let mut book = self.clone();
        book.has_unindexed_games = false;
        // These trees were checked as they were read.
        for shelved in std::mem::take(&mut book.shelf) {
            book.add(&shelved.tree).ok();
        }
        for stones in self.games.lines() {
            let mut line = self.blank_record();
            stones.fold(NodeId::ROOT, |node, (point, color)| {
                line.add(node, color, point.into())
            });
            book.add(&line).ok();
        }
        book.back_up();
        Some(book)
    }
}

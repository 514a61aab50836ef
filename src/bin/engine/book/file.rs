//! The file of a book that is growing.
//!
//! Each search is added to its end at once, as an SGF game of one line, so a run that is killed
//! loses nothing. Now and then the whole is written anew as one tree.

use std::path::Path;

use anyhow::ensure;
use pentad::book::Book;
use pentad::lab::{Access, AppendLog};
use pentad::record::{Record, Target};

use crate::records::{MAX_FILE_MIB, extension};

/// The tree is written anew when the lines are one for so many positions.
const POSITIONS_PER_LINE: usize = 50;
const FEWEST_LINES: usize = 20;

pub(super) struct BookFile {
    log: AppendLog,
    /// How many lines the file has taken since this run last wrote the tree.
    lines: Option<usize>,
}

impl BookFile {
    pub(super) fn lock(path: &Path) -> anyhow::Result<Self> {
        ensure!(
            extension(path)
                .and_then(Target::of_extension)
                .is_none_or(|it| it == Target::Sgf),
            "a book is written as SGF: name a .sgf file, and --merge any other"
        );
        let log = AppendLog::open(path, Access::Exclusive)?;
        Ok(Self { log, lines: None })
    }

    pub(super) fn is_new(&self) -> bool {
        self.log.length().is_ok_and(|it| it == 0)
    }

    /// Stores `line`, which `book` has just gained.
    pub(super) fn add(&mut self, line: &Record, book: &mut Book) -> anyhow::Result<()> {
        let most = FEWEST_LINES.max(book.positions() / POSITIONS_PER_LINE);
        if let Some(lines) = self.lines.as_mut().filter(|it| **it < most) {
            *lines += 1;
            return Ok(self.log.append(line.to_sgf().as_bytes())?);
        }
        self.save(book)
    }

    /// Writes the book as one tree.
    pub(super) fn save(&mut self, book: &mut Book) -> anyhow::Result<()> {
        book.back_up();
        let sgf = book.to_record().to_sgf();
        // The lines that follow need room too.
        ensure!(
            sgf.len() as u64 <= (MAX_FILE_MIB << 20) / 8 * 7,
            "the book would pass the {MAX_FILE_MIB} MiB that can be read"
        );
        self.lines = Some(0);
        Ok(self.log.replace(sgf.as_bytes())?)
    }
}

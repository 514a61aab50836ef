//! The file of a book that is growing or learning.
//!
//! Each search is added to its end at once, as an SGF game of one line, so a run that is killed
//! loses nothing. Now and then the whole is written anew as one tree.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{anyhow, ensure};
use pentad::book::{Book, BookError};
use pentad::lab::{Access, AppendLog};
use pentad::record::{ReadOptions, Record, Target};

use crate::records::{self, MAX_FILE_MIB, extension};

/// The tree is written anew when the lines are one for so many positions.
const POSITIONS_PER_LINE: usize = 50;
const FEWEST_LINES: usize = 20;

pub(crate) struct BookFile {
    log: AppendLog,
    /// How many lines the file has taken since this run last wrote the tree.
    lines: Option<usize>,
}

impl BookFile {
    pub(crate) fn lock(path: &Path) -> anyhow::Result<Self> {
        ensure!(
            extension(path)
                .and_then(Target::of_extension)
                .is_none_or(|it| it == Target::Sgf),
            "a book is written as SGF: name a .sgf file, and take any other in with `engine book --merge`"
        );
        let log = AppendLog::open(path, Access::Exclusive)?;
        Ok(Self { log, lines: None })
    }

    pub(super) fn is_new(&self) -> bool {
        self.log.length().is_ok_and(|it| it == 0)
    }

    /// The book that the file holds, or if it is new an empty one of the fallback game.
    pub(crate) fn read(&self, options: ReadOptions) -> anyhow::Result<Book> {
        if self.is_new() {
            return Ok(Book::new(options.fallback));
        }
        Book::reopen(&records::open(self.log.path(), options)?).map_err(|error| match error {
            BookError::NotABook => {
                anyhow!("{error}; name a new file, and --merge this one with `engine book`")
            }
            BookError::WouldLose(_) => anyhow!("{error}; `engine book --force` drops that"),
            _ => error.into(),
        })
    }

    /// Adds `lines` of SGF. They can be read only after a whole tree.
    pub(crate) fn append(&mut self, lines: &str, options: ReadOptions) -> anyhow::Result<()> {
        let (mut file, mut end) = (File::open(self.log.path())?, [0; 2]);
        let read = file
            .seek(SeekFrom::End(-2))
            .and_then(|_| file.read_exact(&mut end));
        // Windows cannot replace a file that is open.
        drop(file);
        if read.is_err() || end != *b")\n" {
            self.save(&mut self.read(options)?)?;
        }
        self.log.append(lines.as_bytes())?;
        Ok(self.log.sync()?)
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
    pub(crate) fn save(&mut self, book: &mut Book) -> anyhow::Result<()> {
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

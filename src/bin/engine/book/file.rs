//! The file of a book that is growing.
//!
//! Each search is added to its end at once, as an SGF game of one line, so a run that is killed
//! loses nothing. Now and then the whole is written anew as one tree.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::ensure;
use pentad::files::write_atomically;
use pentad::opening::Book;
use pentad::record::{Record, Target};

use crate::destination::is_vacant;
use crate::records::{MAX_FILE_MIB, extension};

/// The tree is written anew when the lines are one for so many positions.
const POSITIONS_PER_LINE: usize = 50;
const FEWEST_LINES: usize = 20;
/// A run that has just been killed holds its lock for a moment.
const LOCK_WAITS_MS: [u64; 4] = [0, 20, 100, 400];

pub(super) struct BookFile {
    path: PathBuf,
    /// The tree is replaced again and again, so the lock is on a file beside it.
    lock: (File, PathBuf),
    /// The end of the file, and how many lines it has taken since this run last wrote the tree.
    end: Option<(File, usize)>,
}

impl BookFile {
    pub(super) fn lock(path: &Path) -> anyhow::Result<Self> {
        ensure!(
            extension(path)
                .and_then(Target::of_extension)
                .is_none_or(|it| it == Target::Sgf),
            "a book is written as SGF: name a .sgf file, and --merge any other"
        );
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let lock_path = path.with_added_extension("lock");
        let lock = File::options().append(true).create(true).open(&lock_path)?;
        let is_held = |wait| {
            thread::sleep(Duration::from_millis(wait));
            // Not every file system has locks.
            matches!(lock.try_lock(), Err(TryLockError::WouldBlock))
        };
        ensure!(
            !LOCK_WAITS_MS.into_iter().all(is_held),
            "another run is growing this book; grow a second file, and --merge it"
        );
        let (lock, end) = ((lock, lock_path), None);
        Ok(Self { path, lock, end })
    }

    pub(super) fn is_new(&self) -> bool {
        is_vacant(&self.path)
    }

    /// Stores `line`, which `book` has just gained.
    pub(super) fn add(&mut self, line: &Record, book: &mut Book) -> anyhow::Result<()> {
        let most = FEWEST_LINES.max(book.positions() / POSITIONS_PER_LINE);
        if let Some((end, lines)) = self.end.as_mut().filter(|it| it.1 < most) {
            *lines += 1;
            return Ok(end.write_all(line.to_sgf().as_bytes())?);
        }
        self.save(book)?;
        self.end = Some((File::options().append(true).open(&self.path)?, 0));
        Ok(())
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
        self.end = None;
        Ok(write_atomically(&self.path, sgf.as_bytes())?)
    }
}

impl Drop for BookFile {
    fn drop(&mut self) {
        let (lock, path) = &self.lock;
        if lock.metadata().is_ok_and(|it| it.len() == 0) {
            fs::remove_file(path).ok();
        }
    }
}

/// What a viewer has added to a book, and writing it anew would drop.
pub(super) fn unkept(tree: &Record) -> Vec<String> {
    let has_details = tree.tags.len() > 1 || tree.names != [None, None];
    let details = has_details.then(|| "details such as names and dates".to_owned());
    tree.source.unread.iter().cloned().chain(details).collect()
}

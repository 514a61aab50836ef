//! The file of `--learn`.
//!
//! Each result is appended as it comes, under a lock that is held only while it is written, so several
//! runs can share the file. At the end it is read again and written as one tree.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::Context;
use pentad::analyze::Knowledge;
use pentad::book::Book;
use pentad::files::check_writable;
use pentad::{Position, ReadOptions};

use crate::book::BookFile;
use crate::output::printable_path;

/// Each try for the lock waits half a second.
const LOCK_TRIES: usize = 20;

pub(super) struct Keeper {
    path: PathBuf,
    options: ReadOptions,
    has_written: bool,
    /// The first one. The analysis goes on, and is shown before it.
    failure: Option<anyhow::Error>,
}

impl Keeper {
    /// Reads the book, and refuses one that could not take `position`. A new one is of the fallback game.
    pub(super) fn open(
        path: &Path,
        position: &Position,
        options: ReadOptions,
    ) -> anyhow::Result<(Self, Book)> {
        let keeper = Self {
            path: path.to_owned(),
            options,
            has_written: false,
            failure: None,
        };
        let read = || {
            check_writable(path)?;
            let book = keeper.lock()?.read(options)?;
            book.check_learnable(position)?;
            anyhow::Ok(book)
        };
        let book = read().with_context(|| keeper.name())?;
        Ok((keeper, book))
    }

    /// Adds what is new in `found` to `book` and to the file.
    pub(super) fn keep(&mut self, book: &mut Book, position: &Position, found: &Knowledge) {
        let mut store = || {
            let lines = book.learn(position, found)?;
            if !lines.is_empty() {
                self.lock()?.append(&lines, self.options)?;
                self.has_written = true;
            }
            anyhow::Ok(())
        };
        let failure = store().err();
        self.failure = self.failure.take().or(failure);
    }

    pub(super) fn finish(mut self) -> anyhow::Result<()> {
        let failure = self.failure.take();
        let tidy = || {
            let mut file = self.lock()?;
            let mut book = file.read(self.options)?;
            file.save(&mut book)
        };
        match failure {
            Some(failure) => Err(failure.context("the analysis is not kept")),
            None if self.has_written => tidy().context("the analysis is kept, but not as one tree"),
            None => Ok(()),
        }
        .with_context(|| self.name())
    }

    fn lock(&self) -> anyhow::Result<BookFile> {
        let is_busy = |error: &anyhow::Error| {
            (error.downcast_ref::<std::io::Error>())
                .is_some_and(|it| it.kind() == ErrorKind::ResourceBusy)
        };
        let mut tries = (1..LOCK_TRIES).map(|_| BookFile::lock(&self.path));
        (tries.find(|it| !it.as_ref().is_err_and(is_busy)))
            .unwrap_or_else(|| BookFile::lock(&self.path))
    }

    fn name(&self) -> String {
        format!("--book {}", printable_path(&self.path))
    }
}

//! The books that a batch has read, which its threads share.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use pentad::book::Book;
use pentad::{Position, ReadOptions, Variant};

use crate::book_args::BookArgs;
use crate::records::ReadArgs;

/// Memory must not grow with the requests, however many books they name.
const MOST_BOOKS: usize = 8;

/// All that decides what is read. A file that has changed is read again.
type Key = (PathBuf, Option<(u64, SystemTime)>, Variant, ReadOptions);

/// The one that was used last comes last.
#[derive(Default)]
pub(super) struct Shelf(Mutex<VecDeque<(Key, Arc<Book>)>>);

impl Shelf {
    /// What [`BookArgs::load_for`] gives.
    pub(super) fn book(
        &self,
        args: &BookArgs,
        position: &Position,
        reading: ReadArgs,
    ) -> anyhow::Result<Option<Arc<Book>>> {
        let Some(path) = &args.book else {
            return Ok(None);
        };
        let state = (path
            .metadata()
            .and_then(|it| Ok((it.len(), it.modified()?))))
        .ok();
        let key = (path.clone(), state, position.variant(), reading.options());
        // The other threads wait while one reads, since they probably want the same book.
        let mut books = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let place = books.iter().position(|it| it.0 == key);
        let book = match place.and_then(|place| books.remove(place)) {
            Some((_, book)) => Some(book),
            None => args.load_for(position, reading)?.map(Arc::new),
        };
        if books.len() == MOST_BOOKS {
            books.pop_front();
        }
        books.extend(book.clone().map(|book| (key, book)));
        Ok(book)
    }
}

//! The option `--book`.

use std::path::PathBuf;

use anyhow::Context;
use pentad::book::Book;
use pentad::{Position, ReadOptions, Variant};

use super::output::{print_note, printable_path};
use super::records::{self, ReadArgs};

/// `--book`.
#[derive(clap::Args)]
pub(super) struct BookArgs {
    /// An opening book: one that `engine book` grew, or any SGF tree, RenLib library or games
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
}

impl BookArgs {
    pub(super) fn load(&self, variant: Variant, reading: ReadArgs) -> anyhow::Result<Option<Book>> {
        let load = |path: &PathBuf| {
            let read = || {
                anyhow::Ok(Book::from_games(
                    &records::open(
                        path,
                        ReadOptions {
                            fallback: variant,
                            ..reading.options()
                        },
                    )?,
                    Some(variant),
                )?)
            };
            read().with_context(|| format!("--book {}", printable_path(path)))
        };
        self.book.as_ref().map(load).transpose()
    }

    /// As [`BookArgs::load`], with a note if the book is of no use at `position`.
    pub(super) fn load_for(
        &self,
        position: &Position,
        reading: ReadArgs,
    ) -> anyhow::Result<Option<Book>> {
        let book = self.load(position.variant(), reading)?;
        if let Some(book) = book.as_ref().filter(|it| !it.fits(position.variant())) {
            print_note(&format!(
                "note: the book is for {}, and has no moves in this game",
                book.variant()
            ));
        }
        Ok(book)
    }
}

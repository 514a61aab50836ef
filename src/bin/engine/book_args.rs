//! The option `--book`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, ensure};
use pentad::book::{Book, BookReader};
use pentad::{Position, ReadOptions, Variant};

use super::output::{print_note, printable_path};
use super::records::{self, ReadArgs};

/// Further damaged games are only counted.
const MOST_NAMED: usize = 10;

/// `--book`.
#[derive(clap::Args)]
pub(super) struct BookArgs {
    /// An opening book: one that Pentad wrote, any SGF tree or RenLib library, or a file or a folder of games
    #[arg(long, value_name = "FILE")]
    pub(super) book: Option<PathBuf>,
}

impl BookArgs {
    pub(super) fn load(&self, variant: Variant, reading: ReadArgs) -> anyhow::Result<Option<Book>> {
        let options = ReadOptions {
            fallback: variant,
            ..reading.options()
        };
        let load = |path: &PathBuf| {
            read(path, options).with_context(|| format!("--book {}", printable_path(path)))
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

/// Reads a file or a folder. What is damaged is named and skipped, as long as something is not.
fn read(path: &Path, options: ReadOptions) -> anyhow::Result<Book> {
    let (mut reader, mut skipped) = (BookReader::new(Some(options.fallback)), Vec::new());
    let is_folder = path.is_dir();
    let files = if is_folder {
        files_in(path)?
    } else {
        vec![path.to_owned()]
    };
    ensure!(!files.is_empty(), "the folder holds no game files");
    for file in &files {
        let name = printable_path(file);
        match records::open(file, options).and_then(|games| Ok(reader.add(&name, &games)?)) {
            Ok(damaged) => skipped.extend(
                (damaged.iter())
                    .map(|(number, cause)| format!("{name}: game {number} is skipped: {cause}")),
            ),
            Err(cause) if is_folder => skipped.push(format!("{name} is skipped: {cause}")),
            Err(cause) => return Err(cause),
        }
    }
    for remark in skipped.iter().take(MOST_NAMED) {
        print_note(&format!("note: {remark}"));
    }
    if skipped.len() > MOST_NAMED {
        print_note(&format!(
            "note: {} more are skipped",
            skipped.len() - MOST_NAMED
        ));
    }
    let (left_out, book) = (reader.left_out(), reader.finish()?);
    if left_out > 0 {
        let variant = book.variant();
        print_note(&format!(
            "note: games that are not of {variant} are left out: {left_out}"
        ));
    }
    Ok(book)
}

/// The game files in a folder and in those below it, in the order of their names.
fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut files, mut folders) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            let (entry, path) = entry.map(|it| (it.file_type(), it.path()))?;
            if entry?.is_dir() {
                folders.push(path);
            } else if BookReader::wants(&path.to_string_lossy()) && path.is_file() {
                files.push(path);
            }
        }
    }
    files.sort_unstable();
    Ok(files)
}

//! Games and openings, from and to paths.

use std::ffi::OsStr;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use pentad::record::{Collection, ReadOptions, Record, parse_openings};
use pentad::{BoardSize, Notation, Point, Rows, Variant, files, linked_moves};

use super::output::printable_path;

pub(super) const MAX_FILE_MIB: u64 = 64;
/// RenjuNet's database is read a game at a time.
const MAX_RIF_MIB: u64 = 128;

/// How points and text are to be read where a format does not say.
#[derive(Clone, Copy, Default, clap::Args)]
pub(super) struct ReadArgs {
    /// Where row 1 of points like h8 lies, in input, output and pictures
    #[arg(long, value_name = "SIDE", env = "PENTAD_ROWS", default_value = "top", value_parser = rows)]
    pub(super) rows: Rows,
    /// The encoding of a file that does not record its own, such as gbk or windows-1252 [default: utf-8]
    #[arg(long, value_name = "NAME", value_parser = pentad::text::encoding)]
    pub(super) encoding: Option<&'static Encoding>,
    /// Read each line of a list of moves as a game, even if together they could be one
    #[arg(long)]
    game_per_line: bool,
}

/// An empty variable counts as unset.
fn rows(side: &str) -> Result<Rows, &'static str> {
    match side.trim().to_ascii_lowercase().as_str() {
        "top" | "" => Ok(Rows::Top),
        "bottom" => Ok(Rows::Bottom),
        _ => Err("--rows and PENTAD_ROWS take top or bottom"),
    }
}

impl ReadArgs {
    pub(super) fn notation(self, size: BoardSize) -> Notation {
        Notation::new(size).with_rows(self.rows)
    }

    /// Opens a file, or a link to gomocalc. A list of moves is taken to be on a board of `size`.
    pub(super) fn open(self, path: &Path, size: BoardSize) -> anyhow::Result<Collection<'static>> {
        let options = ReadOptions {
            encoding: self.encoding.unwrap_or(UTF_8),
            notation: self.notation(size),
            game_per_line: self.game_per_line,
        };
        let link = path.to_str().filter(|it| linked_moves(it).is_some());
        let bytes = link.map_or_else(|| read(path), |link| Ok(link.into()))?;
        Ok(Collection::open_with(bytes, extension(path), options)?)
    }
}

pub(super) fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    let is_rif = files::has_extension(path, "rif");
    files::read_within(path, if is_rif { MAX_RIF_MIB } else { MAX_FILE_MIB })
}

pub(super) fn extension(path: &Path) -> Option<&str> {
    path.extension().and_then(OsStr::to_str)
}

pub(super) fn open(path: &Path) -> anyhow::Result<Collection<'static>> {
    ReadArgs::default().open(path, BoardSize::default())
}

pub(super) fn read_openings(path: &Path, variant: Variant) -> anyhow::Result<Vec<Vec<Point>>> {
    Ok(parse_openings(&read(path)?, variant)?)
}

/// What the user should know of how `record` was read, before `variant` is set on it.
pub(super) fn remarks(record: &Record, variant: Variant, is_rule_given: bool) -> Vec<String> {
    // The rules differ only in what surrounds a row.
    let longer_side = variant.size().sides().map_or(u32::MAX, |(x, y)| x.max(y));
    let is_assumed =
        !is_rule_given && record.rule.is_none() && longer_side > variant.connect().into();
    let assumed = format!(
        "no rule is named, so {} is assumed; --rule names another",
        variant.rule()
    );
    is_assumed
        .then_some(assumed)
        .into_iter()
        .chain(record.doubts())
        .collect()
}

/// Prints remarks about the file at `path`.
pub(super) fn print_remarks(path: &Path, remarks: impl IntoIterator<Item = String>) {
    for remark in remarks {
        super::output::print_note(&format!("note: {}: {remark}", printable_path(path)));
    }
}

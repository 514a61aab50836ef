//! Games and openings, from and to paths.

use std::ffi::OsStr;
use std::path::Path;

use crate::files;
use crate::game::{Point, Variant};
use crate::record::{Collection, Record, parse_openings, psq};

pub(super) fn open(path: &Path) -> anyhow::Result<Collection<'static>> {
    let extension = path.extension().and_then(OsStr::to_str);
    Ok(Collection::open(files::read(path)?, extension)?)
}

pub(super) fn read_openings(path: &Path, variant: Variant) -> anyhow::Result<Vec<Vec<Point>>> {
    Ok(parse_openings(&files::read(path)?, variant)?)
}

/// Writes psq if `path` ends in `.psq`, and SGF otherwise.
pub(super) fn save(record: &Record, path: &Path) -> anyhow::Result<()> {
    let text = if files::has_extension(path, "psq") {
        psq::format(record)?
    } else {
        record.to_sgf()
    };
    Ok(files::write_atomically(path, text.as_bytes())?)
}

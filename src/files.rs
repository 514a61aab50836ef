//! Reading a file within a limit, and with the feature `lab`, replacing one all at once.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

#[cfg(feature = "lab")]
use tempfile::NamedTempFile;

/// TOML can take 80 times its size to parse.
const MAX_DOCUMENT_MIB: u64 = 4;

/// Reads a file that is parsed whole, such as weights.
///
/// # Errors
/// If it cannot be read, or is larger than 4 MiB.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    read_within(path, MAX_DOCUMENT_MIB)
}

/// Reads a file of at most so many `mebibytes`.
///
/// # Errors
/// If it cannot be read, or is larger.
pub fn read_within(path: &Path, mebibytes: u64) -> io::Result<Vec<u8>> {
    let limit = mebibytes << 20;
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    // A pipe has no length, so the reading is bounded too.
    if file.metadata()?.len() > limit
        || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit
    {
        return Err(too_large(mebibytes));
    }
    Ok(bytes)
}

/// Holds `bytes` that came from elsewhere to the limit of [`read`].
pub(crate) fn check_size(bytes: &[u8]) -> io::Result<()> {
    if bytes.len() as u64 > MAX_DOCUMENT_MIB << 20 {
        return Err(too_large(MAX_DOCUMENT_MIB));
    }
    Ok(())
}

fn too_large(mebibytes: u64) -> io::Error {
    let cause = format!("the file is larger than {mebibytes} MiB");
    io::Error::new(io::ErrorKind::FileTooLarge, cause)
}

/// Writes `bytes` to `path`. Whatever goes wrong, the file is either as it was or complete.
///
/// # Errors
/// As [`check_writable`], or if the disk fails.
#[cfg(feature = "lab")]
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (mut draft, path) = create_draft(path)?;
    if let Ok(old) = path.metadata() {
        // Not every file system has permissions.
        draft.as_file().set_permissions(old.permissions()).ok();
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// Tells whether [`write_atomically`] could write to `path`, and changes nothing.
///
/// # Errors
/// If the path names something other than a file, or no file can be made in its folder.
#[cfg(feature = "lab")]
pub fn check_writable(path: &Path) -> io::Result<()> {
    create_draft(path).map(drop)
}

/// A new file, and the path that it is to take. A link keeps pointing at the file that it names.
#[cfg(feature = "lab")]
fn create_draft(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let refusal = match path.parent() {
        _ if path.is_dir() => "this is a folder",
        _ if path.exists() && !path.is_file() => "not a regular file",
        Some(folder) if folder.is_dir() => {
            // The builder's own files are private to their owner.
            let create = |path: &Path| File::create_new(path);
            let draft = tempfile::Builder::new().make_in(folder, create)?;
            return Ok((draft, path));
        }
        _ => "there is no such folder",
    };
    Err(io::Error::other(refusal))
}

/// Whether the name of `path` ends in this extension, in either case.
#[must_use]
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

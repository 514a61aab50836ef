//! Reading a file within a limit, and replacing one all at once.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process;

/// TOML can take 80 times its size to parse.
const MAX_DOCUMENT_MIB: u64 = 4;

/// Reads a file that is parsed whole, such as weights.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    read_within(path, MAX_DOCUMENT_MIB)
}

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
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link keeps pointing at the file that it names.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|it| !it.is_file()) {
        return Err(io::Error::other("not a regular file"));
    }
    let (mut file, draft) = create_draft(&path)?;
    if let Some(old) = old {
        // Not every file system has permissions.
        file.set_permissions(old.permissions()).ok();
    }
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    #[cfg_attr(target_family = "wasm", expect(clippy::drop_non_drop))]
    drop(file);
    (written.and_then(|()| fs::rename(&draft, &path))).inspect_err(|_| _ = fs::remove_file(&draft))
}

/// A new file beside `path`, since a rename stays within one file system.
fn create_draft(path: &Path) -> io::Result<(File, PathBuf)> {
    let mut number = 0_u64;
    loop {
        let draft = path.with_file_name(format!(".pentad-{}-{number}.tmp", process::id()));
        match File::create_new(&draft) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            file => return Ok((file?, draft)),
        }
    }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

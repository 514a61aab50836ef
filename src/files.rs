//! Reading a file within a limit, and replacing one all at once.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

const MAX_FILE_MIB: u64 = 64;

pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let limit = MAX_FILE_MIB << 20;
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    // A pipe has no length, so the reading is bounded too.
    if file.metadata()?.len() > limit
        || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit
    {
        let cause = format!("the file is larger than {MAX_FILE_MIB} MiB");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    Ok(bytes)
}

/// Writes `bytes` to `path`. Whatever goes wrong, the file is either as it was or complete.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link keeps pointing at the file that it names.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    // Unlike `tempfile_in`, this gives the file the usual permissions.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

//! A file that a command is to write, and what it may replace.

use std::path::Path;

use anyhow::{Context, ensure};
use pentad::files::write_atomically;

use super::records;

pub(super) struct Destination<'a> {
    pub(super) path: &'a Path,
    /// The file that the command reads.
    pub(super) input: Option<&'a Path>,
    pub(super) force: bool,
}

impl Destination<'_> {
    /// Refuses a path that cannot be written, the input, and contents that `may_replace` rejects.
    pub(super) fn check(&self, may_replace: impl FnOnce(&[u8]) -> bool) -> anyhow::Result<()> {
        let path = self.path;
        let check = || {
            ensure!(!path.is_dir(), "this is a folder");
            let folder = path.parent().filter(|it| !it.as_os_str().is_empty());
            ensure!(folder.is_none_or(Path::is_dir), "there is no such folder");
            ensure!(path.is_file() || !path.exists(), "not a regular file");
            if self.force || is_vacant(path) {
                return Ok(());
            }
            let input = self.input.and_then(|it| it.canonicalize().ok());
            ensure!(
                input != Some(path.canonicalize()?),
                "this is the input; --force replaces it"
            );
            ensure!(
                records::read(path).is_ok_and(|old| may_replace(&old)),
                "the file exists, and is not known to be this command's own; --force replaces it"
            );
            Ok(())
        };
        check().with_context(|| path.display().to_string())
    }

    /// Checks again, since the file may have changed during a long search, and writes.
    pub(super) fn write(
        &self,
        bytes: &[u8],
        may_replace: impl FnOnce(&[u8]) -> bool,
    ) -> anyhow::Result<()> {
        self.check(|old| old == bytes || may_replace(old))?;
        write_atomically(self.path, bytes).with_context(|| self.path.display().to_string())
    }

    /// Whether `contents`, found at this path, begin with a game.
    pub(super) fn is_record(&self, contents: &[u8]) -> bool {
        let games = pentad::record::Collection::open(contents, records::extension(self.path));
        games.is_ok_and(|games| games.game(1).is_ok())
    }
}

/// Whether writing to `path` would lose nothing.
pub(super) fn is_vacant(path: &Path) -> bool {
    !path
        .metadata()
        .is_ok_and(|it| !it.is_file() || it.len() > 0)
}

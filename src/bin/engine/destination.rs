//! The one rule for writing: no command replaces a file that has other content without `--force`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use pentad::files::{check_writable, write_atomically};

/// The file has content that the command did not write.
#[derive(Debug, thiserror::Error)]
#[error("the file exists; --force replaces it")]
pub(super) struct Occupied;

/// A file that a command is to write.
pub(super) struct Destination {
    path: PathBuf,
    force: bool,
    /// What this run last wrote there or resumed from, which it may replace.
    own: Option<Vec<u8>>,
}

impl Destination {
    /// Refuses, before any long work, a path that cannot be written or a file with content.
    pub(super) fn claim(path: &Path, force: bool) -> anyhow::Result<Self> {
        let destination = Self::new(path, force);
        destination.check(&[])?;
        Ok(destination)
    }

    /// For a run that goes on from the file. It may replace the file while nobody else changes it.
    pub(super) fn resume(path: &Path) -> Self {
        Self {
            own: path.is_file().then(|| fs::read(path).ok()).flatten(),
            ..Self::new(path, false)
        }
    }

    /// For a command that has its result at once, and so can tell that the file holds the same.
    pub(super) fn new(path: &Path, force: bool) -> Self {
        let (path, own) = (path.to_owned(), None);
        Self { path, force, own }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Checks again, since the file may have changed during the work, and writes all or nothing.
    pub(super) fn write(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        self.check(bytes)?;
        write_atomically(&self.path, bytes).with_context(|| self.path.display().to_string())?;
        self.own = Some(bytes.to_vec());
        Ok(())
    }

    fn check(&self, new: &[u8]) -> anyhow::Result<()> {
        let check = || {
            check_writable(&self.path)?;
            let is_own = || self.own.as_deref().is_some_and(|own| self.holds(own));
            ensure!(
                self.force || is_vacant(&self.path) || self.holds(new) || is_own(),
                Occupied
            );
            Ok(())
        };
        check().with_context(|| self.path.display().to_string())
    }

    fn holds(&self, bytes: &[u8]) -> bool {
        (self.path.metadata()).is_ok_and(|it| it.len() == bytes.len() as u64)
            && fs::read(&self.path).is_ok_and(|old| old == bytes)
    }
}

/// Whether writing to `path` would lose nothing.
pub(super) fn is_vacant(path: &Path) -> bool {
    !path
        .metadata()
        .is_ok_and(|it| !it.is_file() || it.len() > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_occupied<T>(result: anyhow::Result<T>) -> bool {
        result.is_err_and(|error| error.is::<Occupied>())
    }

    #[test]
    fn only_nothing_the_same_or_its_own_is_replaced_without_force() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("file");
        fs::write(path, "").unwrap();
        let mut first = Destination::claim(path, false).unwrap();
        let mut second = Destination::claim(path, false).unwrap();
        first.write(b"one").unwrap();
        first.write(b"two").unwrap();
        assert!(is_occupied(Destination::claim(path, false)));
        assert!(is_occupied(second.write(b"one")));
        second.write(b"two").unwrap();

        Destination::resume(path).write(b"six").unwrap();
        assert!(is_occupied(first.write(b"ten")));
        assert_eq!(fs::read(path).unwrap(), b"six");
        let mut forced = Destination::claim(path, true).unwrap();
        forced.write(b"ten").unwrap();
        assert_eq!(fs::read(path).unwrap(), b"ten");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_path_that_cannot_be_written_is_refused_even_with_force() {
        let folder = tempfile::tempdir().unwrap();
        for (name, cause) in [("", "this is a folder"), ("no/file", "no such folder")] {
            let error = Destination::claim(&folder.path().join(name), true).err();
            assert!(format!("{:#}", error.unwrap()).ends_with(cause));
        }
    }
}

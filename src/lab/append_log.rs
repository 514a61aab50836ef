//! A locked file that grows by whole entries, so that a run can be killed and go on later.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use same_file::Handle;

use crate::files::write_atomically;

/// A run that has just been killed holds its lock for a moment.
const LOCK_WAITS_MS: [u64; 4] = [0, 20, 100, 400];

/// Whether other runs may add to an [`AppendLog`] at the same time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// No other run may open it.
    Exclusive,
    /// Other runs that share it may.
    Shared,
}

/// A file that a run adds entries to, under a lock.
///
/// Each entry reaches the system as it is added, so a kill can tear only the last one. The log knows
/// no format: its owner finds where the whole entries end, and [truncates](Self::truncate) it there.
#[derive(Debug)]
pub struct AppendLog {
    path: PathBuf,
    file: File,
    /// This run made the file, and removes it again if it adds nothing.
    is_new: bool,
    lock: Lock,
}

impl AppendLog {
    /// Locks the file at `path`, and creates it if need be.
    ///
    /// # Errors
    /// With [`io::ErrorKind::ResourceBusy`] if another run holds it, or if it cannot be written.
    pub fn open(path: &Path, access: Access) -> io::Result<Self> {
        // Every name of the file must lead to the same lock.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if path.exists() && !path.is_file() {
            return Err(io::Error::other("not a regular file"));
        }
        let lock = Lock::take(path.with_added_extension("lock"), access)?;
        Ok(Self {
            is_new: path.symlink_metadata().is_err(),
            file: open_end(&path)?,
            path,
            lock,
        })
    }

    /// Where the file is, for reading it.
    #[must_use]
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its length in bytes.
    ///
    /// # Errors
    /// If the system does not tell.
    pub fn length(&self) -> io::Result<u64> {
        Ok(self.file.metadata()?.len())
    }

    /// Adds all of `entry`, or none of it.
    ///
    /// # Errors
    /// If it cannot be written, as on a full disk.
    pub fn append(&mut self, entry: &[u8]) -> io::Result<()> {
        let length = self.length()?;
        // If truncating fails too, the next run finds a torn entry.
        (self.file.write_all(entry)).inspect_err(|_| _ = self.truncate(length))
    }

    /// Drops all that follows the first `length` bytes.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn truncate(&mut self, length: u64) -> io::Result<()> {
        // Windows does not let a handle that appends shorten its file.
        (File::options().write(true).open(&self.path)?).set_len(length)
    }

    /// Replaces all the entries at once, and keeps the lock.
    ///
    /// # Errors
    /// If the file cannot be written. It is then as it was.
    pub fn replace(&mut self, bytes: &[u8]) -> io::Result<()> {
        write_atomically(&self.path, bytes)?;
        self.file = open_end(&self.path)?;
        Ok(())
    }

    /// Waits until the entries are on the disk, where they survive a power cut too.
    ///
    /// # Errors
    /// If the disk fails.
    pub fn sync(&self) -> io::Result<()> {
        self.file.sync_all()
    }
}

impl Drop for AppendLog {
    fn drop(&mut self) {
        if self.lock.take_alone() {
            if self.is_new && is_empty(&self.file) {
                fs::remove_file(&self.path).ok();
            }
            // A file that was there under the lock's name, and holds something, is the user's.
            if is_empty(&self.lock.file) {
                fs::remove_file(&self.lock.path).ok();
            }
        }
    }
}

fn open_end(path: &Path) -> io::Result<File> {
    File::options().append(true).create(true).open(path)
}

fn is_empty(file: &File) -> bool {
    file.metadata().is_ok_and(|it| it.len() == 0)
}

/// A lock on a file beside the log. One on the log itself would not outlast its replacement, and
/// on Windows would keep readers out.
#[derive(Debug)]
pub(super) struct Lock {
    path: PathBuf,
    file: File,
}

impl Lock {
    pub(super) fn take(path: PathBuf, access: Access) -> io::Result<Self> {
        for wait in LOCK_WAITS_MS {
            thread::sleep(Duration::from_millis(wait));
            // Windows cannot lock a file that is open for appending alone.
            let mut options = File::options();
            let file = options.read(true).write(true).create(true).open(&path)?;
            // The last holder may have removed the file between our opening and locking it.
            if try_lock(&file, access)? && Handle::from_path(&path).ok() == handle(&file) {
                return Ok(Self { path, file });
            }
        }
        let cause = "another run is writing this file";
        Err(io::Error::new(io::ErrorKind::ResourceBusy, cause))
    }

    /// Trades the lock for an exclusive one, unless another run holds it too.
    fn take_alone(&self) -> bool {
        self.file.unlock().ok();
        try_lock(&self.file, Access::Exclusive).unwrap_or(false)
            && Handle::from_path(&self.path).ok() == handle(&self.file)
    }
}

fn handle(file: &File) -> Option<Handle> {
    file.try_clone().and_then(Handle::from_file).ok()
}

/// False if another run holds the lock. Only a file system that has no locks goes without one.
fn try_lock(file: &File, access: Access) -> io::Result<bool> {
    let locked = match access {
        Access::Exclusive => file.try_lock(),
        Access::Shared => file.try_lock_shared(),
    };
    match locked {
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(error)) if error.kind() != io::ErrorKind::Unsupported => Err(error),
        _ => Ok(true),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_shared_logs_are_open_together_even_after_a_replacement() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");
        let refusal = |access| AppendLog::open(&path, access).unwrap_err().kind();

        let mut alone = AppendLog::open(&path, Access::Exclusive).unwrap();
        alone.replace(b"one, torn").unwrap();
        assert_eq!(refusal(Access::Shared), io::ErrorKind::ResourceBusy);
        alone.truncate(4).unwrap();
        alone.append(b"two,").unwrap();
        drop(alone);

        let [first, mut second] = [Access::Shared; 2].map(|it| AppendLog::open(&path, it).unwrap());
        drop(first);
        assert_eq!(refusal(Access::Exclusive), io::ErrorKind::ResourceBusy);
        second.append(b"three").unwrap();
        drop(second);
        assert_eq!(fs::read(&path).unwrap(), b"one,two,three");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn a_run_that_adds_nothing_leaves_the_folder_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("log.lock"), "the user's").unwrap();
        drop(AppendLog::open(&folder.path().join("log"), Access::Exclusive).unwrap());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        assert_eq!(
            fs::read(folder.path().join("log.lock")).unwrap(),
            b"the user's"
        );
    }
}

//! The weights file that `engine tune` writes. Nothing that it held is lost.

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use pentad::Weights;
use pentad::files::write_atomically;

use crate::output::print_note;

pub(super) struct Out<'a>(&'a Path);

impl<'a> Out<'a> {
    /// Refuses at once what would otherwise fail after minutes of work.
    pub(super) fn new(path: &'a Path) -> anyhow::Result<Self> {
        let out = Self(path);
        let folder = path.parent().filter(|&folder| folder != Path::new(""));
        ensure!(
            folder.is_none_or(Path::is_dir),
            "--out {out}: its folder does not exist"
        );
        if (path.metadata()).is_ok_and(|found| !found.is_file() || found.len() > 0) {
            Weights::load(path).with_context(|| format!("--out {out} cannot be replaced"))?;
        }
        Ok(out)
    }

    pub(super) fn beside(&self, extension: &str) -> PathBuf {
        self.0.with_added_extension(extension)
    }

    /// What the file holds is first set aside, unless one of `copies` holds the same.
    pub(super) fn save(&self, weights: &Weights, copies: &[PathBuf]) -> anyhow::Result<()> {
        let (old, new) = (fs::read(self.0).unwrap_or_default(), weights.to_text());
        let is_copy = |path| fs::read(path).is_ok_and(|bytes| bytes == old);
        if !(old.is_empty() || old == new.as_bytes() || copies.iter().any(is_copy)) {
            self.set_aside(&old)?;
        }
        write_atomically(self.0, new.as_bytes()).with_context(|| format!("--out {self}"))
    }

    fn set_aside(&self, contents: &[u8]) -> anyhow::Result<()> {
        let mut names = (1..u32::MAX).map(|number| self.beside(&format!("old-{number}")));
        let path = (names.find(|path| !path.exists())).context("too many old weights files")?;
        write_atomically(&path, contents).with_context(|| path.display().to_string())?;
        print_note(&format!("the earlier {self} is now {}", path.display()));
        Ok(())
    }
}

impl fmt::Display for Out<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.display().fmt(f)
    }
}

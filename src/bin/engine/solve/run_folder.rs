//! Where a search with quiet moves is kept until its proof is written: the folder `FILE.run`.
//!
//! A run saves to `whole.txt`, and a shard to a file of its own. Shards split the work by
//! `whole.txt` alone, so they agree whenever they start.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use pentad::files::write_atomically;
use pentad::lab::Shard;
use pentad::prove::ProofSearch;

const WHOLE: &str = "whole.txt";
const PART: (&str, &str) = ("part-", ".txt");

pub(super) struct RunFolder {
    path: PathBuf,
    shard: Option<Shard>,
}

impl RunFolder {
    pub(super) fn beside(proof: &Path, shard: Option<Shard>) -> Self {
        let path = proof.with_added_extension("run");
        Self { path, shard }
    }

    pub(super) fn exists(&self) -> bool {
        self.path.exists()
    }

    pub(super) fn read_whole(&self, search: &mut ProofSearch) -> anyhow::Result<()> {
        let whole = self.path.join(WHOLE);
        if whole.exists() {
            self.read(&whole, search)
        } else {
            Ok(())
        }
    }

    pub(super) fn read_parts(&self, search: &mut ProofSearch) -> anyhow::Result<()> {
        (self.parts()?.iter()).try_for_each(|part| self.read(part, search))
    }

    fn read(&self, file: &Path, search: &mut ProofSearch) -> anyhow::Result<()> {
        let mut merge = || anyhow::Ok(search.merge(&fs::read_to_string(file)?)?);
        let folder = self.path.display();
        merge().with_context(|| format!("{} (delete {folder} to start afresh)", file.display()))
    }

    fn parts(&self) -> anyhow::Result<Vec<PathBuf>> {
        let mut parts = Vec::new();
        if self.exists() {
            for entry in
                fs::read_dir(&self.path).with_context(|| self.path.display().to_string())?
            {
                let name = entry?.file_name();
                let text = name.to_string_lossy();
                if text.starts_with(PART.0) && text.ends_with(PART.1) {
                    parts.push(self.path.join(name));
                }
            }
        }
        parts.sort();
        Ok(parts)
    }

    pub(super) fn save(&self, search: &ProofSearch) -> anyhow::Result<()> {
        let part = |it: Shard| format!("{}{}-of-{}{}", PART.0, it.number(), it.count(), PART.1);
        let file = self.path.join(self.shard.map_or(WHOLE.to_owned(), part));
        (fs::create_dir_all(&self.path))
            .and_then(|()| write_atomically(&file, search.save().as_bytes()))
            .with_context(|| file.display().to_string())
    }

    /// Removes its files, unless other shards may still need them. Any other file stays.
    pub(super) fn remove(&self) {
        if self.shard.is_none() {
            for file in self
                .parts()
                .into_iter()
                .flatten()
                .chain([self.path.join(WHOLE)])
            {
                _ = fs::remove_file(file);
            }
            _ = fs::remove_dir(&self.path);
        }
    }

    /// What to do next with a search that has no proof.
    pub(super) fn advice(&self, is_share_done: bool) -> String {
        let next = if is_share_done {
            "this part is done, and a run without --shard merges the parts"
        } else {
            "the same command goes on with it"
        };
        format!(
            "note: the search is kept in {}; {next}",
            self.path.display()
        )
    }
}

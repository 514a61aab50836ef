//! The folder of a run: its checkpoint, each round's weights, and the games.

use std::cmp::Reverse;
use std::fmt::Display;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::checkpoint::Checkpoint;
use crate::eval::Weights;
use crate::lab::append_log::{Access, Lock};

const CHECKPOINT: &str = "checkpoint.json";
const GAMES: &str = "games";

pub(super) struct RunFolder(pub(super) PathBuf);

/// The games that a round learns from.
#[derive(Debug, PartialEq)]
pub(super) struct Window {
    pub(super) files: Vec<PathBuf>,
    /// The share of their bytes that are of this round.
    pub(super) new_share: f32,
}

impl RunFolder {
    /// Makes the folder, and keeps other runs out of it for as long as the result lives.
    pub(super) fn lock(&self) -> anyhow::Result<Lock> {
        fs::create_dir_all(&self.0)?;
        match Lock::take(self.0.join("lock"), Access::Exclusive) {
            Err(error) if error.kind() == io::ErrorKind::ResourceBusy => {
                bail!("another run is using this folder; add --worker to help it")
            }
            lock => Ok(lock?),
        }
    }

    pub(super) fn checkpoint(&self) -> anyhow::Result<Option<Checkpoint>> {
        Checkpoint::load(&self.0.join(CHECKPOINT)).context(CHECKPOINT)
    }

    pub(super) fn save(&self, checkpoint: &Checkpoint) -> anyhow::Result<()> {
        checkpoint.save(&self.0.join(CHECKPOINT))
    }

    /// Round 0 has the starting weights.
    pub(super) fn weights_file(&self, round: u32) -> PathBuf {
        self.0.join(format!("round-{round}.toml"))
    }

    pub(super) fn weights(&self, round: u32) -> anyhow::Result<Weights> {
        Weights::load(self.weights_file(round)).with_context(|| format!("round-{round}.toml"))
    }

    /// A round's first file has no `tag`.
    pub(super) fn games_file(&self, round: u32, tag: Option<impl Display>) -> PathBuf {
        let tag = tag.map_or_default(|tag| format!("-{tag}"));
        self.0.join(format!("round-{round}{tag}.{GAMES}"))
    }

    /// The games of `round`, and of as many rounds before it as it takes to reach `bytes`.
    pub(super) fn window(&self, round: u32, bytes: u64) -> io::Result<Window> {
        let mut files = Vec::new();
        for entry in fs::read_dir(&self.0)? {
            let path = entry?.path();
            // A worker replaces its file when it is complete, so a name may be gone for a moment.
            if let (Some(number), Ok(found)) = (round_of(&path), path.metadata()) {
                files.extend((number <= round).then_some((Reverse(number), path, found.len())));
            }
        }
        files.sort_unstable();
        let (mut taken, mut total, mut new) = (Vec::new(), 0, 0);
        for files in files.chunk_by(|a, b| a.0 == b.0) {
            if total >= bytes {
                break;
            }
            total += files.iter().map(|file| file.2).sum::<u64>();
            taken.extend(files.iter().map(|file| file.1.clone()));
            if files[0].0 == Reverse(round) {
                new = total;
            }
        }
        Ok(Window {
            files: taken,
            new_share: new as f32 / total.max(1) as f32,
        })
    }
}

/// The N of `round-N.games` or `round-N-anything.games`.
fn round_of(path: &Path) -> Option<u32> {
    let name = path.file_name()?.to_str()?.strip_suffix(GAMES)?;
    let numbered = name.strip_prefix("round-")?.strip_suffix('.')?;
    numbered.split('-').next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_holds_the_latest_rounds_whole() {
        let temporary = tempfile::tempdir().unwrap();
        let folder = RunFolder(temporary.path().to_owned());
        let files = [(10, None), (9, Some("a")), (9, None), (2, None), (11, None)]
            .map(|(round, tag)| folder.games_file(round, tag));
        for path in files.iter().chain([&folder.weights_file(10)]) {
            fs::write(path, [0; 100]).unwrap();
        }
        for (bytes, count) in [(1, 1), (100, 1), (101, 3), (9999, 4)] {
            let expected = Window {
                files: files[..count].to_vec(),
                new_share: 1.0 / count as f32,
            };
            assert_eq!(folder.window(10, bytes).unwrap(), expected);
        }
    }
}

//! Adding games to a file, so that a run can stop at any moment and go on later.

use std::fs::File;
use std::path::Path;

use anyhow::bail;

use super::{Header, Reader, TrainingGame};
use crate::lab::{Access, AppendLog};

pub(in crate::lab::training) struct Writer {
    log: AppendLog,
    /// The index of each game in the file, in the file's order.
    pub(in crate::lab::training) indices: Vec<u32>,
    pub(in crate::lab::training) positions: u64,
}

impl Writer {
    /// Starts a file, or goes on with one that has the same header.
    pub(in crate::lab::training) fn open(path: &Path, header: &Header) -> anyhow::Result<Self> {
        let mut writer = Self {
            log: AppendLog::open(path, Access::Exclusive)?,
            indices: Vec::new(),
            positions: 0,
        };
        if writer.log.length()? == 0 {
            writer.log.append(&header.encode())?;
        } else {
            writer.resume(header)?;
        }
        Ok(writer)
    }

    fn resume(&mut self, header: &Header) -> anyhow::Result<()> {
        let mut reader = Reader::new(File::open(self.log.path())?)?;
        if let Some(difference) = difference(&reader.header, header) {
            bail!("its games were played with {difference}; write to another file");
        }
        for game in &mut reader {
            self.count(&game?);
        }
        self.log.truncate(reader.offset)?;
        if !reader.is_current {
            self.rewrite()?;
        }
        Ok(())
    }

    pub(in crate::lab::training) fn add(&mut self, game: &TrainingGame) -> anyhow::Result<()> {
        self.log.append(&game.encode())?;
        self.count(game);
        Ok(())
    }

    fn count(&mut self, game: &TrainingGame) {
        self.indices.push(game.index);
        self.positions += game.turns.len() as u64;
    }

    /// Puts the games in order, so that the file is the same however the threads raced.
    pub(in crate::lab::training) fn finish(mut self) -> anyhow::Result<()> {
        if self.indices.is_sorted() {
            return Ok(self.log.sync()?);
        }
        self.rewrite()
    }

    /// Writes the file again, in order and in today's version.
    fn rewrite(&mut self) -> anyhow::Result<()> {
        let reader = Reader::new(File::open(self.log.path())?)?;
        let mut bytes = reader.header.encode();
        let games = reader.map(|game| game.map(|game| (game.index, game.encode())));
        let mut games = games.collect::<Result<Vec<_>, _>>()?;
        games.sort_unstable();
        bytes.extend(games.into_iter().flat_map(|game| game.1));
        Ok(self.log.replace(&bytes)?)
    }
}

/// The option that `found` was played with, if it is not as `wanted`.
fn difference(found: &Header, wanted: &Header) -> Option<String> {
    let options = |header: &Header| {
        [
            format!("--board {}", header.variant.size()),
            format!("--rule {}", header.variant.rule()),
            format!("--connect {}", header.variant.connect()),
            format!("--seed {}", header.seed),
            format!("--nodes {}", header.nodes),
            format!("--shard {}", header.shard),
        ]
    };
    let mut pairs = options(found).into_iter().zip(options(wanted));
    let option = pairs.find_map(|(found, wanted)| (found != wanted).then_some(found));
    option.or_else(|| (found != wanted).then(|| "other weights or another --eval".to_owned()))
}

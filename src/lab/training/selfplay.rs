//! Games that an engine plays against itself, to learn from.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use serde::Serialize;

use super::family::{Family, family_size};
use super::games::{Header, TrainingGame, Writer};
use super::play::{share_out, stream};
use super::{Player, Shard};
use crate::game::Variant;
use crate::search::Engine;

/// A run of games. Each depends only on these settings and its index.
pub struct SelfPlay {
    /// The game to play.
    pub variant: Variant,
    /// It plays both sides.
    pub player: Player,
    /// Chooses the games.
    pub seed: u64,
    /// Over all shards.
    pub games: u32,
    /// The part of the run to play.
    pub shard: Shard,
}

/// What a file holds.
#[derive(Clone, Copy, Serialize)]
pub struct Contents {
    /// Its whole games.
    pub games: usize,
    /// Their positions that were searched.
    pub positions: u64,
}

impl SelfPlay {
    /// Plays the games that the file at `path` lacks. After each family, `progress` hears how
    /// many there are to play in all.
    ///
    /// # Errors
    /// If the file holds something else, is in use or cannot be written.
    pub fn run(&self, path: &Path, progress: impl Fn(usize) + Sync) -> anyhow::Result<Contents> {
        let writer = Writer::open(path, &self.header())?;
        let mut present = writer.indices.clone();
        present.sort_unstable();
        let is_missing = |index: &u32| *index < self.games && present.binary_search(index).is_err();
        let size = family_size(&self.player);
        let members = |family| (0..size).map(move |it| family * size + it);
        let families: Vec<_> = (self.shard.number - 1..self.games.div_ceil(size))
            .step_by(self.shard.count as usize)
            .filter(|&family| members(family).any(|index| is_missing(&index)))
            .collect();

        let writer = Mutex::new(writer);
        let play = |engine: &mut Engine, family| {
            let games = self.family(engine, family);
            progress(families.len());
            let mut writer = writer.lock().unwrap_or_else(PoisonError::into_inner);
            (games.iter().filter(|game| is_missing(&game.index)))
                .try_for_each(|game| writer.add(game))
        };
        share_out(&families, || self.player.engine(), play)?;

        let writer = writer.into_inner().unwrap_or_else(PoisonError::into_inner);
        let contents = Contents {
            games: writer.indices.len(),
            positions: writer.positions,
        };
        writer.finish()?;
        Ok(contents)
    }

    fn header(&self) -> Header {
        Header {
            variant: self.variant,
            seed: self.seed,
            nodes: self.player.nodes,
            shard: self.shard,
            player: self.player.checksum(),
        }
    }

    pub(super) fn family(&self, engine: &mut Engine, number: u32) -> Vec<TrainingGame> {
        let rng = stream(self.seed, number);
        let family = Family::new(&self.player, engine, self.variant, rng);
        family.play(number * family_size(&self.player))
    }
}

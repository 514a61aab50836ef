//! The games that one fit learns from.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::calibrate::DEEP_NODES;
use super::family::LARGE_FAMILY;
use super::games::{Header, Reader, TrainingGame};
use crate::game::{Color, Rule, Variant};

/// One game in this many is held out. Positions of one game are too alike to split.
const VALIDATION_ONE_IN: usize = 10;
/// More would measure the loss no better, and be missed in training.
const MOST_HELD_OUT: usize = 3000;

pub(super) type Sample = (Variant, TrainingGame);

/// Games of one rule and length of row, on any boards. Only their moves are kept, so a position
/// costs 20 bytes.
pub struct Dataset {
    /// The rule of all the games.
    pub rule: Rule,
    pub(super) training: Vec<Sample>,
    pub(super) validation: Vec<Sample>,
    /// Those of both that were played with long searches.
    pub(super) deep: Vec<Sample>,
}

impl Dataset {
    /// Reads files of `engine selfplay`.
    ///
    /// # Errors
    /// If one is damaged, if their rules differ, or if they hold fewer than two games.
    pub fn read(paths: &[impl AsRef<Path>]) -> anyhow::Result<Self> {
        let (mut samples, mut deep) = (Vec::new(), Vec::new());
        for path in paths.iter().map(AsRef::as_ref) {
            let first = samples.len();
            let nodes =
                read_file(path, &mut samples).with_context(|| path.display().to_string())?;
            if nodes >= DEEP_NODES {
                deep.extend_from_slice(&samples[first..]);
            }
        }
        let deep = in_order(deep);
        Ok(Self {
            deep,
            ..Self::new(samples)?
        })
    }

    /// As [`Dataset::read`], but a worker may have only just made a file, or have died right then.
    pub(super) fn read_growing(paths: &[PathBuf]) -> anyhow::Result<Self> {
        let has_games = |path: &&PathBuf| {
            (path.metadata()).is_ok_and(|found| found.len() > Header::BYTES as u64)
        };
        Self::read(&paths.iter().filter(has_games).collect::<Vec<_>>())
    }

    pub(super) fn new(samples: Vec<Sample>) -> anyhow::Result<Self> {
        let samples = in_order(samples);
        ensure!(samples.len() >= 2, "a fit needs two games or more");
        let one_in = VALIDATION_ONE_IN.max(samples.len() / MOST_HELD_OUT) as u32;
        let rule = samples[0].0.rule();
        let (mut validation, mut training): (Vec<_>, Vec<_>) = samples
            .into_iter()
            .partition(|(_, game)| is_held_out(game, one_in));
        if validation.is_empty() {
            validation.extend(training.pop());
        } else if training.is_empty() {
            training.extend(validation.pop());
        }
        Ok(Self {
            rule,
            training,
            validation,
            deep: Vec::new(),
        })
    }

    /// The game that the first of the samples is of.
    #[must_use]
    pub fn variant(&self) -> Variant {
        self.training[0].0
    }

    /// One set of weights serves both colours, unless the rule treats them differently.
    pub(super) fn color_sets(&self) -> usize {
        1 + usize::from(self.variant().has_fouls(Color::Black))
    }

    /// How many different games it has.
    #[must_use]
    pub fn games(&self) -> usize {
        self.training.len() + self.validation.len()
    }

    /// How many positions of them were searched.
    #[must_use]
    pub fn positions(&self) -> usize {
        let samples = self.training.iter().chain(&self.validation);
        samples.map(|(_, game)| game.turns.len()).sum()
    }
}

/// The fit is then the same however a run was split into shards, and if any is given twice.
fn in_order(mut samples: Vec<Sample>) -> Vec<Sample> {
    samples.sort_by_cached_key(|(variant, game)| {
        (game.index, variant.size().sides(), game.checksum())
    });
    samples.dedup();
    samples
}

/// A game that is held out was never trained on with fewer games. The index is scrambled by the
/// golden ratio, so that a single shard has its share too.
fn is_held_out(game: &TrainingGame, one_in: u32) -> bool {
    (game.index / LARGE_FAMILY).wrapping_mul(0x9E37_79B9) < u32::MAX / one_in
}

/// Adds the games of a file to `samples`, and gives the nodes that they had for a move.
fn read_file(path: &Path, samples: &mut Vec<Sample>) -> anyhow::Result<u64> {
    let reader = Reader::new(File::open(path)?)?;
    let Header { variant, nodes, .. } = reader.header;
    let first = samples.first().map_or(variant, |sample| sample.0);
    ensure!(
        variant.rule() == first.rule(),
        "its games are {}, and those before it are {}",
        variant.rule(),
        first.rule()
    );
    ensure!(
        variant.connect() == first.connect(),
        "its games have --connect {}, and those before it {}",
        variant.connect(),
        first.connect()
    );
    for game in reader {
        samples.push((variant, game?));
    }
    Ok(nodes)
}

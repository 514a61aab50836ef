//! The tuning loop: play, fit, test against the best so far, and keep the winner.

use std::fs;
use std::path::PathBuf;

use anyhow::Context;

use super::checkpoint::Checkpoint;
use super::duel::duel;
use super::{Dataset, Player, Round, SelfPlay, Shard, fit};
use crate::eval::Weights;
use crate::game::Variant;

/// A fit reads the games of this many rounds. Older ones were played by weaker weights.
const ROUNDS_REMEMBERED: u32 = 3;
/// A test has one pair of games for this many of self-play, within these bounds.
const GAMES_A_TEST_PAIR: u32 = 5;
const TEST_PAIRS: (u32, u32) = (4, 400);

/// A run that can stop at any moment, and go on from what its folder holds.
pub(crate) struct Tuning {
    variant: Variant,
    seed: u64,
    /// For each round.
    games: u32,
    folder: PathBuf,
    best: Player,
    checkpoint: Checkpoint,
}

impl Tuning {
    pub(crate) fn open(
        folder: PathBuf,
        variant: Variant,
        start: Player,
        games: u32,
        seed: u64,
    ) -> anyhow::Result<Self> {
        let options = vec![
            format!("--board {}", variant.size()),
            format!("--rule {}", variant.rule()),
            format!("--connect {}", variant.connect()),
            format!("--games {games}"),
            format!("--nodes {}", start.nodes),
            format!("--seed {seed}"),
            format!("--from and --eval with checksum {:08x}", start.checksum()),
        ];
        fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
        let path = folder.join("checkpoint.json");
        let checkpoint =
            Checkpoint::open(&path, options).with_context(|| path.display().to_string())?;
        let mut tuning = Self {
            variant,
            seed,
            games,
            folder,
            best: start,
            checkpoint,
        };
        if let Some(last) = tuning.rounds().iter().rfind(|round| round.kept) {
            let path = tuning.file(last.number, "toml");
            tuning.best.weights =
                Weights::load(&path).with_context(|| path.display().to_string())?;
        }
        Ok(tuning)
    }

    pub(crate) fn rounds(&self) -> &[Round] {
        &self.checkpoint.rounds
    }

    pub(crate) fn best(&self) -> &Weights {
        &self.best.weights
    }

    /// After each step, `progress` hears its stage and how many steps that has.
    pub(crate) fn play_round(
        &mut self,
        progress: impl Fn(&'static str, usize) + Sync,
    ) -> anyhow::Result<Round> {
        let number = self.rounds().len() as u32 + 1;
        // Each round's games and test have openings of their own.
        let seed = self.seed ^ u64::from(number) << 48;
        let data = self.gather(number, seed, |steps| progress("playing", steps))?;
        let best = &self.best;
        let fit = fit(&data, &best.weights, best.evaluation, seed, |steps| {
            progress("fitting", steps);
        });
        let candidate = Player {
            weights: fit.weights,
            ..best.clone()
        };
        let pairs = (self.games / GAMES_A_TEST_PAIR).clamp(TEST_PAIRS.0, TEST_PAIRS.1);
        let tally = duel([&candidate, best], self.variant, !seed, pairs, |steps| {
            progress("testing", steps);
        })?;
        let elo = tally.elo();
        let round = Round {
            number,
            positions: data.positions(),
            loss_before: fit.before,
            loss: fit.after,
            wins: tally.wins,
            losses: tally.losses,
            draws: tally.draws,
            elo: elo.estimate,
            elo_low: elo.low,
            elo_high: elo.high,
            kept: tally.wins > tally.losses,
        };
        self.record(&round, candidate)
            .with_context(|| self.folder.display().to_string())?;
        Ok(round)
    }

    /// Plays round `number`'s games, and reads them with those of the rounds before.
    fn gather(
        &self,
        number: u32,
        seed: u64,
        progress: impl Fn(usize) + Sync,
    ) -> anyhow::Result<Dataset> {
        let selfplay = SelfPlay {
            variant: self.variant,
            player: self.best.clone(),
            seed,
            games: self.games,
            shard: Shard::WHOLE,
        };
        let path = self.file(number, "games");
        selfplay
            .run(&path, progress)
            .with_context(|| path.display().to_string())?;
        let first = number.saturating_sub(ROUNDS_REMEMBERED) + 1;
        let paths: Vec<_> = (first..=number).map(|n| self.file(n, "games")).collect();
        Dataset::read(&paths)
    }

    fn record(&mut self, round: &Round, candidate: Player) -> anyhow::Result<()> {
        candidate.weights.save(self.file(round.number, "toml"))?;
        if round.kept {
            self.best = candidate;
        }
        self.checkpoint.rounds.push(round.clone());
        self.checkpoint.save(&self.folder.join("checkpoint.json"))
    }

    fn file(&self, round: u32, extension: &str) -> PathBuf {
        self.folder.join(format!("round-{round}.{extension}"))
    }
}

//! The tuning loop: play, fit, test against the best so far, and keep the winner.

use std::fs;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, bail};

use super::checkpoint::Checkpoint;
use super::duel::duel;
use super::{Dataset, FitProgress, Player, Round, Schedule, SelfPlay, Shard, fit};
use crate::eval::{Evaluation, Weights};
use crate::game::Variant;
use crate::lab::stats::Elo;

const CHECKPOINT: &str = "checkpoint.json";
/// Games of weaker weights than the best are fitted only while they are among this many rounds.
const RECENT_ROUNDS: u32 = 3;
/// A test has one pair of games for this many of self-play, within these bounds.
const GAMES_A_TEST_PAIR: u32 = 5;
const TEST_PAIRS: (u32, u32) = (4, 400);

/// A run that can stop at any moment, and go on from what its folder holds.
pub struct Tuning {
    variant: Variant,
    seed: u64,
    /// For each round.
    games: u32,
    folder: PathBuf,
    best: Player,
    checkpoint: Checkpoint,
}

impl Tuning {
    /// Goes on with the run in `folder`, which must have these settings, or else begins one.
    pub fn open(
        folder: PathBuf,
        variant: Variant,
        start: Player,
        games: u32,
        seed: u64,
    ) -> anyhow::Result<Self> {
        let mut tuning = Self {
            variant,
            seed,
            games,
            folder,
            best: start,
            checkpoint: Checkpoint::blank(),
        };
        let path = tuning.folder.join(CHECKPOINT);
        match Checkpoint::load(&path).with_context(|| path.display().to_string())? {
            Some(checkpoint) => tuning.resume(checkpoint),
            None => tuning.begin(),
        }
        .with_context(|| tuning.folder.display().to_string())?;
        Ok(tuning)
    }

    fn begin(&mut self) -> anyhow::Result<()> {
        fs::create_dir_all(&self.folder)?;
        // The run must outlast its starting weights, be they embedded or in a file.
        self.best.weights.save(self.file(0, "toml"))?;
        self.checkpoint.options = self.options();
        self.checkpoint.save(&self.folder.join(CHECKPOINT))
    }

    fn resume(&mut self, checkpoint: Checkpoint) -> anyhow::Result<()> {
        self.checkpoint = checkpoint;
        // A run that writes over its starting file is given its own result to start from.
        let is_given = |path: &PathBuf| Weights::load(path).is_ok_and(|it| it == self.best.weights);
        if self.lineage()[1..].iter().any(is_given) {
            self.best.weights = self.load(0)?;
        }
        let options = self.options();
        let afresh = "delete this folder to start afresh";
        match (self.checkpoint.options.iter()).find(|it| !options.contains(it)) {
            Some(option) if option.starts_with("--from") => bail!(
                "its run has another --from or --eval; go on from its round-0.toml, or {afresh}"
            ),
            Some(option) => bail!("its run has {option}; give that again, or {afresh}"),
            None => {}
        }
        if let Some(round) = self.last_kept() {
            self.best.weights = self.load(round)?;
        }
        Ok(())
    }

    /// What decides the run, while the best weights are the starting ones.
    fn options(&self) -> Vec<String> {
        let (variant, start) = (self.variant, &self.best);
        vec![
            format!("--board {}", variant.size()),
            format!("--rule {}", variant.rule()),
            format!("--connect {}", variant.connect()),
            format!("--games {}", self.games),
            format!("--nodes {}", start.nodes),
            format!("--seed {}", self.seed),
            format!("--from and --eval with checksum {:08x}", start.checksum()),
        ]
    }

    fn load(&self, round: u32) -> anyhow::Result<Weights> {
        Weights::load(self.file(round, "toml")).with_context(|| format!("round-{round}.toml"))
    }

    /// The files of the weights that have been the best, from the starting ones on.
    pub fn lineage(&self) -> Vec<PathBuf> {
        let kept = self.rounds().iter().filter(|round| round.kept);
        let numbers = [0].into_iter().chain(kept.map(|round| round.number));
        numbers.map(|number| self.file(number, "toml")).collect()
    }

    pub fn rounds(&self) -> &[Round] {
        &self.checkpoint.rounds
    }

    pub fn best(&self) -> &Weights {
        &self.best.weights
    }

    /// Whether the run is trying to improve a network that it has not improved yet.
    pub fn is_short_of_games(&self) -> bool {
        let best = &self.best;
        let trains_network = best.evaluation == Evaluation::Network;
        trains_network && best.weights.network().is_some() && self.last_kept().is_none()
    }

    /// The round that made the best weights, unless they are the starting ones.
    pub fn last_kept(&self) -> Option<u32> {
        let round = self.rounds().iter().rfind(|round| round.kept)?;
        Some(round.number)
    }

    /// After each step, `progress` hears its stage and how many steps that has.
    pub fn play_round(
        &mut self,
        progress: impl Fn(&'static str, usize) + Sync,
    ) -> anyhow::Result<Round> {
        let number = self.rounds().len() as u32 + 1;
        // Each round's games and test have openings of their own.
        let seed = self.seed ^ u64::from(number) << 48;
        let data = self.gather(number, seed, |steps| progress("playing", steps))?;
        let best = &self.best;
        let fit = fit(
            &data,
            &best.weights,
            best.evaluation,
            Schedule::new(seed),
            |told| {
                if let FitProgress::Step { steps } = told {
                    progress("fitting", steps);
                }
            },
        );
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
            kept: deserves_keeping(elo, &best.weights),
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
        let rounds = rounds_to_fit(number, self.last_kept());
        let paths: Vec<_> = rounds.map(|n| self.file(n, "games")).collect();
        Dataset::read(&paths)
    }

    fn record(&mut self, round: &Round, candidate: Player) -> anyhow::Result<()> {
        candidate.weights.save(self.file(round.number, "toml"))?;
        if round.kept {
            self.best = candidate;
        }
        self.checkpoint.rounds.push(round.clone());
        self.checkpoint.save(&self.folder.join(CHECKPOINT))
    }

    fn file(&self, round: u32, extension: &str) -> PathBuf {
        self.folder.join(format!("round-{round}.{extension}"))
    }
}

/// Games pile up for as long as their players stay the best, until there are enough to learn from.
fn rounds_to_fit(current: u32, last_kept: Option<u32>) -> RangeInclusive<u32> {
    let too_old = current.saturating_sub(RECENT_ROUNDS);
    too_old.min(last_kept.unwrap_or(0)) + 1..=current
}

/// Weights that know something give way only to a lead that luck does not explain.
fn deserves_keeping(candidate: Elo, best: &Weights) -> bool {
    candidate.low > 0.0 || candidate.estimate > 0.0 && *best == Weights::zero()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::stats::GameResult::{Loss, Win};
    use crate::lab::stats::Tally;

    #[test]
    fn a_fit_reads_the_recent_rounds_and_all_that_the_best_weights_played() {
        assert_eq!(rounds_to_fit(1, None), 1..=1);
        assert_eq!(rounds_to_fit(9, None), 1..=9);
        assert_eq!(rounds_to_fit(9, Some(2)), 3..=9);
        assert_eq!(rounds_to_fit(9, Some(8)), 7..=9);
    }

    #[test]
    fn a_narrow_lead_replaces_only_zero_weights() {
        let kept = |won_pairs| {
            let mut tally = Tally::default();
            (0..100)
                .for_each(|pair| tally.add_pair([if pair < won_pairs { Win } else { Loss }; 2]));
            [Weights::zero(), Weights::hand_set()].map(|best| deserves_keeping(tally.elo(), &best))
        };
        // The interval reaches about ten pairs to either side.
        assert_eq!(kept(50), [false, false]);
        assert_eq!(kept(58), [true, false]);
        assert_eq!(kept(61), [true, true]);
    }
}

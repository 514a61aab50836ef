//! The learning loop. Each round plays games, fits weights to the latest games, and calibrates and
//! tests them.
//!
//! One round seldom gains enough for a test to show it. So the next round learns on from its weights
//! unless they are shown to be worse, and they become the best once the gains add up to a clear lead.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::calibrate::{calibrate, deep_games};
use super::checkpoint::{Checkpoint, Fitting, Pending, Round};
use super::duel::duel;
use super::folder::RunFolder;
use super::{Dataset, FitProgress, Loss, Plan, Player, Schedule, SelfPlay, Shard, fit};
use crate::eval::Weights;
use crate::lab::append_log::Lock;
use crate::lab::stats::{Elo, Tally};

/// A round learns from this much of the latest games, which is about twelve million positions.
const WINDOW_BYTES: u64 = 144 << 20;
/// A fit reads this many positions of the window for each new one, and makes at most so many passes.
/// With more, the rounds learn the same games again and again, and lose strength.
const READINGS: f32 = 3.0;
const MOST_PASSES: f32 = 2.0;
/// A fit is saved this often, and a test after about this many nodes a move on each thread.
const SAVING_TIME: Duration = Duration::from_secs(30);
const SAVING_NODES: u64 = 50_000;

/// Hears of each step: its stage, and how many steps that has.
type Progress<'a> = dyn Fn(&'static str, usize) + Sync + 'a;

/// A run of rounds. It can be killed at any moment, and goes on from what its folder holds.
pub struct Tuning {
    plan: Plan,
    folder: RunFolder,
    checkpoint: Checkpoint,
    _lock: Lock,
}

impl Tuning {
    /// Goes on with the run in `folder`, or else begins one.
    ///
    /// # Errors
    /// If that run has another plan, is damaged or is still running.
    pub fn open(folder: PathBuf, plan: Plan) -> anyhow::Result<Self> {
        let name = folder.display().to_string();
        Self::open_folder(RunFolder(folder), plan).context(name)
    }

    fn open_folder(folder: RunFolder, mut plan: Plan) -> anyhow::Result<Self> {
        let lock = folder.lock()?;
        let checkpoint = if let Some(checkpoint) = folder.checkpoint()? {
            plan.adopt(&checkpoint, &folder)?;
            checkpoint
        } else {
            // The run must outlast its starting weights, be they embedded or in a file.
            plan.first.weights.save(folder.weights_file(0))?;
            let checkpoint = Checkpoint::new(plan.options());
            folder.save(&checkpoint)?;
            checkpoint
        };
        Ok(Self {
            plan,
            folder,
            checkpoint,
            _lock: lock,
        })
    }

    /// The rounds that are complete.
    #[must_use]
    pub fn rounds(&self) -> &[Round] {
        &self.checkpoint.rounds
    }

    /// The round that made the best weights, unless they are the starting ones.
    #[must_use]
    pub fn last_kept(&self) -> Option<u32> {
        self.checkpoint.kept_rounds().last()
    }

    /// The best weights so far.
    ///
    /// # Errors
    /// If their file cannot be read.
    pub fn best(&self) -> anyhow::Result<Weights> {
        Ok(self.player(self.last_kept().unwrap_or(0))?.weights)
    }

    /// Completes the next round. After each step, `progress` hears its stage and how many steps
    /// that has.
    ///
    /// # Errors
    /// If the folder cannot be read and written.
    pub fn play_round(
        &mut self,
        progress: impl Fn(&'static str, usize) + Sync,
    ) -> anyhow::Result<Round> {
        let name = self.folder.0.display().to_string();
        self.finish_round(&progress).context(name)
    }

    fn finish_round(&mut self, progress: &Progress) -> anyhow::Result<Round> {
        loop {
            let pending = match self.checkpoint.pending.clone() {
                Pending::Playing => {
                    self.play(|steps| progress("playing", steps))?;
                    Pending::Fitting(None)
                }
                Pending::Fitting(begun) => self.fit(begun, progress)?,
                Pending::Testing(mut test) => {
                    let [best, first] = &mut test.tallies;
                    if !self.test(best, first, progress)? {
                        return self.record(test.round(self.number()));
                    }
                    Pending::Testing(test)
                }
            };
            self.save(pending)?;
        }
    }

    fn play(&self, progress: impl Fn(usize) + Sync) -> anyhow::Result<()> {
        let runs = self.selfplay(&self.learner()?);
        for (board, selfplay) in runs.iter().enumerate() {
            let tag = (board > 0).then(|| selfplay.variant.size());
            let path = self.folder.games_file(self.number(), tag);
            (selfplay.run(&path, |steps| progress(steps * runs.len())))
                .with_context(|| path.display().to_string())?;
        }
        Ok(())
    }

    /// The round's games on each board.
    fn selfplay(&self, player: &Player) -> Vec<SelfPlay> {
        let variants = self.plan.variants();
        let games = self.plan.games.div_ceil(variants.len() as u32);
        let run = |(board, variant): (u64, _)| SelfPlay {
            variant,
            player: player.clone(),
            seed: self.seed() ^ board << 40,
            games,
            shard: Shard::WHOLE,
        };
        (0..).zip(variants).map(run).collect()
    }

    fn fit(&mut self, begun: Option<Fitting>, progress: &Progress) -> anyhow::Result<Pending> {
        let (number, candidate) = (self.number(), self.folder.weights_file(self.number()));
        let window = self.folder.window(number, WINDOW_BYTES)?;
        let mut data = Dataset::read_growing(&window.files)?;
        // Earlier weights played these, and the new ones are to be calibrated by their own.
        data.deep.clear();
        let start = begun.map_or_else(|| self.learner(), |_| self.player(number))?;
        let schedule = Schedule {
            passes: (READINGS * window.new_share).min(MOST_PASSES),
            done: begun.map_or(0.0, |begun| begun.done),
            seed: self.seed(),
        };
        let (mut saved, mut failure) = (Instant::now(), Ok(()));
        let fit = fit(&data, &start.weights, start.evaluation, schedule, |told| {
            let FitProgress::Step(step) = told else {
                return;
            };
            progress("fitting", step.steps);
            if saved.elapsed() >= SAVING_TIME && failure.is_ok() {
                let fitting = Fitting {
                    done: step.done,
                    loss_before: begun.map_or(step.loss_before, |begun| begun.loss_before),
                };
                failure = ((step.weights)().save(&candidate).map_err(Into::into))
                    .and_then(|()| self.save(Pending::Fitting(Some(fitting))));
                saved = Instant::now();
            }
        });
        failure?;
        fit.weights.save(&candidate)?;
        let loss_before = begun.map_or(fit.before, |begun| begun.loss_before);
        self.calibrate(loss_before, progress)?;
        Ok(Pending::testing(data.positions(), loss_before, fit.after))
    }

    /// Plays deep games with the round's new weights, and calibrates them by those.
    fn calibrate(&mut self, loss_before: Loss, progress: &Progress) -> anyhow::Result<()> {
        let (number, mut paths) = (self.number(), Vec::new());
        let player = self.player(number)?;
        let usual = self.selfplay(&player).into_iter();
        let runs: Vec<_> = usual.filter_map(deep_games).collect();
        if runs.is_empty() {
            return Ok(());
        }
        // A run that goes on from here must have the very weights that began these games.
        let done = 1.0;
        self.save(Pending::Fitting(Some(Fitting { done, loss_before })))?;
        for selfplay in &runs {
            let tag = format!("{}-deep", selfplay.variant.size());
            let path = self.folder.games_file(number, Some(tag));
            (selfplay.run(&path, |steps| progress("calibrating", steps * runs.len())))
                .with_context(|| path.display().to_string())?;
            paths.push(path);
        }
        let weights = calibrate(&Dataset::read(&paths)?, player.weights);
        Ok(weights.save(self.folder.weights_file(number))?)
    }

    /// Plays a few more pairs against the best weights or the first, and tells whether any were due.
    fn test(
        &self,
        against_best: &mut Tally,
        against_first: &mut Tally,
        progress: &Progress,
    ) -> anyhow::Result<bool> {
        let pairs = test_pairs(self.plan.games);
        let best = self.last_kept().unwrap_or(0);
        // The second match only draws the chart, so it is shorter.
        let first_pairs = if best == 0 { 0 } else { pairs / 2 };
        let played = |tally: &Tally| (tally.games() / 2) as u32;
        let matches = [(against_best, best, pairs), (against_first, 0, first_pairs)];
        let Some((tally, opponent, due)) = matches.into_iter().find(|it| played(it.0) < it.2)
        else {
            return Ok(false);
        };
        let at_once = SAVING_NODES.div_ceil(self.plan.first.nodes) as u32;
        let end = due.min(played(tally) + at_once * rayon::current_num_threads() as u32);
        let players = [&self.player(self.number())?, &self.player(opponent)?];
        let (variants, steps) = (self.plan.variants(), (pairs + first_pairs) as usize);
        let openings = (!self.seed(), played(tally)..end);
        duel(players, &variants, openings, tally, || {
            progress("testing", steps);
        })?;
        Ok(true)
    }

    fn record(&mut self, mut round: Round) -> anyhow::Result<Round> {
        if self.last_kept().is_none() {
            round.against_first = Some(round.against_best);
        }
        round.kept = deserves_keeping(round.against_best.elo(), &self.best()?);
        self.checkpoint.rounds.push(round.clone());
        self.save(Pending::Playing)?;
        Ok(round)
    }

    fn save(&mut self, pending: Pending) -> anyhow::Result<()> {
        self.checkpoint.pending = pending;
        self.folder.save(&self.checkpoint)
    }

    /// That of the round in progress.
    fn number(&self) -> u32 {
        self.rounds().len() as u32 + 1
    }

    /// Each round's games and test have openings of their own.
    fn seed(&self) -> u64 {
        self.plan.seed ^ u64::from(self.number()) << 48
    }

    fn player(&self, round: u32) -> anyhow::Result<Player> {
        self.plan.player(round, &self.folder)
    }

    fn learner(&self) -> anyhow::Result<Player> {
        self.player(self.checkpoint.learner())
    }
}

/// How many pairs test a round of so many `games`. A large round spends a smaller share on that.
fn test_pairs(games: u32) -> u32 {
    (games / 5).clamp(4, 400).max(games / 200)
}

/// Weights that know something give way only to a lead that luck does not explain.
fn deserves_keeping(candidate: Elo, best: &Weights) -> bool {
    candidate.low > 0.0 || candidate.estimate > 0.0 && *best == Weights::zero()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::stats::GameResult::{Loss, Win};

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

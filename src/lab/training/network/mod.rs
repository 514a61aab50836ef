//! Fitting the network to games. It learns what the tables miss, and leaves them as they are.

mod backprop;
mod descent;
mod eigenbasis;
mod floats;
mod forward;
mod inputs;
mod sampling;
mod soap;
mod start;
#[cfg(test)]
mod tests;

use std::mem;
use std::ops::Range;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::dataset::{Dataset, Sample};
use super::loss::{Fit, Loss, PassLoss, Totals};
use super::{FitProgress, FitStep, Schedule};
use crate::board::LineKey;
use crate::cpu;
use crate::eval::network::Layers;
use crate::eval::{Evaluation, Model, Weights};
use crate::game::Color;
use backprop::{Backprop, TrainedLayers};
use descent::{Descent, LineUses, mean_pools};
use floats::Floats;
use inputs::{Input, PositionIndex, Replayer, entries};
use sampling::resampled;
use start::{floats, grown, has_groups, rounded};

/// A step is summed in this many parts, each in order, so that no sum depends on the threads.
const TASKS: usize = 16;
/// A step learns from one part in so many of the positions, within these bounds. With many
/// positions, larger steps are quicker and forget less.
const STEPS_A_PASS: usize = 2048;
const POSITIONS_A_STEP: (usize, usize) = (1024, 4096);
/// A descent is suited to this many positions.
const TYPICAL_POSITIONS: usize = 4096;
/// The largest step of a descent. The rate climbs to it, and then shrinks to nothing.
const LEARNING_RATE: f32 = 0.008;
const WARM_UP_SHARE: f32 = 0.03;
/// A trained network learns at this rate, and from fewer positions than these at one that is lower in
/// proportion. At a higher rate it would forget more than they can teach.
const TRAINED_RATE: f32 = 0.002;
const POSITIONS_FOR_FULL_RATE: usize = 5_000_000;

pub(super) fn fit(
    data: &Dataset,
    start: &Weights,
    schedule: Schedule,
    mut progress: impl FnMut(FitProgress),
) -> Fit {
    let tables = Model::new(start.clone(), Evaluation::Intersections);
    let (mut workers, heads) = (Workers::new(&tables), data.color_sets());
    let (mut training, held_out) = (index(&data.training), index(&data.validation));
    let mut rng = ChaCha8Rng::seed_from_u64(schedule.seed);
    training.shuffle(&mut rng);

    let given = start.network().map(|network| &**network);
    let first = TrainedLayers::new(grown(given, schedule.seed), heads);
    let before = workers.measure(&first, &data.validation, &held_out);
    let mut descent = workers.start_descent(&first, &data.training, &training);
    let share = training.len() as f32 / POSITIONS_FOR_FULL_RATE as f32;
    let is_trained = given.is_some_and(has_groups);
    let peak = if is_trained {
        TRAINED_RATE * share.min(1.0)
    } else {
        LEARNING_RATE
    };
    let a_step = (training.len() / STEPS_A_PASS).clamp(POSITIONS_A_STEP.0, POSITIONS_A_STEP.1);
    let a_pass = training.len().div_ceil(a_step);
    let steps = schedule.steps(a_pass);
    let weights = |descent: &Descent| {
        let mut network = rounded(&descent.network());
        network.heads[Color::White] = network.heads[heads - 1];
        start.clone().with_network(Some(network))
    };

    let (mut passes, mut totals) = (Vec::new(), Totals::default());
    for step in steps.clone() {
        let batch = (training.chunks(a_step).nth(step % a_pass)).unwrap_or_default();
        let layers = TrainedLayers::new(descent.network(), heads);
        totals += workers.learn(&layers, &data.training, batch);
        let rate = peak * rate_share(step, &steps);
        descent.step(&mut workers.parts, batch.len(), rate);
        progress(FitProgress::Step(FitStep {
            steps: steps.len(),
            done: (step + 1) as f32 / steps.end as f32,
            weights: &|| weights(&descent),
            loss_before: before,
        }));
        if (step + 1) % a_pass == 0 {
            let layers = TrainedLayers::new(descent.network(), heads);
            let pass = PassLoss {
                training: mem::take(&mut totals).mean(),
                held_out: workers.measure(&layers, &data.validation, &held_out),
            };
            passes.push(pass);
            progress(FitProgress::Pass(passes.len(), pass));
            training.shuffle(&mut rng);
        }
    }

    let last = TrainedLayers::new(floats(&rounded(&descent.network())), heads);
    Fit {
        before,
        after: workers.measure(&last, &data.validation, &held_out),
        passes,
        weights: weights(&descent),
    }
}

/// A fit that is resumed warms up again, since its optimiser starts afresh.
fn rate_share(step: usize, steps: &Range<usize>) -> f32 {
    let [run, done] = [step - steps.start, step].map(|it| (it as f32 + 0.5) / steps.end as f32);
    (run / WARM_UP_SHARE).min((1.0 - done) / (1.0 - WARM_UP_SHARE))
}

fn index(samples: &[Sample]) -> Vec<PositionIndex> {
    let games = (0..samples.len()).into_par_iter();
    let of_game = |game: usize| resampled(entries(samples, game), samples[game].1.opening.len());
    games.flat_map_iter(of_game).collect()
}

/// What each of the [`TASKS`] works with.
struct Workers<'a> {
    replayers: Vec<Replayer<'a>>,
    parts: Vec<Backprop>,
}

impl<'a> Workers<'a> {
    fn new(tables: &'a Model) -> Self {
        Self {
            replayers: (0..TASKS).map(|_| Replayer::new(tables)).collect(),
            parts: (0..TASKS).map(|_| Backprop::new()).collect(),
        }
    }

    fn measure(
        &mut self,
        layers: &TrainedLayers,
        samples: &[Sample],
        entries: &[PositionIndex],
    ) -> Loss {
        let totals = self.sum(samples, entries, |part, input| {
            cpu::fastest(
                #[inline(always)]
                |_| part.measure(layers, input),
            );
        });
        totals.mean()
    }

    fn learn(
        &mut self,
        layers: &TrainedLayers,
        samples: &[Sample],
        entries: &[PositionIndex],
    ) -> Totals {
        self.sum(samples, entries, |part, input| {
            cpu::fastest(
                #[inline(always)]
                |_| part.learn(layers, input),
            );
        })
    }

    /// Clears the parts, and shares `entries` out among them.
    fn sum(
        &mut self,
        samples: &[Sample],
        entries: &[PositionIndex],
        add: impl Fn(&mut Backprop, &Input) + Sync,
    ) -> Totals {
        let tasks = self.parts.par_iter_mut().zip(&mut self.replayers);
        tasks.enumerate().for_each(|(task, (part, replayer))| {
            (part.totals, part.pools) = (Totals::default(), [Floats::ZERO; _]);
            Layers::flat_mut(&mut part.gradient).fill(Floats::ZERO);
            let [first, end] = [task, task + 1].map(|task| task * entries.len() / TASKS);
            for &entry in &entries[first..end] {
                add(part, replayer.input(samples, entry));
            }
        });
        self.parts.iter().map(|part| part.totals).sum()
    }

    /// Suits a descent to the first few of `entries`.
    fn start_descent(
        &mut self,
        first: &TrainedLayers,
        samples: &[Sample],
        entries: &[PositionIndex],
    ) -> Descent {
        let typical = &entries[..entries.len().min(TYPICAL_POSITIONS)];
        let mut uses: LineUses = [[0.0; LineKey::COUNT]; 2];
        for &entry in typical {
            for cell in &self.replayers[0].input(samples, entry).cells {
                for (index, key) in cell.lines.as_flattened().iter().enumerate() {
                    uses[index / 4][key.index()] += 1.0 / typical.len() as f32;
                }
            }
        }
        self.measure(first, samples, typical);
        let centre = mean_pools(&self.parts, typical.len());
        Descent::new(&first.network, &centre, &uses)
    }
}

//! Fitting the network to games. It learns what the tables miss, and leaves them as they are.

mod backprop;
mod descent;
mod eigenbasis;
mod floats;
mod forward;
mod inputs;
mod soap;
mod start;
#[cfg(test)]
mod tests;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::dataset::{Dataset, Sample};
use super::loss::{Fit, Loss, PassLoss, Totals};
use super::{FitProgress, Schedule};
use crate::board::LineKey;
use crate::cpu;
use crate::eval::network::Layers;
use crate::eval::{Evaluation, Model, Weights};
use crate::game::Color;
use backprop::{Backprop, Student};
use descent::{Descent, LineUses, mean_pools};
use floats::Floats;
use inputs::{Entry, Input, Replayer, entries};
use start::{floats, grown, has_groups, rounded};

/// A step is summed in this many parts, each in order, so that no sum depends on the threads.
const TASKS: usize = 16;
const POSITIONS_A_STEP: usize = 64 * TASKS;
/// The largest step of a descent. The rate climbs to it, and then shrinks to nothing.
const LEARNING_RATE: f32 = 0.008;
const CLIMBING_SHARE: f32 = 0.03;
/// From fewer positions, a trained network learns at a rate that is lower in proportion. At the
/// full rate it would forget more than they can teach.
pub const POSITIONS_FOR_FULL_RATE: usize = 4_000_000;

pub(super) fn fit(
    data: &Dataset,
    start: &Weights,
    schedule: Schedule,
    progress: impl Fn(FitProgress),
) -> Fit {
    let tables = Model::new(start.clone(), Evaluation::Intersections);
    let (mut workers, heads) = (Workers::new(&tables), data.color_sets());
    let (mut training, held_out) = (index(&data.training), index(&data.validation));
    let mut rng = ChaCha8Rng::seed_from_u64(schedule.seed);
    training.shuffle(&mut rng);

    let given = start.network().map(|network| &**network);
    let first = Student::new(grown(given, schedule.seed), heads);
    let before = workers.measure(&first, &data.validation, &held_out);
    let mut descent = workers.start_descent(&first, &data.training, &training);
    let share = training.len() as f32 / POSITIONS_FOR_FULL_RATE as f32;
    let is_trained = given.is_some_and(has_groups);
    let peak = LEARNING_RATE * if is_trained { share.min(1.0) } else { 1.0 };
    let steps = schedule.passes * training.len().div_ceil(POSITIONS_A_STEP);

    let (mut passes, mut step) = (Vec::new(), 0);
    for _ in 0..schedule.passes {
        let mut totals = Totals::default();
        for batch in training.chunks(POSITIONS_A_STEP) {
            let student = Student::new(descent.network(), heads);
            totals += workers.learn(&student, &data.training, batch);
            descent.step(
                &mut workers.parts,
                batch.len(),
                peak * rate_share(step, steps),
            );
            step += 1;
            progress(FitProgress::Step { steps });
        }
        let student = Student::new(descent.network(), heads);
        let pass = PassLoss {
            training: totals.mean(),
            held_out: workers.measure(&student, &data.validation, &held_out),
        };
        passes.push(pass);
        progress(FitProgress::Pass(passes.len(), pass));
        training.shuffle(&mut rng);
    }

    let mut network = rounded(&descent.network());
    network.heads[Color::White] = network.heads[heads - 1];
    let last = Student::new(floats(&network), heads);
    Fit {
        before,
        after: workers.measure(&last, &data.validation, &held_out),
        passes,
        weights: start.clone().with_network(Some(network)),
    }
}

fn rate_share(step: usize, steps: usize) -> f32 {
    let done = (step as f32 + 0.5) / steps as f32;
    (done / CLIMBING_SHARE).min((1.0 - done) / (1.0 - CLIMBING_SHARE))
}

fn index(samples: &[Sample]) -> Vec<Entry> {
    let games = (0..samples.len()).into_par_iter();
    games.flat_map_iter(|game| entries(samples, game)).collect()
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

    fn measure(&mut self, student: &Student, samples: &[Sample], entries: &[Entry]) -> Loss {
        let totals = self.sum(samples, entries, |part, input| {
            cpu::fastest(
                #[inline(always)]
                |_| part.measure(student, input),
            );
        });
        totals.mean()
    }

    fn learn(&mut self, student: &Student, samples: &[Sample], entries: &[Entry]) -> Totals {
        self.sum(samples, entries, |part, input| {
            cpu::fastest(
                #[inline(always)]
                |_| part.learn(student, input),
            );
        })
    }

    /// Clears the parts, and shares `entries` out among them.
    fn sum(
        &mut self,
        samples: &[Sample],
        entries: &[Entry],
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
    fn start_descent(&mut self, first: &Student, samples: &[Sample], entries: &[Entry]) -> Descent {
        let typical = &entries[..entries.len().min(4 * POSITIONS_A_STEP)];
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

//! Fitting the network to games. It learns what the tables miss, and leaves them as they are.

mod backprop;
mod descent;
mod inputs;
mod sums;
#[cfg(test)]
mod tests;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::batches::Batches;
use super::dataset::{Dataset, Sample};
use super::loss::{Fit, Loss, Totals};
use crate::cpu;
use crate::eval::network::{LARGEST_WEIGHT, Layers, Network, ONE};
use crate::eval::{Evaluation, Model, Weights};
use crate::game::Color;
use backprop::{Backprop, POSITION_WEIGHT};
use descent::Descent;
use sums::Sums;

const EPOCHS: usize = 3;
const GAMES_A_STEP: usize = 24;
/// Games are summed in groups of this size, so that no sum depends on the threads.
const GAMES_A_TASK: usize = 12;
/// Enough games to tell how often a line tends to occur.
const GAMES_TO_SCALE_BY: usize = 200;
/// The largest step of a descent. The rate climbs to it, and then shrinks to nothing. The first
/// suits a network with much to learn, and makes one that has little forget more than it gains.
const LEARNING_RATES: [f32; 3] = [0.007, 0.0014, 0.0003];
const CLIMBING_SHARE: f32 = 0.03;

/// A trained network descends at each rate, and the held-out games choose among the results. After
/// each step, `progress` hears how many there are in all.
pub(super) fn fit(data: &Dataset, start: &Weights, seed: u64, progress: impl Fn(usize)) -> Fit {
    let problem = Problem {
        tables: Model::new(start.clone(), Evaluation::Intersections),
        heads: data.color_sets(),
    };
    let (first, rates) = match start.network() {
        Some(trained) => (floats(trained), &LEARNING_RATES[..]),
        None => (untrained(seed), &LEARNING_RATES[..1]),
    };
    let results = rates.iter().map(|&rate| {
        let progress = |steps| progress(steps * rates.len());
        let network = problem.descend(&first, &data.training, seed, rate, progress);
        (problem.loss(&floats(&network), &data.validation), network)
    });
    let (after, network) = results
        .min_by(|a, b| combined(a.0).total_cmp(&combined(b.0)))
        .expect("there is a rate");
    Fit {
        before: problem.loss(&first, &data.validation),
        after,
        weights: start.clone().with_network(Some(network)),
    }
}

/// What a descent lowers.
fn combined(loss: Loss) -> f64 {
    f64::from(POSITION_WEIGHT) * loss.positions + loss.moves
}

struct Problem {
    tables: Model,
    /// As many as [`Dataset::color_sets`].
    heads: usize,
}

impl Problem {
    fn descend(
        &self,
        first: &Layers<f32>,
        samples: &[Sample],
        seed: u64,
        rate: f32,
        progress: impl Fn(usize),
    ) -> Network {
        let some_games: Vec<_> = samples.iter().take(GAMES_TO_SCALE_BY).collect();
        let mut descent = Descent::new(first.clone(), &self.measure(first, &some_games));
        let mut batches = Batches::new(samples, GAMES_A_STEP, seed);
        let steps = EPOCHS * batches.an_epoch();
        for step in 0..steps {
            let climb = ((step + 1) as f32 / steps as f32 / CLIMBING_SHARE).min(1.0);
            let share = climb * (1.0 - step as f32 / steps as f32);
            let sums = self.measure(&descent.network(), batches.next());
            descent.step(sums, rate * share);
            progress(steps);
        }
        let mut network = rounded(&descent.network());
        network.heads[Color::White] = network.heads[self.heads - 1].clone();
        network
    }

    fn loss(&self, network: &Layers<f32>, samples: &[Sample]) -> Loss {
        let totals = |samples: &[Sample]| self.sum(network, samples.iter()).totals;
        let parts: Vec<_> = samples.par_chunks(GAMES_A_TASK).map(totals).collect();
        parts.into_iter().sum::<Totals>().mean()
    }

    fn measure(&self, network: &Layers<f32>, batch: &[&Sample]) -> Sums {
        let sum = |samples: &[&Sample]| self.sum(network, samples.iter().copied());
        let parts: Vec<_> = batch.par_chunks(GAMES_A_TASK).map(sum).collect();
        (parts.into_iter().reduce(|sum, part| sum.merge(&part))).expect("a batch has a game")
    }

    fn sum<'a>(&self, network: &Layers<f32>, samples: impl Iterator<Item = &'a Sample>) -> Sums {
        let mut backprop = Backprop::new(network, self.heads);
        for (variant, game) in samples {
            inputs::for_each_input(&self.tables, *variant, game, |input| {
                cpu::fastest(
                    #[inline(always)]
                    || backprop.learn(input),
                );
            });
        }
        backprop.sums
    }
}

/// A network that adds nothing to any score yet, with random features to start from.
fn untrained(seed: u64) -> Layers<f32> {
    let (mut rng, mut network) = (ChaCha8Rng::seed_from_u64(seed), Layers::<f32>::zero());
    for row in &mut network.lines {
        row.flat_mut().fill_with(|| rng.random_range(-0.05..0.05));
    }
    let head = &mut network.heads[Color::Black];
    (head.hidden.as_flattened_mut()).fill_with(|| rng.random_range(-0.15..0.15));
    head.threats.as_flattened_mut().fill(0.1);
    network.heads[Color::White] = head.clone();
    network
}

fn floats(network: &Network) -> Layers<f32> {
    network.map(|weight| f32::from(weight) / f32::from(ONE))
}

fn rounded(network: &Layers<f32>) -> Network {
    network.map(|it| ((it * f32::from(ONE)).round() as i16).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT))
}

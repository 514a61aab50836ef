//! Stepping the network's weights down their gradients.

use rayon::prelude::*;

use super::backprop::Backprop;
use super::floats::Floats;
use super::forward::as_bytes;
use super::soap::Soap;
use crate::board::LineKey;
use crate::cpu;
use crate::eval::network::{FIRST_PEAK, LARGEST_WEIGHT, Layers, ONE, POOLS};

/// Each step takes this share of its rate off every weight.
const WEIGHT_DECAY: f32 = 0.03;
/// The steps of a line's weights shrink with this power of how often a position uses them.
const CROWDING: f32 = 0.4;
/// The steps of a matrix, whose weights act together, and of a weight that scales one lane.
const MIXER_RATE_FACTOR: f32 = 0.5;
const HIDDEN_RATE_FACTOR: f32 = 0.5;
const SHARE_RATE_FACTOR: f32 = 2.0;
const CONNECTION_RATE_FACTOR: f32 = 0.4;
const CONNECTION_ECHO_RATE_FACTOR: f32 = 1.5;
/// The centre follows the mean of the pools at this many times the rate.
const CENTRE_RATE_FACTOR: f32 = 8.0;
const LARGEST: f32 = LARGEST_WEIGHT as f32 / ONE as f32;
const ROWS_A_TASK: usize = 128;

/// How often a position has each line, in the order of [`Layers::lines`].
pub(super) type LineUses = [[f32; LineKey::COUNT]; 2];

/// Every pool grows with the number of cells. Unless that common part is taken out, a step on the
/// hidden layer mostly moves its bias, and units die. So the weights here are for the pools less
/// their `centre`.
pub(super) struct Descent {
    weights: Box<Layers<Floats>>,
    centre: [Floats; POOLS],
    /// The size of each row's steps.
    rate_factors: Box<Layers<f32>>,
    gradients: Box<Layers<Floats>>,
    optimiser: Soap,
}

impl Descent {
    pub(super) fn new(network: &Layers<Floats>, centre: &[Floats; POOLS], uses: &LineUses) -> Self {
        let mut weights = network.boxed();
        shift_biases(&mut weights, centre, 1.0);
        Self {
            optimiser: Soap::new(),
            gradients: Layers::zero(),
            weights,
            centre: *centre,
            rate_factors: rate_factors(uses),
        }
    }

    /// With the mixers' weights rounded to bytes. Their gradients go to the unrounded ones.
    pub(super) fn network(&self) -> Box<Layers<Floats>> {
        let mut network = self.weights.boxed();
        shift_biases(&mut network, &self.centre, -1.0);
        for head in &mut network.heads {
            for row in head.mixers.as_flattened_mut().as_flattened_mut() {
                *row = as_bytes(*row);
            }
        }
        network
    }

    /// Follows the gradients that `parts` have summed over `positions`.
    pub(super) fn step(&mut self, parts: &mut [Backprop], positions: usize, rate: f32) {
        parts.par_iter_mut().for_each(|part| self.recentre(part));
        let parts = &*parts;
        let tasks = self
            .gradients
            .flat_mut::<Floats>()
            .par_chunks_mut(ROWS_A_TASK);
        tasks.enumerate().for_each(|(task, sums)| {
            sums.fill(Floats::ZERO);
            cpu::fastest(
                #[inline(always)]
                |_| {
                    for part in parts {
                        let gradients = &part.gradient.flat()[task * ROWS_A_TASK..];
                        sums.iter_mut().zip(gradients).for_each(|(a, &b)| *a += b);
                    }
                },
            );
        });
        cpu::fastest(
            #[inline(always)]
            |_| {
                self.optimiser.take_directions(&mut self.gradients);
                move_rows(
                    self.weights.flat_mut(),
                    self.gradients.flat(),
                    self.rate_factors.flat(),
                    rate,
                );
            },
        );

        let share = rate * CENTRE_RATE_FACTOR;
        for (centre, mean) in self.centre.iter_mut().zip(mean_pools(parts, positions)) {
            *centre = *centre * (1.0 - share) + mean * share;
        }
        self.limit_biases();
    }

    /// A file holds the hidden layer's biases without the centre, so that is where they must stay
    /// within its limit.
    fn limit_biases(&mut self) {
        shift_biases(&mut self.weights, &self.centre, -1.0);
        for row in self
            .weights
            .heads
            .iter_mut()
            .flat_map(|head| &mut head.threats)
        {
            *row = limited(*row);
        }
        shift_biases(&mut self.weights, &self.centre, 1.0);
    }

    /// Makes the gradients of `part` those of the weights here.
    fn recentre(&self, part: &mut Backprop) {
        for head in &mut part.gradient.heads {
            let by_bias = (head.threats.iter()).fold(Floats::ZERO, |sum, &row| sum + row);
            for (centre, rows) in self.centre.iter().zip(&mut head.hidden) {
                centre.add_gradient(rows, by_bias * -1.0);
            }
        }
    }
}

#[inline(always)]
fn move_rows(weights: &mut [Floats], directions: &[Floats], rate_factors: &[f32], rate: f32) {
    for ((row, &direction), rate_factor) in weights.iter_mut().zip(directions).zip(rate_factors) {
        let moved = *row * (1.0 - rate * WEIGHT_DECAY) + direction * (-rate * rate_factor);
        *row = limited(moved);
    }
}

#[inline(always)]
fn limited(row: Floats) -> Floats {
    row.map(|weight| weight.clamp(-LARGEST, LARGEST))
}

pub(super) fn mean_pools(parts: &[Backprop], positions: usize) -> [Floats; POOLS] {
    std::array::from_fn(|pool| {
        let sum = (parts.iter()).fold(Floats::ZERO, |sum, part| sum + part.pools[pool]);
        sum * (1.0 / positions.max(1) as f32)
    })
}

fn rate_factors(uses: &LineUses) -> Box<Layers<f32>> {
    let (mut rate_factors, uses) = (Layers::zero(), uses.as_flattened());
    rate_factors.flat_mut().fill(1.0_f32);
    let rate_factor = |uses: f32| (1.0 + uses).powf(-CROWDING);
    for (views, &uses) in rate_factors.lines.as_flattened_mut().iter_mut().zip(uses) {
        *views = [rate_factor(uses); 2];
    }
    rate_factors.cell_bias = rate_factor(uses.iter().sum());
    for head in &mut rate_factors.heads {
        head.mixers = [[[MIXER_RATE_FACTOR; _]; _]; _];
        head.hidden[..FIRST_PEAK].fill([HIDDEN_RATE_FACTOR; _]);
        (head.echoes, head.context) = ([SHARE_RATE_FACTOR; _], [SHARE_RATE_FACTOR; _]);
        head.connections = [[CONNECTION_RATE_FACTOR; _]; _];
        head.connection_echoes = [[CONNECTION_ECHO_RATE_FACTOR; _]; _];
    }
    rate_factors
}

fn shift_biases(network: &mut Layers<Floats>, centre: &[Floats; POOLS], sign: f32) {
    for head in &mut network.heads {
        let shifts = centre.iter().zip(&head.hidden);
        let shift = shifts.fold(Floats::ZERO, |sum, (centre, rows)| sum + centre.times(rows));
        for row in &mut head.threats {
            *row += shift * sign;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_step_leaves_a_weight_that_a_file_cannot_hold() {
        let mut network = Layers::<Floats>::zero();
        network.heads[0].hidden.fill([Floats([0.1; _]); _]);
        let centre = [Floats([1.0; _]); POOLS];
        let mut descent = Descent::new(&network, &centre, &[[0.0; _]; _]);
        descent.step(&mut [Backprop::new()], 1, LARGEST / 1000.0);
        let stepped = descent.network();
        assert!((stepped.flat::<f32>().iter()).all(|weight| weight.abs() < LARGEST + 1e-3));
    }
}

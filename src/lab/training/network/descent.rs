//! Stepping the network's weights down their slopes.

use rayon::prelude::*;

use super::backprop::Backprop;
use super::floats::Floats;
use super::forward::as_bytes;
use super::soap::Soap;
use crate::board::LineKey;
use crate::cpu;
use crate::eval::network::{LARGEST_WEIGHT, Layers, ONE, POOLS};

/// Each step takes this share of its rate off every weight.
const DECAY: f32 = 0.03;
/// The steps of a line's weights shrink with this power of how often a position uses them.
const CROWDING: f32 = 0.4;
/// The steps of a matrix, whose weights act together, and of a weight that scales one lane.
const MIXER_PACE: f32 = 0.5;
const HIDDEN_PACE: f32 = 0.5;
const SHARE_PACE: f32 = 2.0;
/// The centre follows the mean of the pools at this many times the rate.
const CENTRE_PACE: f32 = 8.0;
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
    paces: Box<Layers<f32>>,
    slopes: Box<Layers<Floats>>,
    optimiser: Soap,
}

impl Descent {
    pub(super) fn new(network: &Layers<Floats>, centre: &[Floats; POOLS], uses: &LineUses) -> Self {
        let mut weights = network.boxed();
        shift_biases(&mut weights, centre, 1.0);
        Self {
            optimiser: Soap::new(),
            slopes: Layers::zero(),
            weights,
            centre: *centre,
            paces: paces(uses),
        }
    }

    /// With the mixers' weights rounded to bytes. Their slopes go to the unrounded ones.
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

    /// Follows the slopes that `parts` have summed over `positions`.
    pub(super) fn step(&mut self, parts: &mut [Backprop], positions: usize, rate: f32) {
        parts.par_iter_mut().for_each(|part| self.recentre(part));
        let parts = &*parts;
        let tasks = self.slopes.flat_mut::<Floats>().par_chunks_mut(ROWS_A_TASK);
        tasks.enumerate().for_each(|(task, sums)| {
            sums.fill(Floats::ZERO);
            cpu::fastest(
                #[inline(always)]
                |_| {
                    for part in parts {
                        let slopes = &part.gradient.flat()[task * ROWS_A_TASK..];
                        sums.iter_mut().zip(slopes).for_each(|(a, &b)| *a += b);
                    }
                },
            );
        });
        cpu::fastest(
            #[inline(always)]
            |_| {
                self.optimiser.take_directions(&mut self.slopes);
                move_rows(
                    self.weights.flat_mut(),
                    self.slopes.flat(),
                    self.paces.flat(),
                    rate,
                );
            },
        );

        let share = rate * CENTRE_PACE;
        for (centre, mean) in self.centre.iter_mut().zip(mean_pools(parts, positions)) {
            *centre = *centre * (1.0 - share) + mean * share;
        }
    }

    /// Makes the slopes of `part` those of the weights here.
    fn recentre(&self, part: &mut Backprop) {
        for head in &mut part.gradient.heads {
            let by_bias = (head.threats.iter()).fold(Floats::ZERO, |sum, &row| sum + row);
            for (centre, rows) in self.centre.iter().zip(&mut head.hidden) {
                centre.blame(rows, by_bias * -1.0);
            }
        }
    }
}

#[inline(always)]
fn move_rows(weights: &mut [Floats], directions: &[Floats], paces: &[f32], rate: f32) {
    for ((row, &direction), pace) in weights.iter_mut().zip(directions).zip(paces) {
        let moved = *row * (1.0 - rate * DECAY) + direction * (-rate * pace);
        *row = moved.map(|weight| weight.clamp(-LARGEST, LARGEST));
    }
}

pub(super) fn mean_pools(parts: &[Backprop], positions: usize) -> [Floats; POOLS] {
    std::array::from_fn(|pool| {
        let sum = (parts.iter()).fold(Floats::ZERO, |sum, part| sum + part.pools[pool]);
        sum * (1.0 / positions.max(1) as f32)
    })
}

fn paces(uses: &LineUses) -> Box<Layers<f32>> {
    let (mut paces, uses) = (Layers::zero(), uses.as_flattened());
    paces.flat_mut().fill(1.0_f32);
    let pace = |uses: f32| (1.0 + uses).powf(-CROWDING);
    for (views, &uses) in paces.lines.as_flattened_mut().iter_mut().zip(uses) {
        *views = [pace(uses); 2];
    }
    paces.cell_bias = pace(uses.iter().sum());
    for head in &mut paces.heads {
        head.mixers = [[[MIXER_PACE; _]; _]; _];
        head.hidden = [[HIDDEN_PACE; _]; _];
        (head.echoes, head.context) = ([SHARE_PACE; _], [SHARE_PACE; _]);
    }
    paces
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

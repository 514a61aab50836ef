//! Stepping the network's weights down their slopes.

use super::sums::Sums;
use crate::eval::network::{LARGEST_WEIGHT, Layers, ONE, VIEW, Views};
use crate::lab::training::adam::Adam;

/// Each step takes this share of its rate off every weight.
const DECAY: f32 = 0.03;
/// The steps of a weight shrink with this power of how often a position uses it.
const CROWDING: f32 = 0.4;
/// The centre follows the mean of the pool at this many times the rate.
const CENTRE_PACE: f32 = 8.0;
const LARGEST: f32 = LARGEST_WEIGHT as f32 / ONE as f32;

/// Every lane of the pool grows with the number of cells. Unless that common part is taken out, a
/// step on the hidden layer mostly moves its bias, and units die. So the weights here are for the
/// pool less its `centre`.
pub(super) struct Descent {
    weights: Vec<f32>,
    centre: Views<f32>,
    /// The size of each weight's steps.
    paces: Vec<f32>,
    adam: Adam,
}

impl Descent {
    /// `typical` is what some positions sum to with `network`.
    pub(super) fn new(mut network: Layers<f32>, typical: &Sums) -> Self {
        let centre = typical.mean_pool();
        shift_biases(&mut network, &centre, 1.0);
        let weights = network.to_vec();
        let mut paces = network.map(|_| 1.0);
        let pace = |uses: f32| (1.0 + uses / typical.positions.max(1.0)).powf(-CROWDING);
        for (row, &uses) in paces.lines.iter_mut().zip(&typical.row_uses) {
            row.flat_mut().fill(pace(uses));
        }
        paces.cell_bias = [pace(typical.row_uses.iter().sum()); VIEW];
        Self {
            adam: Adam::new(weights.len()),
            weights,
            centre,
            paces: paces.to_vec(),
        }
    }

    pub(super) fn network(&self) -> Layers<f32> {
        let mut network = Layers::from_slice(&self.weights).expect("they came from a network");
        shift_biases(&mut network, &self.centre, -1.0);
        network
    }

    pub(super) fn step(&mut self, mut sums: Sums, rate: f32) {
        for head in &mut sums.gradient.heads {
            for (unit, slopes) in head.hidden.iter_mut().enumerate() {
                let by_bias: f32 = head.threats.iter().map(|row| row[unit]).sum();
                for (slope, centre) in slopes.iter_mut().zip(self.centre.flat()) {
                    *slope -= by_bias * centre;
                }
            }
        }
        let gradient = sums.gradient.to_vec();
        let steps = self.adam.directions(&gradient).zip(&self.paces);
        for (weight, (direction, pace)) in self.weights.iter_mut().zip(steps) {
            *weight -= rate * (pace * direction + DECAY * *weight);
            *weight = weight.clamp(-LARGEST, LARGEST);
        }
        let share = rate * CENTRE_PACE * sums.positions.min(1.0);
        for (centre, mean) in (self.centre.flat_mut().iter_mut()).zip(sums.mean_pool().flat()) {
            *centre += share * (mean - *centre);
        }
    }
}

fn shift_biases(network: &mut Layers<f32>, centre: &Views<f32>, sign: f32) {
    for head in &mut network.heads {
        for (unit, weights) in head.hidden.iter().enumerate() {
            let shift: f32 = weights.iter().zip(centre.flat()).map(|(a, b)| a * b).sum();
            for row in &mut head.threats {
                row[unit] += sign * shift;
            }
        }
    }
}

//! The axes along which a matrix's gradients vary independently.

use std::array;

use super::floats::{Floats, Matrix, product, transposed};
use crate::cpu::LANES;

/// The share of the covariance that each step renews.
const RENEWAL: f32 = 0.02;
/// The axes follow the covariance at each of the first steps, and then once in so many.
const EAGER_STEPS: usize = 100;
const STEPS_BETWEEN_TURNS: usize = 10;
/// This share of the whole variance is added along every axis, so that a dead unit keeps one.
const LEAST_SHARE: f32 = 1e-6;
const LEAST_VARIANCE: f32 = 1e-9;

/// For the lanes of a matrix.
pub(super) struct Eigenbasis {
    covariance: Matrix,
    /// One in each row, orthonormal.
    axes: Matrix,
    /// The same, one in each lane.
    inverse: Matrix,
    steps: usize,
}

impl Eigenbasis {
    pub(super) fn new() -> Self {
        let axes = array::from_fn(|row| Floats(array::from_fn(|lane| f32::from(lane == row))));
        Self {
            covariance: [Floats::ZERO; _],
            axes,
            inverse: axes,
            steps: 0,
        }
    }

    /// Learns from `gradients`, and gives them along the axes.
    #[inline(always)]
    pub(super) fn enter(&mut self, gradients: &Matrix) -> Matrix {
        let squares = product(&transposed(gradients), gradients);
        for (row, square) in self.covariance.iter_mut().zip(squares) {
            *row = (*row * (1.0 - RENEWAL) + square * RENEWAL).map(flushed);
        }
        if self.steps < EAGER_STEPS || self.steps.is_multiple_of(STEPS_BETWEEN_TURNS) {
            self.turn();
        }
        self.steps += 1;
        product(gradients, &self.inverse)
    }

    #[inline(always)]
    pub(super) fn leave(&self, along_axes: &Matrix) -> Matrix {
        product(along_axes, &self.axes)
    }

    /// One round of orthogonal iteration.
    #[inline(always)]
    fn turn(&mut self) {
        let variance: f32 = (0..LANES).map(|lane| self.covariance[lane].0[lane]).sum();
        let scale = 1.0 / (variance + LEAST_VARIANCE);
        for row in 0..LANES {
            let old = self.axes[row];
            let mut axis = old.times(&self.covariance) * scale + old * LEAST_SHARE;
            // What rounding leaves of the greater axes goes the second time.
            for _ in 0..2 {
                for &greater in &self.axes[..row] {
                    axis += greater * -(axis * greater).sum();
                }
                axis = (axis * (1.0 / (axis * axis).sum().sqrt())).map(flushed);
            }
            self.axes[row] = axis;
        }
        self.inverse = transposed(&self.axes);
    }
}

/// Subnormal floats are slow.
#[inline(always)]
fn flushed(number: f32) -> f32 {
    if number.abs() < 1e-12 { 0.0 } else { number }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::board::testing::seeded;

    #[test]
    fn gradients_that_vary_together_end_on_one_axis_and_come_back_whole() {
        let (mut rng, mut basis) = (seeded(3), Eigenbasis::new());
        // Half the lanes are dead, and the rest are nearly alike.
        let mut row = || {
            let common = rng.random_range(-10.0..10.0);
            let lane = |lane| f32::from(lane % 2 == 0) * (common + rng.random_range(-0.1..0.1));
            Floats(array::from_fn(lane))
        };
        for step in 0..300 {
            let gradients = array::from_fn(|_| row());
            let along_axes = basis.enter(&gradients);
            for (&back, &gradient) in basis.leave(&along_axes).iter().zip(&gradients) {
                assert!((back + gradient * -1.0).0.iter().all(|it| it.abs() < 1e-3));
            }
            let is_first_alone = |row: &Floats| row.0[1..].iter().all(|it| it.abs() < 0.5);
            assert!(step < 10 || along_axes.iter().all(is_first_alone));
        }
    }
}

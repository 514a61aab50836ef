//! How badly weights predict games, and which way each should move.

use std::iter::Sum;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::examples::{Example, MoveTerms, TermIndex};
use crate::eval::{Evaluation, Weights};

/// The mean cross-entropy, in nats, of the expected results and of the best moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loss {
    /// Of the expected results.
    pub positions: f64,
    /// Of the best moves.
    pub moves: f64,
}

/// Fitted weights, with the loss on the held-out games before and after.
pub struct Fit {
    /// The result.
    pub weights: Weights,
    /// The loss of the starting weights.
    pub before: Loss,
    /// The loss of the result.
    pub after: Loss,
    /// One for each whole pass.
    pub passes: Vec<PassLoss>,
}

/// The losses of one pass over the games.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct PassLoss {
    /// Of the training positions, as the pass met them.
    pub training: Loss,
    /// Of the held-out positions, at its end.
    pub held_out: Loss,
}

/// Losses added up over examples.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    position_loss: f64,
    positions: u64,
    move_loss: f64,
    choices: u64,
}

impl Totals {
    /// Adds the loss of `example`, and its gradient to `gradient`. Weights are in nats.
    pub(super) fn add(
        &mut self,
        example: &Example,
        evaluation: Evaluation,
        weights: &[f32],
        gradient: &mut [f32],
    ) {
        self.add_terms(example, evaluation, weights, gradient);
        let score = |terms: &MoveTerms| terms.iter().map(|&it| weights[usize::from(it)]).sum();
        let mut moves: SmallVec<f32, 128> = example.moves.iter().map(score).collect();
        self.add_choice(&mut moves);
        for (terms, error) in example.moves.iter().zip(moves) {
            for &term in terms {
                gradient[usize::from(term)] += error;
            }
        }
    }

    /// The table also learns to predict alone, so that the same weights play well with either
    /// evaluation. The loss that counts is that of `evaluation`.
    fn add_terms(
        &mut self,
        example: &Example,
        evaluation: Evaluation,
        weights: &[f32],
        gradient: &mut [f32],
    ) {
        let sum = |terms: &[(TermIndex, f32)]| -> f32 {
            let products = terms
                .iter()
                .map(|&(term, count)| weights[usize::from(term)] * count);
            products.sum()
        };
        let mut add_gradient = |terms: &[(TermIndex, f32)], error: f32| {
            for &(term, count) in terms {
                gradient[usize::from(term)] += error * count;
            }
        };
        let score = sum(&example.segments);
        if evaluation == Evaluation::Segments {
            add_gradient(&example.segments, self.add_position(score, example.label));
        } else {
            let error = self.add_position(score + sum(&example.intersections), example.label);
            add_gradient(&example.segments, logistic(score) - example.label + error);
            add_gradient(&example.intersections, error);
        }
    }

    /// Adds the loss of a position's `score`, and returns its gradient.
    pub(super) fn add_position(&mut self, score: f32, label: f32) -> f32 {
        let loss = score.max(0.0) + (-score.abs()).exp().ln_1p() - label * score;
        self.position_loss += f64::from(loss);
        self.positions += 1;
        logistic(score) - label
    }

    /// Adds the loss of a softmax over `scores`, of which the first is the best move's. Each score
    /// becomes its gradient.
    pub(super) fn add_choice(&mut self, scores: &mut [f32]) {
        let [best, _, ..] = *scores else {
            return scores.fill(0.0);
        };
        let greatest = scores.iter().copied().fold(f32::MIN, f32::max);
        for score in scores.iter_mut() {
            *score = (*score - greatest).exp();
        }
        let total: f32 = scores.iter().sum();
        for odds in scores.iter_mut() {
            *odds /= total;
        }
        scores[0] -= 1.0;
        self.move_loss += f64::from(total.ln() + greatest - best);
        self.choices += 1;
    }

    #[cfg(test)]
    pub(super) fn sums(self) -> (f64, f64) {
        (self.position_loss, self.move_loss)
    }

    pub(super) fn mean(self) -> Loss {
        Loss {
            positions: self.position_loss / self.positions.max(1) as f64,
            moves: self.move_loss / self.choices.max(1) as f64,
        }
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Self) {
        self.position_loss += other.position_loss;
        self.positions += other.positions;
        self.move_loss += other.move_loss;
        self.choices += other.choices;
    }
}

impl Sum for Totals {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut sum = Self::default();
        parts.for_each(|part| sum += part);
        sum
    }
}

pub(super) fn logistic(nats: f32) -> f32 {
    1.0 / (1.0 + (-nats).exp())
}

//! How badly weights predict games, and which way each should move.

use std::iter::Sum;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::examples::{Example, TermIndex};
use crate::eval::Evaluation;

/// The mean cross-entropy, in nats, of the expected results and of the best moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Loss {
    pub(crate) positions: f64,
    pub(crate) moves: f64,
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
    /// Adds the loss of `example`, and its slope to `gradient`. Weights are in nats.
    pub(super) fn add(
        &mut self,
        example: &Example,
        evaluation: Evaluation,
        weights: &[f32],
        gradient: &mut [f32],
    ) {
        self.position_loss += f64::from(position_loss(example, evaluation, weights, gradient));
        self.positions += 1;
        if example.moves.len() > 1 {
            self.move_loss += f64::from(move_loss(example, weights, gradient));
            self.choices += 1;
        }
    }

    pub(super) fn mean(self) -> Loss {
        Loss {
            positions: self.position_loss / self.positions.max(1) as f64,
            moves: self.move_loss / self.choices.max(1) as f64,
        }
    }
}

impl Sum for Totals {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |a, b| Self {
            position_loss: a.position_loss + b.position_loss,
            positions: a.positions + b.positions,
            move_loss: a.move_loss + b.move_loss,
            choices: a.choices + b.choices,
        })
    }
}

/// The table also learns to predict alone, so that the same weights play well with either
/// evaluation. The loss returned is that of `evaluation`.
fn position_loss(
    example: &Example,
    evaluation: Evaluation,
    weights: &[f32],
    gradient: &mut [f32],
) -> f32 {
    let sum = |terms: &[(TermIndex, f32)]| -> f32 {
        let products = terms
            .iter()
            .map(|&(term, count)| weights[usize::from(term)] * count);
        products.sum()
    };
    let mut blame = |terms: &[(TermIndex, f32)], logit: f32| {
        let error = 1.0 / (1.0 + (-logit).exp()) - example.label;
        for &(term, count) in terms {
            gradient[usize::from(term)] += error * count;
        }
    };
    let mut logit = sum(&example.segments);
    blame(&example.segments, logit);
    if evaluation == Evaluation::Intersections {
        logit += sum(&example.intersections);
        blame(&example.segments, logit);
        blame(&example.intersections, logit);
    }
    logit.max(0.0) + (-logit.abs()).exp().ln_1p() - example.label * logit
}

/// A softmax over the moves, of which the first is the best.
fn move_loss(example: &Example, weights: &[f32], gradient: &mut [f32]) -> f32 {
    let score = |terms: &[TermIndex]| terms.iter().map(|&term| weights[usize::from(term)]).sum();
    let mut odds: SmallVec<[f32; 128]> = example.moves.iter().map(|terms| score(terms)).collect();
    let (best, greatest) = (odds[0], odds.iter().copied().fold(f32::MIN, f32::max));
    for score in &mut odds {
        *score = (*score - greatest).exp();
    }
    let total: f32 = odds.iter().sum();
    for (place, (terms, odds)) in example.moves.iter().zip(odds).enumerate() {
        let error = odds / total - f32::from(place == 0);
        for &term in terms {
            gradient[usize::from(term)] += error;
        }
    }
    total.ln() + greatest - best
}

//! How a fit goes through its games, and what it tells of that.

use std::ops::Range;

use super::loss::{Loss, PassLoss};
use crate::eval::Weights;

/// How long a fit learns.
#[derive(Clone, Copy)]
pub struct Schedule {
    /// How often it reads each position. It need not be a whole number.
    pub passes: f32,
    /// The share of the steps that the starting weights have had already.
    pub done: f32,
    /// Chooses the order of the positions, and a new network's first weights.
    pub seed: u64,
}

/// What a fit tells as it goes.
#[derive(Clone, Copy)]
pub enum FitProgress<'a> {
    /// A step is done.
    Step(FitStep<'a>),
    /// The pass with this number, from 1, is done.
    Pass(usize, PassLoss),
}

/// How far a fit has come.
#[derive(Clone, Copy)]
pub struct FitStep<'a> {
    /// How many steps this call takes in all.
    pub steps: usize,
    /// The next two are all that it takes to go on from here.
    pub(super) done: f32,
    pub(super) weights: &'a dyn Fn() -> Weights,
    pub(super) loss_before: Loss,
}

impl Schedule {
    /// The usual number of passes.
    pub const PASSES: u16 = 3;

    /// A whole fit of so many `passes`.
    #[must_use]
    pub fn new(passes: u16, seed: u64) -> Self {
        let (passes, done) = (passes.into(), 0.0);
        Self { passes, done, seed }
    }

    /// The numbers of the steps that are left, if a pass has so many.
    pub(super) fn steps(self, a_pass: usize) -> Range<usize> {
        let steps = (self.passes * a_pass as f32).ceil();
        (self.done * steps) as usize..steps as usize
    }
}

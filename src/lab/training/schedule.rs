//! How a fit goes through its games, and what it tells of that.

use super::loss::PassLoss;

#[derive(Clone, Copy)]
pub struct Schedule {
    /// How often it reads each position.
    pub passes: usize,
    /// Chooses their order, and a new network's first weights.
    pub seed: u64,
}

#[derive(Clone, Copy)]
pub enum FitProgress {
    /// One of so many steps is done.
    Step { steps: usize },
    /// The pass with this number, from 1, is done.
    Pass(usize, PassLoss),
}

impl Schedule {
    pub const PASSES: u16 = 3;

    pub(crate) fn new(seed: u64) -> Self {
        let passes = Self::PASSES.into();
        Self { passes, seed }
    }
}

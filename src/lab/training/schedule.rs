//! How a fit goes through its games, and what it tells of that.

use super::loss::PassLoss;

#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    /// How often it reads each position.
    pub(crate) passes: usize,
    /// Chooses their order, and a new network's first weights.
    pub(crate) seed: u64,
}

#[derive(Clone, Copy)]
pub(crate) enum FitProgress {
    /// One of so many steps is done.
    Step { steps: usize },
    /// The pass with this number, from 1, is done.
    Pass(usize, PassLoss),
}

impl Schedule {
    pub(crate) const PASSES: u16 = 3;

    pub(crate) fn new(seed: u64) -> Self {
        let passes = Self::PASSES.into();
        Self { passes, seed }
    }
}

//! The order in which a fit of the tables meets its games.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::dataset::Sample;

/// Every game once, in a random order, again and again.
pub(super) struct Batches<'a> {
    order: Vec<&'a Sample>,
    size: usize,
    next: usize,
    rng: ChaCha8Rng,
}

impl<'a> Batches<'a> {
    pub(super) fn new(samples: &'a [Sample], size: usize, seed: u64) -> Self {
        Self {
            order: samples.iter().collect(),
            size,
            next: samples.len(),
            rng: ChaCha8Rng::seed_from_u64(seed),
        }
    }

    /// How many batches hold every game once.
    pub(super) fn a_pass(&self) -> usize {
        self.order.len().div_ceil(self.size)
    }

    pub(super) fn next(&mut self) -> &[&'a Sample] {
        if self.next == self.order.len() {
            self.order.shuffle(&mut self.rng);
            self.next = 0;
        }
        let start = self.next;
        self.next = self.order.len().min(start + self.size);
        &self.order[start..self.next]
    }
}

//! What the network's fit adds up over positions.

use crate::board::LineKey;
use crate::eval::network::{Layers, Views};
use crate::lab::training::loss::Totals;

pub(super) struct Sums {
    pub(super) totals: Totals,
    pub(super) gradient: Layers<f32>,
    pub(super) positions: f32,
    pub(super) pool: Views<f32>,
    /// How often each row of [`Layers::lines`] was read.
    pub(super) row_uses: Vec<f32>,
}

impl Sums {
    pub(super) fn new() -> Self {
        Self {
            totals: Totals::default(),
            gradient: Layers::zero(),
            positions: 0.0,
            pool: Views::default(),
            row_uses: vec![0.0; LineKey::COUNT],
        }
    }

    pub(super) fn merge(mut self, other: &Self) -> Self {
        self.totals = [self.totals, other.totals].into_iter().sum();
        for (sums, terms) in (self.gradient.parts_mut().into_iter()).zip(other.gradient.parts()) {
            add_scaled(sums, terms, 1.0);
        }
        self.positions += other.positions;
        add_scaled(self.pool.flat_mut(), other.pool.flat(), 1.0);
        add_scaled(&mut self.row_uses, &other.row_uses, 1.0);
        self
    }

    pub(super) fn mean_pool(&self) -> Views<f32> {
        Views((self.pool.0).map(|view| view.map(|sum| sum / self.positions.max(1.0))))
    }
}

/// For a multiple of eight numbers. Each eight are read before any is written, which
/// lets the compiler use vectors.
#[inline(always)]
pub(super) fn add_scaled(sums: &mut [f32], terms: &[f32], factor: f32) {
    for (sums, &terms) in (sums.as_chunks_mut::<8>().0.iter_mut()).zip(terms.as_chunks::<8>().0) {
        let mut next = *sums;
        for lane in 0..8 {
            next[lane] += factor * terms[lane];
        }
        *sums = next;
    }
}

/// In eight running sums, since the compiler may not reorder one.
#[inline(always)]
pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    // Without this the compiler takes the vectors apart again.
    let sums = std::hint::black_box(sums);
    let pair = |lane: usize| sums[lane] + sums[lane + 4];
    (pair(0) + pair(1)) + (pair(2) + pair(3))
}

//! A row of the network in floats. Each operation is a plain loop over its lanes, which the compiler
//! turns into vector instructions without changing any result.

use std::array;
use std::hint::black_box;
use std::ops::{Add, AddAssign, Mul};

use bytemuck::{Pod, Zeroable};

use crate::cpu::LANES;

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Floats(pub(super) [f32; LANES]);

pub(super) type Matrix = [Floats; LANES];

impl Floats {
    pub(super) const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    pub(super) fn map(self, new: impl Fn(f32) -> f32) -> Self {
        self.zip(self, |lane, _| new(lane))
    }

    #[inline(always)]
    fn zip(mut self, other: Self, new: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = new(self.0[lane], other.0[lane]);
        }
        self
    }

    /// From zero to `top`.
    #[inline(always)]
    pub(super) fn clip(self, top: f32) -> Self {
        self.map(|lane| if lane > 0.0 { lane } else { 0.0 })
            .map(|lane| if lane < top { lane } else { top })
    }

    #[inline(always)]
    pub(super) fn max(self, other: Self) -> Self {
        self.zip(other, |a, b| if a > b { a } else { b })
    }

    /// These gradients, where `clipped` is neither zero nor `top`.
    #[inline(always)]
    pub(super) fn through(self, clipped: Self, top: f32) -> Self {
        let passed = self.zip(
            clipped,
            |gradient, lane| if lane > 0.0 { gradient } else { 0.0 },
        );
        passed.below(clipped, top)
    }

    /// These gradients, where `capped` is not yet `top`.
    #[inline(always)]
    pub(super) fn below(self, capped: Self, top: f32) -> Self {
        self.zip(
            capped,
            |gradient, lane| if lane < top { gradient } else { 0.0 },
        )
    }

    /// These gradients, where a `row` is the `peak` of its kind.
    #[inline(always)]
    pub(super) fn at(self, row: Self, peak: Self) -> Self {
        self * row.zip(peak, |lane, peak| if lane < peak { 0.0 } else { 1.0 })
    }

    #[inline(always)]
    pub(super) fn sum(self) -> f32 {
        // Without this the compiler takes apart the vectors that made the lanes.
        let mut lanes = black_box(self).0;
        for width in [16, 8, 4, 2, 1] {
            for lane in 0..width {
                lanes[lane] += lanes[lane + width];
            }
        }
        lanes[0]
    }

    /// The sum of `rows`, each times its lane.
    #[inline(always)]
    pub(super) fn times(&self, rows: &Matrix) -> Self {
        let (mut even, mut odd) = (Self::ZERO, Self::ZERO);
        for ([a, b], [x, y]) in rows.as_chunks().0.iter().zip(self.0.as_chunks().0) {
            even += *a * *x;
            odd += *b * *y;
        }
        even + odd
    }

    /// Adds to `rows` their gradients in [`Floats::times`], given the `gradients` of its result.
    #[inline(always)]
    pub(super) fn add_gradient(&self, rows: &mut Matrix, gradients: Self) {
        for (row, &lane) in rows.iter_mut().zip(&self.0) {
            // Without this the compiler makes vectors across the rows, by slow gathers.
            *black_box(row) += gradients * lane;
        }
    }
}

/// Rows for columns.
pub(super) fn transposed(matrix: &Matrix) -> Matrix {
    array::from_fn(|index| Floats(matrix.each_ref().map(|row| row.0[index])))
}

#[inline(always)]
pub(super) fn product(left: &Matrix, right: &Matrix) -> Matrix {
    let mut rows = *left;
    for row in &mut rows {
        *row = black_box(&*row).times(right);
    }
    rows
}

impl Add for Floats {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl AddAssign for Floats {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for Floats {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip(other, |a, b| a * b)
    }
}

impl Mul<f32> for Floats {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self.map(|lane| lane * factor)
    }
}

//! A small, efficiently updated network (NNUE) over the lines that cross on each empty cell.
//!
//! Each line through a cell has a row of weights for each player. A cell's eight rows are summed
//! and clipped, and the promising cells are pooled. A head turns the pool into a score, and into a
//! query that is multiplied with each cell to score its move. Nothing depends on where a cell is,
//! so one network serves every board.

mod accumulator;
mod kernels;
mod layers;
#[cfg(test)]
pub(crate) mod tests;

pub(super) use accumulator::{Accumulator, Query};
use kernels::Kernels;
pub(crate) use layers::{CellLines, HIDDEN, Head, Layers, VIEW, Views};

/// The weights as the search uses them, in units of [`ONE`] and within [`LARGEST_WEIGHT`].
pub(crate) type Network = Layers<i16>;

pub(crate) const ONE: i16 = 1 << FRACTION_BITS;
const FRACTION_BITS: u32 = 9;
/// With these two limits no sum overflows.
pub(crate) const LARGEST_WEIGHT: i16 = 4 * ONE - 1;
const LARGEST_SIGNAL: i16 = 16 * ONE - 1;
/// The pool is divided by this, to be about as large as one cell.
pub(crate) const POOL_DIVISOR: i32 = 4;

/// What the head makes of a pool.
type Hidden = [i16; HIDDEN];

impl Head<i16> {
    /// `pool` has the mover's view first.
    #[inline(always)]
    fn digest(&self, kernels: Kernels, pool: &[i16; 2 * VIEW], threats: usize) -> Hidden {
        let sums = kernels.multiply(pool, &self.hidden);
        let mut hidden = self.threats[threats];
        for unit in 0..HIDDEN {
            hidden[unit] = signal((sums[unit] >> FRACTION_BITS) + i32::from(hidden[unit])).max(0);
        }
        hidden
    }

    /// In units of [`ONE`] squared to the nat.
    #[inline(always)]
    fn value(&self, hidden: &Hidden) -> i32 {
        kernels::dot(hidden, &self.value)
    }

    #[inline(always)]
    fn query(&self, kernels: Kernels, hidden: &Hidden) -> Views<i16> {
        let sums = kernels.multiply(hidden, &self.query);
        let mut query = self.query_bias;
        for (lane, sum) in query.flat_mut().iter_mut().zip(&sums) {
            *lane = signal((sum >> FRACTION_BITS) + i32::from(*lane));
        }
        query
    }
}

#[inline(always)]
fn signal(sum: i32) -> i16 {
    // Narrowing first makes each step one vector instruction.
    let floored = (sum.max(i16::MIN.into()).min(i16::MAX.into()) as i16).max(-LARGEST_SIGNAL);
    floored.min(LARGEST_SIGNAL)
}

//! An efficiently updated network (NNUE) over the empty cells and the segments between them.
//!
//! Each line through a cell has a row of weights for each player, and the clipped sum of the eight
//! is the cell's features. Cells are then gathered into groups: the gaps of each live segment, and
//! the cells of each region. A head turns these, and the connections between forcing cells, into a
//! score, and into a query that scores each cell's move. docs/formats.md has the arithmetic.

mod accumulator;
mod groups;
mod inference;
mod layers;
mod mixer;
mod packed;
#[cfg(test)]
mod reference;
mod regions;
#[cfg(test)]
pub(crate) mod tests;

use accumulator::{Accumulator, Cells};
pub(super) use inference::{Inference, Query};
pub(crate) use layers::{CellLines, FIRST_PEAK, Group, Head, Layers, POOLS, Views};
pub(super) use packed::Packed;
pub(crate) use regions::Regions;

use crate::cpu::Words;

/// The weights as they are stored, in units of [`ONE`] and within [`LARGEST_WEIGHT`].
pub(crate) type Network = Layers<Words>;

pub(crate) const ONE: i16 = 1 << FRACTION_BITS;
const FRACTION_BITS: u32 = 9;
/// With these limits no dot product overflows.
pub(crate) const LARGEST_WEIGHT: i16 = 4 * ONE - 1;
pub(crate) const LARGEST_SIGNAL: i16 = 16 * ONE - 1;
pub(crate) const LARGEST_GROUP_OUTPUT: i16 = 4 * ONE - 1;
pub(crate) const LARGEST_GROUP_POOL: i16 = 8 * ONE - 1;
/// The mixers work in bytes, where this is one.
pub(crate) const BYTE_ONE: i16 = 64;

/// These sums are divided to be about as large as one cell.
pub(crate) const REGION_DIVISOR: i16 = 4;
pub(crate) const CELL_POOL_DIVISOR: i16 = 4;
pub(crate) const GROUP_POOL_DIVISOR: i16 = 2;

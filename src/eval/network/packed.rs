//! The network's matrices, laid out for vector instructions.

use std::array;
use std::sync::Arc;

use bytemuck::{Zeroable, cast, cast_ref, cast_slice_mut};

use super::mixer::Mixer;
use super::{FRACTION_BITS, Group, Head, Network};
use crate::board::JointKey;
use crate::cpu::{HalfWords, LANES, Longs, Row, Simd, Words};
use crate::game::Color;

pub(in crate::eval) struct Packed {
    pub(super) network: Arc<Network>,
    pub(super) is_narrow: bool,
    pub(super) lines: Box<Lines>,
    /// One for each side to move, or one for both where they are alike, which spares the cache.
    matrices: Vec<Matrices>,
    /// They take time to find, so they are left out where no weight would use them.
    pub(super) has_connections: bool,
}

/// For rows and columns, then for diagonals; by [`JointKey`]: what both players' lines add to black's
/// view of a cell. In a narrow network, white's view fills the rest of the row.
pub(super) type Lines = [[Words; JointKey::COUNT]; 2];

pub(super) struct Matrices {
    pub(super) mixers: [Mixer; Group::KINDS],
    /// One for each vector of pools, as far as the last that has any weight.
    pub(super) hidden: Vec<Dense>,
    pub(super) deep: Dense,
    /// With its bias: one for each vector of the query's three rows.
    pub(super) query: Vec<(Dense, Words)>,
}

impl Packed {
    pub(in crate::eval) fn new(network: Arc<Network>) -> Self {
        if network.is_narrow() {
            Self::with_rows::<HalfWords>(network)
        } else {
            Self::with_rows::<Words>(network)
        }
    }

    fn with_rows<R: Row>(network: Arc<Network>) -> Self {
        let [black, white] = &network.heads;
        let heads = &network.heads[..=usize::from(black != white)];
        let mut lines: Box<Lines> = bytemuck::zeroed_box();
        for (joint, single) in lines.iter_mut().zip(&network.lines) {
            for (row, [black, white]) in joint.iter_mut().zip(JointKey::lines()) {
                let (black, white) = (&single[black.index()], &single[white.index()]);
                let views = [0, 1].map(|view| Simd::BASELINE.add(black[view], white[1 - view]));
                *row = joined::<R, 2>(views)[0];
            }
        }
        Self {
            is_narrow: R::LANES < LANES,
            has_connections: heads.iter().any(Head::has_connections),
            matrices: heads.iter().map(Matrices::new::<R>).collect(),
            network,
            lines,
        }
    }

    #[inline(always)]
    pub(super) fn head(&self, to_move: Color) -> (&Head<Words>, &Matrices) {
        let index = (to_move as usize).min(self.matrices.len() - 1);
        (&self.network.heads[index], &self.matrices[index])
    }
}

impl Matrices {
    fn new<R: Row>(head: &Head<Words>) -> Self {
        let hidden = head.hidden.iter().flat_map(|rows| &rows[..R::LANES]);
        let hidden: Vec<_> = hidden.copied().collect();
        let hidden = hidden.as_chunks::<LANES>().0;
        let last_in_use = (hidden.iter()).rposition(|&rows| rows != [Words::zeroed(); _]);
        let query = |vector: usize| {
            let row = |input: usize| joined::<R, 3>(head.query.each_ref().map(|it| it[input]));
            let matrix = Dense::new(&array::from_fn(|input| row(input)[vector]));
            (matrix, joined::<R, 3>(head.query_bias)[vector])
        };
        Self {
            mixers: head.mixers.each_ref().map(Mixer::new::<R>),
            hidden: (hidden.iter().take(last_in_use.map_or(0, |last| last + 1)))
                .map(Dense::new)
                .collect(),
            deep: Dense::new(&head.deep),
            query: (0..(3 * R::LANES).div_ceil(LANES)).map(query).collect(),
        }
    }
}

/// The first lanes of each of `rows`, one after another, and then zeros.
fn joined<R: Row, const N: usize>(rows: [Words; N]) -> [Words; N] {
    let mut vectors = [Words::zeroed(); N];
    for (place, row) in cast_slice_mut(&mut vectors).iter_mut().zip(rows) {
        *place = R::of(row);
    }
    vectors
}

/// From 32 words to 32. It has, for each two inputs, their weights in both halves of the output.
pub(super) struct Dense([[Words; 2]; LANES / 2]);

impl Dense {
    fn new(rows: &[Words; LANES]) -> Self {
        let mut pairs = [[Words::zeroed(); 2]; _];
        for (input, row) in rows.iter().enumerate() {
            for (output, &weight) in row.0.iter().enumerate() {
                let (half, lane) = Words::source(output);
                pairs[input / 2][half].0[2 * lane + input % 2] = weight;
            }
        }
        Self(pairs)
    }

    /// The sum of each matrix times its input, and the `bias`.
    #[inline(always)]
    pub(super) fn apply(simd: Simd, matrices: &[Self], inputs: &[Words], bias: Words) -> Words {
        simd.apart(
            #[inline(always)]
            |simd| {
                let mut sums = [[Longs::zeroed(); 2]; CHAINS];
                for (matrix, input) in matrices.iter().zip(inputs) {
                    // With longer steps, vectors of 128 bits would overflow the registers.
                    let pairs = cast_ref::<_, Longs>(input).0.as_chunks::<2>().0;
                    for (pairs, rows) in pairs.iter().zip(matrix.0.as_chunks::<2>().0) {
                        for step in 0..2 {
                            let pair = cast(Longs::splat(pairs[step]));
                            let [low, high] = &mut sums[step * CHAINS / 2];
                            *low = simd.add_longs(*low, simd.dot_pairs(pair, rows[step][0]));
                            *high = simd.add_longs(*high, simd.dot_pairs(pair, rows[step][1]));
                        }
                    }
                }
                let [[mut low, mut high], others @ ..] = sums;
                for other in others {
                    (low, high) = (
                        simd.add_longs(low, other[0]),
                        simd.add_longs(high, other[1]),
                    );
                }
                let shift = Longs::splat(FRACTION_BITS as i32);
                let sum = simd.narrow(simd.shift_right(low, shift), simd.shift_right(high, shift));
                simd.saturating_add(sum, bias)
            },
        )
    }
}

/// A product is summed in this many parts, so that no addition waits for the one before. With
/// vectors of 128 bits one part already fills half the registers.
const CHAINS: usize = if cfg!(target_feature = "simd128") {
    1
} else {
    2
};

//! The network's matrices, laid out for vector instructions.

use std::sync::Arc;

use bytemuck::{Zeroable, cast, cast_ref};

use super::mixer::Mixer;
use super::{FRACTION_BITS, Group, Head, Network};
use crate::board::JointKey;
use crate::cpu::{LANES, Longs, Simd, Words};
use crate::game::Color;

pub(in crate::eval) struct Packed {
    pub(super) network: Arc<Network>,
    pub(super) lines: Box<Lines>,
    /// One for each side to move, or one for both where they are alike, which spares the cache.
    matrices: Vec<Matrices>,
    /// They take time to find, so they are left out where no weight would use them.
    pub(super) has_connections: bool,
}

/// For rows and columns, then for diagonals; by [`JointKey`]: what both players' lines add to black's
/// view of a cell.
pub(super) type Lines = [[Words; JointKey::COUNT]; 2];

pub(super) struct Matrices {
    pub(super) mixers: [Mixer; Group::KINDS],
    /// One for each pool, as far as the last that has any weight.
    pub(super) hidden: Vec<Dense>,
    pub(super) deep: Dense,
    pub(super) query: [Dense; 3],
}

impl Packed {
    pub(in crate::eval) fn new(network: Arc<Network>) -> Self {
        let [black, white] = &network.heads;
        let heads = &network.heads[..=usize::from(black != white)];
        let matrices = heads.iter().map(|head| Matrices {
            mixers: head.mixers.each_ref().map(Mixer::new),
            hidden: head.hidden[..pools_in_use(head)]
                .iter()
                .map(Dense::new)
                .collect(),
            deep: Dense::new(&head.deep),
            query: head.query.each_ref().map(Dense::new),
        });
        let matrices = matrices.collect();
        let mut lines: Box<Lines> = bytemuck::zeroed_box();
        for (joint, single) in lines.iter_mut().zip(&network.lines) {
            for (row, [black, white]) in joint.iter_mut().zip(JointKey::lines()) {
                *row = Simd::BASELINE.add(single[black.index()][0], single[white.index()][1]);
            }
        }
        Self {
            has_connections: heads.iter().any(Head::has_connections),
            network,
            lines,
            matrices,
        }
    }

    #[inline(always)]
    pub(super) fn head(&self, to_move: Color) -> (&Head<Words>, &Matrices) {
        let index = (to_move as usize).min(self.matrices.len() - 1);
        (&self.network.heads[index], &self.matrices[index])
    }
}

fn pools_in_use(head: &Head<Words>) -> usize {
    let last = (head.hidden.iter()).rposition(|&rows| rows != [Words::zeroed(); _]);
    last.map_or(0, |last| last + 1)
}

/// From 32 words to 32. It has, for each two inputs, their weights in both halves of the output.
pub(super) struct Dense([[Words; 2]; Longs::LANES]);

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
pub(super) const CHAINS: usize = if cfg!(target_feature = "simd128") {
    1
} else {
    2
};

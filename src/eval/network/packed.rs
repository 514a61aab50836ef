//! The network's matrices, laid out for vector instructions.

use std::array;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable, cast, cast_ref};

use super::{BYTE_ONE, FRACTION_BITS, Group, Head, Network, ONE, POOLS, Views};
use crate::cpu::{Bytes, LANES, Longs, Simd, Words};
use crate::game::Color;

pub(in crate::eval) struct Packed {
    pub(super) network: Arc<Network>,
    /// One for each side to move, or one for both where they are alike, which spares the cache.
    matrices: Vec<Matrices>,
}

pub(super) struct Matrices {
    pub(super) mixers: [Mixer; Group::KINDS],
    pub(super) hidden: [Dense; POOLS],
    pub(super) deep: Dense,
    pub(super) query: [Dense; 3],
}

impl Packed {
    pub(in crate::eval) fn new(network: Arc<Network>) -> Self {
        let [black, white] = &network.heads;
        let heads = &network.heads[..=usize::from(black != white)];
        let matrices = heads.iter().map(|head| Matrices {
            mixers: head.mixers.each_ref().map(Mixer::new),
            hidden: head.hidden.each_ref().map(Dense::new),
            deep: Dense::new(&head.deep),
            query: head.query.each_ref().map(Dense::new),
        });
        let matrices = matrices.collect();
        Self { network, matrices }
    }

    #[inline(always)]
    pub(super) fn head(&self, to_move: Color) -> (&Head<Words>, &Matrices) {
        let index = (to_move as usize).min(self.matrices.len() - 1);
        (&self.network.heads[index], &self.matrices[index])
    }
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
        let mut sums = [[Longs::zeroed(); 2]; CHAINS];
        for (matrix, input) in matrices.iter().zip(inputs) {
            accumulate(
                &mut sums,
                cast_ref(input),
                &matrix.0,
                #[inline(always)]
                |sum, pair, weights| simd.add_longs(sum, simd.dot_pairs(pair, weights)),
            );
        }
        simd.saturating_add(scaled(simd, sums, FRACTION_BITS), bias)
    }
}

/// From 64 bytes to 32 words.
pub(super) struct Mixer {
    /// For each four inputs, their weights in both halves of the output.
    fours: [[Bytes; 2]; LANES / 2],
    /// How many eights of inputs can be summed in words, whatever they are, before the sums must be
    /// widened. With trained weights that is all of them, or half.
    run: Option<usize>,
}

const EIGHTS: usize = size_of::<Bytes>() / 8;

impl Mixer {
    fn new(rows: &Views<[Words; LANES]>) -> Self {
        let mut fours = [[Bytes::zeroed(); 2]; _];
        let inputs: [_; 2 * LANES] = array::from_fn(Bytes::source);
        for (input, (view, row)) in inputs.into_iter().enumerate() {
            for (output, &weight) in rows[view][row].0.iter().enumerate() {
                let (half, lane) = Words::source(output);
                let byte = weight.div_euclid(ONE / BYTE_ONE).clamp(-128, 127);
                fours[input / 4][half].0[4 * lane + input % 4] = byte as i8;
            }
        }
        let fits = |&run: &usize| fours.chunks(2 * run).all(fits_words);
        let run = [EIGHTS, 4, 2, 1].into_iter().find(fits);
        Self { fours, run }
    }

    /// What turns a sum into bytes, and divides it by `divisor`.
    #[inline(always)]
    pub(super) fn factor(divisor: i16) -> i16 {
        ((1 << 15) / i32::from(divisor * (ONE / BYTE_ONE))) as i16
    }

    /// What a mixer reads of `sums` over `divisor`.
    #[inline(always)]
    pub(super) fn input(simd: Simd, sums: Views<Words>, divisor: i16) -> Bytes {
        let factor = Words::splat(Self::factor(divisor));
        simd.to_bytes(
            simd.mul_round(sums[0], factor),
            simd.mul_round(sums[1], factor),
        )
    }

    #[inline(always)]
    pub(super) fn apply(&self, simd: Simd, input: &Bytes, bias: &Words) -> Words {
        let (inputs, mut sums) = (cast_ref(input), [[Longs::zeroed(); 2]; CHAINS]);
        if let Some(run) = self.run
            && simd.prefers_byte_pairs()
        {
            // With the usual run as a constant, the sums stay in registers.
            sums[0] = match run {
                EIGHTS => self.sum_in_words(simd, inputs, EIGHTS),
                _ => self.sum_in_words(simd, inputs, run),
            };
        } else {
            accumulate(
                &mut sums,
                inputs,
                &self.fours,
                #[inline(always)]
                |sum, four, weights| simd.add_dot_fours(sum, four, weights),
            );
        }
        let surplus_bits = 2 * BYTE_ONE.ilog2() - FRACTION_BITS;
        simd.saturating_add(scaled(simd, sums, surplus_bits), *bias)
    }

    #[inline(always)]
    fn sum_in_words(&self, simd: Simd, inputs: &Longs, run: usize) -> [Longs; 2] {
        let (mut sums, mut first) = ([Longs::zeroed(); 2], 0);
        while first < EIGHTS {
            let [mut low, mut high] = [Words::zeroed(); 2];
            for eight in first..first + run {
                for step in 0..2 {
                    // The remainder only spares a bounds check.
                    let index = 2 * (eight % EIGHTS) + step;
                    let (four, weights) = (cast(Longs::splat(inputs.0[index])), &self.fours[index]);
                    low = simd.add(low, simd.dot_byte_pairs(four, weights[0]));
                    high = simd.add(high, simd.dot_byte_pairs(four, weights[1]));
                }
            }
            first += run;
            sums[0] = simd.add_longs(sums[0], simd.dot_pairs(low, Words::splat(1)));
            sums[1] = simd.add_longs(sums[1], simd.dot_pairs(high, Words::splat(1)));
        }
        sums
    }
}

/// A word's sum is furthest from zero when only its weights of one sign meet an input.
fn fits_words(run: &[[Bytes; 2]]) -> bool {
    let fits = |half: usize, word: usize, sign: i32| {
        let weights = run.iter().flat_map(|row| &row[half].0[2 * word..][..2]);
        let sum: i32 = weights.map(|&it| (sign * i32::from(it)).max(0)).sum();
        sum * i32::from(i8::MAX) <= i16::MAX.into()
    };
    (0..2).all(|half| (0..LANES).all(|word| fits(half, word, 1) && fits(half, word, -1)))
}

/// A product is summed in this many parts, so that no addition waits for the one before. With
/// vectors of 128 bits one part already fills half the registers.
const CHAINS: usize = if cfg!(target_feature = "simd128") {
    1
} else {
    2
};

/// Spreads each lane of `inputs` over a whole vector, and has `add` take it with its weights.
#[inline(always)]
fn accumulate<Vector: Pod>(
    sums: &mut [[Longs; 2]; CHAINS],
    inputs: &Longs,
    matrix: &[[Vector; 2]; LANES / 2],
    add: impl Fn(Longs, Vector, Vector) -> Longs,
) {
    // The sums stay in registers only while the loops that index them are short enough to unroll.
    for round in 0..LANES / 4 {
        for step in 0..2 {
            let (index, [low, high]) = (2 * round + step, &mut sums[step * CHAINS / 2]);
            let input = cast(Longs::splat(inputs.0[index]));
            *low = add(*low, input, matrix[index][0]);
            *high = add(*high, input, matrix[index][1]);
        }
    }
}

#[inline(always)]
fn scaled(simd: Simd, [[mut a, mut b], others @ ..]: [[Longs; 2]; CHAINS], bits: u32) -> Words {
    for other in others {
        (a, b) = (simd.add_longs(a, other[0]), simd.add_longs(b, other[1]));
    }
    let bits = Longs::splat(bits as i32);
    simd.narrow(simd.shift_right(a, bits), simd.shift_right(b, bits))
}

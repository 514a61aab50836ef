//! A group's matrix, in bytes. Most of the network's multiplications are here.

use std::array;
use std::hint::black_box;

use bytemuck::{Zeroable, cast, cast_ref};

use super::packed::CHAINS;
use super::{BYTE_ONE, FRACTION_BITS, LARGEST_GROUP_OUTPUT, ONE, Views};
use crate::cpu::{Bytes, LANES, Longs, Simd, Words};

const FOURS: usize = size_of::<Bytes>() / 4;

/// For each four inputs, their weights in half of the output.
type Half = [Bytes; FOURS];

/// From 64 bytes to 32 words. It takes two groups at a time, which loads each weight once for both.
pub(super) struct Mixer {
    halves: [Half; 2],
    /// How many fours of inputs can be summed in words, whatever they are, before the sums must be
    /// widened. With trained weights that is all of them, or half.
    run: Option<usize>,
}

impl Mixer {
    pub(super) fn new(rows: &Views<[Words; LANES]>) -> Self {
        let mut halves = [Half::zeroed(); 2];
        let inputs: [_; 2 * LANES] = array::from_fn(Bytes::source);
        for (input, (view, row)) in inputs.into_iter().enumerate() {
            for (output, &weight) in rows[view][row].0.iter().enumerate() {
                let (half, lane) = Words::source(output);
                let byte = weight.div_euclid(ONE / BYTE_ONE).clamp(-128, 127);
                halves[half][input / 4].0[4 * lane + input % 4] = byte as i8;
            }
        }
        let fits = |&run: &usize| halves.as_flattened().chunks(run).all(fits_words);
        let run = [FOURS, FOURS / 2].into_iter().find(fits);
        Self { halves, run }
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

    /// Gives an even number of `inputs` their `outputs`, and returns the sum and the peak of those.
    #[inline(always)]
    pub(super) fn apply<'a>(
        &self,
        simd: Simd,
        inputs: &[Bytes],
        bias: impl Fn(usize) -> &'a Words,
        outputs: &mut [Words],
    ) -> [Words; 2] {
        match self.run.filter(|_| simd.prefers_byte_pairs()) {
            Some(FOURS) => self.apply_by::<FOURS>(simd, inputs, bias, outputs),
            Some(_) => self.apply_by::<{ FOURS / 2 }>(simd, inputs, bias, outputs),
            None => self.apply_by::<1>(simd, inputs, bias, outputs),
        }
    }

    #[inline(always)]
    fn apply_by<'a, const RUN: usize>(
        &self,
        simd: Simd,
        inputs: &[Bytes],
        bias: impl Fn(usize) -> &'a Words,
        outputs: &mut [Words],
    ) -> [Words; 2] {
        let (inputs, outputs) = (inputs.as_chunks::<2>().0, outputs.as_chunks_mut::<2>().0);
        let [mut sum, mut peak] = [Words::zeroed(); 2];
        for (pair, (inputs, outputs)) in inputs.iter().zip(outputs).enumerate() {
            let biases = [bias(2 * pair), bias(2 * pair + 1)];
            // The compiler would load all weights before the loop, and then spill them.
            let halves = black_box(&self.halves);
            let low = multiply::<RUN>(simd, cast_ref(inputs), &halves[0]);
            let high = multiply::<RUN>(simd, cast_ref(inputs), &halves[1]);
            for group in 0..2 {
                let output =
                    simd.saturating_add(simd.narrow(low[group], high[group]), *biases[group]);
                outputs[group] = simd.clip(output, LARGEST_GROUP_OUTPUT);
                sum = simd.saturating_add(sum, outputs[group]);
                peak = simd.max(peak, outputs[group]);
            }
        }
        [sum, peak]
    }
}

/// Half of the sums of two groups, which is as many as fit in a browser's registers. If `RUN` is more
/// than one, so many fours are summed in words.
#[inline(always)]
fn multiply<const RUN: usize>(simd: Simd, [a, b]: &[Longs; 2], half: &Half) -> [Longs; 2] {
    simd.apart(
        #[inline(always)]
        move |simd| {
            let spread = |four: i32| cast(Longs::splat(four));
            let mut sums = [Longs::zeroed(); 2];
            if RUN == 1 {
                let mut chains = [sums; CHAINS];
                for step in 0..FOURS / CHAINS {
                    for (four, sums) in (step * CHAINS..).zip(&mut chains) {
                        sums[0] = simd.add_dot_fours(sums[0], spread(a.0[four]), half[four]);
                        sums[1] = simd.add_dot_fours(sums[1], spread(b.0[four]), half[four]);
                    }
                }
                for [a, b] in chains {
                    sums = [simd.add_longs(sums[0], a), simd.add_longs(sums[1], b)];
                }
            } else {
                // Unrolled in full, AVX2's sums would be reordered until they overflow its registers.
                let is_x86 = cfg!(target_arch = "x86_64");
                let steps = if is_x86 { black_box(RUN / 2) } else { RUN / 2 };
                for run in 0..FOURS / RUN {
                    let mut words = [Words::zeroed(); 2];
                    for step in 0..steps {
                        let first = (run * RUN + 2 * step) % FOURS;
                        for four in [first, first + 1] {
                            let (a, b) = (spread(a.0[four]), spread(b.0[four]));
                            words[0] = simd.add(words[0], simd.dot_byte_pairs(a, half[four]));
                            words[1] = simd.add(words[1], simd.dot_byte_pairs(b, half[four]));
                        }
                    }
                    for (sum, words) in sums.iter_mut().zip(words) {
                        *sum = simd.add_longs(*sum, simd.dot_pairs(words, Words::splat(1)));
                    }
                }
            }
            let surplus_bits = Longs::splat((2 * BYTE_ONE.ilog2() - FRACTION_BITS) as i32);
            [
                simd.shift_right(sums[0], surplus_bits),
                simd.shift_right(sums[1], surplus_bits),
            ]
        },
    )
}

/// A word's sum is furthest from zero when only its weights of one sign meet an input.
fn fits_words(run: &[Bytes]) -> bool {
    let fits = |word: usize, sign: i32| {
        let weights = run.iter().flat_map(|row| &row.0[2 * word..][..2]);
        let sum: i32 = weights.map(|&it| (sign * i32::from(it)).max(0)).sum();
        sum * i32::from(i8::MAX) <= i16::MAX.into()
    };
    (0..LANES).all(|word| fits(word, 1) && fits(word, -1))
}

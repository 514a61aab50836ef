//! A group's matrix, in bytes. Most of the network's multiplications are here.

use std::hint::black_box;

use bytemuck::{Zeroable, cast, cast_slice};

use super::{BYTE_ONE, FRACTION_BITS, LARGEST_GROUP_OUTPUT, ONE, Views};
use crate::cpu::{self, Bytes, LANES, Longs, Row, Simd, Words};
use crate::game::Color;

/// For each four inputs, their weights in 16 outputs. A narrow network has half as many.
type Column = [Bytes; fours::<Words>()];

/// From a group's bytes to its output. It takes two groups at a time, which loads each weight once
/// for both.
pub(super) struct Mixer {
    /// A narrow network uses the first.
    columns: [Column; 2],
    /// How many fours of inputs can be summed in words, whatever they are, before the sums must be
    /// widened. With trained weights that is all of them, or half.
    run: Option<usize>,
}

impl Mixer {
    pub(super) fn new<R: Row>(rows: &Views<[Words; LANES]>) -> Self {
        let mut columns = [Column::zeroed(); 2];
        for input in 0..size_of::<R>() {
            let (view, row) = Bytes::source(input);
            for (output, &weight) in rows[view][row].0[..R::LANES].iter().enumerate() {
                let (half, lane) = Words::source(output);
                let place = half * R::LANES / 2 + lane;
                let byte = weight.div_euclid(ONE / BYTE_ONE).clamp(-128, 127);
                columns[place / 16][input / 4].0[4 * (place % 16) + input % 4] = byte as i8;
            }
        }
        let fits = |&run: &usize| columns.as_flattened().chunks(run).all(fits_words);
        let run = [fours::<R>(), fours::<R>() / 2].into_iter().find(fits);
        Self { columns, run }
    }

    /// What turns a sum into bytes, and divides it by `divisor`.
    #[inline(always)]
    pub(super) fn factor(divisor: i16) -> i16 {
        ((1 << 15) / i32::from(divisor * (ONE / BYTE_ONE))) as i16
    }

    /// Gives an even number of `inputs` their `outputs`, and returns the sum and the peak of those.
    /// An input is as [`Simd::scale_to_bytes`] makes it of black's view and white's.
    #[inline(always)]
    pub(super) fn apply<'a, R: Row>(
        &self,
        simd: Simd,
        us: Color,
        inputs: &[R],
        bias: impl Fn(usize) -> &'a Words,
        outputs: &mut [R],
    ) -> [R; 2] {
        match self.run.filter(|_| simd.prefers_byte_pairs()) {
            None => self.apply_by::<R, 0>(simd, us, inputs, bias, outputs),
            Some(run) if run == fours::<R>() => {
                self.apply_by::<R, 1>(simd, us, inputs, bias, outputs)
            }
            Some(_) => self.apply_by::<R, 2>(simd, us, inputs, bias, outputs),
        }
    }

    #[inline(always)]
    fn apply_by<'a, R: Row, const RUNS: usize>(
        &self,
        simd: Simd,
        us: Color,
        inputs: &[R],
        bias: impl Fn(usize) -> &'a Words,
        outputs: &mut [R],
    ) -> [R; 2] {
        let (inputs, outputs) = (inputs.as_chunks::<2>().0, outputs.as_chunks_mut::<2>().0);
        simd.apart(
            #[inline(always)]
            move |simd| {
                let [mut sum, mut peak] = [Words::zeroed(); 2];
                for (pair, (inputs, outputs)) in inputs.iter().zip(outputs).enumerate() {
                    let biases = [bias(2 * pair), bias(2 * pair + 1)];
                    for (group, mixed) in self
                        .mix::<R, RUNS>(simd, us, inputs)
                        .into_iter()
                        .enumerate()
                    {
                        let output = simd.saturating_add(mixed, *biases[group]);
                        let output = simd.clip(output, LARGEST_GROUP_OUTPUT);
                        outputs[group] = R::of(output);
                        sum = simd.saturating_add(sum, output);
                        peak = simd.max(peak, output);
                    }
                }
                [R::of(sum), R::of(peak)]
            },
        )
    }

    #[inline(always)]
    fn mix<R: Row, const RUNS: usize>(&self, simd: Simd, us: Color, inputs: &[R; 2]) -> [Words; 2] {
        // The compiler would load all weights before the loop over the groups, and then spill them.
        let columns = black_box(&self.columns);
        let low = multiply::<R, RUNS>(simd, us, inputs, &columns[0]);
        let high = if R::LANES == LANES {
            multiply::<R, RUNS>(simd, us, inputs, &columns[1])
        } else {
            cast([Words::upper(cast(low[0])), Words::upper(cast(low[1]))])
        };
        [simd.narrow(low[0], high[0]), simd.narrow(low[1], high[1])]
    }
}

const fn fours<R>() -> usize {
    size_of::<R>() / 4
}

/// The sums of 16 outputs of two groups, which is as many as fit in a browser's registers. Unless
/// `RUNS` is zero, they are summed in words, in so many parts.
#[inline(always)]
fn multiply<R: Row, const RUNS: usize>(
    simd: Simd,
    us: Color,
    inputs: &[R; 2],
    column: &Column,
) -> [Longs; 2] {
    let inputs: &[i32] = cast_slice(inputs);
    // The views take turns, two fours at a time, and the mover's weights come first.
    let spread = |group: usize, four: usize| {
        let four = four % fours::<R>();
        cast(Longs::splat(
            inputs[group * fours::<R>() + (four ^ (2 * us as usize))],
        ))
    };
    let (mut sums, run) = ([Longs::zeroed(); 2], fours::<R>() / RUNS.max(1));
    for first in (0..fours::<R>()).step_by(run) {
        let mut words = [Words::zeroed(); 2];
        for four in first..first + cpu::rolled(run) {
            for group in 0..2 {
                let (input, weights) = (spread(group, four), column[four % column.len()]);
                if RUNS == 0 {
                    sums[group] = simd.add_dot_fours(sums[group], input, weights);
                } else {
                    words[group] = simd.add(words[group], simd.dot_byte_pairs(input, weights));
                }
            }
        }
        if RUNS > 0 {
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

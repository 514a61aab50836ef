//! WebAssembly's vector instructions, and the operations that take it more than one.
//!
//! Relaxed SIMD leaves a result to the processor only for inputs that the network never gives, so a
//! build with it plays the same.

pub(super) use std::arch::wasm32::*;

use bytemuck::{cast_mut, cast_ref};

use super::{Bytes, Words};

pub(super) use products::{add_dot_fours, dot_byte_pairs, mul_round, prefers_byte_pairs};

#[inline(always)]
pub(super) fn mul_high(a: v128, b: v128) -> v128 {
    let (low, high) = (i32x4_extmul_low_i16x8(a, b), i32x4_extmul_high_i16x8(a, b));
    i16x8_shuffle::<1, 3, 5, 7, 9, 11, 13, 15>(low, high)
}

#[inline(always)]
pub(super) fn shift_right(a: v128, bits: v128) -> v128 {
    i32x4_shr(a, u32x4_extract_lane::<0>(bits))
}

#[inline(always)]
pub(super) fn sum([a, b, c, d]: [v128; 4]) -> i32 {
    let four = i32x4_add(i32x4_add(a, b), i32x4_add(c, d));
    let two = i32x4_add(four, i32x4_shuffle::<2, 3, 0, 1>(four, four));
    i32x4_extract_lane::<0>(two).wrapping_add(i32x4_extract_lane::<1>(two))
}

/// Narrowing to bytes would take fewer instructions, but LLVM turns it into many more.
#[inline(always)]
pub(super) fn nonzero([a, b, c, d]: [v128; 4]) -> u16 {
    let zeros = |longs| u16::from(i32x4_bitmask(i32x4_eq(longs, i32x4_splat(0))));
    !(zeros(a) | zeros(b) << 4 | zeros(c) << 8 | zeros(d) << 12)
}

#[inline(always)]
pub(super) fn negative([a, b, c, d]: [v128; 4]) -> u32 {
    let signs = |a, b| u32::from(i8x16_bitmask(i8x16_narrow_i16x8(a, b)));
    signs(a, b) | signs(c, d) << 16
}

/// A quarter at a time. Whole rows would all be loaded first, and would overflow the registers.
#[inline(always)]
pub(super) fn pool(rows: [[&Words; 3]; 2], top: i16, factor: i16, pooled: &mut Bytes) {
    let pooled: &mut [v128; 4] = cast_mut(pooled);
    for (quarter, pooled) in pooled.iter_mut().enumerate() {
        let clipped = |row: &Words| {
            let words = cast_ref::<_, [v128; 4]>(row)[quarter];
            i16x8_min(i16x8_max(words, i16x8_splat(0)), i16x8_splat(top))
        };
        let scaled = |[a, b, c]: [&Words; 3]| {
            let sum = i16x8_add(i16x8_add(clipped(a), clipped(b)), clipped(c));
            mul_round(sum, i16x8_splat(factor))
        };
        *pooled = i8x16_narrow_i16x8(scaled(rows[0]), scaled(rows[1]));
    }
}

#[cfg(target_feature = "relaxed-simd")]
mod products {
    use std::arch::wasm32::{
        i8x16_splat, i16x8_relaxed_dot_i8x16_i7x16, i32x4_extract_lane,
        i32x4_relaxed_dot_i8x16_i7x16_add, v128,
    };

    pub use std::arch::wasm32::i16x8_relaxed_q15mulr as mul_round;

    #[inline(always)]
    pub fn dot_byte_pairs(input: v128, weights: v128) -> v128 {
        i16x8_relaxed_dot_i8x16_i7x16(weights, input)
    }

    #[inline(always)]
    pub fn add_dot_fours(sums: v128, input: v128, weights: v128) -> v128 {
        i32x4_relaxed_dot_i8x16_i7x16_add(weights, input, sums)
    }

    /// Arm and a newer x86 have one instruction for fours. An older x86 makes them of pairs, which
    /// shows when a pair overflows.
    #[inline(always)]
    pub fn prefers_byte_pairs() -> bool {
        let fours = add_dot_fours(i8x16_splat(0), i8x16_splat(-1), i8x16_splat(i8::MAX));
        i32x4_extract_lane::<0>(fours) == 2 * i32::from(i16::MAX)
    }
}

#[cfg(not(target_feature = "relaxed-simd"))]
mod products {
    use std::arch::wasm32::{
        i16x8_add, i16x8_mul, i16x8_shl, i16x8_shr, i32x4_add, i32x4_dot_i16x8, v128,
    };

    pub use std::arch::wasm32::i16x8_q15mulr_sat as mul_round;

    #[inline(always)]
    pub fn dot_byte_pairs(input: v128, weights: v128) -> v128 {
        let ([a, b], [c, d]) = (widened(input), widened(weights));
        i16x8_add(i16x8_mul(a, c), i16x8_mul(b, d))
    }

    #[inline(always)]
    pub fn add_dot_fours(sums: v128, input: v128, weights: v128) -> v128 {
        let ([a, b], [c, d]) = (widened(input), widened(weights));
        i32x4_add(
            sums,
            i32x4_add(i32x4_dot_i16x8(a, c), i32x4_dot_i16x8(b, d)),
        )
    }

    #[inline(always)]
    pub fn prefers_byte_pairs() -> bool {
        false
    }

    /// The even bytes and the odd ones where they lie, which needs no shuffle.
    #[inline(always)]
    fn widened(bytes: v128) -> [v128; 2] {
        [i16x8_shr(i16x8_shl(bytes, 8), 8), i16x8_shr(bytes, 8)]
    }
}

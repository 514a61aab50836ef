//! WebAssembly's vector instructions, and the operations that take it more than one.
//!
//! Relaxed SIMD leaves a result to the processor only for inputs that the network never gives, so a
//! build with it plays the same.

pub(super) use std::arch::wasm32::*;

#[cfg(not(target_feature = "relaxed-simd"))]
pub(super) use i16x8_q15mulr_sat as mul_round;
#[cfg(target_feature = "relaxed-simd")]
pub(super) use i16x8_relaxed_q15mulr as mul_round;

#[inline(always)]
pub(super) fn mul_high(a: v128, b: v128) -> v128 {
    let (low, high) = (i32x4_extmul_low_i16x8(a, b), i32x4_extmul_high_i16x8(a, b));
    i16x8_shuffle::<1, 3, 5, 7, 9, 11, 13, 15>(low, high)
}

#[inline(always)]
pub(super) fn shift_right(a: v128, bits: v128) -> v128 {
    i32x4_shr(a, u32x4_extract_lane::<0>(bits))
}

#[cfg(target_feature = "relaxed-simd")]
#[inline(always)]
pub(super) fn add_dot_fours(sums: v128, input: v128, weights: v128) -> v128 {
    i32x4_relaxed_dot_i8x16_i7x16_add(weights, input, sums)
}

/// Widens the even bytes and the odd ones where they lie, which needs no shuffle.
#[cfg(not(target_feature = "relaxed-simd"))]
#[inline(always)]
pub(super) fn add_dot_fours(sums: v128, input: v128, weights: v128) -> v128 {
    let even = |bytes| i16x8_shr(i16x8_shl(bytes, 8), 8);
    let odd = |bytes| i16x8_shr(bytes, 8);
    let fours = i32x4_add(
        i32x4_dot_i16x8(even(input), even(weights)),
        i32x4_dot_i16x8(odd(input), odd(weights)),
    );
    i32x4_add(sums, fours)
}

#[inline(always)]
pub(super) fn sum([a, b, c, d]: [v128; 4]) -> i32 {
    let four = i32x4_add(i32x4_add(a, b), i32x4_add(c, d));
    let two = i32x4_add(four, i32x4_shuffle::<2, 3, 0, 1>(four, four));
    i32x4_extract_lane::<0>(two).wrapping_add(i32x4_extract_lane::<1>(two))
}

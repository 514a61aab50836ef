//! Arm's vector instructions, under the names of the operations in `simd`.

use std::arch::aarch64 as arm;

use arm::{int8x16_t, int16x8_t, int32x4_t};
pub(super) use arm::{
    vaddq_s16 as add, vaddq_s32 as add_longs, vmaxq_s16 as max, vmaxq_s32 as max_longs,
    vminq_s16 as min, vqaddq_s16 as saturating_add, vqrdmulhq_s16 as mul_round, vsubq_s16 as sub,
};
use bytemuck::cast;

#[inline]
#[target_feature(enable = "neon")]
fn products(a: int16x8_t, b: int16x8_t) -> [int32x4_t; 2] {
    let low = arm::vmull_s16(arm::vget_low_s16(a), arm::vget_low_s16(b));
    [low, arm::vmull_high_s16(a, b)]
}

#[inline]
#[target_feature(enable = "neon")]
pub(super) fn mul_high(a: int16x8_t, b: int16x8_t) -> int16x8_t {
    let [low, high] = products(a, b);
    arm::vuzp2q_s16(cast(low), cast(high))
}

#[inline]
#[target_feature(enable = "neon")]
pub(super) fn shift_right(a: int32x4_t, bits: int32x4_t) -> int32x4_t {
    arm::vshlq_s32(a, arm::vnegq_s32(bits))
}

#[inline]
#[target_feature(enable = "neon")]
pub(super) fn dot_pairs(a: int16x8_t, b: int16x8_t) -> int32x4_t {
    let [low, high] = products(a, b);
    arm::vpaddq_s32(low, high)
}

#[inline]
#[target_feature(enable = "neon")]
pub(super) fn dot_byte_pairs(a: int8x16_t, b: int8x16_t) -> int16x8_t {
    let low = arm::vmull_s8(arm::vget_low_s8(a), arm::vget_low_s8(b));
    arm::vpaddq_s16(low, arm::vmull_high_s8(a, b))
}

#[inline]
#[target_feature(enable = "neon")]
pub(super) fn add_dot_fours(sums: int32x4_t, a: int8x16_t, b: int8x16_t) -> int32x4_t {
    arm::vpadalq_s16(sums, dot_byte_pairs(a, b))
}

#[inline]
#[target_feature(enable = "neon")]
pub(super) fn narrow(a: int32x4_t, b: int32x4_t) -> int16x8_t {
    arm::vqmovn_high_s32(arm::vqmovn_s32(a), b)
}

#[inline]
#[target_feature(enable = "neon")]
pub(super) fn to_bytes(a: int16x8_t, b: int16x8_t) -> int8x16_t {
    arm::vqmovn_high_s16(arm::vqmovn_s16(a), b)
}

#[inline]
#[target_feature(enable = "neon")]
pub(super) fn sum([a, b, c, d]: [int32x4_t; 4]) -> i32 {
    arm::vaddvq_s32(add_longs(add_longs(a, b), add_longs(c, d)))
}

/// Narrowing saturates, so it makes no lane zero.
#[inline]
#[target_feature(enable = "neon")]
pub(super) fn nonzero([a, b, c, d]: [int32x4_t; 4]) -> u16 {
    let (low, high) = (narrow(a, b), narrow(c, d));
    let bits = cast([1_u16, 2, 4, 8, 16, 32, 64, 128]);
    let low = arm::vandq_u16(arm::vtstq_s16(low, low), bits);
    let high = arm::vandq_u16(arm::vtstq_s16(high, high), arm::vshlq_n_u16::<8>(bits));
    arm::vaddvq_u16(arm::vorrq_u16(low, high))
}

#[inline]
#[target_feature(enable = "neon")]
pub(super) fn negative([a, b, c, d]: [int16x8_t; 4]) -> u32 {
    let bits = cast([1_u16, 2, 4, 8, 16, 32, 64, 128]);
    let signs = |words| {
        u32::from(arm::vaddvq_u16(arm::vandq_u16(
            arm::vcltzq_s16(words),
            bits,
        )))
    };
    signs(a) | signs(b) << 8 | signs(c) << 16 | signs(d) << 24
}

/// The same operations, for a processor with the dot product extension.
pub(super) mod dotprod {
    pub(in crate::cpu) use std::arch::aarch64::vdotq_s32 as add_dot_fours;

    pub(in crate::cpu) use super::{
        add, add_longs, dot_byte_pairs, dot_pairs, max, max_longs, min, mul_high, mul_round,
        narrow, saturating_add, shift_right, sub, to_bytes,
    };
}

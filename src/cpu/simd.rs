//! Vectors of 512 bits, and each operation on them for every back end.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64 as x86;

use bytemuck::{Pod, Zeroable, cast};

#[cfg(target_arch = "aarch64")]
use super::neon;
#[cfg(target_feature = "simd128")]
use super::wasm;
use super::{Backend, Simd};

/// The numbers in [`Words`].
pub(crate) const LANES: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Words(pub [i16; LANES]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Longs(pub(crate) [i32; Longs::LANES]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Bytes(pub(crate) [i8; 2 * LANES]);

impl Words {
    #[inline(always)]
    pub(crate) const fn splat(word: i16) -> Self {
        Self([word; LANES])
    }

    /// Which of the two inputs of [`Simd::narrow`] fills `lane`, and from which of its own.
    #[inline(always)]
    pub(crate) const fn source(lane: usize) -> (usize, usize) {
        (lane / 4 % 2, lane / 8 * 4 + lane % 4)
    }
}

impl Longs {
    pub(crate) const LANES: usize = LANES / 2;

    #[inline(always)]
    pub(crate) const fn splat(long: i32) -> Self {
        Self([long; _])
    }
}

impl Bytes {
    /// Which of the two inputs of [`Simd::to_bytes`] fills `lane`, and from which of its own.
    #[inline(always)]
    pub(crate) const fn source(lane: usize) -> (usize, usize) {
        (lane / 8 % 2, lane / 16 * 8 + lane % 8)
    }
}

/// Applies an operation on 128 bits to each quarter of its inputs.
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
macro_rules! by_quarters {
    ($operation:expr, $($input:ident),*) => {{
        $(let $input: [_; 4] = cast($input);)*
        cast([
            $operation($($input[0]),*),
            $operation($($input[1]),*),
            $operation($($input[2]),*),
            $operation($($input[3]),*),
        ])
    }};
}

/// Defines each operation by what it puts in one lane, and by its instructions. Arm's have the
/// operation's own name.
macro_rules! operations {
    ($(
        $(#[$doc:meta])*
        fn $name:ident($($input:ident: $type:ty),*) -> $output:ty {
            |$lane:ident| $portable:expr, $avx2:expr, $avx512:expr, $simd128:expr
        }
    )*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub(crate) fn $name(self, $($input: $type),*) -> $output {
            match self.0 {
                #[cfg(not(target_feature = "simd128"))]
                Backend::Portable => {
                    let mut output = <$output>::zeroed();
                    for $lane in 0..output.0.len() {
                        output.0[$lane] = $portable;
                    }
                    output
                }
                #[cfg(target_arch = "x86_64")]
                Backend::Avx2 => {
                    $(let $input: [x86::__m256i; 2] = cast($input);)*
                    // SAFETY: a `Simd` names this back end only if the processor has it.
                    cast(unsafe { [$avx2($($input[0]),*), $avx2($($input[1]),*)] })
                }
                #[cfg(target_arch = "x86_64")]
                // SAFETY: as above.
                Backend::Avx512 => cast(unsafe { $avx512($(cast($input)),*) }),
                #[cfg(target_arch = "aarch64")]
                // SAFETY: as above.
                Backend::Neon => unsafe { by_quarters!(neon::$name, $($input),*) },
                #[cfg(target_arch = "aarch64")]
                // SAFETY: as above.
                Backend::NeonDotprod => unsafe { by_quarters!(neon::dotprod::$name, $($input),*) },
                #[cfg(target_feature = "simd128")]
                Backend::Simd128 => by_quarters!($simd128, $($input),*),
            }
        }
    )*};
}

impl Simd {
    operations! {
        fn add(a: Words, b: Words) -> Words {
            |i| a.0[i].wrapping_add(b.0[i]),
            x86::_mm256_add_epi16, x86::_mm512_add_epi16, wasm::i16x8_add
        }
        fn sub(a: Words, b: Words) -> Words {
            |i| a.0[i].wrapping_sub(b.0[i]),
            x86::_mm256_sub_epi16, x86::_mm512_sub_epi16, wasm::i16x8_sub
        }
        fn saturating_add(a: Words, b: Words) -> Words {
            |i| a.0[i].saturating_add(b.0[i]),
            x86::_mm256_adds_epi16, x86::_mm512_adds_epi16, wasm::i16x8_add_sat
        }
        fn min(a: Words, b: Words) -> Words {
            |i| a.0[i].min(b.0[i]),
            x86::_mm256_min_epi16, x86::_mm512_min_epi16, wasm::i16x8_min
        }
        fn max(a: Words, b: Words) -> Words {
            |i| a.0[i].max(b.0[i]),
            x86::_mm256_max_epi16, x86::_mm512_max_epi16, wasm::i16x8_max
        }
        /// The product over 2^16, rounded down.
        fn mul_high(a: Words, b: Words) -> Words {
            |i| (product(a.0[i], b.0[i]) >> 16) as i16,
            x86::_mm256_mulhi_epi16, x86::_mm512_mulhi_epi16, wasm::mul_high
        }
        /// The product over 2^15, rounded to the nearest. Not both factors are `i16::MIN`.
        fn mul_round(a: Words, b: Words) -> Words {
            |i| ((product(a.0[i], b.0[i]) + (1 << 14)) >> 15) as i16,
            x86::_mm256_mulhrs_epi16, x86::_mm512_mulhrs_epi16, wasm::mul_round
        }
        fn add_longs(a: Longs, b: Longs) -> Longs {
            |i| a.0[i].wrapping_add(b.0[i]),
            x86::_mm256_add_epi32, x86::_mm512_add_epi32, wasm::i32x4_add
        }
        fn max_longs(a: Longs, b: Longs) -> Longs {
            |i| a.0[i].max(b.0[i]),
            x86::_mm256_max_epi32, x86::_mm512_max_epi32, wasm::i32x4_max
        }
        /// Every lane of `bits` is the same.
        fn shift_right(a: Longs, bits: Longs) -> Longs {
            |i| a.0[i] >> bits.0[i],
            x86::_mm256_srav_epi32, x86::_mm512_srav_epi32, wasm::shift_right
        }
        /// The dot product of each two neighbouring lanes.
        fn dot_pairs(a: Words, b: Words) -> Longs {
            |i| product(a.0[2 * i], b.0[2 * i]).wrapping_add(product(a.0[2 * i + 1], b.0[2 * i + 1])),
            x86::_mm256_madd_epi16, x86::_mm512_madd_epi16, wasm::i32x4_dot_i16x8
        }
        /// The same for bytes. No `input` is negative, so no word overflows.
        fn dot_byte_pairs(input: Bytes, weights: Bytes) -> Words {
            |i| (2 * i..2 * i + 2).map(|j| product(input.0[j], weights.0[j])).sum::<i32>() as i16,
            x86::_mm256_maddubs_epi16, x86::_mm512_maddubs_epi16, wasm::dot_byte_pairs
        }
        /// Adds the dot product of each four neighbouring lanes. No `input` is negative.
        fn add_dot_fours(sums: Longs, input: Bytes, weights: Bytes) -> Longs {
            |i| sums.0[i] + (4 * i..4 * i + 4).map(|j| product(input.0[j], weights.0[j])).sum::<i32>(),
            add_dot_fours_avx2, x86::_mm512_dpbusd_epi32, wasm::add_dot_fours
        }
        /// Saturates, in the order of [`Words::source`].
        fn narrow(a: Longs, b: Longs) -> Words {
            |i| [&a, &b][Words::source(i).0].0[Words::source(i).1].clamp(-0x8000, 0x7FFF) as i16,
            x86::_mm256_packs_epi32, x86::_mm512_packs_epi32, wasm::i16x8_narrow_i32x4
        }
        /// Saturates, in the order of [`Bytes::source`].
        fn to_bytes(a: Words, b: Words) -> Bytes {
            |i| [&a, &b][Bytes::source(i).0].0[Bytes::source(i).1].clamp(-0x80, 0x7F) as i8,
            x86::_mm256_packs_epi16, x86::_mm512_packs_epi16, wasm::i8x16_narrow_i16x8
        }
    }

    /// Whether [`Simd::dot_byte_pairs`] is faster than [`Simd::add_dot_fours`].
    #[inline(always)]
    pub(crate) fn prefers_byte_pairs(self) -> bool {
        match self.0 {
            #[cfg(not(target_feature = "simd128"))]
            Backend::Portable => false,
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => true,
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => false,
            #[cfg(target_arch = "aarch64")]
            Backend::Neon | Backend::NeonDotprod => false,
            #[cfg(target_feature = "simd128")]
            Backend::Simd128 => wasm::prefers_byte_pairs(),
        }
    }

    /// From zero to `top`.
    #[inline(always)]
    pub(crate) fn clip(self, words: Words, top: i16) -> Words {
        self.min(self.max(words, Words::splat(0)), Words::splat(top))
    }

    /// Clips each three `rows`, adds them, and multiplies as [`Simd::mul_round`] does. Both results
    /// go into `pooled`, as by [`Simd::to_bytes`].
    #[inline(always)]
    #[cfg_attr(target_feature = "simd128", expect(clippy::unused_self))]
    pub(crate) fn pool(self, rows: [[&Words; 3]; 2], top: i16, factor: i16, pooled: &mut Bytes) {
        cfg_select! {
            target_feature = "simd128" => {
                wasm::pool(rows, top, factor, pooled);
            }
            _ => {
                let mut sums = [Words::zeroed(); 2];
                for (sum, rows) in sums.iter_mut().zip(rows) {
                    for row in rows {
                        *sum = self.add(*sum, self.clip(*row, top));
                    }
                    *sum = self.mul_round(*sum, Words::splat(factor));
                }
                *pooled = self.to_bytes(sums[0], sums[1]);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn sum(self, longs: Longs) -> i32 {
        match self.0 {
            #[cfg(not(target_feature = "simd128"))]
            Backend::Portable => longs.0.into_iter().fold(0, i32::wrapping_add),
            // SAFETY: a `Simd` names this back end only if the processor has it.
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => unsafe { sum_avx2(cast(longs)) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => unsafe { x86::_mm512_reduce_add_epi32(cast(longs)) },
            // SAFETY: as above.
            #[cfg(target_arch = "aarch64")]
            Backend::Neon | Backend::NeonDotprod => unsafe { neon::sum(cast(longs)) },
            #[cfg(target_feature = "simd128")]
            Backend::Simd128 => wasm::sum(cast(longs)),
        }
    }

    /// A bit for each lane that is not zero.
    #[inline(always)]
    pub(crate) fn nonzero(self, longs: Longs) -> u16 {
        match self.0 {
            #[cfg(not(target_feature = "simd128"))]
            Backend::Portable => {
                (0..Longs::LANES).fold(0, |bits, i| bits | u16::from(longs.0[i] != 0) << i)
            }
            // SAFETY: a `Simd` names this back end only if the processor has it.
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => unsafe { nonzero_avx2(cast(longs)) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => unsafe { x86::_mm512_test_epi32_mask(cast(longs), cast(longs)) },
            // SAFETY: as above.
            #[cfg(target_arch = "aarch64")]
            Backend::Neon | Backend::NeonDotprod => unsafe { neon::nonzero(cast(longs)) },
            #[cfg(target_feature = "simd128")]
            Backend::Simd128 => wasm::nonzero(cast(longs)),
        }
    }

    /// A bit for each lane that is below zero.
    #[inline(always)]
    pub(crate) fn negative(self, words: Words) -> u32 {
        match self.0 {
            #[cfg(not(target_feature = "simd128"))]
            Backend::Portable => {
                (0..LANES).fold(0, |bits, i| bits | u32::from(words.0[i] < 0) << i)
            }
            // SAFETY: a `Simd` names this back end only if the processor has it.
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => unsafe { negative_avx2(cast(words)) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => unsafe { x86::_mm512_movepi16_mask(cast(words)) },
            // SAFETY: as above.
            #[cfg(target_arch = "aarch64")]
            Backend::Neon | Backend::NeonDotprod => unsafe { neon::negative(cast(words)) },
            #[cfg(target_feature = "simd128")]
            Backend::Simd128 => wasm::negative(cast(words)),
        }
    }
}

#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
fn product<T: Into<i32>>(a: T, b: T) -> i32 {
    a.into() * b.into()
}

#[cfg(target_arch = "x86_64")]
#[inline]
#[target_feature(enable = "avx2")]
fn add_dot_fours_avx2(sums: x86::__m256i, a: x86::__m256i, b: x86::__m256i) -> x86::__m256i {
    let pairs = x86::_mm256_maddubs_epi16(a, b);
    let fours = x86::_mm256_madd_epi16(pairs, x86::_mm256_set1_epi16(1));
    x86::_mm256_add_epi32(sums, fours)
}

#[cfg(target_arch = "x86_64")]
#[inline]
#[target_feature(enable = "avx2")]
fn sum_avx2([low, high]: [x86::__m256i; 2]) -> i32 {
    let [low, high]: [x86::__m128i; 2] = cast(x86::_mm256_add_epi32(low, high));
    let four = x86::_mm_add_epi32(low, high);
    let two = x86::_mm_add_epi32(four, x86::_mm_shuffle_epi32::<0b1110>(four));
    x86::_mm_cvtsi128_si32(x86::_mm_add_epi32(two, x86::_mm_shuffle_epi32::<1>(two)))
}

#[cfg(target_arch = "x86_64")]
#[inline]
#[target_feature(enable = "avx2")]
fn nonzero_avx2([low, high]: [x86::__m256i; 2]) -> u16 {
    let zeros = |longs| {
        let are_zero = x86::_mm256_cmpeq_epi32(longs, x86::_mm256_setzero_si256());
        x86::_mm256_movemask_ps(x86::_mm256_castsi256_ps(are_zero)) as u16
    };
    !(zeros(high) << 8 | zeros(low))
}

#[cfg(target_arch = "x86_64")]
#[inline]
#[target_feature(enable = "avx2")]
fn negative_avx2([low, high]: [x86::__m256i; 2]) -> u32 {
    let bytes = x86::_mm256_packs_epi16(low, high);
    x86::_mm256_movemask_epi8(x86::_mm256_permute4x64_epi64::<0b11_01_10_00>(bytes)) as u32
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::board::testing::seeded;

    #[test]
    fn every_back_end_does_each_operation_as_the_portable_one_does() {
        let mut rng = seeded(17);
        for _ in 0..200 {
            let [a, b] =
                [(); 2].map(|()| Words(rng.random::<[i16; _]>().map(|it| it.max(-0x7FFF))));
            // Their sums are far from overflow, some of them are zero, and some saturate a word.
            let [c, d] = [(); 2]
                .map(|()| Longs([(); _].map(|()| rng.random::<i32>() >> rng.random_range(8..32))));
            let (input, weights) = (Bytes([(); _].map(|()| rng.random_range(0..=127))), cast(b));
            let bits = Longs::splat(rng.random_range(0..16));
            let results = |simd: Simd| {
                let words = [
                    simd.add(a, b),
                    simd.sub(a, b),
                    simd.saturating_add(a, b),
                    simd.min(a, b),
                    simd.max(a, b),
                    simd.mul_high(a, b),
                    simd.mul_round(a, b),
                    simd.dot_byte_pairs(input, weights),
                    simd.narrow(c, d),
                    cast(simd.to_bytes(a, simd.narrow(c, d))),
                ];
                let longs = [
                    simd.add_longs(c, d),
                    simd.max_longs(c, d),
                    simd.shift_right(c, bits),
                    simd.dot_pairs(a, b),
                    simd.add_dot_fours(c, input, weights),
                ];
                (words, longs, simd.sum(c), simd.nonzero(c), simd.negative(a))
            };
            for simd in Simd::available() {
                assert_eq!(simd.run(results), results(Simd::BASELINE), "{simd:?}");
            }
        }
    }
}

//! The inner loops, sixteen lanes at a time.

use std::arch::x86_64::{
    __m256i, _mm_add_epi32, _mm_cvtsi128_si32, _mm_shuffle_epi32, _mm256_add_epi16,
    _mm256_add_epi32, _mm256_castsi256_si128, _mm256_extracti128_si256, _mm256_hadd_epi32,
    _mm256_madd_epi16, _mm256_max_epi16, _mm256_min_epi16, _mm256_permute2x128_si256,
    _mm256_set1_epi16, _mm256_setzero_si256, _mm256_sub_epi16,
};

use bytemuck::cast;

use super::Line;
use crate::eval::network::{ONE, VIEW, Views};

const LANES: usize = 16;
const VECTORS_A_VIEW: usize = VIEW / LANES;

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn replace_line(
    sums: &Views<i16>,
    old: Line,
    new: Line,
    gain: &mut Views<i16>,
) -> Views<i16> {
    let mut next = Views::default();
    for index in 0..2 * VECTORS_A_VIEW {
        let other = (index + VECTORS_A_VIEW) % (2 * VECTORS_A_VIEW);
        let part = |[black, white]: [&Views<i16>; 2]| {
            _mm256_add_epi16(load(black.flat(), index), load(white.flat(), other))
        };
        let before = load(sums.flat(), index);
        let after = _mm256_add_epi16(_mm256_sub_epi16(before, part(old.rows)), part(new.rows));
        let change = _mm256_sub_epi16(clip(after, new.top), clip(before, old.top));
        let gained = _mm256_add_epi16(load(gain.flat(), index), change);
        store(next.flat_mut(), index, after);
        store(gain.flat_mut(), index, gained);
    }
    next
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn multiply<const IN: usize, const OUT: usize>(
    input: &[i16; IN],
    rows: &[[i16; IN]; OUT],
) -> [i32; OUT] {
    let mut sums = [0; OUT];
    for (sums, rows) in (sums.as_chunks_mut::<8>().0.iter_mut()).zip(rows.as_chunks::<8>().0) {
        let mut parts = [_mm256_setzero_si256(); 8];
        for (part, row) in parts.iter_mut().zip(rows) {
            for index in 0..IN / LANES {
                let products = _mm256_madd_epi16(load(input, index), load(row, index));
                *part = _mm256_add_epi32(*part, products);
            }
        }
        *sums = cast(sum_each(parts));
    }
    sums
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn match_cell(sums: &Views<i16>, query: &Views<i16>) -> i32 {
    let mut eight = _mm256_setzero_si256();
    for index in 0..2 * VECTORS_A_VIEW {
        let features = clip(load(sums.flat(), index), ONE);
        let products = _mm256_madd_epi16(features, load(query.flat(), index));
        eight = _mm256_add_epi32(eight, products);
    }
    let high = _mm256_extracti128_si256::<1>(eight);
    let four = _mm_add_epi32(_mm256_castsi256_si128(eight), high);
    let two = _mm_add_epi32(four, _mm_shuffle_epi32::<0b1110>(four));
    _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
}

/// The sum of each vector's eight numbers.
#[inline]
#[target_feature(enable = "avx2")]
fn sum_each(parts: [__m256i; 8]) -> __m256i {
    let pair = |first: usize| _mm256_hadd_epi32(parts[first], parts[first + 1]);
    let low = _mm256_hadd_epi32(pair(0), pair(2));
    let high = _mm256_hadd_epi32(pair(4), pair(6));
    _mm256_add_epi32(
        _mm256_permute2x128_si256::<0x20>(low, high),
        _mm256_permute2x128_si256::<0x31>(low, high),
    )
}

#[inline]
#[target_feature(enable = "avx2")]
fn clip(lanes: __m256i, top: i16) -> __m256i {
    let floored = _mm256_max_epi16(lanes, _mm256_setzero_si256());
    _mm256_min_epi16(floored, _mm256_set1_epi16(top))
}

#[inline(always)]
fn load(lanes: &[i16], index: usize) -> __m256i {
    cast(lanes.as_chunks::<LANES>().0[index])
}

#[inline(always)]
fn store(lanes: &mut [i16], index: usize, vector: __m256i) {
    lanes.as_chunks_mut::<LANES>().0[index] = cast(vector);
}

//! Finding the cells worth a move, with the widest instructions that the processor has.
#![allow(unsafe_code)]

use super::cell::ones;
use super::{Board, Cell, Crossings};

impl Board {
    /// Visits each empty cell where either player would make an open two or more.
    #[inline]
    pub(crate) fn for_each_promising(&self, mut visit: impl FnMut(Cell, Crossings)) {
        for (number, block) in self.crossings.chunks(64).enumerate() {
            for place in ones(promising(block)) {
                visit(Cell::new(number * 64 + place), block[place]);
            }
        }
    }
}

/// A bit for each promising cell, of at most 64.
fn promising(block: &[Crossings]) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2, which is all that the function needs.
        return unsafe { promising_avx2(block) };
    }
    promising_portable(block)
}

fn promising_portable(block: &[Crossings]) -> u64 {
    (block.iter().rev()).fold(0, |bits, cell| bits << 1 | u64::from(cell.is_promising()))
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn promising_avx2(block: &[Crossings]) -> u64 {
    use std::arch::x86_64::{
        _mm256_and_si256, _mm256_castsi256_ps, _mm256_cmpeq_epi32, _mm256_movemask_ps,
        _mm256_set1_epi32, _mm256_setzero_si256,
    };

    let mask = _mm256_set1_epi32(Crossings::PROMISING as i32);
    let (eights, rest) = block.as_chunks::<8>();
    (eights.iter().rev()).fold(promising_portable(rest), |bits, cells| {
        let strong = _mm256_and_si256(bytemuck::cast(cells.map(|cell| cell.0)), mask);
        let dull = _mm256_cmpeq_epi32(strong, _mm256_setzero_si256());
        bits << 8 | u64::from(!_mm256_movemask_ps(_mm256_castsi256_ps(dull)) as u8)
    })
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::board::testing::seeded;

    #[test]
    fn the_fast_scan_agrees_with_the_portable_one() {
        let mut rng = seeded(1);
        for length in 0..=64 {
            let mut cell = || Crossings(1 << rng.random_range(0..32));
            let block: Vec<_> = (0..length).map(|_| cell()).collect();
            assert_eq!(promising(&block), promising_portable(&block));
        }
    }
}

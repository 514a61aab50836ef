//! Words as sets of small numbers.

use std::iter;

use crate::cpu::{Longs, Simd};

/// The places of the set bits of `word`, lowest first.
#[inline]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        (word != 0).then(|| {
            let place = word.trailing_zeros() as usize;
            word &= word - 1;
            place
        })
    })
}

/// A bit for each of the first `count` places, at most 64, whose `value` is not zero.
#[inline(always)]
pub(super) fn mask(simd: Simd, count: usize, value: impl Fn(usize) -> u32) -> u64 {
    const AT_ONCE: usize = Longs::LANES;
    let mut bits = 0;
    let Some(last) = count.checked_sub(AT_ONCE) else {
        return (0..count).fold(0, |bits, place| {
            bits | u64::from(value(place) != 0) << place
        });
    };
    for vector in 0..count.div_ceil(AT_ONCE) {
        // The last vector may overlap the one before.
        let (first, mut longs) = (last.min(vector * AT_ONCE), Longs::splat(0));
        for (lane, long) in longs.0.iter_mut().enumerate() {
            *long = value(first + lane) as i32;
        }
        bits |= u64::from(simd.nonzero(longs)) << first;
    }
    bits
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::board::testing::seeded;

    #[test]
    fn a_mask_of_any_length_lists_the_values_that_are_not_zero() {
        let mut rng = seeded(14);
        for (simd, count) in Simd::available().flat_map(|simd| (0..=64).map(move |n| (simd, n))) {
            let mut value = || u32::from(rng.random::<bool>()) << rng.random_range(0..32);
            let values = Vec::from_fn(count, |_| value());
            let found = simd.run(|simd| mask(simd, count, |place| values[place]));
            assert!(ones(found).eq((0..count).filter(|&place| values[place] != 0)));
        }
    }
}

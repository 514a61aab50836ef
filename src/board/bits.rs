//! Words as sets of small numbers.

use std::iter;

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

/// A bit for each of the first `count` places, at most 64, that `has` it. Half a word at a time,
/// the compiler does this with a few vector instructions.
#[inline(always)]
pub(super) fn mask(count: usize, has: impl Fn(usize) -> bool) -> u64 {
    let (mut low, mut high) = (0, 0);
    for place in 0..count.min(32) {
        low |= u32::from(has(place)) << place;
    }
    for place in 32..count {
        high |= u32::from(has(place)) << (place - 32);
    }
    u64::from(high) << 32 | u64::from(low)
}

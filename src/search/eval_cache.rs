//! The network's scores of recent positions, shared by all threads. Each depth meets most of the
//! last one's positions again.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Score;
use crate::cpu;
use crate::eval::Uncertainty;

/// A larger cache would not stay near the processor.
const MOST_BYTES: usize = 512 << 10;
/// A slot holds the high bits of a key, above these: the flag, the uncertainty and the score.
const DATA: u64 = (1 << 33) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cached {
    pub(super) score: Score,
    pub(super) uncertainty: Uncertainty,
    /// Whether the quick search for a win by fours has failed here.
    pub(super) has_no_vcf: bool,
}

pub(super) struct EvalCache {
    slots: Box<[AtomicU64]>,
    /// Mixed into the keys, so that a new one disowns every entry.
    salt: u64,
}

impl EvalCache {
    pub(super) fn new(bytes: usize) -> Self {
        let slots = bytes.min(MOST_BYTES) / size_of::<AtomicU64>();
        Self {
            slots: bytemuck::zeroed_slice_box(1 << slots.max(1).ilog2()),
            salt: 0,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.slots)
    }

    pub(super) fn clear(&mut self) {
        self.salt = self.salt.wrapping_add(0x9E37_79B9_7F4A_7C15);
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> Option<Cached> {
        let data = self.slot(key).load(Relaxed) ^ self.tag(key);
        (data <= DATA).then(|| Cached {
            score: Score::from_value((data as i16).into()),
            uncertainty: Uncertainty {
                rise: (data >> 16) as u8,
                fall: (data >> 24) as u8,
            },
            has_no_vcf: data >> 32 != 0,
        })
    }

    #[inline]
    pub(super) fn set(&self, key: u64, cached: Cached) {
        let data = u64::from(cached.score.value() as u16)
            | u64::from(cached.uncertainty.rise) << 16
            | u64::from(cached.uncertainty.fall) << 24
            | u64::from(cached.has_no_vcf) << 32;
        self.slot(key).store(self.tag(key) | data, Relaxed);
    }

    #[inline]
    pub(super) fn prefetch(&self, key: u64) {
        cpu::prefetch(self.slot(key));
    }

    /// The empty board's key is zero, and must not match an empty slot.
    fn tag(&self, key: u64) -> u64 {
        !(key ^ self.salt) & !DATA
    }

    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.slots[key as usize & (self.slots.len() - 1)]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand::RngExt;

    use super::*;
    use crate::board::testing::seeded;

    #[test]
    fn it_gives_what_was_last_set_or_nothing() {
        let mut rng = seeded(13);
        let keys: Vec<u64> = (0..200).map(|_| rng.random()).chain([0]).collect();
        let (mut cache, mut set, mut hits) = (EvalCache::new(1000), HashMap::new(), 0);
        assert_eq!(cache.get(0), None);
        for _ in 0..10_000 {
            if rng.random_ratio(1, 500) {
                cache.clear();
                set.clear();
            }
            let cached = Cached {
                score: Score::estimate(rng.random_range(-11_000..11_000)),
                uncertainty: Uncertainty {
                    rise: rng.random(),
                    fall: rng.random(),
                },
                has_no_vcf: rng.random(),
            };
            let [written, read] = [(); 2].map(|()| keys[rng.random_range(0..keys.len())]);
            cache.set(written, cached);
            set.insert(written, cached);
            assert_eq!(cache.get(written), Some(cached));
            if let Some(found) = cache.get(read) {
                assert_eq!(Some(&found), set.get(&read));
                hits += 1;
            }
        }
        assert!(hits > 1000);
    }
}

//! The transposition table, shared by all threads without locks.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::Score;
use super::depth::Depth;
use crate::board::Cell;
use crate::cpu;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// The hash move. It may be wrong: on the unbounded board, another search may number its cells otherwise.
    pub(super) best: Option<Cell>,
    /// Wins and losses count from the entry's own position.
    pub(super) score: Score,
    pub(super) depth: Depth,
    pub(super) bound: Bound,
}

impl Entry {
    /// Whether the true score is known to be at least the stored one.
    pub(super) fn is_floor(self) -> bool {
        self.bound != Bound::Upper
    }

    pub(super) fn is_ceiling(self) -> bool {
        self.bound != Bound::Lower
    }

    /// A proof holds at any depth.
    pub(super) fn is_proof(self) -> bool {
        self.score.is_win() && self.is_floor() || self.score.is_loss() && self.is_ceiling()
    }

    /// `score`, or the result that this entry proves if a search has found less.
    pub(super) fn correct(self, score: Score) -> Score {
        if self.is_proof() {
            score.held_to(self.score)
        } else {
            score
        }
    }
}

/// An entry in one word. From the low end: score 16 bits, depth 12, bound 2, move 20, search 14.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Packed(u64);

impl Packed {
    /// It is older than any search.
    const NONE: Self = Self(0);
    const NO_MOVE: usize = (1 << 20) - 1;
    const LAST_SEARCH: u32 = (1 << 14) - 1;

    fn new(entry: Entry, search: u32) -> Self {
        let best = entry.best.map_or(Self::NO_MOVE, Cell::index);
        Self(
            u64::from(entry.score.value() as u16)
                | (entry.depth.0.clamp(0, 0xFFF) as u64) << 16
                | (entry.bound as u64) << 28
                | (best.min(Self::NO_MOVE) as u64) << 30
                | u64::from(search) << 50,
        )
    }

    fn entry(self) -> Entry {
        let best = (self.0 >> 30) as usize & Self::NO_MOVE;
        Entry {
            best: (best != Self::NO_MOVE).then_some(Cell::new(best)),
            score: Score::from_value((self.0 as i16).into()),
            depth: Depth((self.0 >> 16 & 0xFFF) as i32),
            bound: match self.0 >> 28 & 3 {
                1 => Bound::Upper,
                2 => Bound::Lower,
                _ => Bound::Exact,
            },
        }
    }

    fn search(self) -> u32 {
        (self.0 >> 50) as u32
    }
}

/// The key xor the data, then the data: a slot torn between two threads matches no key.
type Slot = [AtomicU64; 2];
/// One cache line.
type Bucket = [Slot; 4];

/// Which slot has the key is as good as random, so no branch depends on it.
fn read(slot: &Slot, key: u64) -> Packed {
    let data = slot[1].load(Relaxed);
    let has_key = slot[0].load(Relaxed) ^ data == key;
    select_unpredictable(has_key, Packed(data), Packed::NONE)
}

pub(super) struct Table {
    /// Zeroed by the system as pages are first touched, so a large table costs nothing at first.
    words: Box<[AtomicU64]>,
    /// The first word that starts a cache line.
    start: usize,
    /// The number of the current search, and of the first whose entries still count.
    search: u32,
    oldest: u32,
}

impl Table {
    const WORDS: usize = size_of::<Bucket>() / size_of::<AtomicU64>();

    /// A table of `bytes`, or of as much of that as the system grants.
    pub(super) fn new(bytes: usize) -> Self {
        let buckets = (bytes / size_of::<Bucket>()).max(2);
        match bytemuck::try_zeroed_slice_box::<AtomicU64>(buckets * Self::WORDS) {
            Ok(words) => Self {
                start: words.as_ptr().addr().wrapping_neg() % size_of::<Bucket>() / 8,
                words,
                search: 1,
                oldest: 1,
            },
            Err(()) => Self::new(bytes / 2),
        }
    }

    /// Disowns every entry without touching it, as long as there are search numbers to spare.
    pub(super) fn clear(&mut self) {
        if self.search > Packed::LAST_SEARCH / 2 {
            self.words.fill_with(AtomicU64::default);
            self.search = 0;
        }
        self.search += 1;
        self.oldest = self.search;
    }

    /// Huge pages are quicker to look up in. But the first few nodes touch them all, and wait while
    /// the system clears them, so they are only for a search whose `time` dwarfs that.
    pub(super) fn prepare_for(&self, time: Duration) {
        const BYTES_A_MILLISECOND: u128 = 1 << 16;
        if time.as_millis() * BYTES_A_MILLISECOND >= size_of_val(&*self.words) as u128 {
            cpu::prefer_huge_pages(&self.words);
        }
    }

    pub(super) fn start_search(&mut self) {
        if self.search == Packed::LAST_SEARCH {
            self.clear();
        }
        self.search += 1;
    }

    pub(super) fn probe(&self, key: u64) -> Option<Entry> {
        // Of two slots with the key, the greater is the later search's.
        let slots = self.bucket(key).iter();
        self.current(slots.fold(Packed::NONE, |found, slot| found.max(read(slot, key))))
    }

    pub(super) fn store(&self, key: u64, mut entry: Entry) {
        let bucket = self.bucket(key);
        let same = (bucket.iter()).find_map(|slot| Some((slot, self.current(read(slot, key))?)));
        let slot = match same {
            Some((_, old)) if old.is_proof() && !entry.score.is_decided() => return,
            Some((_, old)) if old.depth > entry.depth + Depth::plies(3) && !entry.is_proof() => {
                return;
            }
            Some((slot, old)) => {
                entry.best = entry.best.or(old.best);
                slot
            }
            None => (bucket.iter().min_by_key(|slot| self.worth(slot))).unwrap_or(&bucket[0]),
        };
        let data = Packed::new(entry, self.search).0;
        slot[0].store(key ^ data, Relaxed);
        slot[1].store(data, Relaxed);
    }

    /// Starts loading the bucket of `key`, which is wanted once the move has been made.
    pub(super) fn prefetch(&self, key: u64) {
        cpu::prefetch(self.bucket(key));
    }

    /// The entry, unless the table has been cleared since.
    fn current(&self, data: Packed) -> Option<Entry> {
        (data.search() >= self.oldest).then(|| data.entry())
    }

    /// Deep and recent entries are kept longest. A proof holds at any depth, so it counts as deep.
    fn worth(&self, slot: &Slot) -> Depth {
        let data = Packed(slot[1].load(Relaxed));
        let Some(entry) = self.current(data) else {
            return Depth(i32::MIN);
        };
        let bonus = Depth::plies(4 * i32::from(entry.is_proof()));
        entry.depth + bonus - Depth::plies(4 * (self.search - data.search()) as i32)
    }

    fn bucket(&self, key: u64) -> &Bucket {
        // One bucket's worth is given up for the alignment, wherever the memory lies.
        let count = self.words.len() / Self::WORDS - 1;
        let index = ((u128::from(key) * count as u128) >> 64) as usize;
        let (slots, _) = self.words[self.start..].as_chunks();
        &slots.as_chunks().0[index]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand::RngExt;

    use super::*;
    use crate::board::testing::seeded;

    #[test]
    fn a_probe_gives_what_was_last_stored_or_nothing() {
        let mut rng = seeded(10);
        let keys: Vec<u64> = (0..200).map(|_| rng.random()).collect();
        let (mut table, mut stored, mut hits) = (Table::new(2048), HashMap::new(), 0);
        // Enough searches to run out of numbers, with and without a clear to help.
        for search in 0..60_000 {
            table.start_search();
            if search < 30_000 && rng.random_ratio(1, 300) {
                table.clear();
                stored.clear();
            }
            let entry = Entry {
                best: Some(Cell::new(rng.random_range(0..100_000))),
                score: Score::estimate(rng.random_range(-9000..9000)),
                depth: Depth(rng.random_range(1000..1040)),
                bound: [Bound::Upper, Bound::Lower, Bound::Exact][search % 3],
            };
            let [written, read] = [(); 2].map(|()| keys[rng.random_range(0..keys.len())]);
            table.store(written, entry);
            stored.insert(written, entry);
            assert_eq!(table.probe(written), Some(entry));
            if let Some(found) = table.probe(read) {
                assert_eq!(Some(&found), stored.get(&read));
                hits += 1;
            }
        }
        assert!(hits > 10_000);
    }
}

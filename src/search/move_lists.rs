//! The policy's scores of the moves of recent nodes. Each depth meets many of the last one's nodes
//! again, and so does each search of a move that was reduced too far.

use bytemuck::{Pod, Zeroable, cast};

use crate::board::Cell;
use crate::cpu::{self, Longs, Simd};

/// Room for the lists of about 6,000 nodes, and of 25,000.
const LEAST_MOVES: usize = 1 << 17;
const MOST_MOVES: usize = 1 << 19;
const SLOTS: usize = 1 << 15;
/// A list starts with its key, in two parts, and its length.
const HEADER: usize = 3;

/// A score above a cell, so that one comparison orders moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Scored(i32);

/// As many moves as fill a vector.
pub(super) type Row = [Scored; Longs::LANES];

impl Scored {
    pub(super) const ABOVE_ALL: Self = Self(i32::MAX);

    pub(super) fn new(score: i32, cell: Cell) -> Self {
        Self(score << Cell::BITS | cell.index() as i32)
    }

    pub(super) fn plus(self, bonus: i32) -> Self {
        Self(self.0 + (bonus << Cell::BITS))
    }

    /// Far below any likely move. Scores are drawn together to fit there, so close ones tie.
    pub(super) fn demoted(self) -> Self {
        const MIDDLE: i32 = -7000;
        const SHRINKAGE: i32 = 8;
        Self::new(MIDDLE + self.score() / SHRINKAGE, self.cell())
    }

    pub(super) fn score(self) -> i32 {
        self.0 >> Cell::BITS
    }

    pub(super) fn cell(self) -> Cell {
        Cell::new(self.0 as usize % (1 << Cell::BITS))
    }

    /// The greatest of `moves` below this one. Most nodes end after a few moves, so a sort would
    /// be wasted; and a shift that wraps the greater ones round leaves nothing to do but take maxima.
    #[inline(always)]
    pub(super) fn next_below(self, simd: Simd, moves: &[Row]) -> Option<Self> {
        let (shift, mut columns) = (i32::MIN.wrapping_sub(self.0), Longs::splat(i32::MIN));
        for &row in moves {
            columns = simd.max_longs(columns, simd.add_longs(cast(row), Longs::splat(shift)));
        }
        let greatest = columns.0.into_iter().fold(i32::MIN, i32::max);
        Some(Self(greatest.wrapping_sub(shift))).filter(|&next| next < self)
    }
}

/// One thread's lists. When they fill their memory, the oldest are written over, headers first.
pub(super) struct MoveLists {
    /// By the key of a position: some bits of its list's key, above where in `moves` that starts.
    slots: Box<[u32; SLOTS]>,
    moves: Vec<Scored>,
    next: usize,
}

impl MoveLists {
    /// It may take `spare_bytes` beyond the least that every thread has.
    pub(super) fn new(spare_bytes: usize) -> Self {
        let room = MOST_MOVES.min(LEAST_MOVES + spare_bytes / size_of::<Scored>());
        Self {
            slots: bytemuck::zeroed_box(),
            moves: Vec::with_capacity(room),
            next: 0,
        }
    }

    pub(super) fn prefetch(&self, position: u64) {
        cpu::prefetch(&self.slots[position as usize % SLOTS]);
    }

    /// The `key` stands for the `position` and for all else that the list depends on.
    pub(super) fn get(&self, position: u64, key: u64) -> Option<&[Scored]> {
        let start = (self.slots[position as usize % SLOTS] ^ tag(key)) as usize;
        let (found, rest) = self.moves.get(start..)?.split_first_chunk::<HEADER>()?;
        let length = found[2].0 as usize;
        (*found == header(key, length)).then(|| &rest[..length])
    }

    pub(super) fn set(&mut self, position: u64, key: u64, moves: &[Scored]) {
        if self.next + HEADER + moves.len() > self.moves.capacity() {
            self.next = 0;
        }
        let (start, end) = (self.next, self.next + HEADER + moves.len());
        if self.moves.len() < end {
            let length = end.next_multiple_of(1024).min(self.moves.capacity());
            self.moves.resize(length.max(end), Scored(0));
        }
        self.moves[start..][..HEADER].copy_from_slice(&header(key, moves.len()));
        self.moves[start + HEADER..end].copy_from_slice(moves);
        self.slots[position as usize % SLOTS] = tag(key) | start as u32;
        self.next = end;
    }
}

/// The empty board's key is zero, and must not match unused memory.
fn header(key: u64, length: usize) -> [Scored; HEADER] {
    [!key as i32, (key >> 32) as i32, length as i32].map(Scored)
}

fn tag(key: u64) -> u32 {
    (key >> 32) as u32 & !(MOST_MOVES as u32 - 1)
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeSet, HashMap};
    use std::iter::successors;

    use rand::RngExt;

    use super::*;
    use crate::board::testing::seeded;

    #[test]
    fn moves_come_in_the_order_of_a_sort_and_a_repeated_one_comes_once() {
        let mut rng = seeded(16);
        for simd in Simd::available() {
            for count in 0..70_usize {
                let spread = [1, 300, 7000][count % 3];
                let mut moves: Vec<_> = (0..count)
                    .map(|_| (rng.random_range(-spread..=spread), rng.random_range(0..20)))
                    .map(|(score, cell)| Scored::new(score, Cell::new(cell)))
                    .collect();
                let sorted: BTreeSet<_> = moves.iter().copied().collect();
                moves.resize(count.next_multiple_of(Longs::LANES), Scored::ABOVE_ALL);
                let next = |last: &Scored| last.next_below(simd, moves.as_chunks().0);
                let picked = successors(next(&Scored::ABOVE_ALL), next);
                assert!(picked.eq(sorted.into_iter().rev()), "{simd:?} {moves:?}");
            }
        }
    }

    #[test]
    fn it_gives_what_was_last_set_or_nothing() {
        let mut rng = seeded(15);
        let keys: Vec<u64> = (0..3000).map(|_| rng.random()).chain([0]).collect();
        let (mut lists, mut set, mut hits) = (MoveLists::new(0), HashMap::new(), 0);
        assert_eq!(lists.get(0, 0), None);
        for _ in 0..30_000 {
            let moves: Vec<_> = (0..rng.random_range(1..100))
                .map(|cell| Scored::new(rng.random_range(-999..999), Cell::new(cell)))
                .collect();
            let [written, read] = [(); 2].map(|()| keys[rng.random_range(0..keys.len())]);
            lists.set(written >> 9, written, &moves);
            assert_eq!(lists.get(written >> 9, written), Some(&moves[..]));
            set.insert(written, moves);
            if let Some(found) = lists.get(read >> 9, read) {
                assert_eq!(found, set[&read]);
                hits += 1;
            }
        }
        assert!(hits > 1000);
    }
}

//! The policy's scores of the moves of recent nodes. Each depth meets many of the last one's nodes
//! again, and so does each search of a move that was reduced too far.

use crate::board::Cell;

/// Room for the lists of about 30,000 nodes.
const LISTS: usize = 1 << 13;
const MOVES: usize = 1 << 17;

/// A score above a cell, so that one comparison orders moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Scored(i32);

impl Scored {
    /// More than the unbounded board's 10,000 stones give it.
    const CELL_BITS: u32 = 18;
    pub(super) const ABOVE_ALL: Self = Self(i32::MAX);

    pub(super) fn new(score: i32, cell: Cell) -> Self {
        Self(score << Self::CELL_BITS | cell.index() as i32)
    }

    pub(super) fn plus(self, bonus: i32) -> Self {
        Self(self.0 + (bonus << Self::CELL_BITS))
    }

    pub(super) fn score(self) -> i32 {
        self.0 >> Self::CELL_BITS
    }

    pub(super) fn cell(self) -> Cell {
        Cell::new(self.0 as usize % (1 << Self::CELL_BITS))
    }

    /// The greatest of `moves` below this one. Most nodes end after a few moves, so a sort would
    /// be wasted; and a shift that wraps the greater ones round leaves a loop that vectorises.
    #[inline(always)]
    pub(super) fn next_below(self, moves: &[Self]) -> Option<Self> {
        let shift = i32::MIN.wrapping_sub(self.0);
        let greatest = moves
            .iter()
            .map(|scored| scored.0.wrapping_add(shift))
            .max()?;
        Some(Self(greatest.wrapping_sub(shift))).filter(|&next| next < self)
    }
}

/// One thread's lists. When they fill their memory, it starts afresh.
pub(super) struct MoveLists {
    slots: Box<[Slot]>,
    moves: Vec<Scored>,
}

/// A key, and where in `moves` its list is. An empty list counts as none.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Slot {
    key: u64,
    start: u32,
    end: u32,
}

impl MoveLists {
    pub(super) fn new() -> Self {
        Self {
            slots: bytemuck::zeroed_slice_box(LISTS),
            moves: Vec::with_capacity(MOVES),
        }
    }

    pub(super) fn get(&self, key: u64) -> Option<&[Scored]> {
        let slot = self.slots[index(key)];
        (slot.key == key && slot.start < slot.end)
            .then(|| &self.moves[slot.start as usize..slot.end as usize])
    }

    pub(super) fn set(&mut self, key: u64, moves: &[Scored]) {
        if self.moves.len() + moves.len() > MOVES {
            self.moves.clear();
            bytemuck::fill_zeroes(&mut self.slots);
        }
        let start = self.moves.len() as u32;
        self.moves.extend_from_slice(moves);
        let end = self.moves.len() as u32;
        self.slots[index(key)] = Slot { key, start, end };
    }
}

fn index(key: u64) -> usize {
    (key >> (u64::BITS - LISTS.ilog2())) as usize
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand::Rng;

    use super::*;
    use crate::board::testing::seeded;

    #[test]
    fn it_gives_what_was_last_set_or_nothing() {
        let mut rng = seeded(15);
        let keys: Vec<u64> = (0..3000).map(|_| rng.random()).chain([0]).collect();
        let (mut lists, mut set, mut hits) = (MoveLists::new(), HashMap::new(), 0);
        assert_eq!(lists.get(0), None);
        for _ in 0..10_000 {
            let moves: Vec<_> = (0..rng.random_range(1..100))
                .map(|cell| Scored::new(rng.random_range(-999..999), Cell::new(cell)))
                .collect();
            let [written, read] = [(); 2].map(|()| keys[rng.random_range(0..keys.len())]);
            lists.set(written, &moves);
            assert_eq!(lists.get(written), Some(&moves[..]));
            set.insert(written, moves);
            if let Some(found) = lists.get(read) {
                assert_eq!(found, set[&read]);
                hits += 1;
            }
        }
        assert!(hits > 1000);
    }
}

//! The wins that searches have found, each with its move and its length.
//!
//! The transposition table may drop any entry, and a win that took a million nodes to find must
//! still be there on the next move. So wins are also kept here, where only shorter wins give way,
//! and those are the ones that are quick to find again.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::game::{Point, SparseMap};

/// Any search sees a shorter win at once.
const SHORTEST: usize = 7;
/// The room that even the smallest table comes with.
const LEAST_WINS: usize = 7000;
/// A map of 24-byte entries, which may be half empty and is copied as it grows.
const BYTES_A_WIN: usize = 80;

/// A win for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct KnownWin {
    pub(super) first: Point,
    pub(super) plies: u16,
    /// The stones of its position.
    stones: u16,
}

#[derive(Default)]
pub(super) struct KnownWins {
    /// By Zobrist key.
    wins: Mutex<SparseMap<u64, KnownWin>>,
    capacity: usize,
    /// Those of the position that is being searched.
    root_stones: usize,
}

impl KnownWins {
    pub(super) fn new(bytes: usize) -> Self {
        let mut wins = Self::default();
        wins.resize(bytes);
        wins
    }

    /// The wins stay, since a manager may change the memory in the middle of a game.
    pub(super) fn resize(&mut self, bytes: usize) {
        self.capacity = (bytes / BYTES_A_WIN).max(LEAST_WINS);
    }

    pub(super) fn clear(&mut self) {
        self.wins = Mutex::default();
    }

    pub(super) fn start_search(&mut self, stones: usize) {
        self.root_stones = stones;
    }

    pub(super) fn get(&self, key: u64) -> Option<KnownWin> {
        self.lock().get(&key).copied()
    }

    /// Notes that `first` wins in `plies` in the position with this `key`, `ply` moves from the root.
    pub(super) fn add(&self, (key, ply): (u64, usize), first: Point, plies: usize) {
        if plies < SHORTEST {
            return;
        }
        let (plies, stones) = (plies as u16, (self.root_stones + ply) as u16);
        let win = KnownWin {
            first,
            plies,
            stones,
        };
        let mut wins = self.lock();
        if wins.len() >= self.capacity {
            self.make_room(&mut wins);
        }
        let known = wins.entry(key).or_insert(win);
        if plies < known.plies {
            *known = win;
        }
    }

    /// Drops the positions that the game has passed, and then the shorter half of the wins.
    #[cold]
    fn make_room(&self, wins: &mut SparseMap<u64, KnownWin>) {
        wins.retain(|_, win| usize::from(win.stones) >= self.root_stones);
        let mut ranks: Vec<_> = wins.iter().map(|(&key, win)| (win.plies, key)).collect();
        if let Some(surplus) = ranks.len().checked_sub(self.capacity / 2) {
            let least_kept = *ranks.select_nth_unstable(surplus).1;
            wins.retain(|&key, win| (win.plies, key) >= least_kept);
        }
    }

    fn lock(&self) -> MutexGuard<'_, SparseMap<u64, KnownWin>> {
        self.wins.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand::RngExt;

    use super::*;
    use crate::board::testing::seeded;

    #[test]
    fn a_flood_of_short_wins_leaves_each_long_one_at_its_quickest() {
        let (mut rng, wins, mut long) = (seeded(16), KnownWins::new(0), HashMap::new());
        for step in 0..10 * LEAST_WINS as i32 {
            wins.add((rng.random(), 3), Point::new(0, 0), rng.random_range(7..15));
            let (key, plies) = (rng.random_range(0..1000), rng.random_range(15..60));
            wins.add((key, 3), Point::new(step, 0), plies);
            let quickest = long.entry(key).or_insert((plies, step));
            *quickest = (plies, step).min(*quickest);
            assert!(wins.lock().len() <= LEAST_WINS);
        }
        for (key, (plies, step)) in long {
            let found = wins.get(key).unwrap();
            assert_eq!((usize::from(found.plies), found.first.x), (plies, step));
        }
    }
}

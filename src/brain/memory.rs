//! Sharing the memory limit between the table, the threads and the solver.

use std::time::Duration;

use crate::game::BoardSize;
use crate::search::SOLVER_EXTRA_BYTES;

const KIB: u64 = 1024;
const MIB: u64 = KIB * KIB;

pub(super) const MAX_THREADS: u64 = 256;
/// The largest table is 2 to this power, in KiB.
pub(super) const MAX_TABLE_EXPONENT: u32 = if usize::BITS > 32 { 23 } else { 20 };

/// What the process needs with one thread and no table, once it has played under every rule.
const BASE: u64 = 15 * MIB;
const PER_EXTRA_THREAD: u64 = 2 * MIB;
/// The unbounded board grows as it is searched, so most of the spare memory is left to it.
const UNBOUNDED_SHARE: u64 = 4;
/// What laying out a position on the unbounded board takes.
const STONES_PER_MIB: u64 = 1024;
const SMALLEST_TABLE: u64 = 64 * KIB;

/// A small table is faster, so it is only as large as a move's search can fill.
const SHORT_MOVE: Duration = Duration::from_millis(500);
const SHORT_MOVE_TABLE: u64 = 4 * MIB;
const LARGEST_CHOSEN_TABLE: u64 = 256 * MIB;

/// What was asked for. The limit on the whole process outranks the rest.
#[derive(Debug, Default)]
pub(super) struct Memory {
    limit: Option<u64>,
    table: Option<u64>,
    threads: u64,
    /// The table for the longest move of this game. Resizing empties it, so it never shrinks.
    chosen_table: u64,
    /// The most that a position has needed. The allocator may keep it after the game is over.
    largest_position: u64,
}

/// What the engine is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Allotment {
    pub(super) threads: usize,
    pub(super) table_bytes: usize,
    /// What the solver may take beyond its part of the table.
    pub(super) solver_extra_bytes: usize,
}

impl Memory {
    /// Zero is no limit.
    pub(super) fn set_limit(&mut self, bytes: u64) {
        self.limit = (bytes > 0).then_some(bytes);
    }

    /// Zero leaves the choice to the engine.
    pub(super) fn set_table(&mut self, kibibytes: u64) {
        self.table = (kibibytes > 0).then(|| kibibytes.min(1 << MAX_TABLE_EXPONENT) * KIB);
    }

    pub(super) fn set_threads(&mut self, threads: u64) {
        self.threads = threads.min(MAX_THREADS);
    }

    pub(super) fn start_game(&mut self) {
        self.chosen_table = 0;
    }

    pub(super) fn note_position(&mut self, size: BoardSize, stones: usize) {
        if size == BoardSize::INFINITE {
            let bytes = (1 + stones as u64 / STONES_PER_MIB) * MIB;
            self.largest_position = self.largest_position.max(bytes);
        }
    }

    /// Plans for a search of about `move_time` on a board of `size`.
    pub(super) fn allot(&mut self, move_time: Duration, size: BoardSize) -> Allotment {
        let short_moves = move_time.as_millis().div_ceil(SHORT_MOVE.as_millis()) as u64;
        let fitting = SHORT_MOVE_TABLE.saturating_mul(short_moves.next_power_of_two());
        self.chosen_table = self.chosen_table.max(fitting.min(LARGEST_CHOSEN_TABLE));

        let taken = BASE + self.largest_position;
        let mut spare = self.limit.unwrap_or(u64::MAX).saturating_sub(taken);
        if size == BoardSize::INFINITE {
            spare /= UNBOUNDED_SHARE;
        }
        let extra_threads = self
            .threads
            .saturating_sub(1)
            .min(spare / 2 / PER_EXTRA_THREAD);
        let room = spare - extra_threads * PER_EXTRA_THREAD;
        let table = self.table.unwrap_or(self.chosen_table).min(room);
        // Half of the rest is left for what the allocator keeps of earlier searches.
        let solver_extra = self.table.map_or((room - table) / 2, |_| 0);
        Allotment {
            threads: 1 + extra_threads as usize,
            table_bytes: table.max(SMALLEST_TABLE) as usize,
            solver_extra_bytes: solver_extra.min(SOLVER_EXTRA_BYTES as u64) as usize,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table_mib(memory: &mut Memory, move_time: u64) -> u64 {
        let allotment = memory.allot(Duration::from_millis(move_time), BoardSize::default());
        allotment.table_bytes as u64 / MIB
    }

    #[test]
    fn the_table_grows_with_the_time_and_shrinks_only_between_games() {
        let mut memory = Memory::default();
        for (time, table) in [(0, 4), (500, 4), (1_000, 8), (300_000, 256), (0, 256)] {
            assert_eq!(table_mib(&mut memory, time), table);
        }
        memory.start_game();
        assert_eq!(table_mib(&mut memory, 0), 4);
    }

    #[test]
    fn the_solver_gets_more_only_where_the_limit_and_the_table_size_allow() {
        let extra_mib = |limit, table| {
            let mut memory = Memory::default();
            memory.set_limit(limit);
            memory.set_table(table);
            let allotment = memory.allot(Duration::ZERO, BoardSize::default());
            allotment.solver_extra_bytes as u64 / MIB
        };
        assert_eq!(extra_mib(0, 0), 64);
        assert_eq!(extra_mib(BASE + 24 * MIB, 0), 10);
        assert_eq!(extra_mib(BASE + MIB, 0), 0);
        assert_eq!(extra_mib(0, 4096), 0);
    }

    #[test]
    fn the_memory_of_a_crowded_board_stays_taken_in_later_games() {
        let mut memory = Memory::default();
        memory.set_limit(BASE + 20 * MIB);
        memory.note_position(BoardSize::default(), 200);
        assert_eq!(table_mib(&mut memory, 5_000), 20);
        memory.note_position(BoardSize::INFINITE, 9_000);
        memory.start_game();
        memory.note_position(BoardSize::INFINITE, 0);
        assert_eq!(table_mib(&mut memory, 5_000), 11);
    }

    #[test]
    fn the_limit_outranks_the_table_and_the_threads_that_were_asked_for() {
        for limit in [16 * MIB, 17 * MIB + 1, 350 * MIB] {
            let mut memory = Memory::default();
            memory.set_limit(limit);
            memory.set_table(u64::MAX);
            memory.set_threads(u64::MAX);
            let allotment = memory.allot(Duration::ZERO, BoardSize::default());
            let threads = (allotment.threads as u64 - 1) * PER_EXTRA_THREAD;
            assert_eq!(BASE + threads + allotment.table_bytes as u64, limit);
            assert!(allotment.table_bytes as u64 >= threads);

            let unbounded = memory.allot(Duration::ZERO, BoardSize::INFINITE);
            let threads = (unbounded.threads as u64 - 1) * PER_EXTRA_THREAD;
            assert_eq!(threads + unbounded.table_bytes as u64, (limit - BASE) / 4);
        }
    }
}

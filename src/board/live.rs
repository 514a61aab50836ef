//! The segments that hold two or three stones of one player and nothing else. Every three and every
//! four grows out of one, so they tie together the cells of an attack.

use std::hint::select_unpredictable;

use super::bits::ones;
use super::record::PLAYED;
use super::window::{Neighbor, Reach, Window};
use super::{Board, Cell, Record};
use crate::game::Color;

/// From the low end: three cells, its owner and its class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LiveSegment(u64);

impl LiveSegment {
    pub(crate) const CLASSES: usize = 2 * ARRANGEMENTS.len();
    /// The lowest bit of each cell.
    const ONES: u64 = 1 | 1 << Cell::BITS | 1 << (2 * Cell::BITS);

    #[inline(always)]
    fn new(cells: [Cell; 3], owner: Color, class: u8) -> Self {
        let kind = u64::from(class) << 1 | owner as u64;
        Self((cells.iter().rev()).fold(kind, |bits, cell| bits << Cell::BITS | cell.index() as u64))
    }

    /// Its empty cells. Where there are only two, the last is one of its stones.
    #[inline(always)]
    pub(crate) fn cells(self) -> [Cell; 3] {
        let cell = |place| Cell::new((self.0 >> (place * Cell::BITS)) as usize % (1 << Cell::BITS));
        [cell(0), cell(1), cell(2)]
    }

    #[inline(always)]
    pub(crate) fn owner(self) -> Color {
        let is_black = self.0 >> (3 * Cell::BITS) & 1 == 0;
        if is_black { Color::Black } else { Color::White }
    }

    /// Twice the rank of its stones' arrangement, and one more on a diagonal.
    #[inline(always)]
    pub(crate) fn class(self) -> usize {
        (self.0 >> (3 * Cell::BITS + 1)) as usize
    }

    #[inline(always)]
    fn holds(self, cell: Cell) -> bool {
        // Only a field that is zero borrows its own highest bit.
        let differences = self.0 ^ (cell.index() as u64 * Self::ONES);
        differences.wrapping_sub(Self::ONES) & !differences & Self::ONES << (Cell::BITS - 1) != 0
    }
}

/// A bit for each stone; of an arrangement and its mirror image, the lesser.
const ARRANGEMENTS: [u8; 12] = [3, 5, 6, 9, 10, 17, 7, 11, 13, 14, 19, 21];

/// The neighbours on a line are two bits apart, and the first five of them each begin a segment.
const FIRSTS: u64 = 0x03FF_03FF;

/// By the first of the four neighbours that share a segment with a stone, and then by a bit for each
/// of them that is empty: the slots of its cells, and its class.
static NEW: [[([u8; 3], u8); 16]; 32] = new_segments();

/// A stone lies in so many segments.
const MOST_NEW: usize = 20;

#[derive(Clone, Debug, Default)]
pub(crate) struct LiveSegments {
    /// The first `count` are live; the rest are kept for their memory.
    list: Vec<LiveSegment>,
    count: usize,
    /// So many come first, and belong to the player who is not to move.
    waiting: usize,
}

impl LiveSegments {
    /// Those of the starting position of `board`, which is not crowded.
    pub(crate) fn at_root(board: &Board) -> Self {
        let mut list = Vec::new();
        for &(stone, owner) in board.root.stones() {
            let windows = board.root.around(stone).1;
            let cell = |slot: usize| {
                let (neighbor, is_stone) = (Neighbor(slot), slot == PLAYED);
                let step = if is_stone { 0 } else { neighbor.offset() };
                let cell = board.find_cell(stone.step(neighbor.direction(), step));
                cell.expect("a stone's neighbours have cells")
            };
            let empty = Neighbor::empty_mask(windows, Reach::Four);
            for first in ones(becoming_live(windows, owner, empty)) {
                // Each segment is counted at its first stone.
                let before = (0..-Neighbor(first).offset()).map(|step| first + 2 * step as usize);
                if before.into_iter().all(|slot| empty >> slot & 1 != 0) {
                    list.push(new_segment(first, empty, owner, cell));
                }
            }
        }
        list.sort_by_key(|segment| segment.owner() == board.to_move());
        Self {
            count: list.len(),
            waiting: list.partition_point(|segment| segment.owner() != board.to_move()),
            list,
        }
    }

    #[inline(always)]
    pub(crate) fn all(&self) -> &[LiveSegment] {
        &self.list[..self.count]
    }

    /// How many of them belong to the player who is not to move. Those come first.
    #[inline(always)]
    pub(crate) fn waiting(&self) -> usize {
        self.waiting
    }

    /// Becomes what `last` is after one move that was made on `board`.
    #[inline(always)]
    pub(crate) fn follow(&mut self, last: &Self, board: &Board, record: &Record) {
        if self.list.len() < last.count + MOST_NEW {
            self.make_room(last.count + MOST_NEW);
        }
        let (live, mut count) = (&mut self.list[..], 0);
        if let Some(links) = board.links_of(record) {
            let (owner, empty) = (record.color, record.empty);
            for first in ones(becoming_live(record.windows, owner, empty)) {
                live[count] = new_segment(first, empty, owner, |slot| links[slot]);
                count += 1;
            }
        }
        // The turn has passed, so the order is reversed. Which segments go is as good as random, so
        // no branch depends on it.
        let (played, mut waiting) = (record.cell.unwrap_or(Cell::NONE), count);
        let (old, first_mover) = (last.all(), last.waiting);
        for index in (0..old.len()).rev() {
            let segment = old[index];
            live[count] = segment;
            count += usize::from(!segment.holds(played));
            waiting = select_unpredictable(index >= first_mover, count, waiting);
        }
        (self.count, self.waiting) = (count, waiting);
    }

    #[cold]
    fn make_room(&mut self, segments: usize) {
        self.list.resize(2 * segments, LiveSegment::default());
    }
}

/// A bit for the first of each four neighbours in a row that hold one or two stones of `color`, and
/// are else `empty`.
#[inline(always)]
fn becoming_live(windows: [Window; 4], color: Color, empty: u64) -> u64 {
    let own = Neighbor::stone_mask(windows, color);
    let (open, [a, b, c, d]) = (own | empty, [own, own >> 2, own >> 4, own >> 6]);
    let are_open = open & open >> 2 & open >> 4 & open >> 6;
    let hold_three = a & b & (c | d) | c & d & (a | b);
    are_open & (a | b | c | d) & !hold_three & FIRSTS
}

/// The segment through a stone and the four neighbours from `first` on.
#[inline(always)]
fn new_segment(
    first: usize,
    empty: u64,
    owner: Color,
    cell: impl Fn(usize) -> Cell,
) -> LiveSegment {
    let ([a, b, c], class) = NEW[first % 32][packed(empty >> first)];
    LiveSegment::new(
        [cell(a.into()), cell(b.into()), cell(c.into())],
        owner,
        class,
    )
}

/// Bits 0, 2, 4 and 6, side by side in some order.
#[inline(always)]
const fn packed(bits: u64) -> usize {
    (bits & 0x05 | bits >> 3 & 0x0A) as usize
}

const fn new_segments() -> [[([u8; 3], u8); 16]; 32] {
    let (mut table, mut index) = ([[([PLAYED as u8; 3], 0); 16]; 32], 0);
    while index < 32 * 128 {
        let (first, empty) = (index / 128, index % 128);
        index += 1;
        if FIRSTS >> first & 1 == 0 || !matches!((empty & 0x55_usize).count_ones(), 2 | 3) {
            continue;
        }
        let (slots, class) = &mut table[first][packed(empty as u64)];
        let (mut stones, mut gaps, mut slot) = (0b1_1111_u8, 0, first);
        // The last segment of a line starts with the stone itself.
        let offset = Neighbor(first).offset();
        let start = if offset < 0 { offset } else { 0 };
        while slot < first + 8 {
            if empty >> (slot - first) & 1 != 0 {
                stones -= 1 << (Neighbor(slot).offset() - start);
                slots[gaps] = slot as u8;
                gaps += 1;
            }
            slot += 2;
        }
        *class = 2 * rank(stones) + Neighbor(first).is_diagonal() as u8;
    }
    table
}

const fn rank(stones: u8) -> u8 {
    let mut rank = 0;
    while stones != ARRANGEMENTS[rank] && stones != ARRANGEMENTS[rank].reverse_bits() >> 3 {
        rank += 1;
    }
    rank as u8
}

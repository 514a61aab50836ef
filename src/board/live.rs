//! The segments that hold two or three stones of one player and nothing else. Every three and every
//! four grows out of one, so they tie together the cells of an attack.

use super::bits::ones;
use super::content::Content;
use super::record::PLAYED;
use super::window::Neighbor;
use super::{Board, Cell, Record, SegmentRest};
use crate::game::{Color, Direction};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LiveSegment {
    /// Its empty cells. Where there are only two, the last is one of its stones.
    pub(crate) cells: [Cell; 3],
    pub(crate) owner: Color,
    /// Twice the rank of its stones' arrangement, and one more on a diagonal.
    pub(crate) class: u8,
}

impl LiveSegment {
    pub(crate) const CLASSES: usize = 2 * ARRANGEMENTS.len();
    const UNUSED: Self = Self {
        cells: [Cell::new(0); 3],
        owner: Color::Black,
        class: 0,
    };
}

/// A bit for each stone; of an arrangement and its mirror image, the lesser.
const ARRANGEMENTS: [u8; 12] = [3, 5, 6, 9, 10, 17, 7, 11, 13, 14, 19, 21];
const NOT_LIVE: u8 = u8::MAX;

/// By a stone's colour, then by the rest of a segment through it.
static RANKS: [[u8; SegmentRest::COUNT]; 2] = [ranks(Color::Black), ranks(Color::White)];

/// By a stone's colour, for each half of its window: three bits for each segment, with how many of
/// that colour the half puts there. Three stands for more, and for any other stone or a wall.
static COUNTS: [[[u16; 256]; 2]; 2] = [counts(Color::Black), counts(Color::White)];

/// A stone lies in so many segments.
const MOST_NEW: usize = 20;

/// By their owner.
#[derive(Clone, Debug, Default)]
pub(crate) struct LiveSegments {
    /// The first `counts` are live; the rest are kept for their memory.
    lists: [Vec<LiveSegment>; 2],
    counts: [usize; 2],
}

impl LiveSegments {
    /// Those of the starting position of `board`, which is not crowded.
    pub(crate) fn at_root(board: &Board) -> Self {
        let mut lists = [Vec::new(), Vec::new()];
        for &(stone, owner) in board.root.stones() {
            for (direction, window) in Direction::ALL.into_iter().zip(board.root.around(stone).1) {
                for (start, rest) in (-4..).zip(window.segments()) {
                    let rank = RANKS[owner][rest.index()];
                    // Each segment is counted at its first stone.
                    if rank != NOT_LIVE && rest.starts_empty() {
                        let is_gap = |&step: &i32| step != 0 && window.at(step) == Content::Empty;
                        let mut gaps = (start..start + 5).filter(is_gap);
                        let cell = |step| {
                            let cell = board.find_cell(stone.step(direction, step));
                            cell.expect("a stone's neighbours have cells")
                        };
                        lists[owner].push(LiveSegment {
                            cells: [(); 3].map(|()| cell(gaps.next().unwrap_or(0))),
                            owner,
                            class: class(rank, direction),
                        });
                    }
                }
            }
        }
        Self {
            counts: lists.each_ref().map(Vec::len),
            lists,
        }
    }

    #[inline(always)]
    pub(crate) fn of(&self, owner: Color) -> &[LiveSegment] {
        &self.lists[owner][..self.counts[owner]]
    }

    /// Becomes what `last` is after one move that was made on `board`.
    #[inline(always)]
    pub(crate) fn follow(&mut self, last: &Self, board: &Board, record: &Record) {
        let (Some(played), Some(links)) = (record.cell, board.links_of(record)) else {
            return self.clone_from(last);
        };
        for owner in Color::BOTH {
            let (live, room) = (&mut self.lists[owner], last.counts[owner] + MOST_NEW);
            if live.len() < room {
                live.resize(room, LiveSegment::UNUSED);
            }
            // Which segments go is as good as random, so no branch depends on it.
            let (live, mut count) = (&mut live[..], 0);
            for segment in last.of(owner) {
                let stays = segment.cells.map(|cell| usize::from(cell != played));
                live[count] = *segment;
                count += stays[0] & stays[1] & stays[2];
            }
            self.counts[owner] = count;
        }

        let (live, mut count) = (&mut self.lists[record.color][..], self.counts[record.color]);
        for bit in ones(becoming_live(record)) {
            let (direction, index) = (Direction::ALL[bit / 16], bit % 16 / 3);
            let rest = record.windows[direction as usize].segment(index);
            let mut gaps = record.empty & Neighbor::segment_mask(direction, index);
            let mut cells = [played; 3];
            for cell in &mut cells {
                *cell = links[(gaps.trailing_zeros() as usize).min(PLAYED)];
                gaps &= gaps.wrapping_sub(1);
            }
            live[count] = LiveSegment {
                cells,
                owner: record.color,
                class: class(RANKS[record.color][rest.index()], direction),
            };
            count += 1;
        }
        self.counts[record.color] = count;
    }
}

/// For each direction, sixteen bits: every third is set if that one of a window's segments holds one
/// or two stones of the mover's, and nothing else.
#[inline(always)]
fn becoming_live(record: &Record) -> u64 {
    const LOWEST: u64 = 0o11111 * 0x0001_0001_0001_0001;
    let ([lefts, rights], mut counts) = (&COUNTS[record.color], 0);
    for (direction, window) in record.windows.into_iter().enumerate() {
        let [left, right, ..] = window.0.to_le_bytes();
        counts |=
            u64::from(lefts[usize::from(left)] + rights[usize::from(right)]) << (16 * direction);
    }
    (counts ^ counts >> 1) & !(counts >> 2) & LOWEST
}

#[inline(always)]
fn class(rank: u8, direction: Direction) -> u8 {
    2 * rank + u8::from(direction.is_diagonal())
}

const fn ranks(color: Color) -> [u8; SegmentRest::COUNT] {
    let (mut table, mut index) = ([NOT_LIVE; SegmentRest::COUNT], 0);
    while index < SegmentRest::COUNT {
        let (place, mut other) = (index / 256, 0);
        let mut stones = 1_u8 << place;
        while other < 4 {
            match Content::from_bits((index >> (2 * other)) as u32) {
                Content::Empty => {}
                found if found as u8 == Content::of(color) as u8 => {
                    stones |= 1 << if other < place { other } else { other + 1 };
                }
                _ => stones = u8::MAX,
            }
            other += 1;
        }
        let mut rank = 0;
        while rank < ARRANGEMENTS.len() {
            if stones == ARRANGEMENTS[rank] || stones == ARRANGEMENTS[rank].reverse_bits() >> 3 {
                table[index] = rank as u8;
            }
            rank += 1;
        }
        index += 1;
    }
    table
}

const fn counts(color: Color) -> [[u16; 256]; 2] {
    let (mut table, mut index) = ([[0; 256]; 2], 0);
    while index < 2 * 256 * 5 {
        let (half, byte, segment) = (index / 5 / 256, index / 5 % 256, index % 5);
        let (mut count, mut slot) = (0, segment);
        while slot < segment + 4 {
            count += match Content::from_bits((byte << (8 * half) >> (2 * slot)) as u32) {
                Content::Empty => 0,
                found if found as u8 == Content::of(color) as u8 => 1,
                _ => 3,
            };
            slot += 1;
        }
        table[half][byte] |= if count < 3 { count } else { 3 } << (3 * segment);
        index += 1;
    }
    table
}

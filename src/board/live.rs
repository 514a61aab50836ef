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
}

/// A bit for each stone; of an arrangement and its mirror image, the lesser.
const ARRANGEMENTS: [u8; 12] = [3, 5, 6, 9, 10, 17, 7, 11, 13, 14, 19, 21];
const NOT_LIVE: u8 = u8::MAX;

/// By a stone's colour, then by the rest of a segment through it.
static RANKS: [[u8; SegmentRest::COUNT]; 2] = [ranks(Color::Black), ranks(Color::White)];

#[derive(Debug, Default)]
pub(crate) struct LiveSegments(Vec<LiveSegment>);

impl LiveSegments {
    /// Those of the starting position of `board`, which is not crowded.
    pub(crate) fn at_root(board: &Board) -> Self {
        let mut live = Vec::new();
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
                        live.push(LiveSegment {
                            cells: [(); 3].map(|()| cell(gaps.next().unwrap_or(0))),
                            owner,
                            class: class(rank, direction),
                        });
                    }
                }
            }
        }
        Self(live)
    }

    #[inline(always)]
    pub(crate) fn as_slice(&self) -> &[LiveSegment] {
        &self.0
    }

    #[inline(always)]
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }

    /// Catches up with one move that was made on `board`.
    #[inline(always)]
    pub(crate) fn follow(&mut self, board: &Board, record: &Record) {
        let (Some(played), Some(links)) = (record.cell, board.links_of(record)) else {
            return;
        };
        // Which segments go is as good as random, so no branch depends on it.
        let (live, mut kept) = (&mut self.0[..], 0);
        for index in 0..live.len() {
            let stays = live[index].cells.map(|cell| usize::from(cell != played));
            live[kept] = live[index];
            kept += stays[0] & stays[1] & stays[2];
        }
        self.0.truncate(kept);

        let (rests, mut are_live) = (record.segments(), 0);
        let (rests, ranks) = (rests.as_flattened(), &RANKS[record.color]);
        for (index, rest) in rests.iter().enumerate() {
            are_live |= u64::from(ranks[rest.index()] != NOT_LIVE) << index;
        }
        for index in ones(are_live) {
            let direction = Direction::ALL[index / 5];
            let mut gaps = record.empty & Neighbor::segment_mask(direction, index % 5);
            let mut cells = [played; 3];
            for cell in &mut cells {
                *cell = links[(gaps.trailing_zeros() as usize).min(PLAYED)];
                gaps &= gaps.wrapping_sub(1);
            }
            self.0.push(LiveSegment {
                cells,
                owner: record.color,
                class: class(ranks[rests[index].index()], direction),
            });
        }
    }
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

//! The starting position as bitboards of its rows, columns and diagonals.
//!
//! Their one job is to fill a new cell's [`Window`]s with a few shifts, wherever on an unbounded
//! board it lies. They never change: the bitboards that a move updates, and that the shape tables
//! are indexed by, are the windows.

use std::ops::RangeInclusive;

use super::Pattern;
use super::content::Content;
use super::window::{Reach, Window};
use crate::game::{BoardSize, Color, Direction, Point, Position, SparseMap, Stone};

/// Every line that holds a stone, in words of 32 points. Words without stones are not kept, so
/// the cost follows the stones and not the distance between them.
pub(super) struct Bitboards {
    size: BoardSize,
    reach: Reach,
    stones: Vec<(Point, Color)>,
    words: SparseMap<WordKey, u64>,
}

/// A direction, a line and a word of it, packed to keep the map of 10,000 stones small.
#[derive(PartialEq, Eq, Hash)]
struct WordKey(u64);

impl WordKey {
    fn new(direction: Direction, line: i32, word: i32) -> Self {
        Self(u64::from(line as u32) << 32 | u64::from((word as u32) << 2 | direction as u32))
    }
}

impl Bitboards {
    pub(super) fn new(position: &Position, reach: Reach) -> Self {
        let mut words = SparseMap::default();
        words.reserve(Direction::ALL.len() * position.stones().len());
        let mut stones = Vec::new();
        for &(point, stone) in position.stones() {
            for direction in Direction::ALL {
                let (line, along) = locate(point, direction);
                *words
                    .entry(WordKey::new(direction, line, along >> 5))
                    .or_default() |= (Content::from(stone) as u64) << (2 * (along & 31));
            }
            if let Stone::Player(color) = stone {
                stones.push((point, color));
            }
        }
        Self {
            size: position.variant().size(),
            reach,
            stones,
            words,
        }
    }

    /// The players' stones, oldest first.
    pub(super) fn stones(&self) -> &[(Point, Color)] {
        &self.stones
    }

    /// What `point` holds, and what it sees in each direction.
    pub(super) fn around(&self, point: Point) -> (Content, [Window; 4]) {
        let mut lines = [0; 4];
        for (line, direction) in lines.iter_mut().zip(Direction::ALL) {
            *line = self.contents(point, direction) | self.walls(point, direction);
        }
        let windows = lines.map(|line| Window::from_line(line, self.reach));
        (Content::from_bits(lines[0] >> 10), windows)
    }

    /// Every segment that holds a stone and meets no wall, as black sees it.
    pub(super) fn segments(&self) -> impl Iterator<Item = Pattern> {
        self.stones.iter().flat_map(|&(point, color)| {
            let through_stone = self.around(point).1.into_iter().flat_map(Window::segments);
            // Each segment is counted at its first stone.
            through_stone
                .filter(|rest| rest.starts_empty())
                .filter_map(move |rest| rest.complete(Some(color)))
        })
    }

    /// The eleven points centred on `point`, and some beyond.
    fn contents(&self, point: Point, direction: Direction) -> u32 {
        let (line, along) = locate(point, direction);
        let (first, last) = (along - 5, along + 5);
        let word = |index| {
            self.words
                .get(&WordKey::new(direction, line, index))
                .map_or(0, |&w| w)
        };
        let mut bits = u128::from(word(first >> 5));
        if last >> 5 != first >> 5 {
            bits |= u128::from(word(last >> 5)) << 64;
        }
        (bits >> (2 * (first & 31))) as u32
    }

    fn walls(&self, point: Point, direction: Direction) -> u32 {
        let (columns, rows) = self.size.ranges();
        let missing = |sign: i32| {
            let (dx, dy) = direction.offset();
            5 - room(point.x, sign * dx, &columns).min(room(point.y, sign * dy, &rows))
        };
        let run = |length: i32| (Content::Wall as u32 * 0x155) >> (2 * (5 - length));
        let (before, after) = (missing(-1), missing(1));
        run(before) | run(after) << (2 * (11 - after))
    }
}

/// How many of five steps from `place` stay within `range`.
fn room(place: i32, step: i32, range: &RangeInclusive<i32>) -> i32 {
    match step {
        ..0 => (place - range.start()).min(5),
        0 => 5,
        1.. => (range.end() - place).min(5),
    }
}

/// Which line of `direction` holds `point`, and how far along it.
pub(super) fn locate(Point { x, y }: Point, direction: Direction) -> (i32, i32) {
    match direction {
        Direction::Row => (y, x),
        Direction::Column => (x, y),
        Direction::Diagonal => (x - y, x),
        Direction::Antidiagonal => (x + y, x),
    }
}

//! What a cell sees along one line.

use super::bits::ones;
use super::content::Content;
use super::segment::SegmentRest;
use crate::game::{Color, Direction, Rule};

/// How far along a line a stone matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    Four,
    /// One more, to see overlines and enclosed fives.
    Five,
}

impl Reach {
    pub(super) fn of(rule: Rule) -> Self {
        match rule {
            Rule::Freestyle => Self::Four,
            _ => Self::Five,
        }
    }

    /// The bits of a window that are in use.
    pub(super) const fn mask(self) -> u32 {
        match self {
            Self::Four => 0xFFFF,
            Self::Five => 0xF_FFFF,
        }
    }
}

/// A bitboard of the ten points around a cell on one line, two bits a slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Window(pub(super) u32);

/// Each slot's distance from the cell. The eight near ones come first and in order, so that each
/// segment is a run of bits, and freestyle needs only the low half.
const OFFSETS: [i32; 10] = [-4, -3, -2, -1, 1, 2, 3, 4, -5, 5];

impl Window {
    /// From eleven consecutive points, the cell itself in the middle.
    pub(super) fn from_line(line: u32, reach: Reach) -> Self {
        let near = (line >> 2 & 0xFF) | (line >> 12 & 0xFF) << 8;
        let far = (line & 3) | (line >> 20 & 3) << 2;
        Self((near | far << 16) & reach.mask())
    }

    /// A window that holds nothing but `content`, at `offset`.
    pub(super) const fn single(offset: i32, content: Content) -> Self {
        Self((content as u32) << Self::shift(offset))
    }

    pub(super) fn at(self, offset: i32) -> Content {
        Content::from_bits(self.0 >> Self::shift(offset))
    }

    /// With a stone of `color` on the empty point of `neighbor`.
    pub(super) fn with(self, neighbor: Neighbor, color: Color) -> Self {
        Self(self.0 | (Content::of(color) as u32) << (neighbor.0 % 20 / 2 * 2))
    }

    /// The other four points of each of the five segments through the cell.
    pub(super) fn segments(self) -> [SegmentRest; 5] {
        [0, 1, 2, 3, 4].map(|first| SegmentRest::new(4 - first, (self.0 >> (2 * first)) as u8))
    }

    /// The low bit of each empty slot.
    fn empty_slots(self, reach: Reach) -> u64 {
        u64::from(!(self.0 | self.0 >> 1) & 0x5_5555 & reach.mask())
    }

    const fn shift(offset: i32) -> u32 {
        2 * match offset {
            -5 => 8,
            5 => 9,
            ..0 => offset + 4,
            _ => offset + 3,
        } as u32
    }
}

/// One of the 40 points that share a window with a cell. The numbering interleaves the four
/// windows, so that one word lists the empty neighbours and one loop visits them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Neighbor(pub(super) usize);

impl Neighbor {
    pub(super) const COUNT: usize = 40;
    /// A bit for each that is within four points.
    pub(super) const NEAR: u64 = 0xFFFF | 0xFFFF << 20;
    /// The first neighbour in each direction.
    const FIRST: [usize; 4] = [0, 1, 20, 21];

    pub(super) const fn direction(self) -> Direction {
        Direction::ALL[self.0 / 20 * 2 + self.0 % 2]
    }

    pub(super) const fn offset(self) -> i32 {
        OFFSETS[self.0 % 20 / 2]
    }

    /// A bit for each empty neighbour.
    #[inline]
    pub(super) fn empty_mask([a, b, c, d]: [Window; 4], reach: Reach) -> u64 {
        let empty = |window: Window| window.empty_slots(reach);
        empty(a) | empty(b) << 1 | empty(c) << 20 | empty(d) << 21
    }

    /// A bit for each of the other four points of the segment that [`Window::segments`] lists at
    /// `index`.
    #[inline]
    pub(super) fn segment_mask(direction: Direction, index: usize) -> u64 {
        0x55 << (2 * index + Self::FIRST[direction as usize])
    }

    pub(super) fn empty_around(windows: [Window; 4], reach: Reach) -> impl Iterator<Item = Self> {
        ones(Self::empty_mask(windows, reach)).map(Self)
    }

    pub(super) fn empty_along(
        window: Window,
        direction: Direction,
        reach: Reach,
    ) -> impl Iterator<Item = Self> {
        ones(window.empty_slots(reach) << Self::FIRST[direction as usize]).map(Self)
    }
}

//! What a cell sees along one line.

use std::ops::BitOr;

use super::bits::ones;
use super::content::Content;
use super::record::Slots;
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

    /// How many neighbours are within it.
    pub(super) const fn neighbors(self) -> usize {
        match self {
            Self::Four => 32,
            Self::Five => 40,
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
        Self(self.0 | (Content::of(color) as u32) << (2 * neighbor.slot()))
    }

    /// With a stone of `color` at `offset`, if that is within four points.
    #[inline(always)]
    pub(super) fn with_stone(self, offset: i16, color: Color) -> Self {
        // The cell itself and the last entry, which stands for all further points, miss the window.
        static SHIFTS: [u8; 10] = {
            let (mut shifts, mut slot) = ([u32::BITS as u8; _], 0);
            while slot < 8 {
                shifts[(OFFSETS[slot] + 4) as usize] = Window::shift(OFFSETS[slot]) as u8;
                slot += 1;
            }
            shifts
        };
        let shift = SHIFTS[usize::from((offset.wrapping_add(4) as u16).min(9))];
        Self(self.0 | ((Content::of(color) as u64) << shift) as u32)
    }

    /// What a stone of `color` adds to the window of each of its neighbours.
    #[inline(always)]
    pub(super) fn stones(color: Color) -> &'static Slots<Self> {
        static STONES: [Slots<Window>; 2] = [stones(Color::Black), stones(Color::White)];
        const fn stones(color: Color) -> Slots<Window> {
            let (mut stones, mut index) = ([Window(0); _], 0);
            while index < Neighbor::COUNT {
                stones[index] = Window::single(-Neighbor(index).offset(), Content::of(color));
                index += 1;
            }
            stones
        }
        &STONES[color]
    }

    /// The other four points of each of the five segments through the cell.
    pub(super) fn segments(self) -> [SegmentRest; 5] {
        [0, 1, 2, 3, 4].map(|index| self.segment(index))
    }

    #[inline(always)]
    pub(super) fn segment(self, index: usize) -> SegmentRest {
        SegmentRest::new(4 - index as u8, (self.0 >> (2 * index)) as u8)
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

impl BitOr for Window {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// One of the 40 points that share a window with a cell, the 32 near ones first. The numbering
/// interleaves the windows in pairs, so that a few shifts list the empty neighbours in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Neighbor(pub(super) usize);

impl Neighbor {
    pub(super) const COUNT: usize = Reach::Five.neighbors();
    /// A bit for each that is within four points.
    pub(super) const NEAR: u64 = (1 << Reach::Four.neighbors()) - 1;
    /// The first near neighbour in each direction, and the first far one.
    const FIRST: [usize; 4] = [0, 1, 16, 17];
    const FIRST_FAR: [usize; 4] = [32, 33, 36, 37];

    #[inline(always)]
    pub(super) const fn direction(self) -> Direction {
        let pair = if self.0 < 32 { self.0 / 16 } else { self.0 / 4 };
        Direction::ALL[pair % 2 * 2 + self.0 % 2]
    }

    /// As that of its direction, which takes longer to work out.
    #[inline(always)]
    pub(super) const fn is_diagonal(self) -> bool {
        0xF0_FFFF_0000_u64 >> self.0 & 1 != 0
    }

    pub(super) const fn offset(self) -> i32 {
        OFFSETS[self.slot()]
    }

    /// Its slot in the cell's window.
    const fn slot(self) -> usize {
        if self.0 < 32 {
            self.0 / 2 % 8
        } else {
            8 + self.0 / 2 % 2
        }
    }

    /// Visits every neighbour within `reach`. With no loop there is no branch to guess, and each
    /// direction is a constant.
    #[inline(always)]
    pub(super) fn each(reach: Reach, mut visit: impl FnMut(Self)) {
        macro_rules! visit {
            ($($index:literal)*) => { $(visit(Self($index));)* };
        }
        visit!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
        visit!(16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
        if reach == Reach::Five {
            visit!(32 33 34 35 36 37 38 39);
        }
    }

    /// A bit for each empty neighbour.
    #[inline(always)]
    pub(super) fn empty_mask(windows: [Window; 4], reach: Reach) -> u64 {
        let empty = |direction| Self::empty_in(windows[direction as usize], direction, reach);
        let [a, b, c, d] = Direction::ALL;
        empty(a) | empty(b) | empty(c) | empty(d)
    }

    /// A bit for each near neighbour that holds a stone of `color`.
    #[inline(always)]
    pub(super) fn stone_mask(windows: [Window; 4], color: Color) -> u64 {
        let emptied = |Window(bits)| Window(bits ^ (0x5555 * Content::of(color) as u32));
        let [a, b, c, d] = windows;
        Self::empty_mask(
            [emptied(a), emptied(b), emptied(c), emptied(d)],
            Reach::Four,
        )
    }

    pub(super) fn empty_around(windows: [Window; 4], reach: Reach) -> impl Iterator<Item = Self> {
        ones(Self::empty_mask(windows, reach)).map(Self)
    }

    pub(super) fn empty_along(
        window: Window,
        direction: Direction,
        reach: Reach,
    ) -> impl Iterator<Item = Self> {
        ones(Self::empty_in(window, direction, reach)).map(Self)
    }

    #[inline(always)]
    fn empty_in(window: Window, direction: Direction, reach: Reach) -> u64 {
        let slots = window.empty_slots(reach);
        (slots & 0xFFFF) << Self::FIRST[direction as usize]
            | slots >> 16 << Self::FIRST_FAR[direction as usize]
    }
}

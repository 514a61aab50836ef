//! The four lines that cross on an empty cell.

use std::iter;
use std::ops::Index;
use std::sync::Arc;

use super::Shape;
use super::bits::ones;
use crate::game::{Color, Direction};

/// One player's shapes at a cell, four bits for each direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Crossing(u16);

impl Crossing {
    pub(super) const DEAD: Self = Self(0);

    fn new(shapes: [Shape; 4]) -> Self {
        Self((shapes.iter().rev()).fold(0, |bits, &shape| bits << 4 | shape as u16))
    }

    pub(crate) fn along(self, direction: Direction) -> Shape {
        Shape::from_bits(u32::from(self.0) >> (4 * direction as u32))
    }

    pub(crate) fn shapes(self) -> [Shape; 4] {
        Direction::ALL.map(|direction| self.along(direction))
    }

    /// The shapes, strongest first.
    pub(crate) fn sorted(self) -> [Shape; 4] {
        let mut shapes = self.shapes();
        shapes.sort_unstable_by(|a, b| b.cmp(a));
        shapes
    }

    pub(super) fn with(self, direction: Direction, shape: Shape) -> Self {
        let shift = 4 * direction as u32;
        Self(self.0 & !(0xF << shift) | (shape as u16) << shift)
    }

    pub(super) fn without(self, direction: Direction) -> Self {
        self.with(direction, Shape::Dead)
    }

    /// Whether some line holds an open three or more.
    pub(crate) fn is_threatening(self) -> bool {
        self.threats() != 0
    }

    /// The directions of those lines.
    pub(super) fn threatening_lines(self) -> impl Iterator<Item = Direction> {
        ones(self.threats().into()).map(|bit| Direction::ALL[bit / 4 % 4])
    }

    /// Sixteen bits for each direction, set if it holds from an open one to a wide open two.
    pub(super) fn sparse_lines(self) -> u64 {
        const ONES: u64 = 0x0001_0001_0001_0001;
        let bytes = (u64::from(self.0) | u64::from(self.0) << 24) & 0x0000_00FF_0000_00FF;
        let shapes = (bytes | bytes << 12) & (0xF * ONES);
        // Raised by two, those four shapes run from 4 to 7.
        let raised = shapes + 2 * ONES;
        (raised >> 2 & !(raised >> 3) & ONES) * u64::from(u16::MAX)
    }

    /// Whether some line holds a four or more.
    pub(super) fn has_four(self) -> bool {
        Self(self.0 & (self.0 << 1 | self.0 << 2)).is_threatening()
    }

    /// Whether two lines hold an open two or more.
    pub(super) fn has_two_promising_lines(self) -> bool {
        let lines = Self(self.0 | self.0 << 1).threats();
        lines & lines.wrapping_sub(1) != 0
    }

    fn threats(self) -> u32 {
        u32::from(self.0) & Crossings::THREATENING
    }
}

/// Both players' crossings at a cell. An occupied cell has [`Crossings::NONE`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Crossings(pub(super) u32);

impl Crossings {
    pub(super) const NONE: Self = Self(0);
    /// The bits of which an open two or more sets one.
    pub(super) const PROMISING: u32 = 0xCCCC_CCCC;
    /// The bits of which an open three or more sets one.
    pub(super) const THREATENING: u32 = 0x8888_8888;

    pub(crate) fn of(self, color: Color) -> Crossing {
        Crossing((self.0 >> (16 * color as u32)) as u16)
    }

    /// That of `color`, and then the opponent's.
    #[inline(always)]
    pub(crate) fn starting_with(self, color: Color) -> [Crossing; 2] {
        let turned = self.0.rotate_right(16 * color as u32);
        [Crossing(turned as u16), Crossing((turned >> 16) as u16)]
    }

    /// Whether either player would make an open two or more.
    pub(crate) fn is_promising(self) -> bool {
        self.0 & Self::PROMISING != 0
    }
}

/// A value for every crossing, the same whichever direction holds which shape.
pub(crate) type CrossingTable<T> = [T; 1 << 16];

/// Asks `value` once for each set of four shapes, given strongest first.
pub(crate) fn crossing_table<T: Copy + Default>(
    mut value: impl FnMut([Shape; 4]) -> T,
) -> Arc<CrossingTable<T>> {
    let mut table: Arc<[T]> = iter::repeat_n(T::default(), 1 << 16).collect();
    let entries = Arc::get_mut(&mut table).expect("it is not shared yet");
    let up_to = |shape: Shape| Shape::ALL[..=shape as usize].iter().copied();
    for a in Shape::ALL {
        for b in up_to(a) {
            for (c, d) in up_to(b).flat_map(|c| up_to(c).map(move |d| (c, d))) {
                set_every_order(entries, [a, b, c, d], value([a, b, c, d]));
            }
        }
    }
    (table.try_into()).unwrap_or_else(|_| unreachable!("the length is right"))
}

fn set_every_order<T: Copy>(entries: &mut [T], [a, b, c, d]: [Shape; 4], value: T) {
    for [b, c, d] in [
        [b, c, d],
        [b, d, c],
        [c, b, d],
        [c, d, b],
        [d, b, c],
        [d, c, b],
    ] {
        let bits = Crossing::new([a, b, c, d]).0;
        for turn in 0..4 {
            entries[usize::from(bits.rotate_left(4 * turn))] = value;
        }
    }
}

impl<T> Index<Crossing> for CrossingTable<T> {
    type Output = T;

    fn index(&self, crossing: Crossing) -> &T {
        &self[usize::from(crossing.0)]
    }
}

//! Numbers for points that make it one subtraction to find those that share a line.

use bytemuck::{Pod, Zeroable, cast};

use super::Crossing;
use super::bitboards::locate;
use crate::cpu::{LANES, Simd, Words};
use crate::game::{Color, Direction, Point};

/// A point's number in each direction. It grows by one with each step that way, and by far more
/// from one line to the next. Numbers come round again beyond 60 points from the board's origin.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(8))]
pub(super) struct Places([i16; 4]);

const LINE_LENGTH: i32 = 128;

impl Places {
    pub(super) const IN_A_VECTOR: usize = LANES / 4;
    /// Far from every point, for either player.
    pub(super) const NOWHERE: Self = Self([1 << 14; 4]);

    pub(super) fn new(point: Point, origin: Point) -> Self {
        let point = Point::new(
            i32::from((point.x - origin.x) as i16),
            i32::from((point.y - origin.y) as i16),
        );
        Self(Direction::ALL.map(|direction| {
            let (line, along) = locate(point, direction);
            (line * LINE_LENGTH + along) as i16
        }))
    }

    /// Those of a forcing cell: far from the other player's, and nowhere on a line that is too
    /// weak or too strong to connect it.
    #[inline(always)]
    pub(super) fn forcing(self, owner: Color, crossing: Crossing) -> Self {
        const WHITE: u64 = 0x8000_8000_8000_8000;
        let places = cast::<_, u64>(self) ^ (WHITE * owner as u64);
        let lines = crossing.sparse_lines();
        cast(places & lines | cast::<_, u64>(Self::NOWHERE) & !lines)
    }

    /// The steps to here from `other`, if the two share that line.
    #[inline(always)]
    #[allow(
        clippy::trivially_copy_pass_by_ref,
        reason = "it loads one lane of each"
    )]
    pub(super) fn steps_from(&self, other: &Self, direction: Direction) -> i16 {
        self.0[direction as usize].wrapping_sub(other.0[direction as usize])
    }

    /// A bit for each direction of each of the `others`, if it is one to four steps further that way.
    #[inline(always)]
    pub(super) fn just_ahead(self, simd: Simd, others: Words) -> u32 {
        let steps = simd.sub(others, cast([self; Self::IN_A_VECTOR]));
        // One step becomes the least of all words, so only up to four stay negative.
        let shifted = simd.add(steps, Words::splat(i16::MAX));
        simd.negative(simd.saturating_add(shifted, Words::splat(i16::MAX - 3)))
    }
}

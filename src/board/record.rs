//! What a move changed. Undo reads it backwards, and the evaluation forwards.

use super::bits::{mask, ones};
use super::tables::{Place, Tables};
use super::threat::Gain;
use super::window::{Neighbor, Reach, Window};
use super::{Cell, Counts, Crossings, JointKey, SegmentRest};
use crate::cpu::{Longs, Simd};
use crate::game::Color;

/// A record has a slot for each neighbour, then one for the cell played, and spare ones that fill
/// up a vector.
pub(super) const PLAYED: usize = Neighbor::COUNT;
pub(super) type Slots<T> = [T; (PLAYED + 1).next_multiple_of(Longs::LANES)];

/// One cell's crossings, before and after a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub(crate) before: Crossings,
    pub(crate) after: Crossings,
}

/// How a move changed the line of an empty cell that sees it.
#[derive(Clone, Copy)]
pub(crate) struct LineChange {
    pub(crate) cell: Cell,
    pub(crate) is_diagonal: bool,
    pub(crate) before: JointKey,
    pub(crate) after: JointKey,
    pub(crate) change: Change,
}

/// Its slots come first, so that each vector of them lies in one cache line.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Record {
    /// Each neighbour's window on the stone, before it came and after.
    pub(super) seen: Slots<Window>,
    pub(super) shown: Slots<Window>,
    pub(super) before: Slots<Crossings>,
    pub(super) after: Slots<Crossings>,
    pub(crate) color: Color,
    /// `None` for a pass.
    pub(crate) cell: Option<Cell>,
    pub(super) windows: [Window; 4],
    /// A bit for each neighbour that was empty.
    pub(super) empty: u64,
    /// A bit for each slot whose crossings changed.
    pub(super) changed: u64,
    /// The neighbours among them that hold an open three or more, before or after.
    pub(super) threatening: u64,
    /// What the move added to each player's counts of threats.
    pub(super) gained: [Counts; 2],
    /// For each player, a bit for each slot where a four came or went.
    pub(super) flipped: [u64; 2],
}

impl Record {
    /// No move changes more cells beside its own.
    pub(crate) const MOST_NEIGHBORS: usize = Neighbor::COUNT;

    pub(super) fn blank() -> Self {
        Self {
            color: Color::Black,
            cell: None,
            windows: Default::default(),
            empty: 0,
            seen: [Window::default(); _],
            shown: [Window::default(); _],
            before: [Crossings::NONE; _],
            after: [Crossings::NONE; _],
            changed: 0,
            threatening: 0,
            gained: Default::default(),
            flipped: [0; 2],
        }
    }

    /// The 20 segments through the stone.
    #[inline]
    pub(crate) fn segments(&self) -> [[SegmentRest; 5]; 4] {
        let [a, b, c, d] = self.windows;
        [a.segments(), b.segments(), c.segments(), d.segments()]
    }

    /// Each cell whose shapes changed, the one played among them.
    #[inline]
    pub(crate) fn changes(&self) -> impl Iterator<Item = Change> {
        ones(self.changed).map(|slot| Change {
            before: self.before[slot],
            after: self.after[slot],
        })
    }

    /// The crossings that the stone covered.
    #[inline]
    pub(crate) fn covered(&self) -> Crossings {
        self.before[PLAYED]
    }

    /// Works out the rest from `windows`, `seen`, `before`, and the `shapes` that each neighbour's
    /// line now has.
    #[inline(always)]
    pub(super) fn sum_up(&mut self, simd: Simd, tables: &Tables, reach: Reach, shapes: &Slots<u8>) {
        let count = reach.neighbors().next_multiple_of(Longs::LANES);
        self.empty = Neighbor::empty_mask(self.windows, reach);
        for first in (0..count).step_by(Longs::LANES) {
            self.update_vector(first, shapes);
        }

        let (before, after) = (&self.before, &self.after);
        let differs = mask(simd, count, |slot| before[slot].0 ^ after[slot].0);
        let threatens = mask(simd, count, |slot| {
            (before[slot].0 | after[slot].0) & Crossings::THREATENING
        });
        self.changed = differs & self.empty | 1 << PLAYED;
        self.threatening = self.changed & threatens;

        let (mut gained, mut flipped) = ([Gain::default(); 2], [0; 2]);
        for slot in ones(self.threatening | 1 << PLAYED) {
            for color in Color::BOTH {
                let threat = |crossings: Crossings| tables.threat(crossings.of(color), color);
                let gain = Gain::between(threat(before[slot]), threat(after[slot]));
                gained[color] += gain;
                flipped[color] |= u64::from(gain.flips_four()) << slot;
            }
        }
        (self.gained, self.flipped) = (gained.map(Gain::counts), flipped);
    }

    /// Fills one vector of `shown` and of `after`, from the slot `first` on.
    #[inline(always)]
    fn update_vector(&mut self, first: usize, shapes: &Slots<u8>) {
        let (stones, empty) = (Window::stones(self.color), (self.empty >> first) as u32);
        let mut after = [Crossings::NONE; Longs::LANES];
        for (lane, after) in after.iter_mut().enumerate() {
            let (slot, is_empty) = (first + lane, empty & 1 << lane != 0);
            let place = Place::of_neighbor(slot);
            let crossings = self.before[slot].0 & !place.mask | place.hold(shapes[slot]);
            *after = Crossings(if is_empty { crossings } else { 0 });
        }
        self.after[first..][..Longs::LANES].copy_from_slice(&after);
        for lane in 0..Longs::LANES {
            self.shown[first + lane] = self.seen[first + lane] | stones[first + lane];
        }
    }
}

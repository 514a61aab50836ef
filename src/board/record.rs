//! What a move changed. Undo reads it backwards, and the evaluation forwards.

use super::bits::{mask, ones};
use super::tables::Tables;
use super::window::{Neighbor, Window};
use super::{Cell, Counts, Crossings, LineKey, SegmentRest, Threat};
use crate::cpu::Simd;
use crate::game::{Color, Direction};

/// A record has a slot for each neighbour, and then one for the cell played.
pub(super) const PLAYED: usize = Neighbor::COUNT;
pub(super) type Slots<T> = [T; Neighbor::COUNT + 1];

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
    pub(crate) direction: Direction,
    /// These two are by colour.
    pub(crate) before: [LineKey; 2],
    pub(crate) after: [LineKey; 2],
    pub(crate) change: Change,
}

#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) color: Color,
    /// `None` for a pass.
    pub(crate) cell: Option<Cell>,
    pub(super) windows: [Window; 4],
    /// A bit for each neighbour that was empty. The slots of the others hold leftovers.
    pub(super) visited: u64,
    /// Each neighbour's window on the stone, before it came.
    pub(super) seen: Slots<Window>,
    pub(super) before: Slots<Crossings>,
    pub(super) after: Slots<Crossings>,
    /// A bit for each slot where the two differ.
    pub(super) changed: u64,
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
            visited: 0,
            seen: [Window::default(); _],
            before: [Crossings::NONE; _],
            after: [Crossings::NONE; _],
            changed: 0,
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

    /// Works out the rest from `before` and `after`.
    #[inline(always)]
    pub(super) fn sum_up(&mut self, simd: Simd, tables: &Tables) {
        let (before, after) = (&self.before, &self.after);
        let differs = mask(simd, Neighbor::COUNT, |slot| before[slot].0 ^ after[slot].0);
        let threatens = mask(simd, Neighbor::COUNT, |slot| {
            (before[slot].0 | after[slot].0) & Crossings::THREATENING
        });
        self.changed = differs & self.visited | 1 << PLAYED;

        let (mut gained, mut flipped) = ([Counts::default(); 2], [0; 2]);
        for slot in ones(self.changed & threatens | 1 << PLAYED) {
            for color in Color::BOTH {
                let from = tables.threat(before[slot].of(color), color);
                let to = tables.threat(after[slot].of(color), color);
                gained[color] += Counts::one(to);
                gained[color] -= Counts::one(from);
                flipped[color] |= u64::from((from >= Threat::Four) != (to >= Threat::Four)) << slot;
            }
        }
        (self.gained, self.flipped) = (gained, flipped);
    }
}

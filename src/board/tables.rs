//! A rule, compiled into lookups.

use std::sync::{Arc, OnceLock};

use super::record::Slots;
use super::shape_table::ShapeTable;
use super::window::{Neighbor, Reach, Window};
use super::{Crossing, CrossingTable, Crossings, Shape, Threat, crossing_table};
use crate::game::{Color, Direction, Rule, Variant};

/// The shapes of every window and the threat of every crossing, under one rule.
pub(super) struct Tables {
    pub(super) reach: Reach,
    pub(super) shapes: ShapeTable,
    threats: [&'static CrossingTable<Threat>; 2],
}

impl Tables {
    /// Built on first use, and never changed.
    pub(super) fn of(variant: Variant) -> &'static Self {
        static BUILT: [[OnceLock<Tables>; 3]; Rule::ALL.len()] =
            [const { [const { OnceLock::new() }; 3] }; Rule::ALL.len()];
        BUILT[variant.rule() as usize][usize::from(variant.connect()) - 3]
            .get_or_init(|| Self::new(variant))
    }

    fn new(variant: Variant) -> Self {
        Self {
            reach: Reach::of(variant.rule()),
            shapes: ShapeTable::new(variant),
            threats: Color::BOTH.map(|color| threats(variant.has_fouls(color))),
        }
    }

    pub(super) fn shape(&self, window: Window, color: Color) -> Shape {
        Shape::from_bits(u32::from(self.shapes.within(self.reach, window)) >> (4 * color as u32))
    }

    pub(super) fn crossings(&self, windows: [Window; 4]) -> Crossings {
        let lines = Direction::ALL
            .map(|d| Place::of(d).hold(self.shapes.within(self.reach, windows[d as usize])));
        Crossings(lines.iter().sum())
    }

    pub(super) fn threat(&self, crossing: Crossing, color: Color) -> Threat {
        self.threats[color][crossing]
    }
}

/// Where one direction's shapes sit in a [`Crossings`].
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// Copies a byte of two shapes so that each lands in its player's half.
    spread: u32,
    pub(super) mask: u32,
}

impl Place {
    pub(super) const fn of(direction: Direction) -> Self {
        Self {
            spread: 0x1001 << (4 * direction as u32),
            mask: 0x000F_000F << (4 * direction as u32),
        }
    }

    /// That of the direction of the neighbour in `slot`. From tables, a vector of them is one load.
    #[inline(always)]
    pub(super) fn of_neighbor(slot: usize) -> Self {
        const PARTS: [Slots<u32>; 2] = {
            let (mut parts, mut slot) = ([[0; _]; 2], 0);
            while slot < Neighbor::COUNT {
                let place = Place::of(Neighbor(slot).direction());
                (parts[0][slot], parts[1][slot]) = (place.spread, place.mask);
                slot += 1;
            }
            parts
        };
        Self {
            spread: PARTS[0][slot],
            mask: PARTS[1][slot],
        }
    }

    /// A byte of both players' `shapes`, moved here.
    pub(super) fn hold(self, shapes: u8) -> u32 {
        u32::from(shapes).wrapping_mul(self.spread) & self.mask
    }
}

/// Every rule and colour shares one of two tables.
fn threats(has_fouls: bool) -> &'static CrossingTable<Threat> {
    static BUILT: [OnceLock<Arc<CrossingTable<Threat>>>; 2] = [const { OnceLock::new() }; 2];
    BUILT[usize::from(has_fouls)]
        .get_or_init(|| crossing_table(|shapes| Threat::of(shapes, has_fouls)))
}

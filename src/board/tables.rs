//! A rule, compiled into lookups.

use std::sync::OnceLock;

use super::classify::{Classifier, Ray};
use super::content::Content;
use super::window::{Reach, Window};
use super::{Crossing, CrossingTable, Crossings, Shape, Threat};
use crate::game::{Color, Direction, Rule, SparseMap, Variant};

const WINDOWS: usize = 1 << 20;
/// The four near points on the left are a window's low byte, so their windows are neighbours.
const NEAR_LEFTS: usize = 1 << 8;

/// The shapes of every window and the threat of every crossing, under one rule.
pub(super) struct Tables {
    pub(super) reach: Reach,
    /// Black's shape in the low four bits, white's in the high four.
    shapes: Box<[u8; WINDOWS]>,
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
        let reach = Reach::of(variant.rule());
        let mut shapes = vec![0; WINDOWS];
        for color in Color::BOTH {
            let mut classifier = Classifier::new(variant, color);
            let [lefts, rights] = [-1, 1].map(|sign| sides(sign, color, reach));
            // This runs on the first move's clock, so sides with the same ray share one row.
            let mut rows = SparseMap::<Ray, Vec<u8>>::default();
            for &(right, right_ray) in &rights {
                let row = rows.entry(right_ray).or_insert_with(|| {
                    let shapes = lefts
                        .iter()
                        .map(|left| classifier.shape([left.1, right_ray]));
                    shapes
                        .map(|shape| (shape as u8) << (4 * color as u8))
                        .collect()
                });
                for (lefts, row) in lefts.chunks(NEAR_LEFTS).zip(row.chunks(NEAR_LEFTS)) {
                    let run = &mut shapes[(lefts[0].0.0 | right.0) as usize..];
                    run.iter_mut().zip(row).for_each(|(both, one)| *both |= one);
                }
            }
        }
        Self {
            reach,
            shapes: shapes.try_into().expect("the length is right"),
            threats: Color::BOTH.map(|color| threats(variant.has_fouls(color))),
        }
    }

    pub(super) fn shape(&self, window: Window, color: Color) -> Shape {
        Shape::from_bits(u32::from(self.shapes[window.0 as usize % WINDOWS]) >> (4 * color as u32))
    }

    pub(super) fn shapes(&self) -> Shapes<'_> {
        Shapes(&self.shapes)
    }

    pub(super) fn crossings(&self, windows: [Window; 4]) -> Crossings {
        let lines = Direction::ALL.map(|d| self.shapes().placed(windows[d as usize], Place::of(d)));
        Crossings(lines.iter().sum())
    }

    pub(super) fn threat(&self, crossing: Crossing, color: Color) -> Threat {
        self.threats[color][crossing]
    }
}

/// The table of shapes alone, small enough for a loop to keep in a register.
#[derive(Clone, Copy)]
pub(super) struct Shapes<'a>(&'a [u8; WINDOWS]);

impl Shapes<'_> {
    /// Both players' shapes in `window`, moved to their places in a [`Crossings`].
    pub(super) fn placed(self, window: Window, place: Place) -> u32 {
        u32::from(self.0[window.0 as usize % WINDOWS]).wrapping_mul(place.spread) & place.mask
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
}

/// Every rule and colour shares one of two tables.
fn threats(has_fouls: bool) -> &'static CrossingTable<Threat> {
    static BUILT: [OnceLock<CrossingTable<Threat>>; 2] = [const { OnceLock::new() }; 2];
    BUILT[usize::from(has_fouls)]
        .get_or_init(|| CrossingTable::new(|shapes| Threat::of(shapes, has_fouls)))
}

/// Every way to fill one side of a window, in the order of the windows.
fn sides(sign: i32, color: Color, reach: Reach) -> Vec<(Window, Ray)> {
    let window = |code: u32| {
        let slot = |step| Window::single(sign * (step + 1), Content::from_bits(code >> (2 * step)));
        Window((0..5).map(|step| slot(step).0).sum())
    };
    let mut sides: Vec<_> = (0..1 << 10)
        .map(window)
        .filter(|window| window.0 <= reach.mask())
        .map(|window| (window, Ray::new(window, sign, color)))
        .collect();
    sides.sort_unstable_by_key(|side| side.0.0);
    sides
}

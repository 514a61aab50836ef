//! From a window to both players' shapes.
//!
//! The two far points seldom matter, so the eight near ones choose among a few rows, and the far
//! ones a byte of the row. That is a seventh of the memory of one flat table.

use std::iter::zip;

use bytemuck::Zeroable;

use super::classify::{Classifier, Ray};
use super::content::Content;
use super::window::{Reach, Window};
use crate::game::{Color, SparseMap, Variant};

const NEARS: usize = 1 << 16;
const FARS: usize = 16;
/// No rule has more rows that differ.
const ROWS: usize = 1024;

/// One side's four near points: for each content of its far point, each player's ray.
type Side = [[Ray; 2]; 4];

/// By the near points on the right, then those on the left.
type ByNear<T> = [[T; 256]; 256];

/// A byte has black's shape in the low four bits, and white's in the high four. It is never freed,
/// so a loop can hold a copy in its registers.
#[derive(Clone, Copy)]
pub(super) enum ShapeTable {
    /// For [`Reach::Four`], where the far points are always empty.
    Near(&'static ByNear<u8>),
    Far(&'static Rows),
}

#[derive(Zeroable)]
pub(super) struct Rows {
    /// Where in `bytes` each row starts.
    starts: ByNear<u16>,
    bytes: [u8; ROWS * FARS],
}

impl ShapeTable {
    pub(super) fn new(variant: Variant) -> Self {
        let rows = Rows::new(variant);
        if Reach::of(variant.rule()) == Reach::Five {
            return Self::Far(Box::leak(rows));
        }
        let mut firsts: Box<ByNear<u8>> = bytemuck::zeroed_box();
        for (first, &start) in zip(firsts.as_flattened_mut(), rows.starts.as_flattened()) {
            *first = rows.bytes[usize::from(start)];
        }
        Self::Near(Box::leak(firsts))
    }

    /// The rule's `reach` is given, so that a loop is compiled for one kind of table.
    #[inline(always)]
    pub(super) fn within(self, reach: Reach, window: Window) -> u8 {
        let (near, far) = (window.0 as usize % NEARS, window.0 as usize / NEARS);
        match (reach, self) {
            (Reach::Four, Self::Near(bytes)) => bytes.as_flattened()[near],
            (Reach::Five, Self::Far(rows)) => {
                let start = usize::from(rows.starts.as_flattened()[near]);
                rows.bytes[(start | far) % (ROWS * FARS)]
            }
            _ => unreachable!("a table serves one rule"),
        }
    }
}

impl Rows {
    fn new(variant: Variant) -> Box<Self> {
        let mut table: Box<Self> = bytemuck::zeroed_box();
        let mut classifiers = Color::BOTH.map(|color| Classifier::new(variant, color));
        let mut starts = SparseMap::<[u8; FARS], u16>::default();
        // This runs on the first move's clock, so sides that look alike are worked out once.
        let lefts = sides(-1);
        for (right, right_halves) in sides(1) {
            let mut by_left = [0; 256];
            for (left, left_halves) in &lefts {
                let row = std::array::from_fn(|far| {
                    let [black, white] = [0, 1].map(|color| {
                        classifiers[color].shape([left[far % 4][color], right[far / 4][color]])
                    });
                    black as u8 | (white as u8) << 4
                });
                let next = u16::try_from(FARS * starts.len()).expect("few rows differ");
                let start = *starts.entry(row).or_insert(next);
                table.bytes[start.into()..][..FARS].copy_from_slice(&row);
                for &half in left_halves {
                    by_left[half] = start;
                }
            }
            for half in right_halves {
                table.starts[half] = by_left;
            }
        }
        table
    }
}

/// Each way that the side with offsets of this `sign` can look, and the bytes of a window that do.
fn sides(sign: i32) -> Vec<(Side, Vec<usize>)> {
    let mut sides: Vec<(Side, Vec<usize>)> = Vec::new();
    for half in 0..256 {
        let near = (half as u32) << if sign < 0 { 0 } else { 8 };
        let side = [0, 1, 2, 3].map(|far| {
            let window = Window(near | Window::single(5 * sign, Content::from_bits(far)).0);
            Color::BOTH.map(|color| Ray::new(window, sign, color))
        });
        match sides.iter_mut().find(|known| known.0 == side) {
            Some((_, halves)) => halves.push(half),
            None => sides.push((side, vec![half])),
        }
    }
    sides
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{BoardSize, Rule};

    #[test]
    fn every_window_has_the_shapes_that_the_rule_gives() {
        for rule in Rule::ALL {
            let variant = Variant::new(BoardSize::default(), rule);
            let (table, reach) = (ShapeTable::new(variant), Reach::of(rule));
            for color in Color::BOTH {
                let mut classifier = Classifier::new(variant, color);
                for window in (0..=reach.mask()).step_by(7).map(Window) {
                    let shape = classifier.shape([-1, 1].map(|sign| Ray::new(window, sign, color)));
                    assert_eq!(
                        table.within(reach, window) >> (4 * color as u8) & 15,
                        shape as u8
                    );
                }
            }
        }
    }
}

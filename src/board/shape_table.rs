//! From a window to both players' shapes.
//!
//! The two far points seldom matter, so the eight near ones choose among a few rows, and the far
//! ones a byte of the row. That is an eighth of the memory of one flat table.

use bytemuck::Zeroable;

use super::classify::{Classifier, Ray};
use super::content::Content;
use super::window::{Reach, Window};
use crate::game::{Color, SparseMap, Variant};

const NEARS: usize = 1 << 16;
const FARS: usize = 16;

/// One side's four near points: for each content of its far point, each player's ray.
type Side = [[Ray; 2]; 4];

#[derive(Zeroable)]
pub(super) struct ShapeTable {
    /// Where in `rows` each row starts: by the near points on the right, then those on the left.
    starts: [[u16; 256]; 256],
    rows: [[u8; 256]; 256],
    /// The first byte of each window's row, which is all that [`Reach::Four`] needs.
    firsts: [[u8; 256]; 256],
}

impl ShapeTable {
    pub(super) fn new(variant: Variant) -> Box<Self> {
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
                table.rows.as_flattened_mut()[start.into()..][..FARS].copy_from_slice(&row);
                for &half in left_halves {
                    by_left[half] = start;
                }
            }
            let firsts = by_left.map(|start| table.rows.as_flattened()[usize::from(start)]);
            for half in right_halves {
                (table.starts[half], table.firsts[half]) = (by_left, firsts);
            }
        }
        table
    }

    /// Black's shape in the low four bits, white's in the high four.
    #[inline(always)]
    pub(super) fn both(&self, window: Window) -> u8 {
        let start = self.starts.as_flattened()[window.0 as usize % NEARS];
        self.rows.as_flattened()[usize::from(start | (window.0 >> 16) as u16)]
    }

    /// As [`Self::both`], for a window that holds nothing beyond `reach`.
    #[inline(always)]
    pub(super) fn within(&self, reach: Reach, window: Window) -> u8 {
        match reach {
            Reach::Four => self.firsts.as_flattened()[window.0 as usize % NEARS],
            Reach::Five => self.both(window),
        }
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
            let table = ShapeTable::new(variant);
            for color in Color::BOTH {
                let mut classifier = Classifier::new(variant, color);
                for window in (0..1 << 20).step_by(7).map(Window) {
                    let shape = classifier.shape([-1, 1].map(|sign| Ray::new(window, sign, color)));
                    assert_eq!(table.both(window) >> (4 * color as u8) & 15, shape as u8);
                    let near = Window(window.0 & Reach::Four.mask());
                    assert_eq!(table.within(Reach::Four, near), table.both(near));
                }
            }
        }
    }
}

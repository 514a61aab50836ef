//! The inner loops for any processor.

use super::Line;
use crate::eval::network::{ONE, VIEW, Views};

#[inline(never)]
pub(super) fn replace_line(
    sums: &Views<i16>,
    old: Line,
    new: Line,
    gain: &mut Views<i16>,
) -> Views<i16> {
    let mut next = *sums;
    for (view, next) in next.0.iter_mut().enumerate() {
        let part = |line: Line, lane| line.rows[0].0[view][lane] + line.rows[1].0[1 - view][lane];
        let (before, mut gains) = (sums.0[view], gain.0[view]);
        for lane in 0..VIEW {
            next[lane] = before[lane] - part(old, lane) + part(new, lane);
            gains[lane] += next[lane].max(0).min(new.top) - before[lane].max(0).min(old.top);
        }
        gain.0[view] = gains;
    }
    next
}

#[inline(never)]
pub(super) fn multiply<const IN: usize, const OUT: usize>(
    input: &[i16; IN],
    rows: &[[i16; IN]; OUT],
) -> [i32; OUT] {
    rows.each_ref().map(|row| dot(input, row))
}

#[inline(never)]
pub(super) fn match_cell(sums: &Views<i16>, query: &Views<i16>) -> i32 {
    dot(clipped(sums, ONE).flat(), query.flat())
}

/// A cell's sums, from zero to `top`.
#[inline(always)]
pub(in crate::eval::network) fn clipped(sums: &Views<i16>, top: i16) -> Views<i16> {
    let mut features = *sums;
    for lane in features.flat_mut() {
        *lane = (*lane).max(0).min(top);
    }
    features
}

#[inline(always)]
pub(in crate::eval::network) fn dot(a: &[i16], b: &[i16]) -> i32 {
    let products = a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b));
    products.sum()
}

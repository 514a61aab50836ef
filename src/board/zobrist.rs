//! Zobrist keys. They are computed rather than tabled, since the unbounded board has too many points.

use super::content::Content;
use crate::game::{Color, Point};

/// A well-mixed number for a point, by the finaliser of `SplitMix64`.
pub(super) fn site_key(point: Point, origin: Point) -> u64 {
    let [x, y] = [point.x - origin.x, point.y - origin.y].map(|n| u64::from(n as u32));
    let mut key = (x << 32 | y).wrapping_add(0x9E37_79B9_7F4A_7C15);
    key = (key ^ key >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    key = (key ^ key >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    key ^ key >> 31
}

pub(super) fn stone_key(site_key: u64, content: Content) -> u64 {
    site_key.rotate_left(21 * content as u32)
}

pub(super) fn turn_key(to_move: Color) -> u64 {
    to_move as u64 * 0xD6E8_FEB8_6659_FD93
}

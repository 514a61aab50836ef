//! A line through a cell, in as much detail as matters to one player.

use super::content::Content;
use super::window::Window;
use crate::game::Color;

/// The player's stones within four points of a cell, as far as the first point on each side that
/// the player can never have. A line and its mirror image have one key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LineKey(u16);

/// A side is a 1 for the point that ends it, above a bit for each nearer point: 1 to 31.
const SIDES: usize = 32;

/// For each half of a window, both players' shares of [`Sides`].
static HALVES: [[[u16; 2]; 256]; 2] = [halves(-1), halves(1)];
static KEYS: [LineKey; SIDES * SIDES] = keys();

impl LineKey {
    pub(crate) const COUNT: usize = (SIDES - 1) * SIDES / 2;
    /// Four empty points on both sides.
    pub(crate) const BLANK: Self = Self::of_sides(16, 16);

    pub(super) const fn of_sides(a: u16, b: u16) -> Self {
        let (greater, lesser) = if a > b { (a, b) } else { (b, a) };
        Self(greater * (greater - 1) / 2 + lesser - 1)
    }

    /// By colour.
    #[inline(always)]
    pub(super) fn both(window: Window) -> [Self; 2] {
        let key = |color| KEYS[Sides::of(window, color).index()];
        [key(Color::Black), key(Color::White)]
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// The same as a [`LineKey`], but it tells the left side from the right.
#[derive(Clone, Copy)]
pub(super) struct Sides(usize);

impl Sides {
    pub(super) const COUNT: usize = SIDES * SIDES;

    pub(super) const fn new(index: usize) -> Self {
        Self(index)
    }

    #[inline(always)]
    pub(super) fn of(window: Window, color: Color) -> Self {
        let [left, right, ..] = window.0.to_le_bytes();
        let (left, right) = (
            &HALVES[0][usize::from(left)],
            &HALVES[1][usize::from(right)],
        );
        Self((left[color] | right[color]).into())
    }

    pub(super) fn index(self) -> usize {
        self.0 % Self::COUNT
    }

    /// The player's stones on so many points to the `left` and to the `right`, if all those are open.
    pub(super) const fn stones_within(self, left: usize, right: usize) -> Option<u32> {
        let (behind, ahead) = (self.0 / SIDES, self.0 % SIDES);
        if behind >> left == 0 || ahead >> right == 0 {
            return None;
        }
        Some((behind % (1 << left)).count_ones() + (ahead % (1 << right)).count_ones())
    }
}

/// The number of the side that one `half` of a window shows `color`.
pub(super) const fn side(half: u32, sign: i32, color: Color) -> u16 {
    let (mut length, mut stones) = (0, 0);
    while length < 4 {
        let slot = if sign < 0 { 3 - length } else { length };
        match Content::from_bits(half >> (2 * slot)) {
            Content::Empty => {}
            found if found as u8 == Content::of(color) as u8 => stones |= 1 << length,
            _ => break,
        }
        length += 1;
    }
    1 << length | stones
}

const fn halves(sign: i32) -> [[u16; 2]; 256] {
    let scale = if sign < 0 { SIDES as u16 } else { 1 };
    let (mut table, mut half) = ([[0; 2]; 256], 0);
    while half < 256 {
        table[half as usize] = [
            scale * side(half, sign, Color::Black),
            scale * side(half, sign, Color::White),
        ];
        half += 1;
    }
    table
}

const fn keys() -> [LineKey; SIDES * SIDES] {
    let (mut table, mut place) = ([LineKey(0); SIDES * SIDES], SIDES);
    while place < SIDES * SIDES {
        if place % SIDES > 0 {
            table[place] = LineKey::of_sides((place / SIDES) as u16, (place % SIDES) as u16);
        }
        place += 1;
    }
    table
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn two_lines_share_a_key_when_they_look_alike_to_the_player() {
        let mut looks = HashMap::new();
        for window in (0..1 << 16).map(Window) {
            for color in Color::BOTH {
                let mut sides = [-1, 1].map(|sign| {
                    let points = (1..=4).map(|step| window.at(sign * step));
                    points
                        .take_while(|&it| it == Content::Empty || it == Content::of(color))
                        .map(|it| it != Content::Empty)
                        .collect::<Vec<_>>()
                });
                sides.sort();
                let key = LineKey::both(window)[color].index();
                assert_eq!(*looks.entry(sides).or_insert(key), key);
            }
        }
        let mut keys: Vec<_> = looks.into_values().collect();
        keys.sort_unstable();
        assert!(keys.into_iter().eq(0..LineKey::COUNT));
    }
}

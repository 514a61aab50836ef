//! A line through a cell, in as much detail as matters to either player.

use super::LineKey;
use super::line_key::side;
use super::window::Window;
use crate::game::Color;

/// Stands for both players' [`LineKey`]s, so that one row of weights can serve for two. Its lowest bit exchanges the players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct JointKey(u16);

/// No more sides than this differ for some player.
const SIDES: usize = 64;

struct Tables {
    /// By the near points of a window.
    keys: [JointKey; 1 << 16],
    lines: [[LineKey; 2]; JointKey::COUNT],
}

static TABLES: Tables = tables();

impl JointKey {
    /// A power of two, so that a key indexes an array with no check. Not all are in use.
    pub(crate) const COUNT: usize = 2048;

    #[inline(always)]
    pub(super) fn of(window: Window) -> Self {
        TABLES.keys[usize::from(window.0 as u16)]
    }

    /// Of `rows` for black's view of each line, this line's for black and for white.
    #[inline(always)]
    pub(crate) fn views<T>(self, rows: &[T; Self::COUNT]) -> [&T; 2] {
        let index = usize::from(self.0) % Self::COUNT;
        [&rows[index], &rows[index ^ 1]]
    }

    /// What each key stands for.
    pub(crate) fn lines() -> &'static [[LineKey; 2]; Self::COUNT] {
        &TABLES.lines
    }
}

#[expect(clippy::large_stack_arrays, reason = "only the compiler runs it")]
const fn tables() -> Tables {
    const UNSET: JointKey = JointKey(u16::MAX);
    let mut tables = Tables {
        keys: [UNSET; _],
        lines: [[LineKey::BLANK; 2]; JointKey::COUNT],
    };
    // For the left half of a window and for the right: the number of its side.
    let (mut sides, mut keys) = ([[0; 256]; 2], [[UNSET; SIDES]; SIDES]);
    let (mut looks, mut count, mut byte) = ([[0; 2]; SIDES], 0, 0);
    while byte < 512 {
        let (half, sign) = (byte as u32 % 256, if byte < 256 { -1 } else { 1 });
        let look = [
            side(half, sign, Color::Black),
            side(half, sign, Color::White),
        ];
        let number = place(&looks, count, look);
        (looks[number], sides[byte / 256][byte % 256]) = (look, number);
        count += (number == count) as usize;
        byte += 1;
    }

    let (mut next, mut pair) = (0, 0);
    while pair < count * count {
        let (left, right) = (pair / count, pair % count);
        if keys[left][right].0 == UNSET.0 {
            let (one, other) = (looks[left], looks[right]);
            let black = LineKey::of_sides(one[0], other[0]);
            let white = LineKey::of_sides(one[1], other[1]);
            (tables.lines[next], tables.lines[next + 1]) = ([black, white], [white, black]);
            let row = place(&looks, count, [one[1], one[0]]);
            let column = place(&looks, count, [other[1], other[0]]);
            let (key, exchanged) = (JointKey(next as u16), JointKey(next as u16 + 1));
            (keys[row][column], keys[column][row]) = (exchanged, exchanged);
            (keys[left][right], keys[right][left]) = (key, key);
            next += 2;
        }
        pair += 1;
    }

    let mut near = 0;
    while near < 1 << 16 {
        tables.keys[near] = keys[sides[0][near % 256]][sides[1][near / 256]];
        near += 1;
    }
    tables
}

/// Where `look` is among the first `count` of `looks`, or else `count`.
const fn place(looks: &[[u16; 2]; SIDES], count: usize, look: [u16; 2]) -> usize {
    let mut place = 0;
    while place < count && (looks[place][0] != look[0] || looks[place][1] != look[1]) {
        place += 1;
    }
    place
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_stands_for_both_players_keys() {
        for window in (0..1 << 16).map(Window) {
            let (key, [black, white]) = (JointKey::of(window), LineKey::both(window));
            assert_eq!(
                key.views(JointKey::lines()),
                [&[black, white], &[white, black]]
            );
        }
    }
}

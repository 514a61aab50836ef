use crate::game::{Color, Stone};

/// What one point of a line holds, in two bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Empty,
    Black,
    White,
    /// Off the board, or a neutral stone.
    Wall,
}

impl Content {
    pub(super) const fn from_bits(bits: u32) -> Self {
        [Self::Empty, Self::Black, Self::White, Self::Wall][bits as usize & 3]
    }

    pub(super) const fn of(color: Color) -> Self {
        match color {
            Color::Black => Self::Black,
            Color::White => Self::White,
        }
    }
}

impl From<Stone> for Content {
    fn from(stone: Stone) -> Self {
        match stone {
            Stone::Player(color) => Self::of(color),
            Stone::Neutral => Self::Wall,
        }
    }
}

//! What a crossing threatens, and the board's running count of threats.

use std::ops::{AddAssign, SubAssign};

use super::Shape;

/// What a stone on an empty cell would make on its four lines together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Threat {
    #[default]
    None,
    /// An open three.
    Three,
    DoubleThree,
    Four,
    /// A four, and the makings of another threat on a second line.
    FourPlus,
    /// A four and an open three.
    FourThree,
    /// An open four, or two fours.
    OpenFour,
    Five,
}

impl Threat {
    pub(crate) const COUNT: usize = 8;
    pub(crate) const ALL: [Self; Self::COUNT] = [
        Self::None,
        Self::Three,
        Self::DoubleThree,
        Self::Four,
        Self::FourPlus,
        Self::FourThree,
        Self::OpenFour,
        Self::Five,
    ];

    /// The threat of `shapes`, strongest first. What may be a foul is never more than a plain
    /// three or four, so the higher threats need no check.
    pub(crate) fn of(shapes: [Shape; 4], has_fouls: bool) -> Self {
        let fours = shapes.iter().filter(|shape| shape.is_four()).count();
        let threes = shapes.iter().filter(|shape| shape.is_open_three()).count();
        let suspect = has_fouls && (fours >= 2 || threes >= 2);
        match shapes {
            [Shape::Five, ..] => Self::Five,
            [Shape::Overline | Shape::DoubleFour, ..] => Self::Four,
            _ if suspect && fours > 0 => Self::Four,
            [Shape::OpenFour, ..] | [Shape::Four, Shape::Four, ..] => Self::OpenFour,
            [Shape::Four, ..] if threes > 0 => Self::FourThree,
            [Shape::Four, second, ..] if second >= Shape::OpenTwo => Self::FourPlus,
            [Shape::Four, ..] => Self::Four,
            _ if threes >= 2 && !suspect => Self::DoubleThree,
            _ if threes > 0 => Self::Three,
            _ => Self::None,
        }
    }
}

/// How many cells hold each threat, sixteen bits apiece, so that two additions move them all. No
/// position within the limit on stones has enough of one threat to overflow.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counts([u64; 2]);

impl Counts {
    /// One cell with `threat`. Cells with none are not counted.
    pub(super) fn one(threat: Threat) -> Self {
        const ONES: [[u64; 2]; Threat::COUNT] = [
            [0, 0],
            [1 << 16, 0],
            [1 << 32, 0],
            [1 << 48, 0],
            [0, 1],
            [0, 1 << 16],
            [0, 1 << 32],
            [0, 1 << 48],
        ];
        Self(ONES[threat as usize])
    }

    pub(super) fn of(self, threat: Threat) -> usize {
        usize::from((self.0[threat as usize / 4] >> (threat as usize % 4 * 16)) as u16)
    }

    pub(super) fn strongest(self) -> Threat {
        let all = u128::from(self.0[1]) << 64 | u128::from(self.0[0]);
        Threat::ALL[(all | 1).ilog2() as usize / 16]
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.0 = [0, 1].map(|word| self.0[word].wrapping_add(other.0[word]));
    }
}

impl SubAssign for Counts {
    /// A difference may borrow between fields; adding it to whole counts pays that back.
    fn sub_assign(&mut self, other: Self) {
        self.0 = [0, 1].map(|word| self.0[word].wrapping_sub(other.0[word]));
    }
}

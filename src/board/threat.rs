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

/// How many cells hold each threat, sixteen bits apiece, so that two additions move them all. First
/// come all that hold a four or more, and then each threat from the strongest down. No position
/// within the limit on stones has enough of one threat to overflow.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counts([u64; 2]);

impl Counts {
    /// Cells with no threat are not counted.
    pub(super) fn of(self, threat: Threat) -> usize {
        let field = Threat::COUNT - threat as usize;
        usize::from((self.0[field / 4] >> (field % 4 * 16)) as u16)
    }

    pub(super) fn strongest(self) -> Threat {
        let threats = (u128::from(self.0[1]) << 64 | u128::from(self.0[0])) >> 16;
        Threat::ALL[Threat::COUNT - 1 - (threats | 1 << 112).trailing_zeros() as usize / 16]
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

/// What one move adds to [`Counts`], in one word: a signed byte apiece, the words interleaved.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gain(i64);

impl Gain {
    /// Of one cell whose threat changes.
    #[inline(always)]
    pub(super) fn between(from: Threat, to: Threat) -> Self {
        const ONES: [i64; Threat::COUNT] = [
            0,
            1 << 56,
            1 << 40,
            1 << 24 | 1,
            1 << 8 | 1,
            1 << 48 | 1,
            1 << 32 | 1,
            1 << 16 | 1,
        ];
        Self(ONES[to as usize] - ONES[from as usize])
    }

    /// Whether that cell's four came or went.
    pub(super) fn flips_four(self) -> bool {
        self.0 & 1 != 0
    }

    #[inline(always)]
    pub(super) fn counts(self) -> Counts {
        const FIELDS: u64 = 0x0001_0001_0001_0001;
        // Raised by 64, no byte is negative, and none has borrowed from the next.
        let raised = (self.0 as u64).wrapping_add(0x4040 * FIELDS);
        Counts([raised, raised >> 8].map(|word| (word & (0xFF * FIELDS)).wrapping_sub(64 * FIELDS)))
    }
}

impl AddAssign for Gain {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

//! What a stone would make on one line.

/// What a stone on an empty cell would make on one line. It sums up the five segments through the
/// cell. The order lets bit masks find the strong ones: bit 2 or 3 is set from `OpenTwo` up, and
/// bit 3 from `OpenThree` up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Shape {
    /// No five can pass through the stone.
    Dead,
    One,
    OpenOne,
    Two,
    /// One more stone makes an open three.
    OpenTwo,
    /// One more stone makes a wide open three, in two ways or more.
    WideOpenTwo,
    /// One more stone makes a four.
    Three,
    /// As `Three`, in three ways or more.
    WideThree,
    /// One more stone makes an open four.
    OpenThree,
    /// As `OpenThree`, in two ways or more.
    WideOpenThree,
    /// One more stone makes a five.
    Four,
    /// A four that no single stone stops.
    OpenFour,
    /// Two fours on one line; only where that is a foul.
    DoubleFour,
    /// Six or more; only where that is a foul.
    Overline,
    /// A winning row, whatever its length.
    Five,
}

impl Shape {
    pub(crate) const COUNT: usize = 15;
    pub(crate) const ALL: [Self; Self::COUNT] = [
        Self::Dead,
        Self::One,
        Self::OpenOne,
        Self::Two,
        Self::OpenTwo,
        Self::WideOpenTwo,
        Self::Three,
        Self::WideThree,
        Self::OpenThree,
        Self::WideOpenThree,
        Self::Four,
        Self::OpenFour,
        Self::DoubleFour,
        Self::Overline,
        Self::Five,
    ];

    pub(super) fn from_bits(bits: u32) -> Self {
        Self::ALL[(bits as usize & 0xF).min(Self::COUNT - 1)]
    }

    pub(crate) fn is_open_three(self) -> bool {
        matches!(self, Self::OpenThree | Self::WideOpenThree)
    }

    pub(crate) fn is_four(self) -> bool {
        matches!(self, Self::Four | Self::OpenFour)
    }
}

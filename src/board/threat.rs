//! What a crossing threatens, and the board's running count of threats.

use super::Shape;
use super::cell::{Cell, CellSet};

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

/// One player's threats over the whole board.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    /// Cells by threat. The count for `Threat::None` means nothing.
    counts: [i32; Threat::COUNT],
    /// The cells that make a four or more.
    fours: CellSet,
}

impl Tally {
    pub(super) fn add_cell(&mut self, threat: Threat) {
        self.counts[threat as usize] += 1;
        self.fours.push(threat >= Threat::Four);
    }

    pub(super) fn change(&mut self, cell: Cell, from: Threat, to: Threat) {
        self.counts[from as usize] -= 1;
        self.counts[to as usize] += 1;
        (self.fours).toggle_if(cell, (from >= Threat::Four) != (to >= Threat::Four));
    }

    pub(super) fn count(&self, threat: Threat) -> usize {
        self.counts[threat as usize] as usize
    }

    pub(super) fn strongest(&self) -> Threat {
        let held = (1..Threat::COUNT).fold(1, |bits, i| bits | u8::from(self.counts[i] > 0) << i);
        Threat::ALL[held.ilog2() as usize]
    }

    pub(super) fn fours(&self) -> impl Iterator<Item = Cell> {
        self.fours.iter()
    }
}

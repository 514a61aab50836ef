//! The moves that answer a threat.

use super::{Board, Cell, CellList, Shape, Threat};
use crate::game::{Color, Direction, Rule};

/// The answers to a threat short of a five. The defender's own fours are answers too, and are not
/// listed.
pub(crate) struct Defences {
    /// Fouls may be among them.
    pub(crate) cells: CellList,
    /// Any other move loses within this many plies, itself included.
    pub(crate) plies: usize,
}

impl Board {
    /// The legal moves that leave the opponent, who has a five to make, without one.
    pub(crate) fn blocks(&mut self) -> CellList {
        let them = !self.to_move;
        let mut blocks: CellList = self.threat_cells(them, Threat::Five).collect();
        if self.can_enclose() {
            blocks = intersection(&blocks, |five| self.spoilers(five, them, Threat::Five));
        } else if blocks.len() > 1 {
            blocks.clear();
        }
        blocks.retain(|&mut cell| self.is_legal(cell));
        blocks
    }

    /// The answers to the opponent's open three or winning four-three, if there is one. Neither
    /// side may have a five to make.
    #[inline]
    pub(crate) fn defences(&mut self) -> Option<Defences> {
        let them = !self.to_move;
        if self.has(them, Threat::OpenFour) {
            Some(self.defences_to_open_fours(them))
        } else if self.has(them, Threat::FourThree) {
            self.defences_to_four_threes(them)
        } else {
            None
        }
    }

    fn defences_to_open_fours(&mut self, attacker: Color) -> Defences {
        let threats: CellList = self.threat_cells(attacker, Threat::OpenFour).collect();
        let spoilers = |cell| self.spoilers(cell, attacker, Threat::OpenFour);
        Defences {
            cells: intersection(&threats, spoilers),
            plies: 4,
        }
    }

    fn defences_to_four_threes(&mut self, attacker: Color) -> Option<Defences> {
        let threats = self.sure_four_threes(attacker);
        (!threats.is_empty()).then(|| Defences {
            cells: intersection(&threats, |cell| self.answers_to_four_three(cell, attacker)),
            plies: 6,
        })
    }

    fn answers_to_four_three(&mut self, cell: Cell, attacker: Color) -> CellList {
        let mut answers = self.spoilers(cell, attacker, Threat::FourThree);
        // A stone that leaves the shapes whole may still add a block, or leave only a foul.
        if self.can_enclose() || self.variant.has_fouls(attacker) {
            let crossing = self.crossings(cell).of(attacker);
            for direction in Direction::ALL {
                if crossing.along(direction) >= Shape::OpenThree {
                    answers.extend(self.growth(cell, direction, attacker, |_| true));
                }
            }
        }
        // The forced block may be made to carry a four of the defender's.
        for block in self.blocks_of_four(cell, attacker) {
            let crossing = self.crossings(block).of(!attacker);
            for direction in Direction::ALL {
                if crossing.along(direction) >= Shape::Three {
                    answers.extend(self.growth(block, direction, !attacker, |s| s >= Shape::Four));
                }
            }
        }
        answers.sort_unstable();
        answers.dedup();
        answers
    }

    /// The cells where a defender's stone leaves `cell` less than `threat`, `cell` included.
    fn spoilers(&mut self, cell: Cell, attacker: Color, threat: Threat) -> CellList {
        let (tables, crossing) = (self.tables, self.crossings(cell).of(attacker));
        let mut spoilers = CellList::from_slice(&[cell]);
        for direction in Direction::ALL {
            if crossing.along(direction) >= Shape::OpenThree {
                let spoils =
                    |left| tables.threat(crossing.with(direction, left), attacker) < threat;
                let players = [!attacker, attacker];
                spoilers.extend(self.neighbors_where(cell, direction, players, spoils));
            }
        }
        spoilers
    }

    /// Whether a stone next to a five can stop it.
    fn can_enclose(&self) -> bool {
        matches!(self.variant.rule(), Rule::Caro | Rule::CaroOverline)
    }
}

/// The cells that answer every one of `threats`.
fn intersection(threats: &[Cell], mut answers: impl FnMut(Cell) -> CellList) -> CellList {
    let mut threats = threats.iter();
    let mut common = threats
        .next()
        .map_or_else(CellList::new, |&cell| answers(cell));
    for &cell in threats {
        if common.is_empty() {
            break;
        }
        let more = answers(cell);
        common.retain(|cell| more.contains(cell));
    }
    common
}

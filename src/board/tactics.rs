//! What the board's threats show without a search: wins, defences and fouls.

use super::bits::ones;
use super::window::Neighbor;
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

/// Wins.
impl Board {
    /// The plies, at most five, in which the side to move surely wins.
    #[inline]
    pub(crate) fn quick_win(&mut self) -> Option<usize> {
        let (us, them) = (self.to_move, !self.to_move);
        if self.has(us, Threat::Five) {
            Some(1)
        } else if self.has(them, Threat::Five) {
            None
        } else if self.has(us, Threat::OpenFour) {
            Some(3)
        } else {
            // Two threes are too slow if the opponent can answer with a four.
            let wins = self.has(us, Threat::DoubleThree) && self.strongest(them) < Threat::Four
                || self.has(us, Threat::FourThree) && !self.sure_four_threes(us).is_empty();
            wins.then_some(5)
        }
    }

    /// The first move of the win in `plies` that [`Board::quick_win`] has found.
    pub(crate) fn quick_win_move(&mut self, plies: usize) -> Option<Cell> {
        let us = self.to_move;
        if plies < 5 {
            return self.threat_cells(us, self.strongest(us)).first().copied();
        }
        let four_three = self.sure_four_threes(us).first().copied();
        let is_double_three = |&cell: &Cell| self.threat(cell, us) == Threat::DoubleThree;
        four_three.or_else(|| self.empty_cells().find(is_double_three))
    }

    /// The four-three points of `color` that win, whoever is to move.
    fn sure_four_threes(&mut self, color: Color) -> CellList {
        self.finish_move();
        let mut cells = self.threat_cells(color, Threat::FourThree);
        cells.retain(|&cell| {
            let blocks = self.blocks_of_four(cell, color);
            let counters = |&block: &Cell| {
                let made = self.crossings(block).of(!color).shapes();
                made.iter().any(|&shape| shape >= Shape::Four)
            };
            !blocks.iter().any(counters)
                && (!self.variant.has_fouls(color) || self.three_stays_real(cell, &blocks))
        });
        cells
    }

    /// Whether black has a legal open four after the four at `cell` is blocked.
    fn three_stays_real(&mut self, cell: Cell, blocks: &[Cell]) -> bool {
        let has_open_four = |board: &mut Self| board.has(Color::Black, Threat::OpenFour);
        self.imagine(cell, Color::Black, |board| {
            (blocks.iter()).all(|&block| board.imagine(block, Color::White, has_open_four))
        })
    }

    /// The cells that would stop the single four that `color` makes on the empty `cell`.
    fn blocks_of_four(&mut self, cell: Cell, color: Color) -> CellList {
        let shapes = self.crossings(cell).of(color).shapes();
        let mut lines = Direction::ALL.into_iter();
        let direction = lines.find(|&direction| shapes[direction as usize] == Shape::Four);
        direction.map_or_else(CellList::new, |direction| {
            self.neighbors_where(cell, direction, [!color, color], |left| left < Shape::Four)
        })
    }

    /// The empty cells in line with the empty `cell` where one more stone of `color` would give
    /// it a shape that is `wanted`.
    pub(crate) fn growth(
        &mut self,
        cell: Cell,
        direction: Direction,
        color: Color,
        wanted: impl Fn(Shape) -> bool,
    ) -> CellList {
        self.neighbors_where(cell, direction, [color, color], wanted)
    }

    /// The empty cells in line with the empty `cell` where a stone of `player` would leave `owner`
    /// a shape at `cell` that is `wanted`.
    pub(crate) fn neighbors_where(
        &mut self,
        cell: Cell,
        direction: Direction,
        players: [Color; 2],
        wanted: impl Fn(Shape) -> bool,
    ) -> CellList {
        let mut found = CellList::new();
        self.add_neighbors_where(&mut found, cell, direction, players, wanted);
        found
    }

    #[inline]
    fn add_neighbors_where(
        &mut self,
        found: &mut CellList,
        cell: Cell,
        direction: Direction,
        [player, owner]: [Color; 2],
        wanted: impl Fn(Shape) -> bool,
    ) {
        let (tables, window) = (self.tables, self.windows.along(cell, direction));
        // Which are wanted is as good as random, so no branch depends on it.
        let mut slots = 0;
        for neighbor in Neighbor::empty_along(window, direction, tables.reach) {
            let shape = tables.shape(window.with(neighbor, player), owner);
            slots |= u64::from(wanted(shape)) << neighbor.0;
        }
        for slot in ones(slots) {
            found.push(self.neighbor(cell, Neighbor(slot)));
        }
    }

    /// The key after the side to move has made a single four on `cell`, and the opponent has
    /// blocked it. None unless the block is sure to be legal.
    pub(crate) fn key_after_block(&mut self, cell: Cell) -> Option<u64> {
        let us = self.to_move;
        if self.threat(cell, us) >= Threat::OpenFour {
            return None;
        }
        let block = *self.blocks_of_four(cell, us).first()?;
        if self.variant.has_fouls(!us) && self.crossings(block).of(!us).is_threatening() {
            return None;
        }
        Some(self.key ^ self.stone_key(cell, us) ^ self.stone_key(block, !us))
    }

    /// Whether a four of the side to move on `cell` may have no legal block.
    pub(crate) fn may_be_unblockable(&mut self, cell: Cell) -> bool {
        let us = self.to_move;
        if self.variant.has_fouls(!us) {
            return self.key_after_block(cell).is_none();
        }
        // An open four that may be a foul counts as a plain four.
        self.threat(cell, us) >= Threat::OpenFour
            || self
                .crossings(cell)
                .of(us)
                .shapes()
                .contains(&Shape::OpenFour)
    }
}

/// Defences.
impl Board {
    /// The legal moves that leave the opponent, who has a five to make, without one.
    #[inline(always)]
    pub(crate) fn blocks(&mut self) -> CellList {
        self.finish_move();
        let them = !self.to_move;
        if self.can_enclose() {
            return self.enclosing_blocks(them);
        }
        if self.count(them, Threat::Five) != 1 {
            return CellList::new();
        }
        let five = (self.fours(them)).find(|&cell| self.threat(cell, them) == Threat::Five);
        let block = five.filter(|&cell| self.is_legal(cell));
        CellList::inline_with_length([block.unwrap_or_default(); _], block.is_some().into())
    }

    /// Caro has no fouls, but one stone may stop several fives.
    fn enclosing_blocks(&mut self, attacker: Color) -> CellList {
        let fives = self.threat_cells(attacker, Threat::Five);
        intersection(&fives, |five| self.spoilers(five, attacker, Threat::Five))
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
        let threats = self.threat_cells(attacker, Threat::OpenFour);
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
            for direction in self.crossings(cell).of(attacker).threatening_lines() {
                answers.extend(self.growth(cell, direction, attacker, |_| true));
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
        let mut spoilers = CellList::inline([cell]);
        for direction in crossing.threatening_lines() {
            let spoils = |left| tables.threat(crossing.with(direction, left), attacker) < threat;
            let players = [!attacker, attacker];
            self.add_neighbors_where(&mut spoilers, cell, direction, players, spoils);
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

/// Renju's forbidden points.
impl Board {
    /// Whether the side to move may play the empty `cell`.
    #[inline]
    pub(crate) fn is_legal(&mut self, cell: Cell) -> bool {
        self.to_move == Color::White || !self.is_foul(cell)
    }

    /// Whether a black stone on the empty `cell` is a foul.
    #[inline]
    pub(crate) fn is_foul(&mut self, cell: Cell) -> bool {
        self.variant.has_fouls(Color::Black)
            && self.crossings(cell).of(Color::Black).is_threatening()
            && self.is_threat_foul(cell)
    }

    fn is_threat_foul(&mut self, cell: Cell) -> bool {
        let shapes = self.crossings(cell).of(Color::Black).shapes();
        let count = |is: fn(Shape) -> bool| shapes.into_iter().filter(|&shape| is(shape)).count();
        if shapes.contains(&Shape::Five) {
            return false;
        }
        if count(|shape| shape >= Shape::DoubleFour) > 0 || count(Shape::is_four) >= 2 {
            return true;
        }
        count(Shape::is_open_three) >= 2 && self.real_threes(cell, shapes) >= 2
    }

    /// A three is real if black can legally make it a straight four, and not a five elsewhere.
    fn real_threes(&mut self, cell: Cell, shapes: [Shape; 4]) -> usize {
        let threes = Direction::ALL.into_iter();
        let threes = threes.filter(|&direction| shapes[direction as usize].is_open_three());
        let is_real = |&direction: &Direction| {
            let ends = self.growth(cell, direction, Color::Black, |made| {
                made == Shape::OpenFour
            });
            self.imagine(cell, Color::Black, |board| {
                ends.iter().any(|&end| {
                    let made = board.crossings(end).of(Color::Black).shapes();
                    !made.contains(&Shape::Five) && !board.is_foul(end)
                })
            })
        };
        threes.filter(is_real).take(2).count()
    }
}

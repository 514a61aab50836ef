//! Wins that the counts of threats show without a search.

use super::window::Neighbor;
use super::{Board, Cell, CellList, Shape, Threat};
use crate::game::{Color, Direction};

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
            return self.threat_cells(us, self.strongest(us)).next();
        }
        let four_three = self.sure_four_threes(us).first().copied();
        let is_double_three = |&cell: &Cell| self.threat(cell, us) == Threat::DoubleThree;
        four_three.or_else(|| self.empty_cells().find(is_double_three))
    }

    /// The four-three points of `color` that win, whoever is to move.
    pub(super) fn sure_four_threes(&mut self, color: Color) -> CellList {
        let mut cells: CellList = self.threat_cells(color, Threat::FourThree).collect();
        cells.retain(|&mut cell| {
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
    pub(super) fn blocks_of_four(&mut self, cell: Cell, color: Color) -> CellList {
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
        [player, owner]: [Color; 2],
        wanted: impl Fn(Shape) -> bool,
    ) -> CellList {
        let (tables, window) = (self.tables, self.windows[cell.index()][direction as usize]);
        let mut found = CellList::new();
        for neighbor in Neighbor::empty_along(window, direction, tables.reach) {
            if wanted(tables.shape(window.with(neighbor, player), owner)) {
                found.push(self.neighbor(cell, neighbor));
            }
        }
        found
    }
}

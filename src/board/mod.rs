//! The board that searches play on: bitboards, line shapes and threats, kept up to date through
//! make and undo.
//!
//! Each cell keeps a [`Window`] on each of its four lines. A table turns a window into a [`Shape`]
//! for each player, the four shapes form a [`Crossing`], and a crossing has a [`Threat`]. A move
//! touches only the empty cells whose windows it lies in.

mod bits;
mod cell;
mod classify;
mod crossing;
mod defence;
mod exchange;
mod foul;
mod layout;
mod line_key;
mod lines;
mod moves;
mod record;
mod segment;
mod shape;
mod tables;
mod tactics;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod threat;
mod window;

use std::sync::Arc;

pub(crate) use cell::{Cell, CellList, Spot};
pub(crate) use crossing::{Crossing, CrossingTable, Crossings};
pub(crate) use line_key::LineKey;
pub(crate) use record::Record;
pub(crate) use segment::{Pattern, SegmentRest};
pub(crate) use shape::Shape;
pub(crate) use threat::Threat;

use crate::game::{Color, Point, SparseMap, Variant};
use bits::{mask, ones};
use cell::CellSet;
use lines::Lines;
use record::Slots;
use tables::Tables;
use threat::Counts;
use window::Window;

/// A position, and the moves that a search has made from it.
#[derive(Clone)]
pub(crate) struct Board {
    variant: Variant,
    tables: &'static Tables,
    root: Arc<Lines>,
    /// Keys count from here, so that shifting a position changes nothing.
    origin: Point,
    /// The cells of the unbounded board. A bounded one numbers its cells row by row.
    cells: SparseMap<Point, Cell>,
    sites: Vec<Site>,
    /// The neighbours of a cell, and the cell itself.
    links: Vec<Slots<Cell>>,
    /// An occupied cell's windows go stale, and are right again once undo has emptied it.
    windows: Vec<[Window; 4]>,
    crossings: Vec<Crossings>,
    empty: CellSet,
    counts: [Counts; 2],
    /// The cells where each player would make a four or more.
    fours: [CellSet; 2],
    to_move: Color,
    key: u64,
    vacancies: usize,
    /// The first `ply` are the moves made; the rest are kept for their memory.
    records: Vec<Record>,
    ply: usize,
}

/// What no move changes about a cell.
#[derive(Clone, Copy)]
struct Site {
    point: Point,
    spot: Spot,
    key: u64,
    /// Where its neighbours are listed, once they have been asked for.
    links: Option<u32>,
}

impl Board {
    pub(crate) fn variant(&self) -> Variant {
        self.variant
    }

    pub(crate) fn to_move(&self) -> Color {
        self.to_move
    }

    /// A hash of the stones and the side to move. Keys compare between boards of one variant and
    /// one [`Board::origin`].
    pub(crate) fn key(&self) -> u64 {
        self.key
    }

    pub(crate) fn origin(&self) -> Point {
        self.origin
    }

    /// How many moves and passes have been made.
    pub(crate) fn ply(&self) -> usize {
        self.ply
    }

    /// The moves and passes made, oldest first.
    pub(crate) fn records(&self) -> &[Record] {
        &self.records[..self.ply]
    }

    /// Where `color` last put a stone, in the search or before it.
    pub(crate) fn last_stone(&self, color: Color) -> Option<Point> {
        let mut records = self.records().iter().rev();
        match records.find_map(|record| record.cell.filter(|_| record.color == color)) {
            Some(cell) => Some(self.point(cell)),
            None => (self.root.stones().iter())
                .rfind(|stone| stone.1 == color)
                .map(|stone| stone.0),
        }
    }

    pub(crate) fn point(&self, cell: Cell) -> Point {
        self.sites[cell.index()].point
    }

    pub(crate) fn spot(&self, cell: Cell) -> Spot {
        self.sites[cell.index()].spot
    }

    /// Whether `cell` is one of this board's, and empty.
    pub(crate) fn is_empty(&self, cell: Cell) -> bool {
        self.empty.contains(cell)
    }

    /// The empty cells: on the unbounded board, those near enough to a stone to exist.
    pub(crate) fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.empty.iter()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.vacancies == 0
    }

    /// The segments of the starting position that hold a stone, as black sees them.
    pub(crate) fn root_segments(&self) -> impl Iterator<Item = Pattern> {
        self.root.segments()
    }

    pub(crate) fn crossings(&self, cell: Cell) -> Crossings {
        self.crossings[cell.index()]
    }

    /// The lines through the empty `cell`, by direction and then by colour.
    #[inline]
    pub(crate) fn lines(&self, cell: Cell) -> [[LineKey; 2]; 4] {
        self.windows[cell.index()].map(LineKey::both)
    }

    /// As [`Board::lines`], in the starting position.
    pub(crate) fn root_lines(&self, cell: Cell) -> [[LineKey; 2]; 4] {
        self.root.around(self.point(cell)).1.map(LineKey::both)
    }

    /// How many cells there are so far, the occupied ones too.
    pub(crate) fn cell_count(&self) -> usize {
        self.sites.len()
    }

    /// Visits each empty cell where either player would make an open two or more.
    #[inline(always)]
    pub(crate) fn for_each_promising(&self, mut visit: impl FnMut(Cell, Crossings)) {
        for (number, block) in self.crossings.chunks(64).enumerate() {
            let promising = match block.first_chunk::<64>() {
                Some(whole) => mask(64, |place| whole[place].is_promising()),
                None => mask(block.len(), |place| block[place].is_promising()),
            };
            for place in ones(promising) {
                visit(Cell::new(number * 64 + place), block[place]);
            }
        }
    }

    pub(crate) fn threat(&self, cell: Cell, color: Color) -> Threat {
        self.tables.threat(self.crossings(cell).of(color), color)
    }

    /// How many cells give `color` exactly this threat.
    pub(crate) fn count(&self, color: Color, threat: Threat) -> usize {
        self.counts[color].of(threat)
    }

    pub(crate) fn has(&self, color: Color, threat: Threat) -> bool {
        self.count(color, threat) > 0
    }

    pub(crate) fn strongest(&self, color: Color) -> Threat {
        self.counts[color].strongest()
    }

    /// The cells where `color` would make a four or more, fouls among them.
    pub(crate) fn fours(&self, color: Color) -> impl Iterator<Item = Cell> {
        self.fours[color].iter()
    }

    /// The cells that give `color` exactly `threat`, which is a four or more.
    pub(crate) fn threat_cells(&self, color: Color, threat: Threat) -> impl Iterator<Item = Cell> {
        debug_assert!(threat >= Threat::Four);
        self.fours(color)
            .filter(move |&cell| self.threat(cell, color) == threat)
            .take(self.count(color, threat))
    }
}

//! The board that searches play on: bitboards, line shapes and threats, kept up to date through
//! make and undo.
//!
//! Each cell keeps a [`Window`](window::Window) on each of its four lines. A table turns a window into a [`Shape`]
//! for each player, the four shapes form a [`Crossing`], and a crossing has a [`Threat`]. A move
//! touches only the cells whose windows it lies in.
//!
//! This file keeps the state; `layout` gives points their cells, `moves` makes and undoes moves,
//! and `tactics` reads wins, defences and fouls.

mod bitboards;
mod bits;
mod cell;
mod classify;
mod connection;
mod content;
mod crossing;
mod forcing;
mod joint_key;
mod layout;
mod line_key;
mod live;
mod moves;
mod places;
mod record;
mod segment;
mod shape;
mod shape_table;
mod tables;
mod tactics;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod threat;
mod window;
mod windows;
mod zobrist;

use std::sync::Arc;

use cell::USUAL_CELLS;
pub(crate) use cell::{Cell, CellList, Spot};
pub(crate) use connection::{Connection, Connections};
pub(crate) use crossing::{Crossing, CrossingTable, Crossings, crossing_table};
pub(crate) use forcing::{ForcingCells, Stamps};
pub(crate) use joint_key::JointKey;
pub(crate) use line_key::LineKey;
pub(crate) use live::{LiveSegment, LiveSegments};
pub(crate) use record::Record;
pub(crate) use segment::{Pattern, SegmentRest};
pub(crate) use shape::Shape;
pub(crate) use tactics::Defences;
pub(crate) use threat::Threat;

use crate::cpu::Simd;
use crate::game::{BoardSize, Color, Point, Position, SparseMap, Variant};
use bitboards::Bitboards;
use bits::{mask, ones};
use cell::CellSet;
use places::Places;
use record::Slots;
use tables::Tables;
use threat::Counts;
use windows::Windows;
use zobrist::{site_key, stone_key, turn_key};

/// A position, and the moves that a search has made from it.
#[derive(Clone)]
pub(crate) struct Board {
    variant: Variant,
    tables: &'static Tables,
    root: Arc<Bitboards>,
    /// Keys count from here, so that shifting a position changes nothing.
    origin: Point,
    is_crowded: bool,
    /// The cells of the unbounded board. A bounded one numbers its cells row by row.
    cells: SparseMap<Point, Cell>,
    sites: Vec<Site>,
    spots: Vec<Spot>,
    places: Vec<Places>,
    /// The neighbours of a cell, and the cell itself, which also stands in for those off the board.
    links: Vec<Slots<Cell>>,
    /// See [`Board::is_sprawling`].
    most_links: usize,
    /// An occupied cell's windows mean nothing, and are right again once undo has emptied it.
    windows: Windows,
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
    /// The last move, while the cells have yet to show it.
    unfinished: Option<Cell>,
}

/// What no move changes about a cell.
#[derive(Clone, Copy)]
struct Site {
    point: Point,
    key: u64,
    /// Where its neighbours are listed, once they have been asked for.
    links: Option<u32>,
}

impl Board {
    pub(crate) fn new(position: &Position) -> Self {
        let (mut board, size) = (Self::without_cells(position), position.variant().size());
        if size == BoardSize::INFINITE {
            board.surround_stones();
        } else {
            board.reserve_cells(size.capacity());
        }
        for point in size.points() {
            board.add_cell(point);
        }
        board
    }

    /// No move can be made on it, but it costs little.
    pub(crate) fn without_cells(position: &Position) -> Self {
        let variant = position.variant();
        let size = variant.size();
        let (tables, origin) = (Tables::of(variant), Self::origin_of(position));
        let vacancies = match (size, position.stones()) {
            (BoardSize::INFINITE, [_, ..]) => usize::MAX,
            (_, stones) => size.capacity() - stones.len(),
        };
        let stones = position.stones().iter();
        let keys = stones.map(|&(point, stone)| stone_key(site_key(point, origin), stone.into()));
        Self {
            variant,
            tables,
            root: Arc::new(Bitboards::new(position, tables.reach)),
            origin,
            is_crowded: false,
            cells: SparseMap::default(),
            sites: Vec::new(),
            spots: Vec::new(),
            places: Vec::new(),
            links: Vec::new(),
            most_links: layout::PLAYED_CELLS,
            windows: Windows::default(),
            crossings: Vec::new(),
            empty: CellSet::default(),
            counts: Default::default(),
            fours: Default::default(),
            to_move: position.to_move(),
            key: keys.fold(turn_key(position.to_move()), |key, stone| key ^ stone),
            vacancies,
            records: Vec::new(),
            ply: 0,
            unfinished: None,
        }
    }

    pub(crate) fn variant(&self) -> Variant {
        self.variant
    }

    pub(crate) fn to_move(&self) -> Color {
        self.to_move
    }

    /// The Zobrist key of the stones and the side to move. Keys compare between boards of one variant and
    /// one [`Board::origin`].
    pub(crate) fn key(&self) -> u64 {
        self.key
    }

    /// The [`Board::origin`] of a board of `position`.
    pub(crate) fn origin_of(position: &Position) -> Point {
        match (position.variant().size(), position.stones()) {
            (BoardSize::INFINITE, [(first, _), ..]) => *first,
            (size, _) => size.center(),
        }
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

    /// Of each cell.
    #[inline(always)]
    pub(crate) fn spots(&self) -> &[Spot] {
        &self.spots[..self.cell_count()]
    }

    fn places(&self, cell: Cell) -> Places {
        self.places[cell.index()]
    }

    /// Whether `cell` is one of this board's, and empty.
    pub(crate) fn is_empty(&self, cell: Cell) -> bool {
        debug_assert!(self.unfinished.is_none());
        self.empty.contains(cell)
    }

    /// The empty cells: on the unbounded board, those near enough to a stone to exist.
    pub(crate) fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        debug_assert!(self.unfinished.is_none());
        self.empty.iter()
    }

    /// The stones on the board, in a line that has no pass.
    pub(crate) fn stone_count(&self) -> usize {
        self.root.stones().len() + self.ply
    }

    /// How many more stones the board can take.
    pub(crate) fn vacancies(&self) -> usize {
        self.vacancies
    }

    /// The segments of the starting position that hold a stone, as black sees them.
    pub(crate) fn root_segments(&self) -> impl Iterator<Item = Pattern> {
        self.root.segments()
    }

    pub(crate) fn crossings(&self, cell: Cell) -> Crossings {
        debug_assert!(self.unfinished.is_none());
        self.crossings[cell.index()]
    }

    /// The lines through the empty `cell`, by direction and then by colour.
    #[inline]
    pub(crate) fn lines(&self, cell: Cell) -> [[LineKey; 2]; 4] {
        debug_assert!(self.unfinished.is_none());
        self.windows.of(cell).map(LineKey::both)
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
    pub(crate) fn for_each_promising(&self, simd: Simd, mut visit: impl FnMut(Cell, Crossings)) {
        debug_assert!(self.unfinished.is_none());
        for (number, block) in self.crossings.chunks(64).enumerate() {
            let promising = match block.first_chunk::<64>() {
                Some(whole) => mask(simd, 64, |place| whole[place].0 & Crossings::PROMISING),
                None => mask(simd, block.len(), |place| {
                    block[place].0 & Crossings::PROMISING
                }),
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
        debug_assert!(self.unfinished.is_none());
        self.fours[color].iter()
    }

    /// The cells that give `color` exactly `threat`, which is a four or more.
    #[inline(always)]
    pub(crate) fn threat_cells(&self, color: Color, threat: Threat) -> CellList {
        debug_assert!(threat >= Threat::Four);
        let count = self.count(color, threat);
        let (mut cells, mut found) = (CellList::inline([Cell::default(); USUAL_CELLS]), 0);
        if count > cells.len() {
            cells.resize(count, Cell::default());
        }
        let (places, mut fours) = (&mut cells[..], self.fours(color));
        // Which fours give it is as good as random, so no branch depends on it.
        while found < count
            && let Some(cell) = fours.next()
        {
            places[found] = cell;
            found += usize::from(self.threat(cell, color) == threat);
        }
        cells.truncate(count);
        cells
    }
}

//! The board that searches play on: bitboards, line shapes and threats, kept up to date through
//! make and undo.
//!
//! Each cell keeps a [`Window`] on each of its four lines. A table turns a window into a [`Shape`]
//! for each player, the four shapes form a [`Crossing`], and a crossing has a [`Threat`]. A move
//! touches only the empty cells whose windows it lies in.
//!
//! This file keeps the state; `layout` gives points their cells, and `tactics` reads wins,
//! defences and fouls.

mod bitboards;
mod bits;
mod cell;
mod classify;
mod content;
mod crossing;
mod effect;
mod layout;
mod line_key;
mod live;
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
mod zobrist;

use std::mem;
use std::sync::Arc;

pub(crate) use cell::{Cell, CellList, Spot};
pub(crate) use crossing::{Crossing, CrossingTable, Crossings};
pub(crate) use line_key::LineKey;
pub(crate) use live::{LiveSegment, LiveSegments};
pub(crate) use record::Record;
pub(crate) use segment::{Pattern, SegmentRest};
pub(crate) use shape::Shape;
pub(crate) use tactics::Defences;
pub(crate) use threat::Threat;

use crate::cpu::{self, Simd};
use crate::game::{BoardSize, Color, Point, Position, SparseMap, Variant};
use bitboards::Bitboards;
use bits::{mask, ones};
use cell::CellSet;
use content::Content;
use effect::EFFECTS;
use record::{Change, LineChange, PLAYED, Slots};
use tables::Tables;
use threat::Counts;
use window::{Neighbor, Window};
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
    pub(crate) fn new(position: &Position) -> Self {
        let (mut board, size) = (Self::without_cells(position), position.variant().size());
        if size == BoardSize::INFINITE {
            board.surround_stones();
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
        let tables = Tables::of(variant);
        let (origin, vacancies) = match (size, position.stones()) {
            (BoardSize::INFINITE, [(first, _), ..]) => (*first, usize::MAX),
            (_, stones) => (size.center(), size.capacity() - stones.len()),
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
            links: Vec::new(),
            windows: Vec::new(),
            crossings: Vec::new(),
            empty: CellSet::default(),
            counts: Default::default(),
            fours: Default::default(),
            to_move: position.to_move(),
            key: keys.fold(turn_key(position.to_move()), |key, stone| key ^ stone),
            vacancies,
            records: Vec::new(),
            ply: 0,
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

    /// How many more stones the board can take.
    pub(crate) fn vacancies(&self) -> usize {
        self.vacancies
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
    pub(crate) fn for_each_promising(&self, simd: Simd, mut visit: impl FnMut(Cell, Crossings)) {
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
        self.fours[color].iter()
    }

    /// A number that tells apart the sets of [`Board::fours`].
    pub(crate) fn fours_key(&self, color: Color) -> u64 {
        self.fours[color].key()
    }

    /// The cells that give `color` exactly `threat`, which is a four or more.
    pub(crate) fn threat_cells(&self, color: Color, threat: Threat) -> impl Iterator<Item = Cell> {
        debug_assert!(threat >= Threat::Four);
        self.fours(color)
            .filter(move |&cell| self.threat(cell, color) == threat)
            .take(self.count(color, threat))
    }
}

/// Make and undo: the hot path.
impl Board {
    /// Puts a stone of the side to move on the empty `cell`.
    #[inline]
    pub(crate) fn play(&mut self, cell: Cell) {
        debug_assert!(self.is_empty(cell));
        cpu::fastest(
            #[inline(always)]
            |simd| self.add_stone(simd, cell),
        );
    }

    /// Gives the turn away. [`Board::undo`] takes it back.
    pub(crate) fn pass(&mut self) {
        self.open_record(None);
        self.records[self.ply].changed = 0;
        self.ply += 1;
        self.pass_turn();
    }

    /// Takes back the last move or pass.
    #[inline]
    pub(crate) fn undo(&mut self) {
        self.ply -= 1;
        self.pass_turn();
        if let Some(cell) = self.records[self.ply].cell {
            cpu::fastest(
                #[inline(always)]
                |_| self.remove_stone(cell),
            );
        }
    }

    /// What `look` finds after a stone of `color` on `cell`, whoever is to move.
    pub(crate) fn imagine<T>(
        &mut self,
        cell: Cell,
        color: Color,
        look: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let ply = self.ply;
        if color != self.to_move {
            self.pass();
        }
        self.play(cell);
        let found = look(self);
        while self.ply > ply {
            self.undo();
        }
        found
    }

    /// The key that playing `cell` would give.
    pub(crate) fn key_after(&self, cell: Cell) -> u64 {
        let stone = stone_key(self.sites[cell.index()].key, Content::of(self.to_move));
        self.key ^ stone ^ turn_key(Color::White)
    }

    /// Shows `see` how the stone of `record` changed the lines of its empty neighbours.
    #[inline(always)]
    pub(crate) fn for_each_line_change(&self, record: &Record, mut see: impl FnMut(LineChange)) {
        let Some(links) = self.links_of(record) else {
            return;
        };
        // A line's key ends short of the fifth point, so there only the shapes can change.
        for slot in ones(record.visited & (Neighbor::NEAR | record.changed)) {
            let (window, effect) = (record.seen[slot], &EFFECTS[record.color][slot]);
            see(LineChange {
                cell: links[slot],
                direction: effect.direction,
                before: LineKey::both(window),
                after: LineKey::both(Window(window.0 ^ effect.stone.0)),
                change: Change {
                    before: record.before[slot],
                    after: record.after[slot],
                },
            });
        }
    }

    /// The neighbours of the stone of `record`, unless that is a pass.
    #[inline(always)]
    fn links_of(&self, record: &Record) -> Option<&Slots<Cell>> {
        let link = self.sites[record.cell?.index()].links?;
        Some(&self.links[link as usize])
    }

    #[inline(always)]
    fn add_stone(&mut self, simd: Simd, cell: Cell) {
        let link = self.link(cell);
        self.open_record(Some(cell));
        let record = &mut self.records[self.ply];
        let (links, effects) = (&self.links[link], &EFFECTS[self.to_move]);
        let (shapes, crossings) = (self.tables.shapes(), &mut self.crossings[..]);
        let windows = &mut self.windows[..crossings.len()];

        record.windows = windows[cell.index()];
        record.visited = Neighbor::empty_mask(record.windows, self.tables.reach);
        record.before[PLAYED] = mem::take(&mut crossings[cell.index()]);
        for slot in ones(record.visited) {
            let (neighbor, effect) = (links[slot].index(), &effects[slot]);
            let window = &mut windows[neighbor][effect.direction as usize];
            record.seen[slot] = *window;
            window.0 ^= effect.stone.0;
            let before = crossings[neighbor];
            let after =
                Crossings(before.0 & !effect.place.mask | effect.place.hold(shapes.both(*window)));
            (record.before[slot], record.after[slot]) = (before, after);
            crossings[neighbor] = after;
        }
        record.sum_up(simd, self.tables);

        for color in Color::BOTH {
            self.counts[color] += record.gained[color];
        }
        flip_fours(&mut self.fours, record, links);
        self.toggle_stone(cell);
        self.vacancies -= 1;
        self.ply += 1;
        self.pass_turn();
    }

    #[inline(always)]
    fn remove_stone(&mut self, cell: Cell) {
        let link = self.link(cell);
        let record = &self.records[self.ply];
        let (links, effects) = (&self.links[link], &EFFECTS[self.to_move]);
        let crossings = &mut self.crossings[..];
        let windows = &mut self.windows[..crossings.len()];

        crossings[cell.index()] = record.before[PLAYED];
        for slot in ones(record.visited) {
            let (neighbor, effect) = (links[slot].index(), &effects[slot]);
            windows[neighbor][effect.direction as usize].0 ^= effect.stone.0;
            crossings[neighbor] = record.before[slot];
        }
        for color in Color::BOTH {
            self.counts[color] -= record.gained[color];
        }
        flip_fours(&mut self.fours, record, links);
        self.toggle_stone(cell);
        self.vacancies += 1;
    }

    #[inline]
    fn open_record(&mut self, cell: Option<Cell>) {
        if self.ply == self.records.len() {
            self.add_record();
        }
        let record = &mut self.records[self.ply];
        (record.color, record.cell) = (self.to_move, cell);
    }

    #[inline]
    fn toggle_stone(&mut self, cell: Cell) {
        self.empty.toggler()(cell, true);
        self.key ^= stone_key(self.sites[cell.index()].key, Content::of(self.to_move));
    }

    fn pass_turn(&mut self) {
        self.to_move = !self.to_move;
        self.key ^= turn_key(Color::White);
    }

    #[cold]
    fn add_record(&mut self) {
        self.records.push(Record::blank());
    }
}

#[inline(always)]
fn flip_fours([black, white]: &mut [CellSet; 2], record: &Record, cells: &Slots<Cell>) {
    let (mut toggle_black, mut toggle_white) = (black.toggler(), white.toggler());
    let [for_black, for_white] = record.flipped;
    for slot in ones(for_black | for_white) {
        toggle_black(cells[slot], for_black >> slot & 1 != 0);
        toggle_white(cells[slot], for_white >> slot & 1 != 0);
    }
}

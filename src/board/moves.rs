//! Make and undo: the hot path.
//!
//! A move is made in two steps. The first works out all that it changes, into its [`Record`], which
//! is enough to score the position. The second writes that into the cells. Most of a search's moves
//! are scored and taken back, so they never need the second, nor any undoing of it.

use std::hint::{black_box, select_unpredictable};

use super::bits::ones;
use super::cell::CellSet;
use super::content::Content;
use super::record::{Change, LineChange, PLAYED, Slots};
use super::window::{Neighbor, Reach, Window};
use super::zobrist::{stone_key, turn_key};
use super::{Board, Cell, JointKey, Record};
use crate::cpu::{self, Simd};
use crate::game::Color;

impl Board {
    /// Puts a stone of the side to move on the empty `cell`.
    #[inline]
    pub(crate) fn play(&mut self, cell: Cell) {
        self.begin_move(cell);
        self.finish_move();
    }

    /// As [`Board::play`], but until [`Board::finish_move`] no cell may be read: only the key, the
    /// counts of threats and the records are up to date.
    #[inline]
    pub(crate) fn begin_move(&mut self, cell: Cell) {
        debug_assert!(self.is_empty(cell));
        match self.tables.reach {
            Reach::Four => cpu::fastest(
                #[inline(always)]
                |simd| self.record_stone(simd, cell, Reach::Four),
            ),
            Reach::Five => cpu::fastest(
                #[inline(always)]
                |simd| self.record_stone(simd, cell, Reach::Five),
            ),
        }
    }

    /// Brings the cells up to date, if a move has only been begun.
    #[inline]
    pub(crate) fn finish_move(&mut self) {
        if let Some(cell) = self.unfinished.take() {
            self.write_cells(self.ply - 1, cell, true);
        }
    }

    /// Gives the turn away. [`Board::undo`] takes it back.
    pub(crate) fn pass(&mut self) {
        debug_assert!(self.unfinished.is_none());
        self.open_record(None);
        self.records[self.ply].changed = 0;
        self.ply += 1;
        self.pass_turn();
    }

    /// Takes back the last move or pass, finished or not.
    #[inline]
    pub(crate) fn undo(&mut self) {
        self.ply -= 1;
        self.pass_turn();
        let record = &self.records[self.ply];
        let Some(cell) = record.cell else {
            return;
        };
        for color in Color::BOTH {
            self.counts[color] -= record.gained[color];
        }
        self.key ^= self.stone_key(cell, self.to_move);
        self.vacancies += 1;
        if self.unfinished.take().is_none() {
            self.write_cells(self.ply, cell, false);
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
        self.key ^ self.stone_key(cell, self.to_move) ^ turn_key(Color::White)
    }

    /// What a stone of `color` on `cell` adds to the key.
    #[inline(always)]
    pub(crate) fn stone_key(&self, cell: Cell, color: Color) -> u64 {
        stone_key(self.sites[cell.index()].key, Content::of(color))
    }

    /// Shows `see` how the stone of `record` changed the lines of its empty neighbours.
    #[inline(always)]
    pub(crate) fn for_each_line_change(&self, record: &Record, mut see: impl FnMut(LineChange)) {
        let Some(links) = self.links_of(record) else {
            return;
        };
        // A line's key ends short of the fifth point, so there only the shapes can change.
        for slot in ones(record.empty & (Neighbor::NEAR | record.changed)) {
            see(LineChange {
                cell: links[slot],
                is_diagonal: Neighbor(slot).is_diagonal(),
                before: JointKey::of(record.seen[slot]),
                after: JointKey::of(record.shown[slot]),
                change: Change {
                    before: record.before[slot],
                    after: record.after[slot],
                },
            });
        }
    }

    /// The neighbours of the stone of `record`, unless that is a pass.
    #[inline(always)]
    pub(super) fn links_of(&self, record: &Record) -> Option<&Slots<Cell>> {
        let link = self.sites[record.cell?.index()].links?;
        Some(&self.links[link as usize])
    }

    #[inline(always)]
    fn record_stone(&mut self, simd: Simd, cell: Cell, reach: Reach) {
        let link = self.link(cell);
        self.open_record(Some(cell));
        let (record, links) = (&mut self.records[self.ply], &self.links[link]);
        let (crossings, stones) = (&self.crossings[..], Window::stones(self.to_move));
        record.windows = self.windows.of(cell);
        let (mut windows, table) = (self.windows.first(crossings.len()), self.tables.shapes);

        record.before[PLAYED] = crossings[cell.index()];
        let mut shapes: Slots<u8> = [0; _];
        Neighbor::each(
            reach,
            #[inline(always)]
            |neighbor| {
                let (slot, cell) = (neighbor.0, links[neighbor.0]);
                let window = *windows.along(cell, neighbor.direction());
                (record.seen[slot], record.before[slot]) = (window, crossings[cell.index()]);
                shapes[slot] = table.within(reach, window | stones[slot]);
            },
        );
        // Left to itself, the compiler fills the vectors lane by lane.
        black_box((&mut *record, &mut shapes));
        record.sum_up(simd, self.tables, reach, &shapes);

        for color in Color::BOTH {
            self.counts[color] += record.gained[color];
        }
        self.key ^= self.stone_key(cell, self.to_move);
        self.vacancies -= 1;
        self.ply += 1;
        self.pass_turn();
        self.unfinished = Some(cell);
    }

    /// Gives the cells what they hold after the move at `ply`, or else before it.
    #[inline(never)]
    fn write_cells(&mut self, ply: usize, cell: Cell, is_after: bool) {
        let link = self.link(cell);
        let (record, links) = (&self.records[ply], &self.links[link]);
        let crossings = &mut self.crossings[..];
        let mut windows = self.windows.first(crossings.len());
        let (shown, written) = select_unpredictable(
            is_after,
            (&record.shown, &record.after),
            (&record.seen, &record.before),
        );

        Neighbor::each(
            self.tables.reach,
            #[inline(always)]
            |neighbor| {
                let cell = links[neighbor.0];
                *windows.along(cell, neighbor.direction()) = shown[neighbor.0];
                crossings[cell.index()] = written[neighbor.0];
            },
        );
        // Last, since the cell stands in for its neighbours off the board.
        crossings[cell.index()] = written[PLAYED];
        flip_fours(&mut self.fours, record, links);
        self.empty.toggler()(cell, true);
    }

    #[inline]
    fn open_record(&mut self, cell: Option<Cell>) {
        if self.ply == self.records.len() {
            self.add_record();
        }
        let record = &mut self.records[self.ply];
        (record.color, record.cell) = (self.to_move, cell);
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

//! The first layer's sums for a board, kept up to date through its moves.

use std::mem;

use bytemuck::{Zeroable, cast};

use super::{CellLines, Network, ONE, Packed, Regions};
use crate::board::{
    Board, Cell, Crossings, ForcingCells, LineKey, LiveSegment, LiveSegments, Record, Stamps,
};
use crate::cpu::{self, Row, Simd};
use crate::game::{Color, Direction};

/// The place of every stone: it has no features.
const STONE: u32 = 0;
/// The place of every cell that sees nothing.
const BLANK: u32 = 1;
/// No move stacks more sums. As a power of two, it spares bounds checks.
const ROOM: usize = (Record::MOST_NEIGHBORS + 1).next_power_of_two();
const BLANK_LINES: CellLines = [[LineKey::BLANK; 2]; 4];

/// Follows a [`Board`]. A move stacks new sums for the cells that see it, so taking it back copies
/// nothing. Views here are black's first.
pub(super) struct Accumulator<'a, R: Row> {
    packed: &'a Packed,
    /// Where in `sums` each cell is now.
    places: Vec<u32>,
    /// The first `top` are in use; the rest are kept for their memory.
    sums: Vec<R::Pair>,
    /// For each of `sums`: its cell, and the place that the cell had before.
    replaced: Vec<(Cell, u32)>,
    top: usize,
    regions: Regions,
    stamps: Stamps,
    /// One for the starting position, and one for each of `ply` moves. The rest are kept for their
    /// memory.
    frames: Vec<Frame<R>>,
    ply: usize,
    /// Grows whenever the position changes.
    version: u64,
}

#[derive(Clone)]
struct Frame<R: Row> {
    /// The features of each region's promising cells, summed.
    regions: Vec<R::Pair>,
    segments: LiveSegments,
    forcing: ForcingCells,
    /// How many sums were in use before the move.
    base: usize,
}

/// Each cell before clipping. A loop keeps this in registers.
#[derive(Clone, Copy)]
pub(super) struct CellSums<'a, R: Row> {
    places: &'a [u32],
    sums: &'a [R::Pair],
}

impl<'a, R: Row> CellSums<'a, R> {
    #[inline(always)]
    pub(super) fn of(self, cell: Cell) -> &'a R::Pair {
        &self.sums[self.places[cell.index()] as usize]
    }
}

impl<'a, R: Row> Accumulator<'a, R> {
    /// Starts from `board`, on which no move has been made.
    pub(super) fn new(packed: &'a Packed, board: &Board) -> Self {
        let network = &packed.network;
        let mut regions = Regions::default();
        regions.extend(board);
        let mut root = Frame::<R> {
            regions: vec![R::Pair::zeroed(); regions.count()],
            segments: LiveSegments::at_root(board),
            forcing: ForcingCells::default(),
            base: 0,
        };
        let mut places = vec![STONE; board.cell_count()];
        let mut sums = Vec::with_capacity(2 * places.len());
        cpu::fastest(
            #[inline(always)]
            |simd| {
                if packed.has_connections {
                    root.forcing.find(simd, board);
                }
                sums.extend([
                    R::Pair::zeroed(),
                    sum_lines::<R>(simd, network, &BLANK_LINES),
                ]);
                for cell in board.empty_cells() {
                    let views = sum_lines::<R>(simd, network, &board.lines(cell));
                    places[cell.index()] = sums.len() as u32;
                    sums.push(views);
                    let top = top(board.crossings(cell));
                    let pooled = root.regions[regions.of(cell)].as_mut();
                    for (pooled, &words) in pooled.iter_mut().zip(views.as_ref()) {
                        *pooled = simd.add(*pooled, simd.clip(words, top));
                    }
                }
            },
        );
        Self {
            packed,
            places,
            replaced: vec![Default::default(); sums.len()],
            top: sums.len(),
            sums,
            regions,
            stamps: Stamps::default(),
            frames: vec![root],
            ply: 0,
            version: 0,
        }
    }

    /// Forgets all but the first `ply` moves.
    #[inline]
    pub(super) fn rewind(&mut self, ply: usize) {
        if ply < self.ply {
            let base = self.frames[ply + 1].base;
            for &(cell, place) in self.replaced[base..self.top].iter().rev() {
                self.places[cell.index()] = place;
            }
            (self.top, self.ply) = (base, ply);
            self.version += 1;
        }
    }

    #[inline(always)]
    pub(super) fn catch_up(&mut self, simd: Simd, board: &Board) {
        self.rewind(board.ply());
        if self.places.len() < board.cell_count() {
            self.add_cells(board);
        }
        for record in &board.records()[self.ply..] {
            self.follow(simd, board, record);
        }
    }

    pub(super) fn version(&self) -> u64 {
        self.version
    }

    #[inline(always)]
    pub(super) fn cell_sums(&self) -> CellSums<'_, R> {
        CellSums {
            places: &self.places,
            sums: &self.sums,
        }
    }

    pub(super) fn regions(&self) -> &Regions {
        &self.regions
    }

    /// Regions past the end of these hold nothing yet.
    pub(super) fn region_sums(&self) -> &[R::Pair] {
        &self.frames[self.ply].regions
    }

    pub(super) fn segments(&self, owner: Color) -> &[LiveSegment] {
        self.frames[self.ply].segments.of(owner)
    }

    pub(super) fn forcing_cells(&self) -> &ForcingCells {
        &self.frames[self.ply].forcing
    }

    #[inline(always)]
    fn follow(&mut self, simd: Simd, board: &Board, record: &Record) {
        let most = self.top + ROOM;
        if self.frames.len() < self.ply + 2 || self.sums.len() < most {
            self.make_room(most);
        }
        let [last, frame, ..] = &mut self.frames[self.ply..] else {
            unreachable!("there is room for a frame");
        };
        frame.regions.clone_from(&last.regions);
        frame
            .regions
            .resize(self.regions.count(), R::Pair::zeroed());
        simd.apart(
            #[inline(always)]
            |_| frame.segments.follow(&last.segments, board, record),
        );
        if self.packed.has_connections {
            let (forcing, stamps) = (&mut frame.forcing, &mut self.stamps);
            simd.apart(
                #[inline(always)]
                |_| forcing.follow(&last.forcing, board, record, stamps),
            );
        }
        frame.base = self.top;
        (self.ply, self.version) = (self.ply + 1, self.version + 1);
        if let Some(played) = record.cell {
            simd.apart(
                #[inline(always)]
                |simd| self.stack_cells(simd, board, record, played),
            );
        }
    }

    #[inline(always)]
    fn stack_cells(&mut self, simd: Simd, board: &Board, record: &Record, played: Cell) {
        let (sums, new_sums) = self.sums.split_at_mut(self.top);
        let new_sums = new_sums.first_chunk_mut::<ROOM>().expect("there is room");
        let undoing = self.replaced[self.top..]
            .first_chunk_mut::<ROOM>()
            .expect("there is room");
        let (places, region_sums) = (&mut self.places[..], &mut self.frames[self.ply].regions[..]);
        let regions = &self.regions.of_cells()[..places.len()];

        let replaced = mem::replace(&mut places[played.index()], STONE);
        let pooled = region_sums[regions[played.index()] as usize].as_mut();
        for (pooled, &words) in pooled.iter_mut().zip(sums[replaced as usize].as_ref()) {
            *pooled = simd.sub(*pooled, simd.clip(words, top(record.covered())));
        }
        undoing[0] = (played, replaced);

        let lines = &*self.packed.lines;
        let mut count = 1;
        board.for_each_line_change(
            record,
            #[inline(always)]
            |line| {
                let (cell, rows) = (line.cell, &lines[usize::from(line.is_diagonal)]);
                let replaced = mem::replace(&mut places[cell.index()], (sums.len() + count) as u32);
                undoing[count % ROOM] = (cell, replaced);
                let (old, new) = (
                    sums[replaced as usize].as_ref(),
                    new_sums[count % ROOM].as_mut(),
                );
                let pooled = region_sums[regions[cell.index()] as usize].as_mut();
                let tops = [top(line.change.before), top(line.change.after)];
                let (from, to) = (line.before.views(rows), line.after.views(rows));
                for i in 0..R::VECTORS {
                    new[i] = simd.add(old[i], simd.sub(*to[i], *from[i]));
                    let gain = simd.sub(simd.clip(new[i], tops[1]), simd.clip(old[i], tops[0]));
                    pooled[i] = simd.add(pooled[i], gain);
                }
                count += 1;
            },
        );
        self.top += count;
    }

    #[cold]
    fn make_room(&mut self, sums: usize) {
        let sums = sums.max(self.sums.len());
        self.sums.resize(sums, R::Pair::zeroed());
        self.replaced.resize(sums, Default::default());
        while self.frames.len() < self.ply + 2 {
            self.frames.push(self.frames[0].clone());
        }
    }

    /// The unbounded board gains cells as it is searched. At the start they saw no player's stone.
    #[cold]
    fn add_cells(&mut self, board: &Board) {
        for index in self.places.len()..board.cell_count() {
            let (lines, mut place) = (board.root_lines(Cell::new(index)), BLANK);
            // One that sees a neutral stone needs sums of its own, below those of every move.
            if lines != BLANK_LINES {
                self.rewind(0);
                self.make_room(self.top + 1);
                self.sums[self.top] = sum_lines::<R>(Simd::BASELINE, &self.packed.network, &lines);
                (place, self.top) = (self.top as u32, self.top + 1);
            }
            self.places.push(place);
        }
        self.regions.extend(board);
    }
}

/// A cell before clipping.
#[inline(always)]
fn sum_lines<R: Row>(simd: Simd, network: &Network, lines: &CellLines) -> R::Pair {
    let mut sums = [network.cell_bias; 2];
    for (direction, [black, white]) in Direction::ALL.into_iter().zip(lines) {
        let rows = &network.lines[usize::from(direction.is_diagonal())];
        for (view, sum) in sums.iter_mut().enumerate() {
            let line = simd.add(rows[black.index()][view], rows[white.index()][1 - view]);
            *sum = simd.add(*sum, line);
        }
    }
    cast(sums.map(R::of))
}

/// How much of a cell is pooled.
#[inline(always)]
fn top(crossings: Crossings) -> i16 {
    ONE * i16::from(crossings.is_promising())
}

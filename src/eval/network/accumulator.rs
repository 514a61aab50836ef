//! The first layer's sums for a board, kept up to date through its moves.

use std::mem;

use bytemuck::Zeroable;

use super::{CellLines, Network, ONE, Packed, Regions, Views};
use crate::board::{
    Board, Cell, Crossings, ForcingCells, LineKey, LiveSegment, LiveSegments, Record, Stamps,
};
use crate::cpu::{self, Simd, Words};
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
pub(super) struct Accumulator<'a> {
    packed: &'a Packed,
    /// Where in `sums` each cell is now.
    places: Vec<u32>,
    /// The first `top` are in use; the rest are kept for their memory.
    sums: Vec<Views<Words>>,
    /// For each of `sums`: its cell, and the place that the cell had before.
    replaced: Vec<(Cell, u32)>,
    top: usize,
    regions: Regions,
    stamps: Stamps,
    /// One for the starting position, and one for each of `ply` moves. The rest are kept for their
    /// memory.
    frames: Vec<Frame>,
    ply: usize,
    /// Grows whenever the position changes.
    version: u64,
}

#[derive(Default)]
struct Frame {
    /// The features of each region's promising cells, summed.
    regions: Vec<Views<Words>>,
    segments: LiveSegments,
    forcing: ForcingCells,
    /// How many sums were in use before the move.
    base: usize,
}

impl<'a> Accumulator<'a> {
    /// Starts from `board`, on which no move has been made.
    pub(super) fn new(packed: &'a Packed, board: &Board) -> Self {
        let network = &packed.network;
        let mut regions = Regions::default();
        regions.extend(board);
        let mut root = Frame {
            regions: vec![Views::zeroed(); regions.count()],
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
                sums.extend([Views::zeroed(), sum_lines(simd, network, &BLANK_LINES)]);
                for cell in board.empty_cells() {
                    let views = sum_lines(simd, network, &board.lines(cell));
                    places[cell.index()] = sums.len() as u32;
                    sums.push(views);
                    let top = top(board.crossings(cell));
                    for (pooled, view) in root.regions[regions.of(cell)].iter_mut().zip(views) {
                        *pooled = simd.add(*pooled, simd.clip(view, top));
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

    /// One player's view of a cell, clipped.
    #[inline(always)]
    pub(super) fn features(&self, simd: Simd, cell: Cell, view: usize) -> Words {
        simd.clip(self.sums_of(cell)[view], ONE)
    }

    /// A cell before clipping.
    #[inline(always)]
    fn sums_of(&self, cell: Cell) -> &Views<Words> {
        &self.sums[self.places[cell.index()] as usize]
    }

    /// The same for each cell of `segment`.
    #[inline(always)]
    pub(super) fn sums_in(&self, segment: &LiveSegment) -> [&Views<Words>; 3] {
        let [a, b, c] = segment.cells;
        [self.sums_of(a), self.sums_of(b), self.sums_of(c)]
    }

    pub(super) fn regions(&self) -> &Regions {
        &self.regions
    }

    /// Regions past the end of these hold nothing yet.
    pub(super) fn region_sums(&self) -> &[Views<Words>] {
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
        frame.regions.resize(self.regions.count(), Views::zeroed());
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
        let pooled = &mut region_sums[regions[played.index()] as usize];
        for (pooled, view) in pooled.iter_mut().zip(sums[replaced as usize]) {
            *pooled = simd.sub(*pooled, simd.clip(view, top(record.covered())));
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
                let (old, new) = (&sums[replaced as usize], &mut new_sums[count % ROOM]);
                let pooled = &mut region_sums[regions[cell.index()] as usize];
                let tops = [top(line.change.before), top(line.change.after)];
                let (from, to) = (line.before.views(rows), line.after.views(rows));
                for view in 0..2 {
                    new[view] = simd.add(old[view], simd.sub(*to[view], *from[view]));
                    let gain =
                        simd.sub(simd.clip(new[view], tops[1]), simd.clip(old[view], tops[0]));
                    pooled[view] = simd.add(pooled[view], gain);
                }
                count += 1;
            },
        );
        self.top += count;
    }

    #[cold]
    fn make_room(&mut self, sums: usize) {
        let (sums, frames) = (sums.max(self.sums.len()), self.frames.len());
        self.sums.resize(sums, Views::zeroed());
        self.replaced.resize(sums, Default::default());
        (self.frames).resize_with(frames.max(self.ply + 2), Frame::default);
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
                self.sums[self.top] = sum_lines(Simd::BASELINE, &self.packed.network, &lines);
                (place, self.top) = (self.top as u32, self.top + 1);
            }
            self.places.push(place);
        }
        self.regions.extend(board);
    }
}

/// A cell before clipping.
#[inline(always)]
fn sum_lines(simd: Simd, network: &Network, lines: &CellLines) -> Views<Words> {
    let mut sums = [network.cell_bias; 2];
    for (direction, [black, white]) in Direction::ALL.into_iter().zip(lines) {
        let rows = &network.lines[usize::from(direction.is_diagonal())];
        for (view, sum) in sums.iter_mut().enumerate() {
            let line = simd.add(rows[black.index()][view], rows[white.index()][1 - view]);
            *sum = simd.add(*sum, line);
        }
    }
    sums
}

/// How much of a cell is pooled.
#[inline(always)]
fn top(crossings: Crossings) -> i16 {
    ONE * i16::from(crossings.is_promising())
}

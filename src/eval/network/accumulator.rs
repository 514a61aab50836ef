//! The first layer's sums for a board, kept up to date through its moves.

use std::mem;

use bytemuck::Zeroable;

use super::{CellLines, Network, ONE, Packed, Regions, Views};
use crate::board::{Board, Cell, Crossings, ForcingCells, LineKey, LiveSegments, Record, Stamps};
use crate::cpu::{self, Simd, Words};
use crate::game::Direction;

/// The place of every stone: it has no features.
const STONE: u32 = 0;
/// The place of every cell that sees nothing.
const BLANK: u32 = 1;
/// No move stacks more sums.
const ROOM: usize = Record::MOST_NEIGHBORS + 1;
const BLANK_LINES: CellLines = [[LineKey::BLANK; 2]; 4];

/// Follows a [`Board`]. A move stacks new sums for the cells that see it, so taking it back copies
/// nothing. Views here are black's first.
pub(super) struct Accumulator<'a> {
    packed: &'a Packed,
    seats: Vec<Seat>,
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
    /// So many of those moves are still on the board.
    kept: usize,
    /// Grows whenever the position changes.
    version: u64,
}

/// Where a cell's sums are.
#[derive(Clone, Copy)]
struct Seat {
    /// In `sums`, for now.
    place: u32,
    region: u32,
}

/// The sums of each cell of one position.
#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    seats: &'a [Seat],
    sums: &'a [Views<Words>],
}

impl<'a> Cells<'a> {
    /// A cell before clipping.
    #[inline(always)]
    pub(super) fn sums(self, cell: Cell) -> &'a Views<Words> {
        &self.sums[self.seats[cell.index()].place as usize]
    }

    #[inline(always)]
    pub(super) fn region(self, cell: Cell) -> usize {
        self.seats[cell.index()].region as usize
    }
}

#[derive(Default)]
struct Frame {
    /// The features of each region's promising cells, summed.
    regions: Vec<Views<Words>>,
    /// All regions from this one on are zero. The unbounded board has many that few lines reach.
    untouched: usize,
    segments: LiveSegments,
    forcing: ForcingCells,
    /// How many sums were in use before the move.
    base: usize,
}

impl Frame {
    /// Takes over the sums of `last`, with room for `count` regions.
    #[inline(always)]
    fn copy_regions(&mut self, last: &Self, count: usize) {
        self.regions.resize(count, Views::zeroed());
        self.regions[..last.untouched].copy_from_slice(&last.regions[..last.untouched]);
        for stale in last.untouched..self.untouched {
            self.regions[stale] = Views::zeroed();
        }
        self.untouched = last.untouched;
    }
}

impl<'a> Accumulator<'a> {
    /// Starts from `board`, on which no move has been made.
    pub(super) fn new(packed: &'a Packed, board: &Board) -> Self {
        let network = &packed.network;
        let mut regions = Regions::default();
        regions.extend(board);
        let mut root = Frame {
            regions: vec![Views::zeroed(); regions.count()],
            untouched: regions.count(),
            segments: LiveSegments::at_root(board),
            forcing: ForcingCells::default(),
            base: 0,
        };
        let seat = |&region| Seat {
            place: STONE,
            region,
        };
        let mut seats: Vec<_> = regions.of_cells().iter().map(seat).collect();
        let mut sums = Vec::with_capacity(2 * seats.len());
        cpu::fastest(
            #[inline(always)]
            |simd| {
                if packed.has_connections {
                    root.forcing.find(simd, board);
                }
                sums.extend([Views::zeroed(), sum_lines(simd, network, &BLANK_LINES)]);
                for cell in board.empty_cells() {
                    let views = sum_lines(simd, network, &board.lines(cell));
                    seats[cell.index()].place = sums.len() as u32;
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
            seats,
            replaced: vec![Default::default(); sums.len()],
            top: sums.len(),
            sums,
            regions,
            stamps: Stamps::default(),
            frames: vec![root],
            ply: 0,
            kept: 0,
            version: 0,
        }
    }

    /// Forgets all but the first `ply` moves.
    #[inline]
    pub(super) fn rewind(&mut self, ply: usize) {
        self.kept = self.kept.min(ply);
    }

    #[inline(always)]
    fn take_back_to(&mut self, ply: usize) {
        if ply < self.ply {
            let (base, seats) = (self.frames[ply + 1].base, &mut self.seats[..]);
            for &(cell, place) in self.replaced[base..self.top].iter().rev() {
                seats[cell.index()].place = place;
            }
            (self.top, self.ply) = (base, ply);
            self.version += 1;
        }
    }

    #[inline(always)]
    pub(super) fn catch_up(&mut self, simd: Simd, board: &Board) {
        self.take_back_to(self.kept.min(board.ply()));
        self.kept = board.ply();
        if self.seats.len() < board.cell_count() {
            self.add_cells(board);
        }
        for record in &board.records()[self.ply..] {
            self.follow(simd, board, record);
        }
    }

    pub(super) fn version(&self) -> u64 {
        self.version
    }

    /// A caller that cuts its own slices to the same `count` of cells has one bounds check for all.
    #[inline(always)]
    pub(super) fn cells(&self, count: usize) -> Cells<'_> {
        Cells {
            seats: &self.seats[..count],
            sums: &self.sums,
        }
    }

    pub(super) fn regions(&self) -> &Regions {
        &self.regions
    }

    /// Regions past the end of these hold nothing yet.
    pub(super) fn region_sums(&self) -> &[Views<Words>] {
        let frame = &self.frames[self.ply];
        &frame.regions[..frame.untouched]
    }

    pub(super) fn segments(&self) -> &LiveSegments {
        &self.frames[self.ply].segments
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
        frame.copy_regions(last, self.regions.count());
        frame.base = self.top;
        (self.ply, self.version) = (self.ply + 1, self.version + 1);
        if let Some(played) = record.cell {
            simd.apart(
                #[inline(always)]
                |simd| self.stack_cells(simd, board, record, played),
            );
        }
        // These come last, so that their missed branches overlap the sums.
        let [last, frame, ..] = &mut self.frames[self.ply - 1..] else {
            unreachable!("there is room for a frame");
        };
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
    }

    #[inline(always)]
    fn stack_cells(&mut self, simd: Simd, board: &Board, record: &Record, played: Cell) {
        let (seats, sums) = (&mut self.seats[..], &mut self.sums[..]);
        let (undoing, mut next) = (&mut self.replaced[..sums.len()], self.top);
        let frame = &mut self.frames[self.ply];
        let (region_sums, mut last_region) = (&mut frame.regions[..], 0);

        let seat = &mut seats[played.index()];
        let replaced = mem::replace(&mut seat.place, STONE);
        for (pooled, view) in region_sums[seat.region as usize]
            .iter_mut()
            .zip(sums[replaced as usize])
        {
            *pooled = simd.sub(*pooled, simd.clip(view, top(record.covered())));
        }
        undoing[next] = (played, replaced);
        next += 1;

        let lines = &*self.packed.lines;
        board.for_each_line_change(
            record,
            #[inline(always)]
            |line| {
                let (seat, rows) = (
                    &mut seats[line.cell.index()],
                    &lines[usize::from(line.is_diagonal)],
                );
                let (replaced, region) = (mem::replace(&mut seat.place, next as u32), seat.region);
                undoing[next] = (line.cell, replaced);
                let (old, pooled) = (sums[replaced as usize], &mut region_sums[region as usize]);
                let tops = [top(line.change.before), top(line.change.after)];
                let (from, to) = (line.before.views(rows), line.after.views(rows));
                for view in 0..2 {
                    let new = simd.add(old[view], simd.sub(*to[view], *from[view]));
                    let gain = simd.sub(simd.clip(new, tops[1]), simd.clip(old[view], tops[0]));
                    (sums[next][view], pooled[view]) = (new, simd.add(pooled[view], gain));
                }
                (next, last_region) = (next + 1, last_region.max(region));
            },
        );
        (self.top, frame.untouched) = (next, frame.untouched.max(last_region as usize + 1));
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
        self.regions.extend(board);
        for index in self.seats.len()..board.cell_count() {
            let (lines, mut place) = (board.root_lines(Cell::new(index)), BLANK);
            // One that sees a neutral stone needs sums of its own, below those of every move.
            if lines != BLANK_LINES {
                self.take_back_to(0);
                self.make_room(self.top + 1);
                self.sums[self.top] = sum_lines(Simd::BASELINE, &self.packed.network, &lines);
                (place, self.top) = (self.top as u32, self.top + 1);
            }
            let region = self.regions.of_cells()[index];
            self.seats.push(Seat { place, region });
        }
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

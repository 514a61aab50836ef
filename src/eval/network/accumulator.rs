//! The NNUE accumulator: the first layer's sums for a board, kept up to date through its moves.

use std::mem;

use super::kernels::{Kernels, Line, clipped};
use super::{FRACTION_BITS, Head, Hidden, Network, ONE, POOL_DIVISOR, VIEW, Views, signal};
use crate::board::{Board, Cell, Crossings, LineKey, Record};
use crate::eval::Term;

/// Follows a [`Board`]. A move stacks new sums for the cells that see it, so taking it back copies
/// nothing. Views here are black's first.
pub(in crate::eval) struct Accumulator<'a> {
    network: &'a Network,
    pub(super) kernels: Kernels,
    /// Where in `sums` each cell is now.
    places: Vec<u32>,
    /// The first `top` are in use; the rest are kept for their memory.
    sums: Vec<Views<i16>>,
    /// For each of `sums`: its cell, and the place that the cell had before.
    replaced: Vec<(Cell, u32)>,
    top: usize,
    /// One for the starting position, and one for each move since.
    frames: Vec<Frame>,
}

#[derive(Clone, Copy)]
struct Frame {
    pool: Views<i32>,
    /// How many sums were in use before the move.
    base: usize,
}

impl<'a> Accumulator<'a> {
    pub(in crate::eval) fn new(network: &'a Network, board: &Board) -> Self {
        let mut accumulator = Self {
            network,
            kernels: Kernels::fastest(),
            places: Vec::new(),
            sums: Vec::new(),
            replaced: Vec::new(),
            top: 0,
            frames: Vec::new(),
        };
        accumulator.add_cells(board);
        let mut pool = Views::default();
        board.for_each_promising(|cell, _| {
            widen_into(&mut pool, &clipped(accumulator.sums_of(cell), ONE));
        });
        accumulator.frames.push(Frame { pool, base: 0 });
        accumulator
    }

    /// Forgets all but the first `ply` moves.
    #[inline]
    pub(in crate::eval) fn rewind(&mut self, ply: usize) {
        if let Some(&Frame { base, .. }) = self.frames.get(ply + 1) {
            for &(cell, place) in self.replaced[base..self.top].iter().rev() {
                self.places[cell.index()] = place;
            }
            self.top = base;
            self.frames.truncate(ply + 1);
        }
    }

    /// The network's part of the score for the side to move, in points.
    #[inline(always)]
    pub(in crate::eval) fn evaluate(&mut self, board: &Board) -> i32 {
        let (head, hidden) = self.digest(board);
        ((head.value(&hidden) >> FRACTION_BITS) * Term::POINTS_A_NAT) >> FRACTION_BITS
    }

    #[inline(always)]
    pub(in crate::eval) fn query(&mut self, board: &Board) -> Query<'_> {
        let (head, hidden) = self.digest(board);
        Query {
            weights: head.query(self.kernels, &hidden).turned(board.to_move()),
            kernels: self.kernels,
            places: &self.places,
            sums: &self.sums,
        }
    }

    #[inline(always)]
    fn digest(&mut self, board: &Board) -> (&'a Head<i16>, Hidden) {
        self.rewind(board.ply());
        if self.places.len() < board.cell_count() {
            self.add_cells(board);
        }
        for record in &board.records()[self.frames.len() - 1..] {
            self.follow(board, record);
        }
        let (us, sums) = (board.to_move(), self.frames[board.ply()].pool);
        let (mut pool, sums) = ([0; 2 * VIEW], sums.turned(us));
        for (lane, sum) in pool.iter_mut().zip(sums.flat()) {
            *lane = signal(sum >> POOL_DIVISOR.ilog2());
        }
        let (head, threats) = (&self.network.heads[us], Head::<i16>::threat_row(board));
        (head, head.digest(self.kernels, &pool, threats))
    }

    #[inline(always)]
    fn follow(&mut self, board: &Board, record: &Record) {
        let (mut pool, base) = (self.frames[self.frames.len() - 1].pool, self.top);
        if let Some(played) = record.cell {
            let mut gain = clipped(self.sums_of(played), top(record.covered()));
            gain.flat_mut().iter_mut().for_each(|lane| *lane = -*lane);
            self.stack_neighbors(board, record, &mut gain);
            widen_into(&mut pool, &gain);
        }
        self.frames.push(Frame { pool, base });
    }

    #[inline(always)]
    fn stack_neighbors(&mut self, board: &Board, record: &Record, gain: &mut Views<i16>) {
        self.make_room(Record::MOST_NEIGHBORS);
        let (kernels, rows, mut next) = (self.kernels, &self.network.lines[..], self.top);
        let (places, sums) = (&mut self.places[..], &mut self.sums[..]);
        let replaced = &mut self.replaced[..sums.len()];
        board.for_each_line_change(
            record,
            #[inline(always)]
            |seen| {
                let row = |key: LineKey| &rows[key.index()];
                let line = |[black, white]: [_; 2], crossings| Line {
                    rows: [row(black), row(white)],
                    top: top(crossings),
                };
                let old = line(seen.before, seen.change.before);
                let new = line(seen.after, seen.change.after);
                let place = mem::replace(&mut places[seen.cell.index()], next as u32);
                sums[next] = kernels.replace_line(&sums[place as usize], [old, new], gain);
                replaced[next] = (seen.cell, place);
                next += 1;
            },
        );
        self.top = next;
    }

    #[inline(always)]
    fn sums_of(&self, cell: Cell) -> &Views<i16> {
        &self.sums[self.places[cell.index()] as usize]
    }

    #[inline(always)]
    fn make_room(&mut self, sums: usize) {
        if self.sums.len() < self.top + sums {
            self.sums.resize(self.top + sums, Views::default());
            self.replaced.resize(self.top + sums, Default::default());
        }
    }

    /// The unbounded board gains cells as it is searched. They go below the sums of every move.
    #[cold]
    fn add_cells(&mut self, board: &Board) {
        self.rewind(0);
        self.make_room(board.cell_count() - self.places.len());
        for index in self.places.len()..board.cell_count() {
            self.sums[index] = self.network.sums(&board.root_lines(Cell::new(index)));
            self.places.push(index as u32);
        }
        self.top = self.places.len();
    }
}

/// How much of a cell is pooled.
#[inline(always)]
fn top(crossings: Crossings) -> i16 {
    ONE * i16::from(crossings.is_promising())
}

#[inline(always)]
fn widen_into(pool: &mut Views<i32>, gain: &Views<i16>) {
    for (sum, &gain) in pool.flat_mut().iter_mut().zip(gain.flat()) {
        *sum += i32::from(gain);
    }
}

/// The network's part of the scores of one position's moves.
#[derive(Clone, Copy)]
pub(in crate::eval) struct Query<'a> {
    weights: Views<i16>,
    kernels: Kernels,
    places: &'a [u32],
    sums: &'a [Views<i16>],
}

impl Query<'_> {
    /// In [`Term::PER_NAT`].
    #[inline(always)]
    pub(in crate::eval) fn score(&self, cell: Cell) -> i32 {
        let sums = &self.sums[self.places[cell.index()] as usize];
        self.kernels.match_cell(sums, &self.weights) >> (2 * FRACTION_BITS - Term::PER_NAT.ilog2())
    }
}

//! From the accumulator to the scores of a position and of its moves.

use std::slice;

use bytemuck::Zeroable;

use super::groups::Groups;
use super::packed::{Dense, Matrices};
use super::{Accumulator, Cells, FRACTION_BITS, Group, Head, LARGEST_SIGNAL, ONE, Packed, Views};
use crate::board::{Board, Cell, Connections};
use crate::cpu::{Simd, Words};
use crate::eval::{Term, Uncertainty};

/// The network's part of the evaluation of a board, through its moves.
pub(in crate::eval) struct Inference<'a> {
    packed: &'a Packed,
    accumulator: Accumulator<'a>,
    /// The version of the accumulator that the next three fields are for.
    digested: Option<u64>,
    groups: Groups,
    connections: Connections,
    hidden: Words,
    /// What its region, and what its segments and connections, put into a cell's context.
    region_echoes: Vec<Words>,
    line_echoes: Vec<Words>,
    /// The cells whose `line_echoes` are not zero.
    echoed: Vec<[Cell; 3]>,
}

impl<'a> Inference<'a> {
    pub(in crate::eval) fn new(packed: &'a Packed, board: &Board) -> Self {
        Self {
            packed,
            accumulator: Accumulator::new(packed, board),
            digested: None,
            groups: Groups::default(),
            connections: Connections::default(),
            hidden: Words::zeroed(),
            region_echoes: Vec::new(),
            line_echoes: Vec::new(),
            echoed: Vec::new(),
        }
    }

    /// Forgets all but the first `ply` moves.
    #[inline]
    pub(in crate::eval) fn rewind(&mut self, ply: usize) {
        self.accumulator.rewind(ply);
    }

    /// For the side to move, in points.
    #[inline(always)]
    pub(in crate::eval) fn evaluate(&mut self, simd: Simd, board: &Board) -> (i32, Uncertainty) {
        let (head, matrices) = self.digest(simd, board);
        let (deep, hidden) = (slice::from_ref(&matrices.deep), self.hidden);
        let deep = Dense::apply(simd, deep, slice::from_ref(&self.hidden), head.deep_bias);
        let layers = [hidden, simd.clip(deep, LARGEST_SIGNAL)];
        let uncertainty = Uncertainty::beyond_usual(
            points(simd, &layers, &head.uncertainty[0]),
            points(simd, &layers, &head.uncertainty[1]),
        );
        (points(simd, &layers, &head.value), uncertainty)
    }

    #[inline(always)]
    pub(in crate::eval) fn query(&mut self, simd: Simd, board: &Board) -> Query<'_> {
        let (head, matrices) = self.digest(simd, board);
        simd.apart(
            #[inline(always)]
            |simd| self.echo(simd, board, head),
        );
        let (mut weights, hidden) = (head.query_bias, slice::from_ref(&self.hidden));
        for (row, matrix) in weights.iter_mut().zip(&matrices.query) {
            let sum = Dense::apply(simd, slice::from_ref(matrix), hidden, *row);
            let floored = simd.max(sum, Words::splat(-LARGEST_SIGNAL));
            *row = simd.min(floored, Words::splat(LARGEST_SIGNAL));
        }
        let us = board.to_move();
        Query {
            simd,
            cells: self.accumulator.cells(board.cell_count()),
            region_echoes: &self.region_echoes,
            line_echoes: &self.line_echoes[..board.cell_count()],
            features: [weights[us as usize], weights[!us as usize]],
            context: weights[2],
            shares: [
                as_factor(simd, head.context[us]),
                as_factor(simd, head.context[!us]),
            ],
        }
    }

    /// Brings the hidden layer up to date, and gives the weights of the side to move.
    #[inline(always)]
    fn digest(&mut self, simd: Simd, board: &Board) -> (&'a Head<Words>, &'a Matrices) {
        let (head, matrices) = self.packed.head(board.to_move());
        // One copy of the code serves both the score and the query, which spares the cache.
        simd.run(
            #[inline(always)]
            |simd| self.catch_up(simd, board, head, matrices),
        );
        (head, matrices)
    }

    #[inline(always)]
    fn catch_up(&mut self, simd: Simd, board: &Board, head: &Head<Words>, matrices: &Matrices) {
        self.accumulator.catch_up(simd, board);
        let version = Some(self.accumulator.version());
        if self.digested != version {
            self.digested = version;
            // They come first, so that their lookups overlap the pools.
            simd.apart(
                #[inline(always)]
                |simd| (self.connections).find(simd, board, self.accumulator.forcing_cells()),
            );
            let pools = (self.groups).pools(simd, &self.accumulator, board, (head, matrices));
            let bias = self.hidden_bias(simd, board, head);
            let hidden = Dense::apply(simd, &matrices.hidden, &pools, bias);
            self.hidden = simd.clip(hidden, LARGEST_SIGNAL);
        }
    }

    #[inline(always)]
    fn hidden_bias(&self, simd: Simd, board: &Board, head: &Head<Words>) -> Words {
        let (us, mut bias) = (board.to_move(), head.threats[Head::threat_row(board)]);
        for connection in self.connections.all() {
            let rows = &head.connections[usize::from(connection.owner != us)];
            bias = simd.add(bias, rows[usize::from(connection.class)]);
        }
        bias
    }

    /// Sends each group's output back to its cells.
    #[inline(always)]
    fn echo(&mut self, simd: Simd, board: &Board, head: &Head<Words>) {
        (self.line_echoes).resize(board.cell_count(), Words::zeroed());
        let (us, echoes) = (board.to_move(), &mut self.line_echoes[..]);
        for cells in &self.echoed {
            for cell in cells {
                echoes[cell.index()] = Words::zeroed();
            }
        }
        let segments = self.accumulator.segments().all();
        self.echoed.resize(segments.len(), Default::default());
        for ((&segment, &output), cells) in segments
            .iter()
            .zip(self.groups.segment_outputs())
            .zip(&mut self.echoed)
        {
            let share = head.echoes[Group::of(segment, us).class];
            let echo = times(simd, output, as_factor(simd, share));
            *cells = segment.cells();
            for cell in segment.cells() {
                echoes[cell.index()] = simd.add(echoes[cell.index()], echo);
            }
        }
        for connection in self.connections.all() {
            let rows = &head.connection_echoes[usize::from(connection.owner != us)];
            let (echo, [a, b]) = (rows[usize::from(connection.class)], connection.cells);
            for cell in [a, b] {
                echoes[cell.index()] = simd.add(echoes[cell.index()], echo);
            }
            self.echoed.push([a, b, b]);
        }

        let share = as_factor(simd, head.echoes[Group::REGION.class]);
        self.region_echoes.clear();
        (self.region_echoes).resize(self.accumulator.regions().count(), head.context_bias);
        for (region, &output) in self.groups.region_outputs() {
            let sum = &mut self.region_echoes[region];
            *sum = simd.add(*sum, times(simd, output, share));
        }
    }
}

/// The network's part of the scores of one position's moves. Views here are black's first.
#[derive(Clone, Copy)]
pub(in crate::eval) struct Query<'a> {
    simd: Simd,
    cells: Cells<'a>,
    region_echoes: &'a [Words],
    line_echoes: &'a [Words],
    /// The weights of a cell's features and of its context.
    features: Views<Words>,
    context: Words,
    /// The share of the features in the context.
    shares: Views<Words>,
}

impl Query<'_> {
    /// In [`Term::PER_NAT`].
    #[inline(always)]
    pub(in crate::eval) fn score(&self, cell: Cell) -> i32 {
        let (simd, region) = (self.simd, self.cells.region(cell));
        let mut context = simd.add(self.region_echoes[region], self.line_echoes[cell.index()]);
        let mut sums = Zeroable::zeroed();
        for (view, &sum) in self.cells.sums(cell).iter().enumerate() {
            let features = simd.clip(sum, ONE);
            context = simd.add(context, times(simd, features, self.shares[view]));
            sums = simd.add_longs(sums, simd.dot_pairs(features, self.features[view]));
        }
        sums = simd.add_longs(sums, simd.dot_pairs(simd.clip(context, ONE), self.context));
        simd.sum(sums) >> (2 * FRACTION_BITS - Term::PER_NAT.ilog2())
    }
}

/// One output of the two hidden `layers`.
#[inline(always)]
fn points(simd: Simd, layers: &[Words; 2], weights: &[Words; 2]) -> i32 {
    let sum = simd.sum(simd.add_longs(
        simd.dot_pairs(layers[0], weights[0]),
        simd.dot_pairs(layers[1], weights[1]),
    ));
    ((sum >> FRACTION_BITS) * Term::POINTS_A_NAT) >> FRACTION_BITS
}

/// Sixteen times a `weight`, for [`times`].
#[inline(always)]
fn as_factor(simd: Simd, weight: Words) -> Words {
    quadrupled(simd, quadrupled(simd, weight))
}

/// A `signal` of at most four, times a weight, to the nearest unit.
#[inline(always)]
fn times(simd: Simd, signal: Words, factor: Words) -> Words {
    simd.mul_round(quadrupled(simd, signal), factor)
}

#[inline(always)]
fn quadrupled(simd: Simd, words: Words) -> Words {
    let twice = simd.add(words, words);
    simd.add(twice, twice)
}

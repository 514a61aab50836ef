//! From the accumulator to the scores of a position and of its moves.

use std::slice;

use bytemuck::{Zeroable, cast, cast_slice};

use super::accumulator::CellSums;
use super::groups::Groups;
use super::packed::{Dense, Matrices};
use super::{Accumulator, FRACTION_BITS, Group, Head, LARGEST_SIGNAL, ONE, Packed};
use crate::board::{Board, Cell, Connections};
use crate::cpu::{LANES, Row, Simd, Words};
use crate::eval::{Term, Uncertainty};

/// A network with rows of one width, on one board.
pub(in crate::eval) struct Inference<'a, R: Row> {
    packed: &'a Packed,
    accumulator: Accumulator<'a, R>,
    /// The version of the accumulator that the next three fields are for.
    digested: Option<u64>,
    groups: Groups<R>,
    connections: Connections,
    hidden: Words,
    /// What its region, and what its segments and connections, put into a cell's context.
    region_echoes: Vec<R>,
    line_echoes: Vec<R>,
    /// The cells whose `line_echoes` are not zero.
    echoed: Vec<[Cell; 3]>,
}

impl<'a, R: Row> Inference<'a, R> {
    pub(super) fn new(packed: &'a Packed, board: &Board) -> Self {
        Self {
            packed,
            accumulator: Accumulator::new(packed, board),
            digested: None,
            groups: Groups::new(),
            connections: Connections::default(),
            hidden: Words::zeroed(),
            region_echoes: Vec::new(),
            line_echoes: Vec::new(),
            echoed: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn rewind(&mut self, ply: usize) {
        self.accumulator.rewind(ply);
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, simd: Simd, board: &Board) -> (i32, Uncertainty) {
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
    pub(super) fn query(&mut self, simd: Simd, board: &Board) -> Query<'_, R> {
        let (head, matrices) = self.digest(simd, board);
        simd.apart(
            #[inline(always)]
            |simd| self.echo(simd, board, head),
        );
        let (mut vectors, hidden) = ([Words::zeroed(); 3], slice::from_ref(&self.hidden));
        for (vector, (matrix, bias)) in vectors.iter_mut().zip(&matrices.query) {
            let sum = Dense::apply(simd, slice::from_ref(matrix), hidden, *bias);
            let floored = simd.max(sum, Words::splat(-LARGEST_SIGNAL));
            *vector = simd.min(floored, Words::splat(LARGEST_SIGNAL));
        }
        let (us, weights): (_, &[R]) = (board.to_move(), cast_slice(&vectors));
        let shares = [
            as_factor(simd, head.context[us]),
            as_factor(simd, head.context[!us]),
        ];
        Query {
            simd,
            sums: self.accumulator.cell_sums(),
            regions: &self.accumulator.regions().of_cells()[..self.line_echoes.len()],
            region_echoes: &self.region_echoes,
            line_echoes: &self.line_echoes,
            features: cast([weights[us as usize], weights[!us as usize]]),
            context: weights[2],
            shares: cast([R::of(shares[0]), R::of(shares[1])]),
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
            let pools =
                (self.groups).pools(simd, &self.accumulator, board.to_move(), (head, matrices));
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
        (self.line_echoes).resize(board.cell_count(), R::zeroed());
        for cell in self.echoed.drain(..).flatten() {
            self.line_echoes[cell.index()] = R::zeroed();
        }
        let (us, echoes) = (board.to_move(), &mut self.line_echoes[..]);
        for (kind, owner) in [us, !us].into_iter().enumerate() {
            let segments = self.accumulator.segments(owner);
            for (segment, &output) in segments.iter().zip(self.groups.segment_outputs(kind)) {
                let share = head.echoes[Group::of(segment, us).class];
                let echo = times(simd, output.whole(), as_factor(simd, share));
                for cell in segment.cells {
                    add_to(simd, &mut echoes[cell.index()], echo);
                }
            }
            (self.echoed).extend(segments.iter().map(|segment| segment.cells));
        }
        for connection in self.connections.all() {
            let rows = &head.connection_echoes[usize::from(connection.owner != us)];
            let (echo, [a, b]) = (rows[usize::from(connection.class)], connection.cells);
            for cell in [a, b] {
                add_to(simd, &mut echoes[cell.index()], echo);
            }
            self.echoed.push([a, b, b]);
        }

        let share = as_factor(simd, head.echoes[Group::REGION.class]);
        self.region_echoes.clear();
        (self.region_echoes).resize(self.accumulator.regions().count(), R::of(head.context_bias));
        for (region, &output) in self.groups.region_outputs() {
            add_to(
                simd,
                &mut self.region_echoes[region],
                times(simd, output.whole(), share),
            );
        }
    }
}

/// Scores the moves of one position. Views here are black's first.
#[derive(Clone, Copy)]
pub(in crate::eval) struct Query<'a, R: Row> {
    simd: Simd,
    sums: CellSums<'a, R>,
    regions: &'a [u32],
    region_echoes: &'a [R],
    line_echoes: &'a [R],
    /// The weights of a cell's features and of its context.
    features: R::Pair,
    context: R,
    /// The share of the features in the context.
    shares: R::Pair,
}

impl<R: Row> Query<'_, R> {
    #[inline(always)]
    pub(in crate::eval) fn score(&self, cell: Cell) -> i32 {
        let (simd, views) = (self.simd, self.sums.of(cell).as_ref());
        let (mut context, mut sums) = (Words::zeroed(), Zeroable::zeroed());
        for (i, &words) in views.iter().enumerate() {
            let features = simd.clip(words, ONE);
            context = simd.add(context, times(simd, features, self.shares.as_ref()[i]));
            sums = simd.add_longs(sums, simd.dot_pairs(features, self.features.as_ref()[i]));
        }
        if R::LANES < LANES {
            context = simd.add(context, context.upper());
        }
        let region = self.regions[cell.index()] as usize;
        context = simd.add(context, self.region_echoes[region].whole());
        context = simd.add(context, self.line_echoes[cell.index()].whole());
        let matched = simd.dot_pairs(simd.clip(context, ONE), self.context.whole());
        sums = simd.add_longs(sums, cast(R::of(cast(matched)).whole()));
        simd.sum(sums) >> (2 * FRACTION_BITS - Term::PER_NAT.ilog2())
    }
}

#[inline(always)]
fn add_to<R: Row>(simd: Simd, sum: &mut R, term: Words) {
    *sum = R::of(simd.add(sum.whole(), term));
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

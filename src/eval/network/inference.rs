//! From the accumulator to the scores of a position and of its moves.

use std::slice;

use bytemuck::{Zeroable, cast};

use super::packed::{Dense, Matrices, Mixer};
use super::{
    Accumulator, CELL_POOL_DIVISOR, FRACTION_BITS, GROUP_POOL_DIVISOR, Group, Head,
    LARGEST_GROUP_OUTPUT, LARGEST_GROUP_POOL, LARGEST_SIGNAL, ONE, POOLS, Packed, REGION_DIVISOR,
    Views,
};
use crate::board::{Board, Cell};
use crate::cpu::{Bytes, Simd, Words};
use crate::eval::{Term, Uncertainty};
use crate::game::Color;

/// The network's part of the evaluation of a board, through its moves.
pub(in crate::eval) struct Inference<'a> {
    packed: &'a Packed,
    accumulator: Accumulator<'a>,
    /// The version of the accumulator that the next three fields are for.
    digested: Option<u64>,
    /// Both are for each live segment, and then for each region.
    inputs: Vec<Bytes>,
    outputs: Vec<Words>,
    hidden: Words,
    /// What its region, and what its segments, put into a cell's context.
    region_echoes: Vec<Words>,
    segment_echoes: Vec<Words>,
    /// The cells whose `segment_echoes` are not zero.
    echoed: Vec<[Cell; 3]>,
}

impl<'a> Inference<'a> {
    pub(in crate::eval) fn new(packed: &'a Packed, board: &Board) -> Self {
        Self {
            packed,
            accumulator: Accumulator::new(&packed.network, board),
            digested: None,
            inputs: Vec::new(),
            outputs: Vec::new(),
            hidden: Words::zeroed(),
            region_echoes: Vec::new(),
            segment_echoes: Vec::new(),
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
        self.echo(simd, board, head);
        let (mut weights, hidden) = (head.query_bias, slice::from_ref(&self.hidden));
        for (row, matrix) in weights.iter_mut().zip(&matrices.query) {
            let sum = Dense::apply(simd, slice::from_ref(matrix), hidden, *row);
            let floored = simd.max(sum, Words::splat(-LARGEST_SIGNAL));
            *row = simd.min(floored, Words::splat(LARGEST_SIGNAL));
        }
        let us = board.to_move();
        Query {
            simd,
            inference: self,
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
        let us = board.to_move();
        let (head, matrices) = self.packed.head(us);
        self.accumulator.catch_up(simd, board);
        let version = Some(self.accumulator.version());
        if self.digested != version {
            self.digested = version;
            let cells = self.gather(simd, us);
            let pools = self.mix(simd, us, head, matrices, cells);
            let bias = head.threats[Head::threat_row(board)];
            let hidden = Dense::apply(simd, &matrices.hidden, &pools, bias);
            self.hidden = simd.clip(hidden, LARGEST_SIGNAL);
        }
        (head, matrices)
    }

    /// Sums the cells of each group into its input, and gives the sum of all promising cells.
    #[inline(always)]
    fn gather(&mut self, simd: Simd, us: Color) -> Views<Words> {
        let (accumulator, views) = (&self.accumulator, [us as usize, !us as usize]);
        let (segments, regions) = (accumulator.segments(), accumulator.region_sums());
        if self.inputs.len() < segments.len() + regions.len() {
            (self.inputs).resize(segments.len() + regions.len(), Bytes::zeroed());
            self.outputs.resize(self.inputs.len(), Words::zeroed());
        }
        let (segment_inputs, region_inputs) = self.inputs.split_at_mut(segments.len());
        for (input, segment) in segment_inputs.iter_mut().zip(segments) {
            let cell = |index: usize| accumulator.sums_of(segment.cells[index]);
            let (a, b, c) = (cell(0), cell(1), cell(2));
            let rows = |view: usize| [&a[view], &b[view], &c[view]];
            simd.pool(
                [rows(views[0]), rows(views[1])],
                ONE,
                Mixer::factor(1),
                input,
            );
        }
        let mut all = [Words::zeroed(); 2];
        for (input, region) in region_inputs.iter_mut().zip(regions) {
            let sums = [region[views[0]], region[views[1]]];
            *input = Mixer::input(simd, sums, REGION_DIVISOR);
            for (all, sum) in all.iter_mut().zip(sums) {
                *all = simd.saturating_add(*all, sum);
            }
        }
        all
    }

    /// Turns each group's input into its output, and gives what the hidden layer reads.
    #[inline(always)]
    fn mix(
        &mut self,
        simd: Simd,
        us: Color,
        head: &Head<Words>,
        matrices: &Matrices,
        cells: Views<Words>,
    ) -> [Words; POOLS] {
        let (segments, regions) = (self.accumulator.segments(), self.accumulator.region_sums());
        let mut sums = [Words::zeroed(); Group::KINDS];
        let groups = self.inputs.iter().zip(&mut self.outputs);
        for (index, (input, output)) in groups.take(segments.len() + regions.len()).enumerate() {
            let group = match segments.get(index) {
                Some(segment) => Group::of(segment, us),
                None if simd.nonzero(cast(*input)) == 0 => {
                    *output = Words::zeroed();
                    continue;
                }
                None => Group::REGION,
            };
            let mixer = &matrices.mixers[group.kind];
            let sum = mixer.apply(simd, input, &head.group_biases[group.class]);
            *output = simd.clip(sum, LARGEST_GROUP_OUTPUT);
            sums[group.kind] = simd.saturating_add(sums[group.kind], *output);
        }

        [
            divided(simd, cells[0], CELL_POOL_DIVISOR),
            divided(simd, cells[1], CELL_POOL_DIVISOR),
            group_pool(simd, sums[0]),
            group_pool(simd, sums[1]),
            group_pool(simd, sums[2]),
        ]
    }

    /// Sends each group's output back to its cells.
    #[inline(always)]
    fn echo(&mut self, simd: Simd, board: &Board, head: &Head<Words>) {
        (self.segment_echoes).resize(board.cell_count(), Words::zeroed());
        for cell in self.echoed.drain(..).flatten() {
            self.segment_echoes[cell.index()] = Words::zeroed();
        }
        let (segments, regions) = (self.accumulator.segments(), self.accumulator.region_sums());
        for (segment, &output) in segments.iter().zip(&self.outputs) {
            let share = head.echoes[Group::of(segment, board.to_move()).class];
            let echo = times(simd, output, as_factor(simd, share));
            for cell in segment.cells {
                let sum = &mut self.segment_echoes[cell.index()];
                *sum = simd.add(*sum, echo);
            }
        }
        (self.echoed).extend(segments.iter().map(|segment| segment.cells));

        let share = as_factor(simd, head.echoes[Group::REGION.class]);
        self.region_echoes.clear();
        (self.region_echoes).resize(self.accumulator.regions().count(), head.context_bias);
        let outputs = &self.outputs[segments.len()..][..regions.len()];
        for (sum, &output) in self.region_echoes.iter_mut().zip(outputs) {
            *sum = simd.add(*sum, times(simd, output, share));
        }
    }
}

/// The network's part of the scores of one position's moves. Views here are black's first.
#[derive(Clone, Copy)]
pub(in crate::eval) struct Query<'a> {
    simd: Simd,
    inference: &'a Inference<'a>,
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
        let (simd, inference) = (self.simd, self.inference);
        let mut context = simd.add(
            inference.region_echoes[inference.accumulator.regions().of(cell)],
            inference.segment_echoes[cell.index()],
        );
        let mut sums = Zeroable::zeroed();
        for view in 0..2 {
            let features = inference.accumulator.features(simd, cell, view);
            context = simd.add(context, times(simd, features, self.shares[view]));
            sums = simd.add_longs(sums, simd.dot_pairs(features, self.features[view]));
        }
        sums = simd.add_longs(sums, simd.dot_pairs(simd.clip(context, ONE), self.context));
        simd.sum(sums) >> (2 * FRACTION_BITS - Term::PER_NAT.ilog2())
    }
}

#[inline(always)]
fn group_pool(simd: Simd, sum: Words) -> Words {
    // No word holds the factor for a half, so it is a quarter of twice as much.
    let share = divided(simd, simd.saturating_add(sum, sum), 2 * GROUP_POOL_DIVISOR);
    simd.min(share, Words::splat(LARGEST_GROUP_POOL))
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

/// Rounds down. The `divisor` is a power of two, from four up.
#[inline(always)]
fn divided(simd: Simd, words: Words, divisor: i16) -> Words {
    simd.mul_high(words, Words::splat(((1 << 16) / i32::from(divisor)) as i16))
}

//! From the loss of a position backwards to the slope of each weight.

use super::floats::{self, Floats};
use super::forward::{BYTE_TOP, OUTPUT_TOP, Pass, REGION_SHARE, SIGNAL_TOP, add_views, pool_scale};
use super::inputs::Input;
use crate::eval::Swing;
use crate::eval::network::{Group, Head, Layers, POOLS, Views};
use crate::lab::training::loss::Totals;

/// How much more a position's loss counts than a move's. Its slopes are that much fainter.
pub(super) const POSITION_WEIGHT: f32 = 16.0;
/// A search is to end beyond each side of the swing this often.
pub(super) const BEYOND_SWING: f32 = 0.15;

/// A network, with its matrices turned round for the way back.
pub(super) struct Student {
    pub(super) network: Box<Layers<Floats>>,
    /// One, or one for each side to move.
    transposed: Vec<Head<Floats>>,
}

impl Student {
    pub(super) fn new(network: Box<Layers<Floats>>, heads: usize) -> Self {
        let mut transposed = network.heads[..heads].to_vec();
        for head in &mut transposed {
            (head.matrices()).for_each(|matrix| *matrix = floats::transposed(matrix));
        }
        Self {
            network,
            transposed,
        }
    }

    fn head(&self, input: &Input) -> usize {
        usize::from(input.is_whites_move) % self.transposed.len()
    }
}

/// Sums losses and slopes over positions.
pub(super) struct Backprop {
    pub(super) totals: Totals,
    pub(super) gradient: Box<Layers<Floats>>,
    /// The sum of what the hidden layer has read.
    pub(super) pools: [Floats; POOLS],
    pub(super) pass: Pass,
    /// The slopes of the loss by each part of the pass.
    by_features: Vec<Views<Floats>>,
    by_contexts: Vec<Floats>,
    by_outputs: Vec<Floats>,
    by_regions: Vec<Views<Floats>>,
}

impl Backprop {
    pub(super) fn new() -> Self {
        Self {
            totals: Totals::default(),
            gradient: Layers::zero(),
            pools: [Floats::ZERO; _],
            pass: Pass::new(),
            by_features: Vec::new(),
            by_contexts: Vec::new(),
            by_outputs: Vec::new(),
            by_regions: Vec::new(),
        }
    }

    /// Adds the loss, and returns its slope by the score. Each move's score becomes its slope.
    #[inline(always)]
    pub(super) fn measure(&mut self, student: &Student, input: &Input) -> f32 {
        let network = &student.network;
        (self.pass).run(network, &network.heads[student.head(input)], input);
        for (sum, &pool) in self.pools.iter_mut().zip(&self.pass.pools) {
            *sum += pool;
        }
        self.totals.add_choice(&mut self.pass.moves);
        self.totals.add_position(self.pass.score, input.label) * POSITION_WEIGHT
    }

    #[inline(always)]
    pub(super) fn learn(&mut self, student: &Student, input: &Input) {
        let (error, head) = (self.measure(student, input), student.head(input));
        let by_query = self.back_through_moves(student, head, input);
        let by_pools = self.back_through_head(student, head, input, error, &by_query);
        self.back_through_groups(student, head, input, &by_pools);
        self.back_through_cells(input);
    }

    #[inline(always)]
    fn back_through_moves(&mut self, student: &Student, head: usize, input: &Input) -> [Floats; 3] {
        let (pass, slopes) = (&self.pass, &mut self.gradient.heads[head]);
        let (head, mut by_query) = (&student.network.heads[head], [Floats::ZERO; 3]);
        self.by_features.clear();
        self.by_contexts.clear();
        self.by_outputs.clear();
        self.by_outputs.resize(pass.groups.len(), Floats::ZERO);
        for (index, &error) in pass.moves.iter().enumerate() {
            let ([own, other], context) = (pass.features[index], pass.contexts[index]);
            by_query[0] += own * error;
            by_query[1] += other * error;
            by_query[2] += context * error;
            let by_context = (pass.query[2] * error).through(context, 1.0);
            slopes.context_bias += by_context;
            slopes.context[0] += by_context * own;
            slopes.context[1] += by_context * other;
            self.by_outputs[input.segments.len() + input.cells[index].region] += by_context;
            self.by_contexts.push(by_context);
            self.by_features.push([
                pass.query[0] * error + head.context[0] * by_context,
                pass.query[1] * error + head.context[1] * by_context,
            ]);
        }
        (self.by_features).resize(input.cells.len(), [Floats::ZERO; 2]);
        self.by_contexts.resize(input.cells.len(), Floats::ZERO);
        for (by_echo, segment) in self.by_outputs.iter_mut().zip(&input.segments) {
            for &cell in segment.cells.iter().flatten() {
                *by_echo += self.by_contexts[usize::from(cell)];
            }
        }
        // So far these are the slopes by each group's echo.
        for (slope, pass) in self.by_outputs.iter_mut().zip(&pass.groups) {
            slopes.echoes[pass.group.class] += *slope * pass.output;
            *slope = *slope * head.echoes[pass.group.class];
        }
        by_query
    }

    /// Returns the slopes by the sums behind the pools.
    #[inline(always)]
    fn back_through_head(
        &mut self,
        student: &Student,
        head: usize,
        input: &Input,
        error: f32,
        by_query: &[Floats; 3],
    ) -> [Floats; POOLS] {
        let (pass, slopes) = (&self.pass, &mut self.gradient.heads[head]);
        let (head, transposed) = (&student.network.heads[head], &student.transposed[head]);
        let [rise, fall] = &mut slopes.swings;
        let (mut by_hidden, mut by_deep) = (Floats::ZERO, Floats::ZERO);
        for (weights, slopes, error) in [
            (&head.value, &mut slopes.value, error),
            (&head.swings[0], rise, swing_error(pass, input, 0)),
            (&head.swings[1], fall, swing_error(pass, input, 1)),
        ] {
            slopes[0] += pass.hidden * error;
            slopes[1] += pass.deep * error;
            by_hidden += weights[0] * error;
            by_deep += weights[1] * error;
        }
        let by_deep = by_deep.through(pass.deep, SIGNAL_TOP);
        slopes.deep_bias += by_deep;
        pass.hidden.blame(&mut slopes.deep, by_deep);
        by_hidden += by_deep.times(&transposed.deep);
        for (index, by_query) in by_query.iter().enumerate() {
            slopes.query_bias[index] += *by_query;
            pass.hidden.blame(&mut slopes.query[index], *by_query);
            by_hidden += by_query.times(&transposed.query[index]);
        }

        let (by_hidden, mut by_pools) = (by_hidden.through(pass.hidden, SIGNAL_TOP), pass.pools);
        slopes.threats[input.threat_row] += by_hidden;
        for (index, pool) in pass.pools.iter().enumerate() {
            let (share, top) = pool_scale(index);
            pool.blame(&mut slopes.hidden[index], by_hidden);
            by_pools[index] = by_hidden.times(&transposed.hidden[index]).below(*pool, top) * share;
        }
        by_pools
    }

    #[inline(always)]
    fn back_through_groups(
        &mut self,
        student: &Student,
        head: usize,
        input: &Input,
        by_pools: &[Floats; POOLS],
    ) {
        let (slopes, transposed) = (&mut self.gradient.heads[head], &student.transposed[head]);
        self.by_regions.clear();
        for (index, pass) in self.pass.groups.iter().enumerate() {
            let (Group { kind, class }, mut by_input) = (pass.group, [Floats::ZERO; 2]);
            if pass.output.sum() > 0.0 {
                let by_output = self.by_outputs[index] + by_pools[2 + kind];
                let by_mixed = by_output.through(pass.output, OUTPUT_TOP);
                slopes.group_biases[class] += by_mixed;
                for (view, input) in pass.input.iter().enumerate() {
                    input.blame(&mut slopes.mixers[kind][view], by_mixed);
                    let slope = by_mixed.times(&transposed.mixers[kind][view]);
                    by_input[view] = slope.below(*input, BYTE_TOP);
                }
            }
            if let Some(segment) = input.segments.get(index) {
                for &cell in segment.cells.iter().flatten() {
                    add_views(&mut self.by_features[usize::from(cell)], &by_input, 1.0);
                }
            } else {
                let mut by_cell = [by_pools[0], by_pools[1]];
                add_views(&mut by_cell, &by_input, REGION_SHARE);
                self.by_regions.push(by_cell);
            }
        }
    }

    #[inline(always)]
    fn back_through_cells(&mut self, input: &Input) {
        let (gradient, mut by_bias) = (&mut *self.gradient, Floats::ZERO);
        for (index, cell) in input.cells.iter().enumerate() {
            let (mut slopes, features) = (self.by_features[index], &self.pass.features[index]);
            let pooled = f32::from(cell.is_pooled);
            add_views(&mut slopes, &self.by_regions[cell.region], pooled);
            let own = slopes[0].through(features[0], 1.0);
            let other = slopes[1].through(features[1], 1.0);
            by_bias += own + other;
            for (direction, [mover, waiter]) in cell.lines.into_iter().enumerate() {
                let rows = &mut gradient.lines[direction / 2];
                add_views(&mut rows[mover.index()], &[own, other], 1.0);
                add_views(&mut rows[waiter.index()], &[other, own], 1.0);
            }
        }
        gradient.cell_bias += by_bias;
    }
}

/// The slope of the quantile loss of the rise, or of the fall. The score is not asked to help.
#[inline(always)]
fn swing_error(pass: &Pass, input: &Input, side: usize) -> f32 {
    let change = (input.searched - pass.score) * [1.0, -1.0][side];
    let is_beyond = change.min(Swing::LARGEST_NATS) > pass.swings[side];
    BEYOND_SWING - f32::from(is_beyond)
}

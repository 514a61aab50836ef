//! From the loss of a position backwards to the gradient of each weight.

use super::floats::{self, Floats};
use super::forward::{BYTE_TOP, OUTPUT_TOP, Pass, REGION_SHARE, SIGNAL_TOP, add_views, pool_scale};
use super::inputs::Input;
use crate::eval::Uncertainty;
use crate::eval::network::{FIRST_PEAK, Group, Head, Layers, POOLS, Views};
use crate::lab::training::loss::Totals;

/// How much more a position's loss counts than a move's. Its gradients are that much fainter.
pub(super) const POSITION_WEIGHT: f32 = 8.0;
/// A search is to end beyond each bound of the uncertainty this often.
pub(super) const BEYOND_BOUND: f32 = 0.15;

/// A network, with its matrices turned round for the way back.
pub(super) struct TrainedLayers {
    pub(super) network: Box<Layers<Floats>>,
    /// One, or one for each side to move.
    transposed: Vec<Head<Floats>>,
}

impl TrainedLayers {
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

/// Sums losses and gradients over positions.
pub(super) struct Backprop {
    pub(super) totals: Totals,
    pub(super) gradient: Box<Layers<Floats>>,
    /// The sum of what the hidden layer has read.
    pub(super) pools: [Floats; POOLS],
    pub(super) pass: Pass,
    /// The gradients of the loss by each part of the pass.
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

    /// Adds the loss, and returns its gradient by the score. Each move's score becomes its gradient.
    #[inline(always)]
    pub(super) fn measure(&mut self, layers: &TrainedLayers, input: &Input) -> f32 {
        let network = &layers.network;
        (self.pass).run(network, &network.heads[layers.head(input)], input);
        for (sum, &pool) in self.pools.iter_mut().zip(&self.pass.pools) {
            *sum += pool;
        }
        self.totals.add_choice(&mut self.pass.moves);
        self.totals.add_position(self.pass.score, input.label) * POSITION_WEIGHT
    }

    #[inline(always)]
    pub(super) fn learn(&mut self, layers: &TrainedLayers, input: &Input) {
        let (error, head) = (self.measure(layers, input), layers.head(input));
        let by_query = self.back_through_moves(layers, head, input);
        let by_pools = self.back_through_head(layers, head, input, error, &by_query);
        self.back_through_groups(layers, head, input, &by_pools);
        self.back_through_cells(input);
    }

    #[inline(always)]
    fn back_through_moves(
        &mut self,
        layers: &TrainedLayers,
        head: usize,
        input: &Input,
    ) -> [Floats; 3] {
        let (pass, gradients) = (&self.pass, &mut self.gradient.heads[head]);
        let (head, mut by_query) = (&layers.network.heads[head], [Floats::ZERO; 3]);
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
            gradients.context_bias += by_context;
            gradients.context[0] += by_context * own;
            gradients.context[1] += by_context * other;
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
        for connection in &input.connections {
            let [a, b] = connection.cells.map(|cell| self.by_contexts[cell]);
            gradients.connection_echoes[connection.kind][connection.class] += a + b;
        }
        // So far these are the gradients by each group's echo.
        for (gradient, pass) in self.by_outputs.iter_mut().zip(&pass.groups) {
            gradients.echoes[pass.group.class] += *gradient * pass.output;
            *gradient = *gradient * head.echoes[pass.group.class];
        }
        by_query
    }

    /// Returns the gradients by the sums behind the pools.
    #[inline(always)]
    fn back_through_head(
        &mut self,
        layers: &TrainedLayers,
        head: usize,
        input: &Input,
        error: f32,
        by_query: &[Floats; 3],
    ) -> [Floats; POOLS] {
        let (pass, gradients) = (&self.pass, &mut self.gradient.heads[head]);
        let (head, transposed) = (&layers.network.heads[head], &layers.transposed[head]);
        let [rise, fall] = &mut gradients.uncertainty;
        let (mut by_hidden, mut by_deep) = (Floats::ZERO, Floats::ZERO);
        for (weights, gradients, error) in [
            (&head.value, &mut gradients.value, error),
            (
                &head.uncertainty[0],
                rise,
                uncertainty_error(pass, input, 0),
            ),
            (
                &head.uncertainty[1],
                fall,
                uncertainty_error(pass, input, 1),
            ),
        ] {
            gradients[0] += pass.hidden * error;
            gradients[1] += pass.deep * error;
            by_hidden += weights[0] * error;
            by_deep += weights[1] * error;
        }
        let by_deep = by_deep.through(pass.deep, SIGNAL_TOP);
        gradients.deep_bias += by_deep;
        pass.hidden.add_gradient(&mut gradients.deep, by_deep);
        by_hidden += by_deep.times(&transposed.deep);
        for (index, by_query) in by_query.iter().enumerate() {
            gradients.query_bias[index] += *by_query;
            pass.hidden
                .add_gradient(&mut gradients.query[index], *by_query);
            by_hidden += by_query.times(&transposed.query[index]);
        }

        let (by_hidden, mut by_pools) = (by_hidden.through(pass.hidden, SIGNAL_TOP), pass.pools);
        gradients.threats[input.threat_row] += by_hidden;
        for connection in &input.connections {
            gradients.connections[connection.kind][connection.class] += by_hidden;
        }
        for (index, pool) in pass.pools.iter().enumerate() {
            let (share, top) = pool_scale(index);
            pool.add_gradient(&mut gradients.hidden[index], by_hidden);
            by_pools[index] = by_hidden.times(&transposed.hidden[index]).below(*pool, top) * share;
        }
        by_pools
    }

    #[inline(always)]
    fn back_through_groups(
        &mut self,
        layers: &TrainedLayers,
        head: usize,
        input: &Input,
        by_pools: &[Floats; POOLS],
    ) {
        let (gradients, transposed) = (&mut self.gradient.heads[head], &layers.transposed[head]);
        self.by_regions.clear();
        for (index, pass) in self.pass.groups.iter().enumerate() {
            let (Group { kind, class }, mut by_input) = (pass.group, [Floats::ZERO; 2]);
            if pass.output.sum() > 0.0 {
                let peak = FIRST_PEAK + kind;
                let by_peak =
                    by_pools[peak].at(pass.output * pool_scale(peak).0, self.pass.pools[peak]);
                let by_output = self.by_outputs[index] + by_pools[2 + kind] + by_peak;
                let by_mixed = by_output.through(pass.output, OUTPUT_TOP);
                gradients.group_biases[class] += by_mixed;
                for (view, input) in pass.input.iter().enumerate() {
                    input.add_gradient(&mut gradients.mixers[kind][view], by_mixed);
                    let gradient = by_mixed.times(&transposed.mixers[kind][view]);
                    by_input[view] = gradient.below(*input, BYTE_TOP);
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
            let (mut gradients, features) = (self.by_features[index], &self.pass.features[index]);
            let pooled = f32::from(cell.is_pooled);
            add_views(&mut gradients, &self.by_regions[cell.region], pooled);
            let own = gradients[0].through(features[0], 1.0);
            let other = gradients[1].through(features[1], 1.0);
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

/// The gradient of the quantile loss of the rise, or of the fall. The score is not asked to help.
#[inline(always)]
fn uncertainty_error(pass: &Pass, input: &Input, side: usize) -> f32 {
    let change = (input.searched - pass.score) * [1.0, -1.0][side];
    let is_beyond = change.min(Uncertainty::LARGEST_NATS) > pass.uncertainty[side];
    BEYOND_BOUND - f32::from(is_beyond)
}

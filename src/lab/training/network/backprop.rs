//! The network in floats: forwards to its loss, and backwards to the slope of each weight.

use super::inputs::Input;
use super::sums::{Sums, add_scaled, dot};
use crate::eval::network::{HIDDEN, Head, Layers, POOL_DIVISOR, Views};

const POOL_SHARE: f32 = 1.0 / POOL_DIVISOR as f32;
/// How much more a position's loss counts than a move's. Its slopes are that much fainter.
pub(super) const POSITION_WEIGHT: f32 = 16.0;

/// Sums losses and slopes over positions. Views here are the mover's first.
pub(super) struct Backprop<'a> {
    network: &'a Layers<f32>,
    heads: usize,
    pub(super) sums: Sums,
    /// Each cell, clipped.
    features: Vec<Views<f32>>,
    /// Each move's score, and then the slope of the loss by it.
    pub(super) moves: Vec<f32>,
}

/// What the head makes of a position.
pub(super) struct Pass {
    pool: Views<f32>,
    hidden: [f32; HIDDEN],
    query: Views<f32>,
    pub(super) score: f32,
}

impl<'a> Backprop<'a> {
    pub(super) fn new(network: &'a Layers<f32>, heads: usize) -> Self {
        Self {
            network,
            heads,
            sums: Sums::new(),
            features: Vec::new(),
            moves: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn learn(&mut self, input: &Input) {
        let pass = self.forward(input);
        let error = self.sums.totals.add_position(pass.score, input.label) * POSITION_WEIGHT;
        self.sums.positions += 1.0;
        add_scaled(self.sums.pool.flat_mut(), pass.pool.flat(), 1.0);
        self.sums.totals.add_choice(&mut self.moves);
        let pool_slopes = self.back_through_head(input, &pass, error);
        self.back_through_cells(input, &pass.query, &pool_slopes);
    }

    #[inline(always)]
    pub(super) fn forward(&mut self, input: &Input) -> Pass {
        let mut pool = Views::default();
        self.features.clear();
        for cell in &input.cells {
            let mut features = self.network.sums(&cell.lines);
            for lane in features.flat_mut() {
                *lane = lane.clamp(0.0, 1.0);
            }
            let share = POOL_SHARE * f32::from(cell.is_pooled);
            add_scaled(pool.flat_mut(), features.flat(), share);
            self.features.push(features);
        }

        let head = &self.network.heads[self.head(input)];
        let (mut hidden, mut query) = (head.threats[input.threat_row], head.query_bias);
        for (unit, weights) in hidden.iter_mut().zip(&head.hidden) {
            *unit = (*unit + dot(pool.flat(), weights)).max(0.0);
        }
        for (lane, weights) in query.flat_mut().iter_mut().zip(&head.query) {
            *lane += dot(&hidden, weights);
        }
        self.moves.clear();
        for (score, features) in input.move_scores.iter().zip(&self.features) {
            self.moves.push(score + dot(features.flat(), query.flat()));
        }
        Pass {
            pool,
            hidden,
            query,
            score: input.score + dot(&hidden, &head.value),
        }
    }

    /// Returns the slope by each lane of a pooled cell.
    #[inline(always)]
    fn back_through_head(&mut self, input: &Input, pass: &Pass, error: f32) -> Views<f32> {
        let number = self.head(input);
        let (head, slopes): (_, &mut Head<f32>) = (
            &self.network.heads[number],
            &mut self.sums.gradient.heads[number],
        );
        let (mut by_query, mut by_hidden) = (Views::default(), [0.0; HIDDEN]);
        for (&error, features) in self.moves.iter().zip(&self.features) {
            add_scaled(by_query.flat_mut(), features.flat(), error);
        }
        add_scaled(slopes.query_bias.flat_mut(), by_query.flat(), 1.0);
        for (lane, &slope) in by_query.flat().iter().enumerate() {
            add_scaled(&mut slopes.query[lane], &pass.hidden, slope);
            add_scaled(&mut by_hidden, &head.query[lane], slope);
        }
        add_scaled(&mut slopes.value, &pass.hidden, error);
        add_scaled(&mut by_hidden, &head.value, error);

        let mut by_pool = Views::default();
        for unit in (0..HIDDEN).filter(|&unit| pass.hidden[unit] > 0.0) {
            let slope = by_hidden[unit];
            slopes.threats[input.threat_row][unit] += slope;
            add_scaled(&mut slopes.hidden[unit], pass.pool.flat(), slope);
            add_scaled(by_pool.flat_mut(), &head.hidden[unit], slope * POOL_SHARE);
        }
        by_pool
    }

    #[inline(always)]
    fn back_through_cells(&mut self, input: &Input, query: &Views<f32>, by_pool: &Views<f32>) {
        for (place, (cell, features)) in input.cells.iter().zip(&self.features).enumerate() {
            let (error, pooled) = (
                self.moves.get(place).map_or(0.0, |&it| it),
                f32::from(cell.is_pooled),
            );
            let mut slopes = Views::default();
            for (lane, slope) in slopes.flat_mut().iter_mut().enumerate() {
                let feature = features.flat()[lane];
                let sum = pooled * by_pool.flat()[lane] + error * query.flat()[lane];
                *slope = if feature * (1.0 - feature) > 0.0 {
                    sum
                } else {
                    0.0
                };
            }
            add_scaled(&mut self.sums.gradient.cell_bias, &slopes.0[0], 1.0);
            add_scaled(&mut self.sums.gradient.cell_bias, &slopes.0[1], 1.0);
            for [mover, waiter] in cell.lines {
                let (mover, waiter) = (mover.index(), waiter.index());
                self.sums.row_uses[mover] += 1.0;
                self.sums.row_uses[waiter] += 1.0;
                let mover = &mut self.sums.gradient.lines[mover];
                add_scaled(mover.flat_mut(), slopes.flat(), 1.0);
                let waiter = &mut self.sums.gradient.lines[waiter];
                add_scaled(&mut waiter.0[0], &slopes.0[1], 1.0);
                add_scaled(&mut waiter.0[1], &slopes.0[0], 1.0);
            }
        }
    }

    fn head(&self, input: &Input) -> usize {
        input.to_move as usize % self.heads
    }
}

//! The network in floats, from a position to its scores. Views here are the mover's first.

use super::floats::Floats;
use super::inputs::Input;
use crate::eval::Uncertainty;
use crate::eval::network::{
    BYTE_ONE, CELL_POOL_DIVISOR, FIRST_PEAK, GROUP_POOL_DIVISOR, Group, Head, LARGEST_GROUP_OUTPUT,
    LARGEST_GROUP_POOL, LARGEST_SIGNAL, Layers, ONE, POOLS, REGION_DIVISOR, Views,
};

pub(super) const SIGNAL_TOP: f32 = LARGEST_SIGNAL as f32 / ONE as f32;
pub(super) const OUTPUT_TOP: f32 = LARGEST_GROUP_OUTPUT as f32 / ONE as f32;
pub(super) const BYTE_TOP: f32 = i8::MAX as f32 / BYTE_ONE as f32;
pub(super) const REGION_SHARE: f32 = 1.0 / REGION_DIVISOR as f32;

/// The share of its sum that a pool holds, and the most that it can.
#[inline(always)]
pub(super) fn pool_scale(pool: usize) -> (f32, f32) {
    let (divisor, top) = match pool {
        0 | 1 => (CELL_POOL_DIVISOR, LARGEST_SIGNAL),
        _ => (GROUP_POOL_DIVISOR, LARGEST_GROUP_POOL),
    };
    (1.0 / f32::from(divisor), f32::from(top) / f32::from(ONE))
}

/// What each layer made of one position.
pub(super) struct Pass {
    pub(super) features: Vec<Views<Floats>>,
    /// The live segments, and then the regions.
    pub(super) groups: Vec<GroupPass>,
    pub(super) pools: [Floats; POOLS],
    pub(super) hidden: Floats,
    pub(super) deep: Floats,
    pub(super) query: [Floats; 3],
    /// One for each cell; only those of moves are finished.
    pub(super) contexts: Vec<Floats>,
    pub(super) score: f32,
    pub(super) uncertainty: [f32; 2],
    pub(super) moves: Vec<f32>,
}

#[derive(Clone, Copy)]
pub(super) struct GroupPass {
    pub(super) group: Group,
    pub(super) input: Views<Floats>,
    pub(super) output: Floats,
}

impl Pass {
    pub(super) fn new() -> Self {
        Self {
            features: Vec::new(),
            groups: Vec::new(),
            pools: [Floats::ZERO; _],
            hidden: Floats::ZERO,
            deep: Floats::ZERO,
            query: [Floats::ZERO; _],
            contexts: Vec::new(),
            score: 0.0,
            uncertainty: [0.0; 2],
            moves: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn run(&mut self, network: &Layers<Floats>, head: &Head<Floats>, input: &Input) {
        self.sum_cells(network, input);
        self.gather(input);
        self.mix(head);
        self.hidden = head.threats[input.threat_row];
        for connection in &input.connections {
            self.hidden += head.connections[connection.kind][connection.class];
        }
        for (index, pool) in self.pools.iter_mut().enumerate() {
            let (share, top) = pool_scale(index);
            *pool = (*pool * share).clip(top);
            self.hidden += pool.times(&head.hidden[index]);
        }
        self.hidden = self.hidden.clip(SIGNAL_TOP);
        self.deep = (head.deep_bias + self.hidden.times(&head.deep)).clip(SIGNAL_TOP);
        self.score = input.score + self.output(&head.value);
        for side in 0..2 {
            self.uncertainty[side] = Uncertainty::USUAL_NATS + self.output(&head.uncertainty[side]);
        }
        self.score_moves(head, input);
    }

    #[inline(always)]
    fn output(&self, weights: &[Floats; 2]) -> f32 {
        (self.hidden * weights[0] + self.deep * weights[1]).sum()
    }

    #[inline(always)]
    fn sum_cells(&mut self, network: &Layers<Floats>, input: &Input) {
        (self.features).resize(input.cells.len(), [Floats::ZERO; 2]);
        for (features, cell) in self.features.iter_mut().zip(&input.cells) {
            let (mut own, mut other) = (network.cell_bias, network.cell_bias);
            for (direction, [mover, waiter]) in cell.lines.into_iter().enumerate() {
                let rows = &network.lines[direction / 2];
                own += rows[mover.index()][0] + rows[waiter.index()][1];
                other += rows[mover.index()][1] + rows[waiter.index()][0];
            }
            *features = [own.clip(1.0), other.clip(1.0)];
        }
    }

    #[inline(always)]
    fn gather(&mut self, input: &Input) {
        let blank = |group| GroupPass {
            group,
            input: [Floats::ZERO; 2],
            output: Floats::ZERO,
        };
        self.groups.clear();
        for segment in &input.segments {
            let mut pass = blank(segment.group);
            for &cell in segment.cells.iter().flatten() {
                add_views(&mut pass.input, &self.features[usize::from(cell)], 1.0);
            }
            self.groups.push(pass);
        }
        (self.groups).resize(input.segments.len() + input.regions, blank(Group::REGION));
        let (regions, mut all) = (&mut self.groups[input.segments.len()..], [Floats::ZERO; 2]);
        for (cell, features) in input.cells.iter().zip(&self.features) {
            if cell.is_pooled {
                add_views(&mut regions[cell.region].input, features, REGION_SHARE);
                add_views(&mut all, features, 1.0);
            }
        }
        self.pools = [Floats::ZERO; _];
        self.pools[..2].copy_from_slice(&all);
    }

    #[inline(always)]
    fn mix(&mut self, head: &Head<Floats>) {
        for pass in &mut self.groups {
            let Group { kind, class } = pass.group;
            let [own, other] = pass.input;
            pass.input = [as_bytes(own), as_bytes(other)];
            let [own, other] = &pass.input;
            if kind != Group::REGION.kind || (*own + *other).sum() > 0.0 {
                let mixed = own.times(&head.mixers[kind][0]) + other.times(&head.mixers[kind][1]);
                pass.output = (head.group_biases[class] + mixed).clip(OUTPUT_TOP);
                self.pools[2 + kind] += pass.output;
                self.pools[FIRST_PEAK + kind] = self.pools[FIRST_PEAK + kind].max(pass.output);
            }
        }
    }

    #[inline(always)]
    fn score_moves(&mut self, head: &Head<Floats>, input: &Input) {
        for (index, query) in self.query.iter_mut().enumerate() {
            *query = head.query_bias[index] + self.hidden.times(&head.query[index]);
        }
        self.contexts.clear();
        self.contexts.resize(input.cells.len(), head.context_bias);
        let (segments, regions) = self.groups.split_at(input.segments.len());
        for (segment, pass) in input.segments.iter().zip(segments) {
            let echo = pass.output * head.echoes[pass.group.class];
            for &cell in segment.cells.iter().flatten() {
                self.contexts[usize::from(cell)] += echo;
            }
        }
        for connection in &input.connections {
            for cell in connection.cells {
                self.contexts[cell] += head.connection_echoes[connection.kind][connection.class];
            }
        }
        self.moves.clear();
        for (index, score) in input.move_scores.iter().enumerate() {
            let ([own, other], context) = (self.features[index], &mut self.contexts[index]);
            let region = regions[input.cells[index].region].output;
            let echo = region * head.echoes[Group::REGION.class];
            *context =
                (*context + echo + own * head.context[0] + other * head.context[1]).clip(1.0);
            let matched = own * self.query[0] + other * self.query[1] + *context * self.query[2];
            self.moves.push(score + matched.sum());
        }
    }
}

#[inline(always)]
pub(super) fn add_views(sums: &mut Views<Floats>, terms: &Views<Floats>, factor: f32) {
    sums[0] += terms[0] * factor;
    sums[1] += terms[1] * factor;
}

/// Rounded as the search has it in bytes, so that the network learns to live with that.
#[inline(always)]
pub(super) fn as_bytes(row: Floats) -> Floats {
    // A float this large has no finer steps than a byte's.
    const COARSE: f32 = 1.5 * (1 << 23) as f32 / BYTE_ONE as f32;
    row.map(|lane| (lane + COARSE - COARSE).clamp(-BYTE_TOP, BYTE_TOP))
}

//! The outputs of the live segments and the regions, and their pools.

use std::hint::select_unpredictable;

use bytemuck::{Zeroable, cast};

use super::mixer::Mixer;
use super::packed::Matrices;
use super::{
    Accumulator, CELL_POOL_DIVISOR, Cells, FIRST_PEAK, GROUP_POOL_DIVISOR, Group, Head,
    LARGEST_GROUP_POOL, ONE, POOLS, REGION_DIVISOR, Views,
};
use crate::board::{Board, LiveSegment};
use crate::cpu::{Bytes, Simd, Words};
use crate::game::Color;

/// The bias of the group that fills up an odd number. It makes any output zero.
static SILENCE: Words = Words::splat(i16::MIN);

#[derive(Default)]
pub(super) struct Groups {
    /// Both have the segments in their order, and then the regions that hold something.
    inputs: Vec<Bytes>,
    outputs: Vec<Words>,
    segments: usize,
    /// The first `held` are the numbers of the other regions.
    regions: Vec<u32>,
    held: usize,
}

impl Groups {
    /// Those of the last position's segments.
    #[inline(always)]
    pub(super) fn segment_outputs(&self) -> &[Words] {
        &self.outputs[..self.segments]
    }

    /// Each region of the last position that holds something, and its output.
    #[inline(always)]
    pub(super) fn region_outputs(&self) -> impl Iterator<Item = (usize, &Words)> {
        let regions = self.regions[..self.held].iter().map(|&it| it as usize);
        regions.zip(&self.outputs[self.segments..])
    }

    /// What the hidden layer reads.
    #[inline(always)]
    pub(super) fn pools(
        &mut self,
        simd: Simd,
        accumulator: &Accumulator,
        board: &Board,
        (head, matrices): (&Head<Words>, &Matrices),
    ) -> [Words; POOLS] {
        let (live, regions) = (accumulator.segments(), accumulator.region_sums());
        let (us, segments) = (board.to_move(), live.all());
        if self.inputs.len() <= segments.len() + regions.len() {
            self.make_room(segments.len() + regions.len());
        }
        self.segments = segments.len();
        let mut pools = [Words::zeroed(); POOLS];
        let cells = accumulator.cells(board.cell_count());
        simd.apart(
            #[inline(always)]
            |simd| gather_segments(simd, cells, segments, us, &mut self.inputs),
        );
        let all_cells = simd.apart(
            #[inline(always)]
            |simd| self.gather_regions(simd, regions, us),
        );
        for view in 0..2 {
            pools[view] = divided(simd, all_cells[view], CELL_POOL_DIVISOR);
        }

        // A mixer may write one output too many, which the next then writes over.
        let (waiters, movers) = segments.split_at(live.waiting());
        let batches = [
            (Group::WAITERS, waiters, waiters.len()),
            (Group::MOVERS, movers, movers.len()),
            (Group::REGION.kind, &[], self.held),
        ];
        let mut first = 0;
        for (kind, segments, count) in batches {
            let (inputs, outputs) = (&self.inputs[first..], &mut self.outputs[first..]);
            let biases = &head.group_biases[kind * LiveSegment::CLASSES..];
            let bias = |index: usize| {
                let bias = &biases[segments.get(index).map_or(0, |it| it.class())];
                select_unpredictable(index < count, bias, &SILENCE)
            };
            let [sum, peak] = matrices.mixers[kind].apply(
                simd,
                &inputs[..count.next_multiple_of(2)],
                bias,
                outputs,
            );
            first += count;
            pools[2 + kind] = pool(simd, sum);
            pools[FIRST_PEAK + kind] = pool(simd, peak);
        }
        pools
    }

    /// Gives the sum of all promising cells.
    #[inline(always)]
    fn gather_regions(&mut self, simd: Simd, regions: &[Views<Words>], us: Color) -> Views<Words> {
        let (inputs, numbers) = (&mut self.inputs[self.segments..], &mut self.regions[..]);
        let (mut all, mut held) = ([Words::zeroed(); 2], 0);
        for (number, region) in (0..).zip(regions) {
            let sums = [region[us as usize], region[!us as usize]];
            for (all, sum) in all.iter_mut().zip(sums) {
                *all = simd.saturating_add(*all, sum);
            }
            let input = Mixer::input(simd, sums, REGION_DIVISOR);
            (inputs[held], numbers[held]) = (input, number);
            held += usize::from(simd.nonzero(cast(input)) != 0);
        }
        self.held = held;
        all
    }

    #[cold]
    fn make_room(&mut self, groups: usize) {
        let room = 2 * groups + 1;
        self.regions.resize(room, 0);
        self.inputs.resize(room, Bytes::zeroed());
        self.outputs.resize(room, Words::zeroed());
    }
}

#[inline(always)]
fn gather_segments(
    simd: Simd,
    cells: Cells,
    segments: &[LiveSegment],
    us: Color,
    inputs: &mut [Bytes],
) {
    let views = [us as usize, !us as usize];
    for (segment, input) in segments.iter().zip(inputs) {
        let [a, b, c] = segment.cells();
        let [a, b, c] = [cells.sums(a), cells.sums(b), cells.sums(c)];
        let rows = |view: usize| [&a[view], &b[view], &c[view]];
        simd.pool(
            [rows(views[0]), rows(views[1])],
            ONE,
            Mixer::factor(1),
            input,
        );
    }
}

#[inline(always)]
fn pool(simd: Simd, sum: Words) -> Words {
    // No word holds the factor for a half, so it is a quarter of twice as much.
    let share = divided(simd, simd.saturating_add(sum, sum), 2 * GROUP_POOL_DIVISOR);
    simd.min(share, Words::splat(LARGEST_GROUP_POOL))
}

/// Rounds down. The `divisor` is a power of two, from four up.
#[inline(always)]
fn divided(simd: Simd, words: Words, divisor: i16) -> Words {
    simd.mul_high(words, Words::splat(((1 << 16) / i32::from(divisor)) as i16))
}

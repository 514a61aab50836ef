//! The outputs of the live segments and the regions, and their pools.

use std::hint::select_unpredictable;

use bytemuck::{Zeroable, cast};

use super::mixer::Mixer;
use super::packed::Matrices;
use super::{
    Accumulator, CELL_POOL_DIVISOR, FIRST_PEAK, GROUP_POOL_DIVISOR, Group, Head,
    LARGEST_GROUP_POOL, ONE, POOLS, REGION_DIVISOR, Views,
};
use crate::board::LiveSegment;
use crate::cpu::{Bytes, Simd, Words};
use crate::game::Color;

/// The bias of the group that fills up an odd number. It makes any output zero.
static SILENCE: Words = Words::splat(i16::MIN);

#[derive(Default)]
pub(super) struct Groups {
    /// Both are by [`Group::kind`], and leave out the regions that hold nothing.
    inputs: [Vec<Bytes>; Group::KINDS],
    outputs: [Vec<Words>; Group::KINDS],
    /// The first `held` are the numbers of the other regions.
    regions: Vec<u32>,
    held: usize,
}

impl Groups {
    /// Those of the last position's segments of one `kind`. More may follow.
    #[inline(always)]
    pub(super) fn segment_outputs(&self, kind: usize) -> &[Words] {
        &self.outputs[kind]
    }

    /// Each region of the last position that holds something, and its output.
    #[inline(always)]
    pub(super) fn region_outputs(&self) -> impl Iterator<Item = (usize, &Words)> {
        let regions = self.regions[..self.held].iter().map(|&it| it as usize);
        regions.zip(&self.outputs[Group::REGION.kind])
    }

    /// What the hidden layer reads.
    #[inline(always)]
    pub(super) fn pools(
        &mut self,
        simd: Simd,
        accumulator: &Accumulator,
        us: Color,
        (head, matrices): (&Head<Words>, &Matrices),
    ) -> [Words; POOLS] {
        let owned = [accumulator.segments(us), accumulator.segments(!us)];
        let regions = accumulator.region_sums();
        let most = owned[0].len().max(owned[1].len()).max(regions.len());
        if self.regions.len() < most {
            self.make_room(most);
        }
        let mut pools = [Words::zeroed(); POOLS];
        simd.apart(
            #[inline(always)]
            |simd| {
                for (segments, inputs) in owned.into_iter().zip(&mut self.inputs) {
                    gather_segments(simd, accumulator, segments, us, inputs);
                }
            },
        );
        let cells = simd.apart(
            #[inline(always)]
            |simd| self.gather_regions(simd, regions, us),
        );
        for view in 0..2 {
            pools[view] = divided(simd, cells[view], CELL_POOL_DIVISOR);
        }

        let batches = [
            (owned[0], owned[0].len()),
            (owned[1], owned[1].len()),
            (&[], self.held),
        ];
        for (kind, (segments, count)) in batches.into_iter().enumerate() {
            let (inputs, outputs) = (&self.inputs[kind], &mut self.outputs[kind]);
            let biases = &head.group_biases[kind * LiveSegment::CLASSES..];
            let bias = |index: usize| {
                let bias = &biases[segments.get(index).map_or(0, |it| it.class.into())];
                select_unpredictable(index < count, bias, &SILENCE)
            };
            let [sum, peak] = matrices.mixers[kind].apply(
                simd,
                &inputs[..count.next_multiple_of(2)],
                bias,
                outputs,
            );
            pools[2 + kind] = pool(simd, sum);
            pools[FIRST_PEAK + kind] = pool(simd, peak);
        }
        pools
    }

    /// Gives the sum of all promising cells.
    #[inline(always)]
    fn gather_regions(&mut self, simd: Simd, regions: &[Views<Words>], us: Color) -> Views<Words> {
        let (inputs, numbers) = (
            &mut self.inputs[Group::REGION.kind][..],
            &mut self.regions[..],
        );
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

    /// The room is even, for the mixers' pairs.
    #[cold]
    fn make_room(&mut self, groups: usize) {
        let room = 2 * groups;
        self.regions.resize(room, 0);
        for kind in 0..Group::KINDS {
            self.inputs[kind].resize(room, Bytes::zeroed());
            self.outputs[kind].resize(room, Words::zeroed());
        }
    }
}

#[inline(always)]
fn gather_segments(
    simd: Simd,
    accumulator: &Accumulator,
    segments: &[LiveSegment],
    us: Color,
    inputs: &mut [Bytes],
) {
    let views = [us as usize, !us as usize];
    for (segment, input) in segments.iter().zip(inputs) {
        let [a, b, c] = accumulator.sums_in(segment);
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

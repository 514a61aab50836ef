//! Rows of 32 words and of 16, for code that serves both.

use bytemuck::{Pod, Zeroable, cast, cast_ref};

use super::{LANES, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct HalfWords([i16; LANES / 2]);

/// A row is worked on as a whole vector. Where that takes several instructions, the compiler drops
/// those for the lanes that [`Row::of`] leaves out.
pub(crate) trait Row: Pod {
    const LANES: usize = size_of::<Self>() / size_of::<i16>();
    /// How many vectors a pair fills.
    const VECTORS: usize = 2 * Self::LANES / LANES;

    /// Two rows, one after the other.
    type Pair: Pod + AsRef<[Words]> + AsMut<[Words]>;

    /// The first lanes of `words`.
    fn of(words: Words) -> Self;

    /// Filled up with zeros.
    fn whole(self) -> Words;

    #[inline(always)]
    fn split(pair: &Self::Pair) -> &[Self; 2] {
        cast_ref(pair)
    }
}

impl Row for Words {
    type Pair = [Words; 2];

    #[inline(always)]
    fn of(words: Words) -> Self {
        words
    }

    #[inline(always)]
    fn whole(self) -> Words {
        self
    }
}

impl Row for HalfWords {
    type Pair = [Words; 1];

    #[inline(always)]
    fn of(words: Words) -> Self {
        cast::<_, [Self; 2]>(words)[0]
    }

    #[inline(always)]
    fn whole(self) -> Words {
        cast([self, Self::zeroed()])
    }
}

impl Words {
    /// Its second half, moved to the first.
    #[inline(always)]
    pub(crate) fn upper(self) -> Self {
        cast::<_, [HalfWords; 2]>(self)[1].whole()
    }
}

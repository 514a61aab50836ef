//! The network's inner loops: once in plain Rust, and once in AVX2 with the same results.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

pub(super) use portable::{clipped, dot};

use super::Views;

/// One of a cell's lines, before or after a move.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// By colour.
    pub(super) rows: [&'a Views<i16>; 2],
    /// The cell is pooled up to here: all of it, or none.
    pub(super) top: i16,
}

/// A choice of instructions that this processor has.
#[derive(Clone, Copy)]
pub(super) struct Kernels {
    #[cfg(target_arch = "x86_64")]
    has_avx2: bool,
}

macro_rules! dispatch {
    ($kernels:ident.$name:ident $arguments:tt) => {{
        #[cfg(target_arch = "x86_64")]
        if $kernels.has_avx2 {
            // SAFETY: only `Kernels::fastest` sets the flag, and only if the processor has AVX2.
            return unsafe { avx2::$name $arguments };
        }
        portable::$name $arguments
    }};
}

impl Kernels {
    #[cfg(test)]
    pub(super) const PORTABLE: Self = Self {
        #[cfg(target_arch = "x86_64")]
        has_avx2: false,
    };

    pub(super) fn fastest() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            has_avx2: is_x86_feature_detected!("avx2"),
        }
    }

    /// A cell's `sums` once `old` has become `new`. What that adds to the pool goes to `gain`.
    #[inline(always)]
    pub(super) fn replace_line(
        self,
        sums: &Views<i16>,
        [old, new]: [Line; 2],
        gain: &mut Views<i16>,
    ) -> Views<i16> {
        dispatch!(self.replace_line(sums, old, new, gain))
    }

    /// The dot product of `input` with each of the `rows`. `IN` is a multiple of 16, `OUT` of 8.
    #[inline(always)]
    pub(super) fn multiply<const IN: usize, const OUT: usize>(
        self,
        input: &[i16; IN],
        rows: &[[i16; IN]; OUT],
    ) -> [i32; OUT] {
        dispatch!(self.multiply(input, rows))
    }

    /// The dot product of a clipped cell with `query`.
    #[inline(always)]
    pub(super) fn match_cell(self, sums: &Views<i16>, query: &Views<i16>) -> i32 {
        dispatch!(self.match_cell(sums, query))
    }
}

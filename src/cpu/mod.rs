//! Using the fastest instructions that the processor has, from one binary.
#![allow(unsafe_code)]

mod memory;
#[cfg(target_arch = "aarch64")]
mod neon;
mod simd;
#[cfg(target_feature = "simd128")]
mod wasm;

pub(crate) use memory::{prefer_huge_pages, prefetch};
pub(crate) use simd::{Bytes, LANES, Longs, Words};

/// A set of vector instructions that this processor has. Every set gives the same results.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Simd(Backend);

#[derive(Clone, Copy, Debug)]
enum Backend {
    #[cfg(not(target_feature = "simd128"))]
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_arch = "aarch64")]
    NeonDotprod,
    /// WebAssembly cannot ask at run time, so a module has this alone, or does not have it.
    #[cfg(target_feature = "simd128")]
    Simd128,
}

/// Runs `work` with the best instructions that the processor has.
#[inline]
pub(crate) fn fastest<T>(work: impl FnOnce(Simd) -> T) -> T {
    static FASTEST: std::sync::LazyLock<Simd> =
        std::sync::LazyLock::new(|| Simd::available().last().unwrap_or(Simd::BASELINE));
    if cfg!(any(target_arch = "x86_64", target_arch = "aarch64")) {
        FASTEST.run(work)
    } else {
        baseline(work)
    }
}

impl Simd {
    /// What every processor that runs this build has.
    pub(crate) const BASELINE: Self = cfg_select! {
        target_feature = "simd128" => Self(Backend::Simd128),
        _ => Self(Backend::Portable),
    };

    /// From the slowest to the fastest.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        let backends = [
            (Self::BASELINE.0, true),
            #[cfg(target_arch = "x86_64")]
            (Backend::Avx2, x86::has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (Backend::Avx512, x86::has_avx512()),
            #[cfg(target_arch = "aarch64")]
            (Backend::Neon, arm::has_neon()),
            #[cfg(target_arch = "aarch64")]
            (Backend::NeonDotprod, arm::has_dotprod()),
        ];
        (backends.into_iter()).filter_map(|(backend, is_there)| is_there.then_some(Self(backend)))
    }

    /// Runs a loop that needs many registers. A browser allots those well only in a small function.
    #[inline(always)]
    pub(crate) fn apart<T>(self, work: impl FnOnce(Self) -> T) -> T {
        if cfg!(target_arch = "wasm32") {
            baseline(work)
        } else {
            work(self)
        }
    }

    /// What is inlined into `work` is compiled once for each back end. In each copy its argument is
    /// a constant, so a vector operation on it becomes one or two instructions.
    #[inline]
    pub(crate) fn run<T>(self, work: impl FnOnce(Self) -> T) -> T {
        match self.0 {
            #[cfg(not(target_feature = "simd128"))]
            Backend::Portable => baseline(work),
            // SAFETY: only `available` names this back end, and only if the processor has it.
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => unsafe { x86::avx2(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => unsafe { x86::avx512(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "aarch64")]
            Backend::Neon => unsafe { arm::neon(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "aarch64")]
            Backend::NeonDotprod => unsafe { arm::dotprod(work) },
            #[cfg(target_feature = "simd128")]
            Backend::Simd128 => baseline(work),
        }
    }
}

#[inline(never)]
fn baseline<T>(work: impl FnOnce(Simd) -> T) -> T {
    work(Simd::BASELINE)
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::{Backend, Simd};

    pub(super) fn has_avx2() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
    }

    pub(super) fn has_avx512() -> bool {
        has_avx2()
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vnni")
    }

    #[target_feature(enable = "avx2,bmi1,bmi2")]
    pub(super) fn avx2<T>(work: impl FnOnce(Simd) -> T) -> T {
        work(Simd(Backend::Avx2))
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,avx512bw,avx512vl,avx512vnni")]
    pub(super) fn avx512<T>(work: impl FnOnce(Simd) -> T) -> T {
        work(Simd(Backend::Avx512))
    }
}

#[cfg(target_arch = "aarch64")]
mod arm {
    use std::arch::is_aarch64_feature_detected;

    use super::{Backend, Simd};

    pub(super) fn has_neon() -> bool {
        is_aarch64_feature_detected!("neon")
    }

    pub(super) fn has_dotprod() -> bool {
        is_aarch64_feature_detected!("dotprod")
    }

    #[target_feature(enable = "neon")]
    pub(super) fn neon<T>(work: impl FnOnce(Simd) -> T) -> T {
        work(Simd(Backend::Neon))
    }

    #[target_feature(enable = "neon,dotprod")]
    pub(super) fn dotprod<T>(work: impl FnOnce(Simd) -> T) -> T {
        work(Simd(Backend::NeonDotprod))
    }
}

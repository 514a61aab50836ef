//! Using the fastest instructions that the processor has, from one binary.
#![allow(unsafe_code)]

/// Runs `work`. What is inlined into it is compiled twice on x86-64, and the copy with AVX2 and
/// BMI runs where the processor has them. Both copies come from the same portable source.
#[inline]
pub(crate) fn fastest<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if *x86::IS_MODERN {
        // SAFETY: the processor has every feature that the function enables.
        return unsafe { x86::modern(work) };
    }
    portable(work)
}

#[inline(never)]
fn portable<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::sync::LazyLock;

    pub(super) static IS_MODERN: LazyLock<bool> = LazyLock::new(|| {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
    });

    #[target_feature(enable = "avx2,bmi1,bmi2")]
    pub(super) fn modern<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}

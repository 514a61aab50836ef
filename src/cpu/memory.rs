//! Hints that make memory quicker to reach. None changes what it holds.

/// Starts loading `place` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(place: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes no memory.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast());
    }
    // WebAssembly has no prefetch, but the processor runs on past a load that nothing waits for.
    #[cfg(all(target_arch = "wasm32", not(target_feature = "atomics")))]
    // SAFETY: `place` has a first byte, which may hold anything, and there is no other thread.
    unsafe {
        const { assert!(size_of::<T>() > 0) };
        let first = std::ptr::from_ref(place).cast::<std::mem::MaybeUninit<u8>>();
        first.read_volatile();
    }
    let _ = place;
}

/// Asks Linux for huge pages where they lie wholly within `memory`. It is free to refuse.
pub(crate) fn prefer_huge_pages<T>(memory: &[T]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = memory.as_ptr().cast::<libc::c_void>().cast_mut();
        let skipped = start.addr().wrapping_neg() % HUGE_PAGE;
        let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        let first = start.wrapping_byte_add(skipped);
        // SAFETY: the range is empty or within `memory`, and this advice changes no contents.
        unsafe { libc::madvise(first, length, libc::MADV_HUGEPAGE) };
    }
    #[cfg(not(target_os = "linux"))]
    let _ = memory;
}

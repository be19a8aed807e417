//! Runs the hot kernels with the best instructions that the processor has.

/// Calls `kernel`, which is compiled twice: portably, and with POPCNT, BMI and AVX2.
///
/// Only code that is inlined into `kernel` gains, so the closure and what it calls are `#[inline(always)]`.
#[inline(always)]
pub fn tuned<R>(kernel: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if x86::IS_MODERN.load(std::sync::atomic::Ordering::Relaxed) {
        // SAFETY: `detect` sets the flag only after it has seen every feature that `modern` enables.
        return unsafe { x86::modern(kernel) };
    }
    portable(kernel)
}

#[inline(never)]
fn portable<R>(kernel: impl FnOnce() -> R) -> R {
    kernel()
}

/// Looks at the processor. Until this is called, kernels take the portable path.
pub fn detect() {
    #[cfg(target_arch = "x86_64")]
    x86::detect();
}

/// Hints that `item` will soon be read.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes no memory.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// Asks for large pages behind memory that has not been touched yet. A table that is read at random is much faster on them.
pub fn prefer_large_pages<T>(memory: &mut [T]) {
    #[cfg(target_os = "linux")]
    {
        const LARGE_PAGE: usize = 2 << 20;
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(LARGE_PAGE);
        if let Some(length) = size_of_val(memory).checked_sub(skipped) {
            // SAFETY: the range lies inside `memory`, and this advice changes no contents.
            unsafe { libc::madvise(start.add(skipped).cast(), length / LARGE_PAGE * LARGE_PAGE, libc::MADV_HUGEPAGE) };
        }
    }
    #[cfg(not(target_os = "linux"))]
    let _ = memory;
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::is_x86_feature_detected as has;
    use std::sync::atomic::{AtomicBool, Ordering};

    pub static IS_MODERN: AtomicBool = AtomicBool::new(false);

    pub fn detect() {
        let modern = has!("popcnt") && has!("lzcnt") && has!("bmi1") && has!("bmi2") && has!("avx2");
        IS_MODERN.store(modern, Ordering::Relaxed);
    }

    #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
    pub fn modern<R>(kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
}

//! Runs the hot kernels with the best instructions that the processor has.

mod simd;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::Once;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

pub(crate) use simd::append_bit_indices;
pub use simd::{LANES, highest, slide};

/// A set of instructions. Each has all those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Portable,
    /// With POPCNT, LZCNT, BMI1 and BMI2.
    Avx2,
    /// With the F, BW, CD, VL and VBMI2 extensions.
    Avx512,
}

/// The level in use. It is never above what the processor has, which the `unsafe` calls rely on.
static LEVEL: AtomicU8 = AtomicU8::new(Level::Portable as u8);

impl Level {
    const ALL: [Self; 3] = [Self::Portable, Self::Avx2, Self::Avx512];

    fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }

    /// The highest level that the processor has.
    fn of_processor() -> Self {
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::is_x86_feature_detected as has;
            if has!("popcnt") && has!("lzcnt") && has!("bmi1") && has!("bmi2") && has!("avx2") {
                let has_avx512 =
                    has!("avx512f") && has!("avx512bw") && has!("avx512cd") && has!("avx512vl") && has!("avx512vbmi2");
                return if has_avx512 { Self::Avx512 } else { Self::Avx2 };
            }
        }
        Self::Portable
    }

    #[inline]
    fn is_in_use(self) -> bool {
        LEVEL.load(Relaxed) >= self as u8
    }
}

/// Detects the processor's features. Until this is called, kernels take the portable path.
pub fn detect() {
    static DETECTION: Once = Once::new();
    DETECTION.call_once(|| LEVEL.store(Level::of_processor() as u8, Relaxed));
}

/// A name that no level of instructions has.
#[derive(Debug, thiserror::Error)]
#[error("{name:?} is not portable, avx2 or avx512")]
pub struct UnknownLevel {
    name: String,
}

/// Keeps to the instructions of a named level, or to fewer if the processor lacks some.
pub fn limit_to(name: &str) -> Result<(), UnknownLevel> {
    let Some(level) = Level::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(name)) else {
        return Err(UnknownLevel { name: name.into() });
    };
    detect();
    LEVEL.fetch_min(level as u8, Relaxed);
    Ok(())
}

/// The name of the level that is in use.
pub fn name() -> &'static str {
    // These are chosen when the program is compiled.
    if cfg!(target_arch = "aarch64") {
        return "neon";
    }
    if cfg!(target_feature = "simd128") {
        return "simd128";
    }
    detect();
    Level::ALL.into_iter().rfind(|level| level.is_in_use()).unwrap_or(Level::Portable).name()
}

/// Whether AVX2, POPCNT and BMI are in use. Then the processor has them.
#[inline(always)]
pub fn has_avx2() -> bool {
    !rarely(!Level::Avx2.is_in_use())
}

/// The branch hint `unlikely`, for a condition that is false in most games or at most nodes. The compiler moves what
/// the condition guards out of the hot code.
#[inline(always)]
pub fn rarely(condition: bool) -> bool {
    if condition {
        std::hint::cold_path();
    }
    condition
}

/// Calls `kernel`, which is compiled twice: portably, and with POPCNT, BMI and AVX2.
///
/// Only code that is inlined into `kernel` gains, so the closure and what it calls are `#[inline(always)]`.
#[inline(always)]
pub fn tuned<R>(kernel: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        // SAFETY: the level is in use only if the processor has every feature that `with_avx2` enables.
        return unsafe { with_avx2(kernel) };
    }
    portable(kernel)
}

// Neither copy is inlined, so the crates above share the kernels that this one has compiled.
#[inline(never)]
fn portable<R>(kernel: impl FnOnce() -> R) -> R {
    kernel()
}

#[cfg(target_arch = "x86_64")]
#[inline(never)]
#[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
fn with_avx2<R>(kernel: impl FnOnce() -> R) -> R {
    kernel()
}

//! A network's SIMD arithmetic on 16-bit numbers. All of it wraps around.
//!
//! The compiler vectorises sums of blocks well. The other two loops are written out for each set of instructions.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(any(test, not(any(target_arch = "aarch64", target_feature = "simd128"))))]
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;

// What every processor of the target can run.
#[cfg(target_arch = "aarch64")]
use neon as baseline;
#[cfg(not(any(target_arch = "aarch64", target_feature = "simd128")))]
use portable as baseline;
#[cfg(target_feature = "simd128")]
use simd128 as baseline;

use bytemuck::{Pod, Zeroable};
use std::ops::{Add, Deref, Sub};

/// As many numbers as fill an AVX2 register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Block(pub [i16; Block::LANES]);

impl Block {
    pub const LANES: usize = 16;
    pub const ZERO: Self = Self([0; Self::LANES]);

    #[inline(always)]
    fn zip_with(mut self, other: Self, operation: impl Fn(i16, i16) -> i16) -> Self {
        for lane in 0..Self::LANES {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl Add for Block {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip_with(other, i16::wrapping_add)
    }
}

impl Sub for Block {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip_with(other, i16::wrapping_sub)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([Block; 2]);

/// A table of weights that begins on a cache line, so that no row touches more lines than it fills.
#[derive(Default)]
pub struct AlignedBlocks(Vec<CacheLine>);

impl AlignedBlocks {
    /// There has to be an even number of blocks.
    pub fn new(blocks: &[Block]) -> Self {
        let (pairs, rest) = blocks.as_chunks();
        debug_assert!(rest.is_empty());
        Self(pairs.iter().copied().map(CacheLine).collect())
    }
}

impl Deref for AlignedBlocks {
    type Target = [Block];

    #[inline(always)]
    fn deref(&self) -> &[Block] {
        bytemuck::cast_slice(&self.0)
    }
}

/// A bit for each index at which two arrays differ.
#[inline(always)]
pub fn differences(one: &[u16; 64], other: &[u16; 64]) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if hensoku_core::cpu::has_avx2() {
        // SAFETY: `has_avx2` is true only if the processor has AVX2.
        return unsafe { avx2::differences(one, other) };
    }
    baseline::differences(one, other)
}

/// Squared clipped ReLU (SCReLU): clips each value to the range from 0 to `max`, squares it, and sums by the weights.
#[inline(always)]
pub fn screlu_dot<const N: usize>(values: &[Block; N], weights: &[Block; N], max: i16) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if hensoku_core::cpu::has_avx2() {
        // SAFETY: `has_avx2` is true only if the processor has AVX2.
        return unsafe { avx2::screlu_dot(values, weights, max) };
    }
    baseline::screlu_dot(values, weights, max)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    /// The numbers are smaller for a greater `shift`, so that some lie below the clip and some above.
    fn random_blocks(random: &mut Xoshiro256PlusPlus, shift: u32) -> [Block; 3] {
        std::array::from_fn(|_| Block(random.random::<[i16; Block::LANES]>().map(|lane| lane >> shift)))
    }

    /// With one bit in each byte, so that numbers are often equal, and often differ in one byte alone.
    fn random_board(random: &mut Xoshiro256PlusPlus) -> [u16; 64] {
        random.random::<[u16; 64]>().map(|lane| lane & 0x4001)
    }

    #[test]
    fn the_vector_path_gives_the_portable_result() {
        hensoku_core::cpu::detect();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for round in 0..5000 {
            let values = random_blocks(&mut random, round % 10);
            let weights = random_blocks(&mut random, round % 10);
            let one = random_board(&mut random);
            let other = random_board(&mut random);
            assert_eq!(screlu_dot(&values, &weights, 256), portable::screlu_dot(&values, &weights, 256));
            assert_eq!(differences(&one, &other), portable::differences(&one, &other));
        }
    }
}

//! A network's SIMD arithmetic on 16-bit numbers: each loop for AVX2, with its portable twin. All of it wraps around.

use std::ops::{Add, Sub};

/// As many numbers as fill an AVX2 register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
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

/// A bit for each index at which two arrays differ.
#[inline(always)]
pub fn differences(one: &[u16; 64], other: &[u16; 64]) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if hensoku_core::cpu::has_avx2() {
        // SAFETY: `has_avx2` is true only if the processor has AVX2.
        return unsafe { x86::differences_avx2(one, other) };
    }
    differences_portably(one, other)
}

#[inline(never)]
fn differences_portably(one: &[u16; 64], other: &[u16; 64]) -> u64 {
    let mut bits = 0;
    for index in 0..64 {
        bits |= u64::from(one[index] != other[index]) << index;
    }
    bits
}

/// Squared clipped ReLU (SCReLU): clips each value to the range from 0 to `max`, squares it, and sums by the weights.
#[inline(always)]
pub fn screlu_dot<const N: usize>(values: &[Block; N], weights: &[Block; N], max: i16) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if hensoku_core::cpu::has_avx2() {
        // SAFETY: `has_avx2` is true only if the processor has AVX2.
        return unsafe { x86::screlu_dot_avx2(values, weights, max) };
    }
    screlu_dot_portably(values, weights, max)
}

#[inline(never)]
fn screlu_dot_portably(values: &[Block], weights: &[Block], max: i16) -> i32 {
    let mut sum = 0_i32;
    for (values, weights) in values.iter().zip(weights) {
        for lane in 0..Block::LANES {
            let value = values.0[lane].min(max).max(0);
            sum = sum.wrapping_add(i32::from(value.wrapping_mul(weights.0[lane])) * i32::from(value));
        }
    }
    sum
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::Block;
    use std::arch::x86_64::*;

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn differences_avx2(one: &[u16; 64], other: &[u16; 64]) -> u64 {
        let one: [__m256i; 4] = bytemuck::cast(*one);
        let other: [__m256i; 4] = bytemuck::cast(*other);
        let mut equal = 0;
        for half in 0..2 {
            let low = _mm256_cmpeq_epi16(one[2 * half], other[2 * half]);
            let high = _mm256_cmpeq_epi16(one[2 * half + 1], other[2 * half + 1]);
            // Packing interleaves the halves of its two registers.
            let bytes = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(low, high));
            equal |= u64::from(_mm256_movemask_epi8(bytes) as u32) << (32 * half);
        }
        !equal
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn screlu_dot_avx2<const N: usize>(values: &[Block; N], weights: &[Block; N], max: i16) -> i32 {
        let mut sums = _mm256_setzero_si256();
        for block in 0..N {
            let capped = _mm256_min_epi16(bytemuck::cast(values[block].0), _mm256_set1_epi16(max));
            let clipped = _mm256_max_epi16(capped, _mm256_setzero_si256());
            let weighed = _mm256_mullo_epi16(clipped, bytemuck::cast(weights[block].0));
            sums = _mm256_add_epi32(sums, _mm256_madd_epi16(weighed, clipped));
        }
        bytemuck::cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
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
        if !is_x86_feature_detected!("avx2") {
            return;
        }
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for round in 0..5000 {
            let values = random_blocks(&mut random, round % 10);
            let weights = random_blocks(&mut random, round % 10);
            let one = random_board(&mut random);
            let other = random_board(&mut random);
            // SAFETY: the loop runs only if the processor has AVX2.
            unsafe {
                assert_eq!(x86::screlu_dot_avx2(&values, &weights, 256), screlu_dot_portably(&values, &weights, 256));
                assert_eq!(x86::differences_avx2(&one, &other), differences_portably(&one, &other));
            }
        }
    }
}

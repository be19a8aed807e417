//! A network's arithmetic on 16-bit numbers, each loop with its portable twin. All of it wraps around.

use std::ops::{Add, Sub};

/// As many numbers as fill an AVX2 register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct Block(pub [i16; Block::LANES]);

impl Block {
    pub const LANES: usize = 16;
    pub const ZERO: Self = Self([0; Self::LANES]);

    #[inline(always)]
    fn combined(mut self, other: Self, operation: impl Fn(i16, i16) -> i16) -> Self {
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
        self.combined(other, i16::wrapping_add)
    }
}

impl Sub for Block {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.combined(other, i16::wrapping_sub)
    }
}

/// A bit for each place at which two lists differ.
#[inline(always)]
pub fn differences(one: &[u16; 64], other: &[u16; 64]) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if hensoku_core::cpu::has_avx2() {
        // SAFETY: a level is in use only if the processor has it.
        return unsafe { x86::differences_256(one, other) };
    }
    differences_portably(one, other)
}

#[inline(never)]
fn differences_portably(one: &[u16; 64], other: &[u16; 64]) -> u64 {
    (0..64).fold(0, |bits, place| bits | u64::from(one[place] != other[place]) << place)
}

/// Squared clipped ReLU (SCReLU): clips each value to the range from 0 to `most`, squares it, and sums by the weights.
#[inline(always)]
pub fn screlu_dot<const N: usize>(values: &[Block; N], weights: &[Block; N], most: i16) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if hensoku_core::cpu::has_avx2() {
        // SAFETY: a level is in use only if the processor has it.
        return unsafe { x86::screlu_dot_256(values, weights, most) };
    }
    screlu_dot_portably(values, weights, most)
}

#[inline(never)]
fn screlu_dot_portably(values: &[Block], weights: &[Block], most: i16) -> i32 {
    let mut sum = 0_i32;
    for (values, weights) in values.iter().zip(weights) {
        for lane in 0..Block::LANES {
            let value = values.0[lane].min(most).max(0);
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
    pub fn differences_256(one: &[u16; 64], other: &[u16; 64]) -> u64 {
        let (one, other): ([__m256i; 4], [__m256i; 4]) = (bytemuck::cast(*one), bytemuck::cast(*other));
        let mut alike = 0;
        for half in 0..2 {
            let low = _mm256_cmpeq_epi16(one[2 * half], other[2 * half]);
            let high = _mm256_cmpeq_epi16(one[2 * half + 1], other[2 * half + 1]);
            // Packing interleaves the halves of its two registers.
            let bytes = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(low, high));
            alike |= u64::from(_mm256_movemask_epi8(bytes) as u32) << (32 * half);
        }
        !alike
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn screlu_dot_256<const N: usize>(values: &[Block; N], weights: &[Block; N], most: i16) -> i32 {
        let mut sums = _mm256_setzero_si256();
        for block in 0..N {
            let capped = _mm256_min_epi16(bytemuck::cast(values[block].0), _mm256_set1_epi16(most));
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

    #[test]
    fn the_vector_path_gives_the_portable_result() {
        if !is_x86_feature_detected!("avx2") {
            return;
        }
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for round in 0..5000 {
            let [values, weights]: [[Block; 3]; 2] = [(); 2]
                .map(|()| [(); 3].map(|()| Block(random.random::<[i16; 16]>().map(|lane| lane >> (round % 10)))));
            let [one, other]: [[u16; 64]; 2] = [(); 2].map(|()| random.random::<[u16; 64]>().map(|lane| lane & 0x4001));
            // SAFETY: the loop runs only if the processor has AVX2.
            unsafe {
                assert_eq!(x86::screlu_dot_256(&values, &weights, 256), screlu_dot_portably(&values, &weights, 256));
                assert_eq!(x86::differences_256(&one, &other), differences_portably(&one, &other));
            }
        }
    }
}

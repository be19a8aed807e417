//! For x86-64 processors that have AVX2.

use super::Block;
use std::arch::x86_64::*;

#[inline]
#[target_feature(enable = "avx2")]
pub fn differences(one: &[u16; 64], other: &[u16; 64]) -> u64 {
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
pub fn screlu_dot<const N: usize>(values: &[Block; N], weights: &[Block; N], max: i16) -> i32 {
    let mut sums = _mm256_setzero_si256();
    for block in 0..N {
        let capped = _mm256_min_epi16(bytemuck::cast(values[block].0), _mm256_set1_epi16(max));
        let clipped = _mm256_max_epi16(capped, _mm256_setzero_si256());
        let weighed = _mm256_mullo_epi16(clipped, bytemuck::cast(weights[block].0));
        sums = _mm256_add_epi32(sums, _mm256_madd_epi16(weighed, clipped));
    }
    bytemuck::cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
}

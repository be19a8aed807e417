//! The AVX2 and AVX-512 versions of the loops in `simd`.

use super::LANES;
use bytemuck::{Pod, cast};
use std::arch::x86_64::*;

#[target_feature(enable = "avx512f")]
pub(super) fn highest_512(rows: &[[i32; LANES]]) -> i32 {
    let mut best = _mm512_set1_epi32(i32::MIN);
    for &row in rows {
        best = _mm512_max_epi32(best, cast(row));
    }
    _mm512_reduce_max_epi32(best)
}

#[target_feature(enable = "avx2")]
pub(super) fn highest_256(rows: &[[i32; LANES]]) -> i32 {
    let mut best = _mm256_set1_epi32(i32::MIN);
    for &row in rows {
        let [low, high]: [__m256i; 2] = cast(row);
        best = _mm256_max_epi32(best, _mm256_max_epi32(low, high));
    }
    cast::<_, [i32; 8]>(best).into_iter().fold(i32::MIN, i32::max)
}

/// Writes a whole vector and keeps a part, so that no branch has to guess how many bits there are.
#[target_feature(enable = "popcnt,avx512f,avx512bw,avx512vbmi2")]
pub(super) fn append_bit_indices_512<T: Pod>(list: &mut Vec<T>, bits: u64, first: u32, stride: u32) {
    debug_assert!(bits.count_ones() as usize <= LANES);

    let all_indices = cast::<[u8; 64], _>(std::array::from_fn(|index| index as u8));
    let packed = _mm512_maskz_compress_epi8(bits, all_indices);
    let indices = _mm512_cvtepu8_epi32(_mm512_castsi512_si128(packed));
    let offsets = _mm512_mullo_epi32(indices, _mm512_set1_epi32(stride as i32));
    let items: [T; LANES] = cast(_mm512_add_epi32(_mm512_set1_epi32(first as i32), offsets));

    let len = list.len() + bits.count_ones() as usize;
    list.extend_from_slice(&items);
    list.truncate(len);
}

/// Each half of a vector is a line, and each word first finds its own nearest blockers.
#[target_feature(enable = "avx512f,avx512cd,avx512vl")]
pub(super) fn slide_512(below: &[u128; 2], above: &[u128; 2], blockers: u128) -> u128 {
    let below: __m256i = cast(*below);
    let above: __m256i = cast(*above);
    let blockers: __m256i = cast([blockers; 2]);

    let blockers_below = _mm256_and_si256(below, blockers);
    let blockers_above = _mm256_and_si256(above, blockers);
    let hidden_below = _mm256_srlv_epi64(_mm256_set1_epi64x(i64::MAX), _mm256_lzcnt_epi64(blockers_below));
    let visible_above = _mm256_xor_si256(blockers_above, _mm256_add_epi64(blockers_above, _mm256_set1_epi64x(-1)));

    // A word is out of reach if the word before it on the way has a blocker.
    let is_open = |nearer: __m256i| _mm256_testn_epi64_mask(nearer, nearer);
    let down = _mm256_maskz_andnot_epi64(is_open(_mm256_bsrli_epi128::<8>(blockers_below)), hidden_below, below);
    let up = _mm256_maskz_and_epi64(is_open(_mm256_bslli_epi128::<8>(blockers_above)), visible_above, above);

    let both = _mm256_or_si256(down, up);
    cast(_mm_or_si128(_mm256_castsi256_si128(both), _mm256_extracti128_si256::<1>(both)))
}

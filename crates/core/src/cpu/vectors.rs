//! Small loops that the compiler does not vectorise well, each with its portable twin.

use bytemuck::Pod;

/// How many 32-bit numbers the widest vector holds.
pub const LANES: usize = 16;

/// The largest number, or `i32::MIN` if there is none.
#[inline(always)]
pub fn highest(rows: &[[i32; LANES]]) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if super::Level::Avx2.is_in_use() {
        // SAFETY: a level is in use only if the processor has it.
        return unsafe {
            if super::Level::Avx512.is_in_use() { x86::highest_512(rows) } else { x86::highest_256(rows) }
        };
    }
    highest_portably(rows)
}

fn highest_portably(rows: &[[i32; LANES]]) -> i32 {
    rows.as_flattened().iter().copied().fold(i32::MIN, i32::max)
}

/// For each bit that is set, appends `first` plus `stride` times the bit's place.
#[inline(always)]
pub fn append_places<T: Pod>(list: &mut Vec<T>, bits: u64, first: u32, stride: u32) {
    #[cfg(target_arch = "x86_64")]
    if super::Level::Avx512.is_in_use() && bits.count_ones() <= LANES as u32 {
        // SAFETY: a level is in use only if the processor has it.
        return unsafe { x86::append_places_512(list, bits, first, stride) };
    }
    append_places_portably(list, bits, first, stride);
}

#[inline(always)]
fn append_places_portably<T: Pod>(list: &mut Vec<T>, mut bits: u64, first: u32, stride: u32) {
    while bits != 0 {
        list.push(bytemuck::cast(first.wrapping_add(stride * bits.trailing_zeros())));
        bits &= bits - 1;
    }
}

/// Slides out along two lines of bits, up to and including the first blocker each way.
///
/// `below` and `above` hold each line's bits on either side of the slider.
#[inline(always)]
pub fn slide([below, above]: &[[u128; 2]; 2], blockers: u128) -> u128 {
    #[cfg(target_arch = "x86_64")]
    if super::Level::Avx512.is_in_use() {
        // SAFETY: a level is in use only if the processor has it.
        return unsafe { x86::slide_512(below, above, blockers) };
    }
    slide_portably(below[0], above[0], blockers) | slide_portably(below[1], above[1], blockers)
}

/// Subtracting the nearest blocker below from the blockers above flips just the bits from the one to the other.
#[inline(always)]
fn slide_portably(below: u128, above: u128, blockers: u128) -> u128 {
    let (floor, ceilings) = (1 << (below & blockers | 1).ilog2(), above & blockers);
    (ceilings ^ ceilings.wrapping_sub(floor)) & (below | above)
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::{LANES, Pod};
    use std::arch::x86_64::*;

    #[target_feature(enable = "avx512f")]
    pub fn highest_512(rows: &[[i32; LANES]]) -> i32 {
        let mut best = _mm512_set1_epi32(i32::MIN);
        for &row in rows {
            best = _mm512_max_epi32(best, bytemuck::cast(row));
        }
        _mm512_reduce_max_epi32(best)
    }

    #[target_feature(enable = "avx2")]
    pub fn highest_256(rows: &[[i32; LANES]]) -> i32 {
        let mut best = _mm256_set1_epi32(i32::MIN);
        for &row in rows {
            let [low, high]: [__m256i; 2] = bytemuck::cast(row);
            best = _mm256_max_epi32(best, _mm256_max_epi32(low, high));
        }
        bytemuck::cast::<_, [i32; 8]>(best).into_iter().fold(i32::MIN, i32::max)
    }

    /// It writes a whole vector and keeps a part, so no branch has to guess how many bits there are.
    #[target_feature(enable = "popcnt,avx512f,avx512bw,avx512vbmi2")]
    pub fn append_places_512<T: Pod>(list: &mut Vec<T>, bits: u64, first: u32, stride: u32) {
        let all_places = bytemuck::cast::<[u8; 64], _>(std::array::from_fn(|place| place as u8));
        let places = _mm512_cvtepu8_epi32(_mm512_castsi512_si128(_mm512_maskz_compress_epi8(bits, all_places)));
        let [first, stride] = [_mm512_set1_epi32(first as i32), _mm512_set1_epi32(stride as i32)];
        let items: [T; LANES] = bytemuck::cast(_mm512_add_epi32(first, _mm512_mullo_epi32(places, stride)));
        let len = list.len() + bits.count_ones() as usize;
        list.extend_from_slice(&items);
        list.truncate(len);
    }

    /// Each half of a vector is a line, and each word first finds its own nearest blockers.
    #[target_feature(enable = "avx512f,avx512cd,avx512vl")]
    pub fn slide_512(below: &[u128; 2], above: &[u128; 2], blockers: u128) -> u128 {
        let (below, above, blockers) = (bytemuck::cast(*below), bytemuck::cast(*above), bytemuck::cast([blockers; 2]));
        let (floors, ceilings) = (_mm256_and_si256(below, blockers), _mm256_and_si256(above, blockers));
        let under_floors = _mm256_srlv_epi64(_mm256_set1_epi64x(i64::MAX), _mm256_lzcnt_epi64(floors));
        let to_ceilings = _mm256_xor_si256(ceilings, _mm256_add_epi64(ceilings, _mm256_set1_epi64x(-1)));
        // A word is out of reach if the word before it on the way has a blocker.
        let is_open = |nearer: __m256i| _mm256_testn_epi64_mask(nearer, nearer);
        let down = _mm256_maskz_andnot_epi64(is_open(_mm256_bsrli_epi128::<8>(floors)), under_floors, below);
        let up = _mm256_maskz_and_epi64(is_open(_mm256_bslli_epi128::<8>(ceilings)), to_ceilings, above);
        let both = _mm256_or_si256(down, up);
        bytemuck::cast(_mm_or_si128(_mm256_castsi256_si128(both), _mm256_extracti128_si256::<1>(both)))
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::super::Level;
    use super::*;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn every_path_that_the_processor_has_gives_the_portable_result() {
        let (mut random, level) = (Xoshiro256PlusPlus::seed_from_u64(1), Level::of_processor());
        for round in 0..20_000 {
            let rows: Vec<[i32; LANES]> = (0..round % 5).map(|_| random.random()).collect();
            let mut sparse = || (0..1 + round % 4).fold(u128::MAX, |bits, _| bits & random.random::<u128>());
            let (lines, blockers, slider) = ([sparse(), sparse()], sparse(), 1_u128 << (round % 128));
            let (below, above) =
                (lines.map(|line| line & (slider - 1)), lines.map(|line| line & !(slider | (slider - 1))));
            let reach = slide_portably(below[0], above[0], blockers) | slide_portably(below[1], above[1], blockers);
            let (bits, first, mut lists) =
                (sparse() as u64 & 0x0f0f_0000_f00f_0000_u64.rotate_left(round), round, [vec![7_u32], vec![7]]);
            append_places_portably(&mut lists[0], bits, first, 257);
            // SAFETY: each path is taken only if the processor has its level.
            unsafe {
                assert!(level < Level::Avx2 || x86::highest_256(&rows) == highest_portably(&rows));
                assert!(level < Level::Avx512 || x86::highest_512(&rows) == highest_portably(&rows));
                assert!(level < Level::Avx512 || x86::slide_512(&below, &above, blockers) == reach);
                if level == Level::Avx512 {
                    x86::append_places_512(&mut lists[1], bits, first, 257);
                    assert_eq!(lists[0], lists[1]);
                }
            }
        }
    }
}

//! Small loops that the compiler does not vectorise well. Each picks its SIMD version, or else the portable one here.

#[cfg(target_arch = "x86_64")]
use super::{Level, x86};
use bytemuck::Pod;

/// How many 32-bit numbers the widest vector holds.
pub const LANES: usize = 16;

/// The largest number, or `i32::MIN` if there is none.
#[inline(always)]
pub fn highest(rows: &[[i32; LANES]]) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if Level::Avx2.is_in_use() {
        // SAFETY: a level is in use only if the processor has it.
        return unsafe { if Level::Avx512.is_in_use() { x86::highest_512(rows) } else { x86::highest_256(rows) } };
    }
    highest_portably(rows)
}

fn highest_portably(rows: &[[i32; LANES]]) -> i32 {
    rows.as_flattened().iter().copied().fold(i32::MIN, i32::max)
}

/// Serialises a bitboard: for each bit that is set, appends `first` plus `stride` times the bit's index.
#[inline(always)]
pub(crate) fn append_bit_indices<T: Pod>(list: &mut Vec<T>, bits: u64, first: u32, stride: u32) {
    #[cfg(target_arch = "x86_64")]
    if Level::Avx512.is_in_use() && bits.count_ones() <= LANES as u32 {
        // SAFETY: a level is in use only if the processor has it.
        return unsafe { x86::append_bit_indices_512(list, bits, first, stride) };
    }
    append_bit_indices_portably(list, bits, first, stride);
}

#[inline(always)]
fn append_bit_indices_portably<T: Pod>(list: &mut Vec<T>, mut bits: u64, first: u32, stride: u32) {
    while bits != 0 {
        list.push(bytemuck::cast(first.wrapping_add(stride * bits.trailing_zeros())));
        bits &= bits - 1;
    }
}

/// Sliding attacks along two lines of bits, up to and including the first blocker each way.
///
/// `below` and `above` hold each line's bits on either side of the slider.
#[inline(always)]
pub fn slide([below, above]: &[[u128; 2]; 2], blockers: u128) -> u128 {
    #[cfg(target_arch = "x86_64")]
    if Level::Avx512.is_in_use() {
        // SAFETY: a level is in use only if the processor has it.
        return unsafe { x86::slide_512(below, above, blockers) };
    }
    slide_portably(below[0], above[0], blockers) | slide_portably(below[1], above[1], blockers)
}

/// Obstruction difference: subtracting the nearest blocker below from the blockers above flips just the bits from that
/// one to the nearest above.
#[inline(always)]
fn slide_portably(below: u128, above: u128, blockers: u128) -> u128 {
    // Bit 0 stands in for a missing blocker below.
    let nearest_below = 1 << ((below & blockers) | 1).ilog2();
    let blockers_above = above & blockers;
    (blockers_above ^ blockers_above.wrapping_sub(nearest_below)) & (below | above)
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;
    use crate::Random;
    use rand::{RngExt, SeedableRng};

    const ROUNDS: u32 = 20_000;

    /// Random bits, with a density from 1/2 to 1/16 that depends on the round.
    fn sparse_bits(random: &mut Random, round: u32) -> u128 {
        (0..1 + round % 4).fold(u128::MAX, |bits, _| bits & random.random::<u128>())
    }

    #[test]
    fn simd_finds_the_portable_maximum() {
        let mut random = Random::seed_from_u64(1);
        let level = Level::of_processor();
        for round in 0..ROUNDS {
            let rows: Vec<[i32; LANES]> = (0..round % 5).map(|_| random.random()).collect();
            let expected = highest_portably(&rows);
            if level >= Level::Avx2 {
                // SAFETY: the processor has this level.
                assert_eq!(unsafe { x86::highest_256(&rows) }, expected);
            }
            if level >= Level::Avx512 {
                // SAFETY: the processor has this level.
                assert_eq!(unsafe { x86::highest_512(&rows) }, expected);
            }
        }
    }

    #[test]
    fn avx512_gives_the_portable_sliding_attacks() {
        if Level::of_processor() < Level::Avx512 {
            return;
        }
        let mut random = Random::seed_from_u64(1);
        for round in 0..ROUNDS {
            let lines = [sparse_bits(&mut random, round), sparse_bits(&mut random, round)];
            let blockers = sparse_bits(&mut random, round);
            let slider = 1_u128 << (round % 128);
            let below = lines.map(|line| line & (slider - 1));
            let above = lines.map(|line| line & !(slider | (slider - 1)));

            let expected = slide_portably(below[0], above[0], blockers) | slide_portably(below[1], above[1], blockers);
            // SAFETY: the processor has this level.
            assert_eq!(unsafe { x86::slide_512(&below, &above, blockers) }, expected);
        }
    }

    #[test]
    fn avx512_appends_the_portable_indices() {
        const SIXTEEN_BITS: u64 = 0x0f0f_0000_f00f_0000;
        const STRIDE: u32 = 257;

        if Level::of_processor() < Level::Avx512 {
            return;
        }
        let mut random = Random::seed_from_u64(1);
        for round in 0..ROUNDS {
            let bits = sparse_bits(&mut random, round) as u64 & SIXTEEN_BITS.rotate_left(round);
            let mut expected = vec![7_u32];
            let mut actual = expected.clone();

            append_bit_indices_portably(&mut expected, bits, round, STRIDE);
            // SAFETY: the processor has this level.
            unsafe { x86::append_bit_indices_512(&mut actual, bits, round, STRIDE) };
            assert_eq!(actual, expected);
        }
    }
}

//! For any processor. The other versions must give these results.

use super::Block;

#[inline(never)]
pub fn differences(one: &[u16; 64], other: &[u16; 64]) -> u64 {
    let mut bits = 0;
    for index in 0..64 {
        bits |= u64::from(one[index] != other[index]) << index;
    }
    bits
}

#[inline(never)]
pub fn screlu_dot(values: &[Block], weights: &[Block], max: i16) -> i32 {
    let mut sum = 0_i32;
    for (values, weights) in values.iter().zip(weights) {
        for lane in 0..Block::LANES {
            let value = values.0[lane].min(max).max(0);
            sum = sum.wrapping_add(i32::from(value.wrapping_mul(weights.0[lane])) * i32::from(value));
        }
    }
    sum
}

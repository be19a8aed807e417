//! For WebAssembly with SIMD.

use super::Block;
use std::arch::wasm32::*;

#[inline(always)]
pub fn differences(one: &[u16; 64], other: &[u16; 64]) -> u64 {
    let one: [v128; 8] = bytemuck::cast(*one);
    let other: [v128; 8] = bytemuck::cast(*other);
    let mut equal = 0;
    for quarter in 0..4 {
        let low = i16x8_eq(one[2 * quarter], other[2 * quarter]);
        let high = i16x8_eq(one[2 * quarter + 1], other[2 * quarter + 1]);
        equal |= u64::from(i8x16_bitmask(i8x16_narrow_i16x8(low, high))) << (16 * quarter);
    }
    !equal
}

#[inline(always)]
pub fn screlu_dot<const N: usize>(values: &[Block; N], weights: &[Block; N], max: i16) -> i32 {
    let mut sums = i32x4_splat(0);
    for block in 0..N {
        let values: [v128; 2] = bytemuck::cast(values[block].0);
        let weights: [v128; 2] = bytemuck::cast(weights[block].0);
        for half in 0..2 {
            let clipped = i16x8_max(i16x8_min(values[half], i16x8_splat(max)), i16x8_splat(0));
            let weighed = i16x8_mul(clipped, weights[half]);
            sums = i32x4_add(sums, i32x4_dot_i16x8(weighed, clipped));
        }
    }
    bytemuck::cast::<_, [i32; 4]>(sums).into_iter().fold(0, i32::wrapping_add)
}

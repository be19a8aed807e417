//! For 64-bit Arm processors, which all have NEON.

use super::Block;
use std::arch::aarch64::*;

/// NEON cannot gather a bit from each lane, so each lane keeps a bit of its own, and the lanes are summed.
const LANE_BITS: [u16; 8] = [1, 2, 4, 8, 16, 32, 64, 128];

#[inline(always)]
pub fn differences(one: &[u16; 64], other: &[u16; 64]) -> u64 {
    let one: [uint16x8_t; 8] = bytemuck::cast(*one);
    let other: [uint16x8_t; 8] = bytemuck::cast(*other);
    // SAFETY: the target has NEON, and nothing here touches memory.
    unsafe {
        let bits = |index: usize| vbicq_u16(bytemuck::cast(LANE_BITS), vceqq_u16(one[index], other[index]));
        let low = vpaddq_u16(vpaddq_u16(bits(0), bits(1)), vpaddq_u16(bits(2), bits(3)));
        let high = vpaddq_u16(vpaddq_u16(bits(4), bits(5)), vpaddq_u16(bits(6), bits(7)));
        bytemuck::cast(vmovn_u16(vpaddq_u16(low, high)))
    }
}

#[inline(always)]
pub fn screlu_dot<const N: usize>(values: &[Block; N], weights: &[Block; N], max: i16) -> i32 {
    // SAFETY: the target has NEON, and nothing here touches memory.
    unsafe {
        // With two sums, one multiplication need not wait for the other.
        let mut low_sums = vdupq_n_s32(0);
        let mut high_sums = vdupq_n_s32(0);
        for block in 0..N {
            let values: [int16x8_t; 2] = bytemuck::cast(values[block].0);
            let weights: [int16x8_t; 2] = bytemuck::cast(weights[block].0);
            for half in 0..2 {
                let clipped = vmaxq_s16(vminq_s16(values[half], vdupq_n_s16(max)), vdupq_n_s16(0));
                let weighed = vmulq_s16(clipped, weights[half]);
                low_sums = vmlal_s16(low_sums, vget_low_s16(weighed), vget_low_s16(clipped));
                high_sums = vmlal_high_s16(high_sums, weighed, clipped);
            }
        }
        vaddvq_s32(vaddq_s32(low_sums, high_sums))
    }
}

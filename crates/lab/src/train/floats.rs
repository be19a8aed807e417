//! The trainer's inner loop, with its portable twin. Both add in one order, so they give the same bits.

use serde::{Deserialize, Serialize};

/// As many numbers as fill four AVX2 registers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[repr(align(64))]
pub struct Row(pub [f32; Row::LENGTH]);

impl Row {
    pub const LENGTH: usize = 32;
    pub const ZERO: Self = Self([0.0; Self::LENGTH]);

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for place in 0..Self::LENGTH {
            self.0[place] += other.0[place];
        }
    }
}

/// The sum of some rows of a matrix. Left to itself, the compiler splits them at odd places.
#[inline(always)]
pub fn sum_rows(matrix: &[Row], rows: &[u32]) -> Row {
    #[cfg(target_arch = "x86_64")]
    if hensoku_core::cpu::has_avx2() {
        // SAFETY: a level is in use only if the processor has it.
        return unsafe { sum_rows_256(matrix, rows) };
    }
    sum_rows_portably(matrix, rows)
}

#[inline(never)]
fn sum_rows_portably(matrix: &[Row], rows: &[u32]) -> Row {
    let mut sum = Row::ZERO;
    for &row in rows {
        sum.add(&matrix[row as usize]);
    }
    sum
}

#[cfg(target_arch = "x86_64")]
#[inline]
#[target_feature(enable = "avx2")]
fn sum_rows_256(matrix: &[Row], rows: &[u32]) -> Row {
    use std::arch::x86_64::{__m256, _mm256_add_ps, _mm256_setzero_ps};
    let mut sums = [_mm256_setzero_ps(); 4];
    for &row in rows {
        let vectors: [__m256; 4] = bytemuck::cast(matrix[row as usize].0);
        for (sum, vector) in sums.iter_mut().zip(vectors) {
            *sum = _mm256_add_ps(*sum, vector);
        }
    }
    Row(bytemuck::cast(sums))
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn the_vector_path_gives_the_portable_result() {
        hensoku_core::cpu::detect();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let matrix: Vec<Row> = (0..50).map(|_| Row(random.random())).collect();
        for count in 0..100 {
            let rows: Vec<u32> = (0..count).map(|_| random.random_range(0..50)).collect();
            assert_eq!(sum_rows(&matrix, &rows), sum_rows_portably(&matrix, &rows));
        }
    }
}

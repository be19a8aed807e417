//! What depends on the processor or the system. All of this crate's `unsafe` code is here.

mod memory;
mod simd;

pub(crate) use memory::prefer_large_pages;
pub use memory::prefetch;
pub(crate) use simd::{AlignedBlocks, Block, differences, screlu_dot};

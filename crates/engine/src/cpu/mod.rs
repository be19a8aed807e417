//! What depends on the processor or the system. All of this crate's `unsafe` code is here.

mod lanes;
mod memory;

pub use lanes::{Block, differences, screlu_dot};
pub use memory::{prefer_large_pages, prefetch};

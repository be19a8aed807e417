//! Each reader of input as a function of bytes that must not panic. `fuzz/` and a seeded test both drive them.

mod files;
mod positions;
mod protocols;
#[cfg(test)]
mod tests;
mod trial;

use once_cell::sync::Lazy;
use std::path::Path;

pub use files::{RECORDS, VARIANTS, WEIGHTS};
pub use positions::{POSITIONS, STEPS};
pub use protocols::PROTOCOLS;

/// Its threads have room to search on.
static POOL: Lazy<rayon::ThreadPool> = Lazy::new(|| hensoku_engine::search::thread_pool(0).expect("threads can start"));

pub struct Target {
    name: &'static str,
    /// Sound inputs, for the mutations to start from.
    examples: fn() -> Vec<Vec<u8>>,
    check: fn(&[u8]),
}

impl Target {
    /// Writes the examples where cargo-fuzz, in the given crate, keeps the corpus.
    pub fn sow(&self, fuzz_crate: impl AsRef<Path>) {
        let folder = fuzz_crate.as_ref().join("corpus").join(self.name);
        std::fs::create_dir_all(&folder).expect("the corpus can be written");
        for (number, example) in (self.examples)().into_iter().enumerate() {
            std::fs::write(folder.join(format!("example{number}")), example).expect("the corpus can be written");
        }
    }

    pub fn run(&self, input: &[u8]) {
        POOL.install(|| (self.check)(input));
    }
}

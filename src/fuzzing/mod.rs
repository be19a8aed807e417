//! Each reader of input as a function of bytes that must not panic. `fuzz/` and a seeded test both drive them.

mod exercise;
mod files;
mod positions;
mod protocols;
mod starts;
#[cfg(test)]
mod tests;

use hensoku_engine::search::thread_pool;
use once_cell::sync::Lazy;
use std::path::Path;

pub use files::{RECORDS, VARIANTS, WEIGHTS};
pub use positions::{POSITIONS, STEPS};
pub use protocols::PROTOCOLS;

/// Threads whose stacks are large enough for a search.
static POOL: Lazy<rayon::ThreadPool> = Lazy::new(|| thread_pool(0).expect("threads can start"));

/// A fuzz target.
pub struct Target {
    name: &'static str,
    /// The seed corpus: valid inputs, for the mutations to start from.
    examples: fn() -> Vec<Vec<u8>>,
    check: fn(&[u8]),
}

impl Target {
    /// Writes the examples where cargo-fuzz, in the given crate, keeps the corpus.
    pub fn write_corpus(&self, fuzz_crate: impl AsRef<Path>) {
        let folder = fuzz_crate.as_ref().join("corpus").join(self.name);
        std::fs::create_dir_all(&folder).expect("the corpus can be written");
        for (number, example) in (self.examples)().into_iter().enumerate() {
            std::fs::write(folder.join(format!("example{number}")), example).expect("the corpus can be written");
        }
    }

    /// Tries one input. A panic is a bug.
    pub fn run(&self, input: &[u8]) {
        POOL.install(|| (self.check)(input));
    }
}

//! A small fuzzer with fixed seeds.

use super::*;
use hensoku_core::Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use std::ops::Range;

const MAX_EDITS: i32 = 3;
/// The bytes that an edit takes out or puts in. A length that is listed more often is chosen more often.
const SPAN_LENGTHS: [usize; 6] = [0, 1, 1, 1, 2, 9];
/// How much of an input a failure shows.
const MAX_SHOWN_BYTES: usize = 2000;

/// One example with a few of its pieces dropped, doubled, changed, or taken from another.
fn mutant(examples: &[Vec<u8>], seed: u64) -> Vec<u8> {
    let mut random = Random::seed_from_u64(seed);
    let mut bytes = examples.choose(&mut random).unwrap().clone();
    for _ in 0..random.random_range(1..=MAX_EDITS) {
        let donor = if random.random() { examples.choose(&mut random).unwrap().clone() } else { bytes.clone() };
        let removed = random_span(&bytes, &mut random);
        let inserted = random_span(&donor, &mut random);
        bytes.splice(removed, donor[inserted].iter().copied());
    }
    bytes
}

fn random_span(bytes: &[u8], random: &mut Random) -> Range<usize> {
    let start = random.random_range(..=bytes.len());
    let length = SPAN_LENGTHS.choose(random).unwrap();
    start..bytes.len().min(start + length)
}

fn assert_survives(target: &Target, input: &[u8]) {
    let result = std::panic::catch_unwind(|| target.run(input));
    let shown = &input[..input.len().min(MAX_SHOWN_BYTES)];
    assert!(result.is_ok(), "{}: {}", target.name, shown.escape_ascii());
}

/// Tries a target's examples, and so many mutants of them.
fn fuzz(target: &Target, mutants: u64) {
    let examples = (target.examples)();
    POOL.install(|| {
        examples.par_iter().for_each(|example| assert_survives(target, example));
        (0..mutants).into_par_iter().for_each(|seed| assert_survives(target, &mutant(&examples, seed)));
    });
}

#[test]
fn damaged_positions_and_steps_are_refused_or_played() {
    fuzz(&POSITIONS, 10_000);
    fuzz(&STEPS, 1000);
}

#[test]
fn damaged_files_are_refused_or_used() {
    fuzz(&RECORDS, 500);
    fuzz(&VARIANTS, 2000);
    fuzz(&WEIGHTS, 300);
}

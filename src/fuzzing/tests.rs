use super::*;
use hensoku_core::Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

/// One example with a few of its pieces dropped, doubled, changed, or taken from another.
fn mutant(examples: &[Vec<u8>], seed: u64) -> Vec<u8> {
    let mut random = Random::seed_from_u64(seed);
    let mut bytes = examples.choose(&mut random).unwrap().clone();
    for _ in 0..random.random_range(1..=3) {
        let source = if random.random() { examples.choose(&mut random).unwrap().clone() } else { bytes.clone() };
        let [place, graft] = [&bytes, &source].map(|whole| {
            let start = random.random_range(..=whole.len());
            start..whole.len().min(start + [0, 1, 1, 1, 2, 9].choose(&mut random).unwrap())
        });
        bytes.splice(place, source[graft].iter().copied());
    }
    bytes
}

fn survives(target: &Target, mutants: u64) {
    let examples = (target.examples)();
    let run = |input: &Vec<u8>| {
        let has_survived = std::panic::catch_unwind(|| target.run(input)).is_ok();
        assert!(has_survived, "{}: {}", target.name, input[..input.len().min(2000)].escape_ascii());
    };
    POOL.install(|| examples.par_iter().for_each(run));
    POOL.install(|| (0..mutants).into_par_iter().for_each(|seed| run(&mutant(&examples, seed))));
}

#[test]
fn damaged_positions_and_steps_are_refused_or_played() {
    survives(&POSITIONS, 10_000);
    survives(&STEPS, 1000);
}

#[test]
fn damaged_files_are_refused_or_used() {
    survives(&RECORDS, 500);
    survives(&VARIANTS, 2000);
    survives(&WEIGHTS, 300);
}

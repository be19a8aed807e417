//! What has to hold in every position of every game. The tests and the fuzzer both check it.

use crate::Random;
use crate::position::{Position, Step};
use crate::ruleset::Ruleset;
use crate::variant::Catalogue;
use rand::SeedableRng;
use rand::seq::IndexedRandom;

fn sorted(mut steps: Vec<Step>) -> Vec<Step> {
    steps.sort();
    steps
}

/// Panics unless all ways to find, write and read the steps agree. `strangers` are steps of some other position.
pub fn check_position<const W: usize>(name: &str, rules: &Ruleset<W>, pos: &Position<W>, strangers: &[Step]) {
    let (fen, steps, scope) = (rules.fen(pos), sorted(rules.steps(pos)), rules.scope(pos));
    let texts = |steps: &[Step]| steps.iter().map(|&step| rules.step_text(step)).collect::<Vec<_>>();
    assert_eq!(texts(&steps), texts(&sorted(rules.plain_steps(pos))), "{name}: fast and plain steps of {fen}");
    assert_eq!(rules.count_steps(pos) as usize, steps.len(), "{name}: count of {fen}");
    assert_eq!(rules.has_step(pos), !steps.is_empty(), "{name}: {fen}");

    let is_legal = |&step: &Step| rules.allows(pos, &scope, step, &rules.make_step(pos, step));
    let mut staged = Vec::new();
    [scope.noisy(), scope.quiet()].iter().for_each(|stage| rules.candidates(pos, stage, &mut staged));
    assert_eq!(sorted(staged.into_iter().filter(is_legal).collect()), steps, "{name}: stages of {fen}");
    for step in steps.iter().chain(strangers) {
        let is_accepted = rules.is_candidate(pos, &scope, *step) && is_legal(step);
        assert_eq!(is_accepted, steps.contains(step), "{name}: {} in {fen}", rules.step_text(*step));
    }

    for &step in steps.iter().step_by(5) {
        assert_eq!(rules.read_step(pos, &rules.san(pos, step)).ok(), Some(step), "{name}: SAN in {fen}");
        assert_eq!(rules.read_step(pos, &rules.step_text(step)).ok(), Some(step), "{name}: {fen}");
    }

    let mut unique = texts(&steps);
    unique.sort();
    unique.dedup();
    assert_eq!(unique.len(), steps.len(), "{name}: two steps share a text in {fen}");

    let mut warnings = Vec::new();
    let fresh = rules.read_fen(&fen, &mut warnings).unwrap_or_else(|error| panic!("{name}: {fen}: {error}"));
    assert_eq!((rules.fen(&fresh), warnings), (fen.clone(), vec![]), "{name}: FEN round trip");
    assert_eq!(fresh.key(), pos.key(), "{name}: fresh and incremental keys of {fen}");
    assert_eq!(sorted(rules.steps(&fresh)), steps, "{name}: steps after reading {fen}");
}

pub fn names() -> Vec<String> {
    Catalogue::default().listings().map(|listing| listing.name.clone()).collect()
}

/// The positions of one random game. It favours captures, so that it gets to endings.
pub fn random_game<const W: usize>(rules: &Ruleset<W>, seed: u64, length: usize) -> Vec<Position<W>> {
    let mut random = Random::seed_from_u64(seed);
    let next = |pos: &Position<W>| {
        let steps = rules.steps(pos);
        let step = steps.choose_weighted(&mut random, |&step| if rules.victim(pos, step).is_some() { 3 } else { 1 });
        step.ok().map(|&step| rules.play(pos, step))
    };
    std::iter::successors(Some(rules.start), next).take(length).collect()
}

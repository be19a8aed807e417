//! What has to hold in every position of every game. The tests and the fuzzer both check it.

use crate::Random;
use crate::position::{Position, Step};
use crate::ruleset::{Ruleset, StepText};
use crate::variant::Catalogue;
use rand::SeedableRng;
use rand::seq::IndexedRandom;

/// Writing SAN is slow, so only every so many steps are written and read back.
const NOTATION_STRIDE: usize = 5;

/// How much likelier a capture is than another step in a random game.
const CAPTURE_WEIGHT: i32 = 3;

/// Panics unless all ways to find, write and read the steps agree. `strangers` are steps of some other position.
pub fn check_position<const W: usize>(name: &str, rules: &Ruleset<W>, pos: &Position<W>, strangers: &[Step]) {
    let case = Case { name, rules, pos, fen: rules.fen(pos), steps: sorted(rules.steps(pos)) };
    case.check_generators();
    case.check_staged_generation(strangers);
    case.check_notation();
    case.check_fen();
}

/// A position under test, with its legal steps in order.
struct Case<'a, const W: usize> {
    name: &'a str,
    rules: &'a Ruleset<W>,
    pos: &'a Position<W>,
    fen: String,
    steps: Vec<Step>,
}

impl<const W: usize> Case<'_, W> {
    /// The fast generator, the plain one and the counters agree.
    fn check_generators(&self) {
        let Self { name, rules, pos, fen, steps } = self;
        let plain_steps = sorted(rules.plain_steps(pos));
        assert_eq!(self.texts(steps), self.texts(&plain_steps), "{name}: fast and plain steps of {fen}");
        assert_eq!(rules.count_steps(pos) as usize, steps.len(), "{name}: count of {fen}");
        assert_eq!(rules.has_step(pos), !steps.is_empty(), "{name}: {fen}");
    }

    /// The search finds the same steps: in stages, and one at a time as from the transposition table.
    fn check_staged_generation(&self, strangers: &[Step]) {
        let Self { name, rules, pos, fen, steps } = self;
        let scope = rules.scope(pos);
        let is_legal = |step: Step| rules.allows(pos, &scope, step, &rules.make_step(pos, step));

        let mut staged = Vec::new();
        rules.candidates(pos, &scope.noisy(), &mut staged);
        rules.candidates(pos, &scope.quiet(), &mut staged);
        staged.retain(|&step| is_legal(step));
        assert_eq!(sorted(staged), *steps, "{name}: stages of {fen}");

        for &step in steps.iter().chain(strangers) {
            let is_accepted = rules.is_candidate(pos, &scope, step) && is_legal(step);
            assert_eq!(is_accepted, steps.contains(&step), "{name}: {} in {fen}", rules.step_text(step));
        }
    }

    /// Steps read back as they were written, and no two are written alike.
    fn check_notation(&self) {
        let Self { name, rules, pos, fen, steps } = self;
        for &step in steps.iter().step_by(NOTATION_STRIDE) {
            assert_eq!(rules.read_step(pos, &rules.san(pos, step)).ok(), Some(step), "{name}: SAN in {fen}");
            assert_eq!(rules.read_step(pos, &rules.step_text(step)).ok(), Some(step), "{name}: {fen}");
        }

        let mut unique = self.texts(steps);
        unique.sort();
        unique.dedup();
        assert_eq!(unique.len(), steps.len(), "{name}: two steps share a text in {fen}");
    }

    /// The FEN reads back, with no warning, as a position that has the same FEN, key and steps.
    fn check_fen(&self) {
        let Self { name, rules, pos, fen, steps } = self;
        let mut warnings = Vec::new();
        let fresh = rules.read_fen(fen, &mut warnings).unwrap_or_else(|error| panic!("{name}: {fen}: {error}"));
        assert!(warnings.is_empty(), "{name}: warnings about {fen}: {warnings:?}");
        assert_eq!(rules.fen(&fresh), *fen, "{name}: FEN round trip");
        assert_eq!(fresh.key(), pos.key(), "{name}: fresh and incremental keys of {fen}");
        assert_eq!(sorted(rules.steps(&fresh)), *steps, "{name}: steps after reading {fen}");
    }

    fn texts(&self, steps: &[Step]) -> Vec<StepText> {
        steps.iter().map(|&step| self.rules.step_text(step)).collect()
    }
}

fn sorted(mut steps: Vec<Step>) -> Vec<Step> {
    steps.sort();
    steps
}

/// The names of all built-in games.
pub fn names() -> Vec<String> {
    Catalogue::default().listings().map(|listing| listing.name.clone()).collect()
}

/// At most `length` positions of one random game. It favours captures, so that it gets to endings.
pub fn random_game<const W: usize>(rules: &Ruleset<W>, seed: u64, length: usize) -> Vec<Position<W>> {
    let mut random = Random::seed_from_u64(seed);
    let next = |pos: &Position<W>| {
        let weight = |&step: &Step| if rules.victim(pos, step).is_some() { CAPTURE_WEIGHT } else { 1 };
        let step = *rules.steps(pos).choose_weighted(&mut random, weight).ok()?;
        Some(rules.play(pos, step))
    };
    std::iter::successors(Some(rules.start), next).take(length).collect()
}

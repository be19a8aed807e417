//! One suite of properties, run on seeded random play of every game and of every pair that combines.

use super::{Catalogue, VariantError, with_game};
use crate::game::Game;
use crate::position::{Position, Step};
use crate::search::Random;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

pub fn names() -> Vec<String> {
    Catalogue::default().listings().map(|listing| listing.name.clone()).collect()
}

/// The positions of one random game. It favours captures, so that it gets to endings.
pub fn random_game<const W: usize>(game: &Game<W>, seed: u64, length: usize) -> Vec<Position<W>> {
    let mut random = Random::seed_from_u64(seed);
    let next = |pos: &Position<W>| {
        let steps = game.steps(pos);
        let step = steps.choose_weighted(&mut random, |&step| if game.victim(pos, step).is_some() { 3 } else { 1 });
        step.ok().map(|&step| game.play(pos, step))
    };
    std::iter::successors(Some(game.start), next).take(length).collect()
}

fn sorted(mut steps: Vec<Step>) -> Vec<Step> {
    steps.sort();
    steps
}

fn check_game<const W: usize>(name: &str, game: &Game<W>, seed: u64, length: usize) {
    let mut strangers = Vec::new();
    for pos in random_game(game, seed, length) {
        let (fen, steps, scope) = (game.fen(&pos), sorted(game.steps(&pos)), game.scope(&pos));
        let texts = |steps: &[Step]| steps.iter().map(|&step| game.step_text(step)).collect::<Vec<_>>();
        assert_eq!(texts(&steps), texts(&sorted(game.plain_steps(&pos))), "{name}: fast and plain steps of {fen}");
        assert_eq!(game.count_steps(&pos) as usize, steps.len(), "{name}: count of {fen}");
        assert_eq!(game.has_step(&pos), !steps.is_empty(), "{name}: {fen}");

        let is_legal = |&step: &Step| game.allows(&pos, &scope, step, &game.enact(&pos, step));
        let mut staged = Vec::new();
        [scope.noisy(), scope.quiet()].iter().for_each(|stage| game.candidates(&pos, stage, &mut staged));
        assert_eq!(sorted(staged.into_iter().filter(is_legal).collect()), steps, "{name}: stages of {fen}");
        for step in steps.iter().chain(&strangers) {
            let is_accepted = game.is_candidate(&pos, &scope, *step) && is_legal(step);
            assert_eq!(is_accepted, steps.contains(step), "{name}: {} in {fen}", game.step_text(*step));
        }

        for &step in steps.iter().step_by(5) {
            assert_eq!(game.read_step(&pos, &game.san(&pos, step)).ok(), Some(step), "{name}: SAN in {fen}");
            assert_eq!(game.read_step(&pos, &game.step_text(step)).ok(), Some(step), "{name}: {fen}");
        }

        let mut unique = texts(&steps);
        unique.sort();
        unique.dedup();
        assert_eq!(unique.len(), steps.len(), "{name}: two steps share a text in {fen}");

        let mut warnings = Vec::new();
        let fresh = game.read_fen(&fen, &mut warnings).unwrap_or_else(|error| panic!("{name}: {fen}: {error}"));
        assert_eq!((game.fen(&fresh), warnings), (fen.clone(), vec![]), "{name}: FEN round trip");
        assert_eq!(fresh.key(), pos.key(), "{name}: fresh and incremental keys of {fen}");
        assert_eq!(sorted(game.steps(&fresh)), steps, "{name}: steps after reading {fen}");
        strangers = steps;
    }
}

#[test]
fn every_game_keeps_the_properties() {
    names().par_iter().for_each(|name| {
        let variant = Catalogue::default().load(name, false).unwrap();
        (0..6).for_each(|seed| with_game!(&variant.game, game => check_game(name, game, seed, 250)));
    });
}

#[test]
fn every_pair_keeps_the_properties_or_is_refused_with_both_names() {
    let names = names();
    let pairs: Vec<_> = names.iter().flat_map(|first| names.iter().map(move |second| (first, second))).collect();
    let accepted = pairs.par_iter().enumerate().filter(|&(seed, (first, second))| {
        let name = format!("{first}+{second}");
        match Catalogue::default().load(&name, false) {
            Ok(variant) => with_game!(&variant.game, game => check_game(&name, game, seed as u64, 70)),
            Err(error) => {
                assert!(matches!(error, VariantError::Clash { .. }), "{name}: {error}");
                assert!(
                    [first, second].iter().all(|name| error.to_string().contains(name.as_str())),
                    "{name}: {error}"
                );
                return false;
            }
        }
        true
    });
    assert!(accepted.count() > pairs.len() / 3);
}

#[test]
fn every_alias_names_its_own_game() {
    let catalogue = Catalogue::default();
    for listing in catalogue.listings() {
        for alias in listing.aliases.iter().chain([&listing.title, &listing.name.to_uppercase()]) {
            assert_eq!(catalogue.find(alias, None).unwrap().name, listing.name, "{alias}");
        }
    }
}

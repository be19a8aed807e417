//! One suite of properties, run on seeded random play of every game and of every pair that combines.

use super::properties::check_position;
use super::{Catalogue, VariantError, with_game};
use crate::game::Game;
use crate::position::Position;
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

fn check_game<const W: usize>(name: &str, game: &Game<W>, seed: u64, length: usize) {
    assert!(!game.steps(&game.start).is_empty(), "{name} is over before it begins");
    let mut strangers = Vec::new();
    for pos in random_game(game, seed, length) {
        check_position(name, game, &pos, &strangers);
        strangers = game.steps(&pos);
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
fn a_combination_that_would_end_at_its_start_is_refused() {
    let error = Catalogue::default().load("racingkings+cappedpawn", false).err().unwrap().to_string();
    assert!(error.contains("before its first move (no pawn to mark)"), "{error}");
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

//! One suite of properties, run on seeded random play of every game and of every pair that combines.

use super::{Catalogue, VariantError, with_ruleset};
use crate::ruleset::Ruleset;
use crate::testing::{check_position, names, random_game};
use rayon::prelude::*;

fn check_game<const W: usize>(name: &str, rules: &Ruleset<W>, seed: u64, length: usize) {
    assert!(!rules.steps(&rules.start).is_empty(), "{name} is over before it begins");
    let mut strangers = Vec::new();
    for pos in random_game(rules, seed, length) {
        check_position(name, rules, &pos, &strangers);
        strangers = rules.steps(&pos);
    }
}

#[test]
fn every_game_keeps_the_properties() {
    names().par_iter().for_each(|name| {
        let variant = Catalogue::default().load(name, false).unwrap();
        (0..6).for_each(|seed| with_ruleset!(&variant.ruleset, rules => check_game(name, rules, seed, 250)));
    });
}

#[test]
fn every_pair_keeps_the_properties_or_is_refused_with_both_names() {
    let names = names();
    let pairs: Vec<_> = names.iter().flat_map(|first| names.iter().map(move |second| (first, second))).collect();
    let accepted = pairs.par_iter().enumerate().filter(|&(seed, (first, second))| {
        let name = format!("{first}+{second}");
        match Catalogue::default().load(&name, false) {
            Ok(variant) => with_ruleset!(&variant.ruleset, rules => check_game(&name, rules, seed as u64, 70)),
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

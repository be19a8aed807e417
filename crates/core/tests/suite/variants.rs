//! One suite of properties, run on seeded random play of every game and of every pair of rules that combines.

use hensoku_core::ruleset::Ruleset;
use hensoku_core::testing::{check_position, names, random_game};
use hensoku_core::variant::{Catalogue, Variant, VariantError, distinct_games, rule_pairs, with_ruleset};
use rayon::prelude::*;
use std::collections::HashSet;

const RUNS_OF_A_GAME: u64 = 2;
const STEPS_OF_A_GAME: usize = 250;
const STEPS_OF_A_COMBINATION: usize = 70;

fn load(name: &str) -> Variant {
    Catalogue::default().load(name, false).unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn check_game<const W: usize>(name: &str, rules: &Ruleset<W>, seed: u64, length: usize) {
    let mut previous_steps = Vec::new();
    for pos in random_game(rules, seed, length) {
        check_position(name, rules, &pos, &previous_steps);
        previous_steps = rules.steps(&pos);
    }
}

fn check_start(name: &str, variant: &Variant) {
    let has_step = with_ruleset!(&variant.ruleset, rules => !rules.steps(&rules.start).is_empty());
    assert!(has_step, "{name} is over before it begins");
}

/// Loads a combination of two games, or checks that its refusal names both.
fn load_pair(first: &str, second: &str) -> Option<Variant> {
    let name = format!("{first}+{second}");
    match Catalogue::default().load(&name, false) {
        Ok(variant) => {
            check_start(&name, &variant);
            Some(variant)
        }
        Err(error) => {
            let message = error.to_string();
            assert!(matches!(error, VariantError::Clash { .. }), "{name}: {message}");
            assert!(message.contains(first) && message.contains(second), "{name}: {message}");
            None
        }
    }
}

/// Each two of a variant's rules, and each of its rules with its board, in words.
fn meetings(variant: &Variant) -> Vec<String> {
    let board = &variant.spec().board;
    let mut meetings = Vec::new();
    for (index, rule) in variant.rules.iter().enumerate() {
        meetings.push(format!("{} on {} words of {:?}", rule.name, board.words(), board.shape));
        for earlier in &variant.rules[..index] {
            meetings.push(format!("{} with {}", earlier.name, rule.name));
        }
    }
    meetings
}

#[test]
fn every_game_keeps_the_properties() {
    names().par_iter().for_each(|name| {
        let variant = load(name);
        check_start(name, &variant);
        for seed in 0..RUNS_OF_A_GAME {
            with_ruleset!(&variant.ruleset, rules => check_game(name, rules, seed, STEPS_OF_A_GAME));
        }
    });
}

#[test]
fn every_pair_of_rules_keeps_the_properties() {
    rule_pairs().par_iter().enumerate().for_each(|(seed, name)| {
        let variant = load(name);
        check_start(name, &variant);
        with_ruleset!(&variant.ruleset, rules => check_game(name, rules, seed as u64, STEPS_OF_A_COMBINATION));
    });
}

#[test]
fn two_games_are_covered_by_the_rule_pairs_or_refused_with_both_names() {
    let covered: HashSet<String> = rule_pairs().par_iter().flat_map(|name| meetings(&load(name))).collect();
    let names = distinct_games();

    let count_accepted = |first: &String| {
        let mut count = 0;
        for variant in names.iter().filter_map(|second| load_pair(first, second)) {
            for meeting in meetings(&variant) {
                assert!(covered.contains(&meeting), "{}: no chosen combination has {meeting}", variant.name());
            }
            count += 1;
        }
        count
    };
    let accepted: usize = names.par_iter().map(count_accepted).sum();
    assert!(accepted > names.len().pow(2) / 4);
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
            assert_eq!(catalogue.find_listing(alias).unwrap().name, listing.name, "{alias}");
        }
    }
}

use super::*;
use crate::eval::AnyEvaluator;
use crate::testing::{ARCHITECTURES, games_and_architectures, random_weights, sample_games, start_of};
use hensoku_core::Random;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rayon::prelude::*;
use std::collections::BTreeSet;

/// The game after each step of a random game, once no man is secret.
fn random_games(mut game: Game, count: usize) -> Vec<Game> {
    let mut random = Random::seed_from_u64(2);
    let mut games = Vec::new();
    while games.len() < count {
        let Some(&step) = game.steps().choose(&mut random) else { break };
        game.play(&[step]);
        if !(game.turn().is_placing && game.has_secrets()) {
            games.push(game.clone());
        }
    }
    games
}

fn evaluation_with(game: &Game, weights: Option<&Weights>) -> i32 {
    AnyEvaluator::with_weights(&game.variant, weights).unwrap().evaluate(game, game.turn().seat)
}

#[test]
fn incremental_evaluation_equals_fresh_evaluation() {
    games_and_architectures().par_iter().for_each(|(name, architecture)| {
        let start = start_of(name);
        let weights = random_weights(&start, *architecture);
        let evaluator = AnyEvaluator::with_weights(&start.variant, Some(&weights)).unwrap();
        let games = random_games(start, 120);
        let incremental: Vec<i32> = games.iter().map(|game| evaluator.evaluate(game, game.turn().seat)).collect();
        for (game, &incremental) in games.iter().zip(&incremental).rev().step_by(15) {
            // A network that has just been made has no accumulators yet.
            assert_eq!(incremental, evaluation_with(game, Some(&weights)), "{name}: {}", game.fen());
        }
        assert!(games.iter().zip(incremental).any(|(game, with)| with != evaluation_with(game, None)), "{name}");
    });
}

#[test]
fn a_network_judges_the_placing_of_men_only_if_it_has_learnt_that() {
    let mut game = start_of("leapfrog");
    game.play_text("Q@d1").unwrap();
    let mut weights = random_weights(&game, ARCHITECTURES[0]);
    assert_ne!(evaluation_with(&game, Some(&weights)), evaluation_with(&game, None));

    let width = weights.header.architecture.width;
    let placing = Features::of(&game.variant).placing().unwrap();
    weights.numbers[width * placing..][..width].fill(0);
    assert_eq!(evaluation_with(&game, Some(&weights)), evaluation_with(&game, None));
    assert_eq!(Features::of(&start_of("screen").variant).placing(), None);
}

#[test]
fn no_two_features_share_a_name() {
    sample_games(90).par_iter().for_each(|name| {
        let layout = Features::of(&start_of(name).variant).layout;
        for names in [layout.marks, layout.planes] {
            assert_eq!(BTreeSet::from_iter(&names).len(), names.len(), "{name}: {names:?}");
        }
    });
}

fn evaluations<const N: usize>(name: &str, weights: &Weights, fens: [&str; N]) -> [i32; N] {
    let mut game = start_of(name);
    fens.map(|fen| {
        game.set_fen(fen).unwrap();
        evaluation_with(&game, Some(weights))
    })
}

#[test]
fn one_set_of_weights_serves_both_colours() {
    let start = start_of("crazyhouse");
    let mut weights = random_weights(&start, ARCHITECTURES[0]);
    // Each colour has a bias of its own, for the games that treat them differently.
    let width = weights.header.architecture.width;
    let white_bias = width * Features::of(&start.variant).bias();
    let black_bias = white_bias + width;
    weights.numbers.copy_within(white_bias..black_bias, black_bias);

    let fens = ["r3k3/pp6/8/8/3N4/8/5PP1/6K1[Qp] w - - 0 1", "6k1/5pp1/8/3n4/8/8/PP6/R3K3[Pq] b - - 0 1"];
    let [white, black] = evaluations("crazyhouse", &weights, fens);
    assert_eq!(white, black);
}

#[test]
fn a_network_that_mirrors_judges_both_wings_alike() {
    let fens = ["r1k5/pp6/8/8/3N4/8/5PP1/6K1 w - - 0 1", "5k1r/6pp/8/8/4N3/8/1PP5/1K6 w - - 0 1"];
    for mirrors in [true, false] {
        let weights = random_weights(&start_of("chess"), Architecture { mirrors, ..ARCHITECTURES[1] });
        let [left, right] = evaluations("chess", &weights, fens);
        assert_eq!(left == right, mirrors);
    }
}

#[test]
fn a_standalone_network_owes_nothing_to_the_derived_evaluation() {
    let mut weights = Weights::zeroed(&start_of("chess").variant, ARCHITECTURES[1]);
    weights.term_weights_mut().fill([TERM_SCALE as i16; TERMS]);
    assert_eq!(evaluations("chess", &weights, ["4k3/8/8/8/8/8/PPP5/RQ2K3 w - - 0 1"]), [100]);
}

#[test]
fn each_seat_sees_the_start_alike() {
    for name in ["chess", "glinski", "trichess", "wellisch", "ploy"] {
        let start = start_of(name);
        let features = Features::of(&start.variant);
        let seen = |seat: Army| {
            let perspective = features.seen_by(seat.index(), false);
            let men = start.men().into_iter().map(|(cell, man)| perspective[features.of_man(man, cell)]);
            BTreeSet::from_iter(men)
        };
        for seat in start.variant.spec().board.armies() {
            assert_eq!(seen(seat), seen(Army::WHITE), "{name}");
        }
    }
}

#[test]
fn only_symmetric_games_have_a_mirror() {
    let has_mirror = |name: &str| Features::of(&start_of(name).variant).has_mirror();
    assert_eq!(["chess", "glinski", "ploy", "trichess"].map(has_mirror), [true, true, false, false]);
}

#[test]
fn a_file_comes_back_whole_or_is_refused() {
    let weights = random_weights(&start_of("mini5x6"), ARCHITECTURES[0]);
    let bytes = weights.to_bytes();
    assert_eq!(Weights::from_bytes(&bytes).unwrap(), weights);

    for offset in (0..bytes.len()).step_by(97) {
        let mut altered = bytes.clone();
        altered[offset] ^= 4;
        assert!(Weights::from_bytes(&altered).is_err(), "altered at {offset}");
        assert!(Weights::from_bytes(&bytes[..offset]).is_err(), "cut at {offset}");
    }

    let later = [b"hensoku-net 3", &bytes[b"hensoku-net 1".len()..]].concat();
    assert!(Weights::from_bytes(&later).unwrap_err().to_string().contains("later version"));
}

#[test]
fn weights_carry_over_to_a_game_with_more_features() {
    let layout = |name: &str| Features::of(&start_of(name).variant).layout;
    let weights = random_weights(&start_of("chess"), ARCHITECTURES[0]);
    let refusal = AnyEvaluator::with_weights(&start_of("crazyhouse").variant, Some(&weights)).err().unwrap();
    assert_eq!(refusal.to_string(), "it is for chess, not for crazyhouse");
    let adapted = weights.adapted(&layout("crazyhouse")).unwrap();
    assert!(adapted.numbers.len() > weights.numbers.len());
    assert_eq!(adapted.adapted(&layout("chess")).unwrap(), weights);
    assert_eq!(weights.adapted(&layout("trichess")).unwrap_err().to_string(), "it is for 2 players, not for 3");
}

use super::*;
use crate::board::Army;
use crate::record::Record;
use crate::search::Random;
use crate::variant::Catalogue;
use crate::variant::tests::names;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

pub fn start_of(name: &str) -> Record {
    Record::new(Catalogue::default().load(name, false).unwrap())
}

pub fn random_weights(start: &Record, width: usize) -> Weights {
    let (mut weights, mut random) =
        (Weights::neutral(&start.variant, start.inputs().layout, width), Random::seed_from_u64(1));
    weights.numbers.fill_with(|| random.random_range(-40..=40));
    weights
}

/// The record after each step of a random game, once all men are placed.
pub fn random_records(mut record: Record, steps: usize) -> Vec<Record> {
    let mut random = Random::seed_from_u64(2);
    let next = || record.steps().choose(&mut random).map(|&step| record.play(&[step])).map(|()| record.clone());
    std::iter::from_fn(next).filter(|record| !record.turn().is_placing).take(steps).collect()
}

fn evaluation(record: &Record) -> i32 {
    record.evaluation(record.turn().seat)
}

fn evaluation_with(record: &Record, weights: Option<&Weights>) -> i32 {
    let mut record = record.clone();
    record.use_weights(weights).unwrap();
    evaluation(&record)
}

#[test]
fn sums_that_follow_a_game_equal_fresh_ones() {
    names().par_iter().zip(WIDTHS.repeat(names().len())).for_each(|(name, width)| {
        let mut start = start_of(name);
        let weights = random_weights(&start, width);
        start.use_weights(Some(&weights)).unwrap();
        let records = random_records(start, 120);
        let followed: Vec<i32> = records.iter().map(evaluation).collect();
        for (record, &followed) in records.iter().zip(&followed).rev().step_by(15) {
            // A network that has just been made has no sums yet.
            assert_eq!(followed, evaluation_with(record, Some(&weights)), "{name}: {}", record.fen());
        }
        assert!(records.iter().zip(followed).any(|(record, with)| with != evaluation_with(record, None)), "{name}");
    });
}

#[test]
fn no_two_inputs_share_a_name() {
    names().par_iter().for_each(|name| {
        let layout = start_of(name).inputs().layout;
        for names in [layout.marks, layout.planes] {
            assert_eq!(std::collections::BTreeSet::from_iter(&names).len(), names.len(), "{name}: {names:?}");
        }
    });
}

#[test]
fn one_set_of_weights_serves_both_colours() {
    let mut record = start_of("crazyhouse");
    let (mut weights, bias) = (random_weights(&record, 32), 32 * record.inputs().bias());
    // Each colour has a bias of its own, for the games that treat them differently.
    weights.numbers.copy_within(bias..bias + 32, bias + 32);
    record.use_weights(Some(&weights)).unwrap();
    let [white, black] = ["r3k3/pp6/8/8/3N4/8/5PP1/6K1[Qp] w - - 0 1", "6k1/5pp1/8/3n4/8/8/PP6/R3K3[Pq] b - - 0 1"]
        .map(|fen| record.set_fen(fen).map(|_| evaluation(&record)).unwrap());
    assert_eq!(white, black);
}

#[test]
fn each_seat_sees_the_start_alike() {
    for name in ["chess", "glinski", "trichess", "wellisch", "ploy"] {
        let start = start_of(name);
        let (inputs, mut record) = (start.inputs(), start.clone());
        record.play(&start.steps()[..1]);
        let men = &record.sightings(&inputs, 0)[0].inputs[..start.men().len()];
        let seen = |seat: Army| {
            let view = inputs.seen_by(seat.index(), false);
            std::collections::BTreeSet::from_iter(men.iter().map(|&input| view[input as usize]))
        };
        start.variant.spec().board.armies().for_each(|seat| assert_eq!(seen(seat), seen(Army::WHITE), "{name}"));
    }
}

#[test]
fn only_even_handed_games_have_a_mirror() {
    let has_mirror = |name: &str| start_of(name).inputs().mirror.is_some();
    assert_eq!(["chess", "glinski", "ploy", "trichess"].map(has_mirror), [true, true, false, false]);
}

#[test]
fn a_file_comes_back_whole_or_is_refused() {
    let weights = random_weights(&start_of("mini5x6"), 16);
    let bytes = weights.to_bytes();
    assert_eq!(Weights::from_bytes(&bytes), Ok(weights));
    for place in (0..bytes.len()).step_by(97) {
        let mut altered = bytes.clone();
        altered[place] ^= 4;
        assert!(Weights::from_bytes(&altered).is_err() && Weights::from_bytes(&bytes[..place]).is_err(), "{place}");
    }
    let later = [b"hensoku-net 2", &bytes[b"hensoku-net 1".len()..]].concat();
    assert!(Weights::from_bytes(&later).unwrap_err().contains("later version"));
}

#[test]
fn weights_carry_over_to_a_game_with_more_inputs() {
    let (chess, mut crazyhouse) = (start_of("chess"), start_of("crazyhouse"));
    let weights = random_weights(&chess, 16);
    assert_eq!(crazyhouse.use_weights(Some(&weights)), Err("it is for chess, not for crazyhouse".into()));
    let adapted = weights.adapted(&crazyhouse.inputs().layout).unwrap();
    assert!(adapted.numbers.len() > weights.numbers.len());
    assert_eq!(adapted.adapted(&chess.inputs().layout).unwrap(), weights);
    assert_eq!(weights.adapted(&start_of("trichess").inputs().layout), Err("it is for 2 players, not for 3".into()));
}

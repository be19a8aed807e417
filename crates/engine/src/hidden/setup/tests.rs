use super::*;
use crate::deadline::TimeSource;
use crate::eval::AnyEvaluator;
use crate::search::{Clock, Limits};
use crate::testing::start_of;
use hensoku_core::variant::AnyRuleset;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use std::time::Duration;

#[test]
fn two_arrays_meet_as_they_would_in_a_game() {
    let mut random = Random::seed_from_u64(1);
    for name in ["screen", "deployment"] {
        let variant = start_of(name).variant;
        let AnyRuleset::Small(rules) = &variant.ruleset else { panic!("{name} has a large board") };
        let white_start = *Sight::of(rules, &rules.start, rules.start.turn.seat).position();
        let black_start = start_of_enemy(rules, &white_start, &mut random);

        let mut times_black_begins = 0;
        for _ in 0..200 {
            let [white, black] = [&white_start, &black_start].map(|start| Array::random(rules, start, &mut random));
            let truth = white.steps.iter().chain(&black.steps).fold(rules.start, |pos, &step| rules.play(&pos, step));
            for met in [white.meet(rules, &black), black.meet(rules, &white)] {
                assert_eq!(rules.repetition_key(&met), rules.repetition_key(&truth), "{name}");
            }
            times_black_begins += usize::from(truth.turn.seat == black.seat);
        }
        assert_eq!(times_black_begins > 0, name == "screen");
    }
}

#[test]
fn a_chosen_array_beats_a_random_one_though_it_moves_second() {
    let start = start_of("screen");
    let mut engine = Engine::new(AnyEvaluator::built_in(&start.variant), 1).unwrap();
    engine.random = Random::seed_from_u64(1);
    let limits = Limits { nodes: Some(5000), ..Limits::default() };

    let mut black_share = 0.0;
    for _ in 0..20 {
        let mut game = start.clone();
        while game.side_to_act() == start.side_to_act() {
            game.play(&[*game.steps().choose(&mut engine.random).unwrap()]);
        }
        let black = engine.think_alone(&game, &limits).lines.remove(0).steps;
        game.play(&black);
        let for_mover = engine.think_alone(&game, &limits).assessment.expectation;
        black_share += if game.side_to_act() == start.side_to_act() { 1.0 - for_mover } else { for_mover };
    }
    assert!(black_share > 12.0, "{black_share}");
}

#[test]
fn an_array_takes_more_of_a_longer_clock() {
    let game = start_of("deployment");
    let mut engine = Engine::new(AnyEvaluator::built_in(&game.variant), 1).unwrap();
    engine.time_source = TimeSource::Work;
    let [short, long] = [500, 5000].map(|milliseconds| {
        let clock = Clock { left: Duration::from_millis(milliseconds), ..Clock::default() };
        engine.think_alone(&game, &Limits { clock: Some(clock), ..Limits::default() }).nodes
    });
    assert!(long > 3 * short, "{long} against {short}");
}

use super::belief::BeliefState;
use super::enemy_model::loose_men;
use crate::deadline::{Deadline, TimeSource};
use crate::eval::AnyEvaluator;
use crate::search::{Clock, Engine, Limits};
use crate::testing::start_of;
use hensoku_core::Random;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_core::ruleset::Ruleset;
use hensoku_core::testing::random_game;
use hensoku_core::umpire::{Umpire, attempt_at};
use hensoku_core::variant::AnyRuleset;
use rand::SeedableRng;
use std::sync::Arc;
use std::time::Duration;

fn game(name: &str, fen: &str, steps: &str) -> Game {
    let mut game = start_of(name);
    if !fen.is_empty() {
        game.set_fen(fen).unwrap();
    }
    game.play_text(steps).unwrap();
    game
}

fn rules_of(name: &str) -> Arc<Ruleset<1>> {
    let AnyRuleset::Small(rules) = &start_of(name).variant.ruleset else { panic!("{name} has a large board") };
    rules.clone()
}

fn seeded_engine(game: &Game, seed: u64) -> Engine {
    let mut engine = Engine::new(AnyEvaluator::built_in(&game.variant), 1).unwrap();
    engine.random = Random::seed_from_u64(seed);
    engine
}

/// Each try, the illegal ones first.
fn tries(game: &Game, seed: u64) -> Vec<String> {
    let report = seeded_engine(game, seed).think_alone(game, &Limits { nodes: Some(3000), ..Limits::default() });
    // A refusal begins with the try.
    let refused = report.notes.iter().map(|note| note.split(' ').next().unwrap().into());
    refused.chain(game.turn_texts(&report.lines[0].steps)).collect()
}

#[test]
fn each_umpire_tells_what_its_rules_say() {
    // A FEN, steps, and what the full and the sparse umpire say after them.
    let cases = [
        ("", "e2e4", "nothing to tell", "nothing to tell"),
        ("", "e2e4 d7d5", "1 pawn try", "nothing to tell"),
        ("", "e2e4 d7d5 e4d5", "pawn taken on d5", "a pawn captures"),
        ("", "e2e4 d7d5 e4d5 d8d5", "pawn taken on d5", "nothing to tell"),
        ("", "e2e4 g8f6 a2a3 f6d5 e4d5", "piece taken on d5", "a pawn captures"),
        ("", "e2e4 a7a6 e4e5 d7d5", "1 pawn try", "nothing to tell"),
        ("", "e2e4 a7a6 e4e5 d7d5 e5d6", "pawn taken on d5, 2 pawn tries", "en passant"),
        ("4k3/8/8/8/8/8/8/R3K3 w", "a1a8", "check on the rank", "check"),
        ("4k3/8/8/8/8/8/R7/3K4 w", "a2e2", "check on the file", "check"),
        ("4k3/8/8/8/8/8/4B3/3K4 w", "e2b5", "check on the long diagonal", "check"),
        ("4k3/8/8/8/8/8/4B3/3K4 w", "e2h5", "check on the short diagonal", "check"),
        ("4k3/8/8/8/4N3/8/8/3KR3 w", "e4f6", "check on the file and by a knight", "check"),
        ("4k3/8/5P2/8/8/8/8/4K3 w", "f6f7", "check on the short diagonal", "check"),
        ("n1n4k/1P6/8/8/8/8/8/4K3 b", "h8h7", "2 pawn tries", "nothing to tell"),
        ("4r2k/8/8/3p4/4P3/8/8/4K3 b", "h8h7", "nothing to tell", "nothing to tell"),
        ("8/1P5k/8/8/8/8/8/4K3 w", "b7b8q", "nothing to tell", "nothing to tell"),
    ];
    for (fen, steps, full, sparse) in cases {
        assert_eq!(game("kriegspiel", fen, steps).announcement().unwrap(), full, "{fen} {steps}");
        assert_eq!(game("kriegsparse", fen, steps).announcement().unwrap(), sparse, "{fen} {steps}");
    }
}

#[test]
fn only_the_sparse_umpire_tells_both_players_of_an_illegal_try() {
    for (name, hearers) in [("kriegspiel", "only the mover"), ("kriegsparse", "both players")] {
        let rules = rules_of(name);
        let pawn_capture = Step::plain(12, 21);
        assert!(Umpire::new(&rules, rules.start).judge(pawn_capture).unwrap_err().to_string().contains(hearers));
        for pos in random_game(&rules, 3, 150) {
            for step in rules.steps(&pos) {
                assert_eq!(Umpire::new(&rules, pos).judge(attempt_at(step)).unwrap(), step);
            }
        }
    }
}

#[test]
fn games_that_look_the_same_get_the_same_tries() {
    let pairs = [
        [("", "e2e4 a7a6 g1f3 b8c6 d2d3 h7h6"), ("", "e2e4 g7g6 g1f3 f8g7 d2d3 b7b6")],
        // In the first, Qd1-h5 would win a queen.
        [("7k/8/8/7q/8/8/8/K2Q4 b", "h8g8"), ("7k/2q5/8/8/8/8/8/K2Q4 b", "h8g8")],
        [("8/8/8/5k2/8/8/8/KR6 w", ""), ("8/8/2k5/8/8/8/8/KR6 w", "")],
    ];
    for name in ["kriegspiel", "kriegsparse"] {
        for pair in pairs {
            for seed in 0..6 {
                // The games part only where the umpire allows a try in one that it refuses in the other.
                let [one, other] = pair.map(|(fen, steps)| tries(&game(name, fen, steps), seed));
                assert!(one.starts_with(&other) || other.starts_with(&one), "{name} {pair:?}: {one:?} {other:?}");
            }
        }
    }
}

#[test]
fn two_threads_look_at_twice_the_particles_in_a_time_and_share_a_limit_on_nodes() {
    let game = game("kriegspiel", "", "");
    let nodes = |threads: usize, limits: &Limits| {
        let mut engine = seeded_engine(&game, 1);
        engine.threads = threads;
        engine.time_source = TimeSource::Work;
        engine.think_alone(&game, limits).nodes as f64
    };
    let clock = Clock { left: Duration::from_millis(600), ..Clock::default() };
    let by_time = Limits { clock: Some(clock), ..Limits::default() };
    let by_nodes = Limits { nodes: Some(6000), ..Limits::default() };
    assert!(nodes(2, &by_time) > 1.3 * nodes(1, &by_time));
    assert!((nodes(2, &by_nodes) / nodes(1, &by_nodes) - 1.0).abs() < 0.1);
}

#[test]
fn a_secret_array_depends_on_the_seed_and_not_on_the_other_array() {
    for name in ["screen", "deployment"] {
        let array_after = |steps: &str, seed: u64| tries(&game(name, "", steps), seed).concat();
        let white = array_after("", 1);
        let other_white = array_after("", 2);
        assert_ne!(white, other_white);

        let black = array_after(&white, 7);
        assert_eq!(black, array_after(&other_white, 7));
        assert_ne!(black, array_after(&white, 8));
    }
}

#[test]
fn a_refused_try_is_information() {
    let rules = rules_of("kriegspiel");
    let truth = rules.read_fen("r3k3/pp6/8/4n3/4P3/8/8/4K3 w - - 0 30", &mut Vec::new()).unwrap();
    let briefing = Umpire::new(&rules, truth).brief(truth.turn.seat);
    let e4 = rules.spec.board.cell_named("e4").unwrap();
    let e5 = rules.spec.board.cell_named("e5").unwrap();
    let blocked = |belief: &BeliefState<1>| belief.particles.iter().filter(|pos| pos.occupied().contains(e5)).count();

    let mut random = Random::seed_from_u64(1);
    let stop = false.into();
    let deadline = Deadline::start(TimeSource::Work, None, &stop);
    let meter = &mut deadline.meter(&rules);
    let mut belief = BeliefState::new(&rules, &briefing, 200, &mut random, meter);
    assert!(blocked(&belief) < belief.particles.len() / 2);

    belief.rule_out(&rules, briefing.news.announcement, &[Step::plain(e4, e5)], &mut random, meter);
    assert_eq!(blocked(&belief), belief.particles.len());
    assert!(blocked(&belief) > 10);
}

#[test]
fn a_belief_state_that_outlasts_the_time_leaves_some_to_rate_the_tries() {
    // The player has to catch up on all these moves, which takes more steps than there are microseconds.
    let game = game("kriegspiel", "", "e4 e5 Nf3 Nc6 d3 d6 Be2 Be7 Nc3 Nf6 h3 h6");
    let mut engine = seeded_engine(&game, 1);
    engine.time_source = TimeSource::Work;
    let limit = Duration::from_millis(10);
    let report = engine.think_alone(&game, &Limits { time: Some(limit), ..Limits::default() });
    assert!(report.time >= limit && report.nodes > 200, "{} nodes in {:?}", report.nodes, report.time);
}

#[test]
fn the_enemy_in_the_particles_keeps_most_of_its_men_defended() {
    let game = game("kriegspiel", "", "Nf3 Nf6 Ng1 Ng8 Nc3 Nc6 Ne4 Nb8");
    let rules = rules_of("kriegspiel");
    let testimony = super::testimony_of(game.history().of_class::<1>().unwrap());
    let mut random = Random::seed_from_u64(1);
    let stop = false.into();
    let deadline = Deadline::start(TimeSource::Work, None, &stop);
    let meter = &mut deadline.meter(&rules);
    let mut belief = BeliefState::new(&rules, &testimony.briefing, 500, &mut random, meter);
    testimony.news.iter().for_each(|news| belief.advance(&rules, news, &mut random, meter));

    // The two rooks are loose at the start, and random steps would add to them.
    let loose: u32 = belief.particles.iter().map(|particle| loose_men(&rules, particle, Army::BLACK)).sum();
    assert!((loose as usize) < 2 * belief.particles.len(), "{loose} in {}", belief.particles.len());
}

#[test]
fn a_player_whose_particles_are_all_wrong_tries_its_likely_steps_first() {
    let start = start_of("mustcapture+kriegsparse");
    let limits = Limits { nodes: Some(300), ..Limits::default() };
    let mut max_refusals = 0;
    for seed in 0..20 {
        let mut game = start.clone();
        let mut engine = seeded_engine(&game, seed);
        while game.outcome().is_none() && game.played() < 80 {
            let report = engine.think_alone(&game, &limits);
            let refusals = report.notes.len();
            let likely = game.tries().likely;
            assert!(refusals < likely.len(), "{refusals} refusals in {}", game.fen());
            max_refusals = max_refusals.max(refusals);
            game.play(&report.lines[0].steps);
        }
    }
    assert!(max_refusals > 20);
}

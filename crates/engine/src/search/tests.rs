//! The search against a plain one, which prunes nothing and remembers nothing.

use super::score::{self, CERTAIN, FORCED, Score};
use super::worker::side;
use super::{Assessment, Engine, Limits, Report, Signals, Task};
use crate::eval::AnyEvaluator;
use crate::eval::Evaluator;
use hensoku_core::position::Position;
use hensoku_core::ruleset::Ruleset;
use hensoku_core::testing::{names, random_game};
use hensoku_core::variant::{Catalogue, with_ruleset};
use rayon::prelude::*;
use std::sync::Arc;

/// Expectimax over `turns` turns, for the side to act.
fn plain<const W: usize>(evaluator: &Evaluator<W>, pos: &Position<W>, height: i32, turns: i32) -> Score {
    let (rules, steps) = (&*evaluator.rules, evaluator.rules.steps(pos));
    if steps.is_empty() {
        return score::of_share(
            rules.ending(pos).share(side(pos)),
            height + i32::from(pos.turn.made > 0),
            rules.spec.has_chance,
        );
    } else if height > 0 && rules.is_between_turns(pos) && (rules.is_dead(pos) || rules.lacks_progress(pos)) {
        return 0;
    } else if height == turns {
        return if rules.spec.has_chance { score::squash(evaluator.evaluate(pos)) } else { evaluator.evaluate(pos) };
    }
    let value = |&step: &_| {
        let after = rules.play(pos, step);
        let score = plain(evaluator, &after, height + i32::from(after.turn.seat != pos.turn.seat), turns);
        if side(&after) == side(pos) { score } else { -score }
    };
    let scores: Vec<Score> = steps.iter().map(value).collect();
    let (worst, best) = (*scores.iter().min().unwrap(), *scores.iter().max().unwrap());
    let odds = || steps.iter().map(|&roll| i64::from(rules.odds(roll)));
    match pos.turn.actor {
        Some(_) => best,
        None if best <= -FORCED => best,
        None if worst >= FORCED => worst,
        None => {
            let sum: i64 =
                odds().zip(scores).map(|(odds, score)| odds * i64::from(score.clamp(-CERTAIN, CERTAIN))).sum();
            sum.div_euclid(odds().sum()) as Score
        }
    }
}

fn think<const W: usize>(evaluator: &Evaluator<W>, root: &Position<W>, limits: &Limits) -> Report {
    let task = Task { evaluator, root, turn_key: root.key(), earlier_turns: &[], limits };
    // A task brings its own evaluator, so any will do for the engine.
    let chess = Catalogue::default().load("chess", false).unwrap().into();
    Engine::new(AnyEvaluator::with_weights(&chess, None).unwrap(), 1).unwrap().search(
        &task,
        &Signals::default(),
        &mut |_| {},
    )
}

fn exact(turns: u32) -> Limits {
    Limits { depth: Some(turns), mate: Some(turns), ..Limits::default() }
}

fn compare_with_plain<const W: usize>(rules: &Arc<Ruleset<W>>, turns: u32) {
    let evaluator = Evaluator::new(rules.clone());
    for seed in 0..4 {
        let positions = random_game(rules, seed, 120);
        for pos in positions.iter().rev().step_by(13).filter(|pos| rules.has_step(pos) && side(pos) == pos.turn.seat) {
            let (found, value) = (think(&evaluator, pos, &exact(turns)), plain(&evaluator, pos, 0, turns as i32));
            assert_eq!(found.assessment, Assessment::of(value, rules.spec.has_chance), "{}", rules.fen(pos));
        }
    }
}

fn assert_legal_lines<const W: usize>(name: &str, rules: &Arc<Ruleset<W>>) {
    let (evaluator, limits) = (Evaluator::new(rules.clone()), Limits { nodes: Some(300), ..Limits::default() });
    for root in random_game(rules, 1, 41).iter().step_by(40) {
        think(&evaluator, root, &limits).lines[0].steps.iter().fold(*root, |pos, &step| {
            assert!(rules.steps(&pos).contains(&step), "{name}: {}", rules.fen(&pos));
            rules.play(&pos, step)
        });
    }
}

#[test]
fn the_best_line_is_legal_in_every_pair_of_games() {
    let names = names();
    let pairs = names.iter().flat_map(|first| names.iter().map(move |second| format!("{first}+{second}")));
    super::thread_pool(0).unwrap().install(|| {
        pairs.par_bridge().for_each(|name| {
            if let Ok(variant) = Catalogue::default().load(&name, false) {
                with_ruleset!(&variant.ruleset, rules => assert_legal_lines(&name, rules));
            }
        });
    });
}

#[test]
fn a_search_that_is_cut_short_claims_no_win() {
    with_ruleset!(&Catalogue::default().load("progressive", false).unwrap().ruleset, rules => {
        let evaluator = Evaluator::new(rules.clone());
        for nodes in (1..100).map(|step| 128 * step) {
            assert_eq!(think(&evaluator, &rules.start, &Limits { nodes: Some(nodes), ..Limits::default() }).assessment.mate, None);
        }
    });
}

#[test]
fn play_proves_a_win_that_lies_beyond_its_depth() {
    with_ruleset!(&Catalogue::default().load("antichess", false).unwrap().ruleset, rules => {
        let (evaluator, step) = (Evaluator::new(rules.clone()), rules.read_step(&rules.start, "e2e4").unwrap());
        let (root, limits) = (rules.play(&rules.start, step), Limits { nodes: Some(300_000), ..Limits::default() });
        let report = think(&evaluator, &root, &limits);
        let end = report.lines[0].steps.iter().fold(root, |pos, &step| rules.play(&pos, step));
        assert!(report.assessment.mate > Some(8) && !rules.has_step(&end));
        assert_eq!(rules.ending(&end).share(side(&root)), hensoku_core::ruleset::WHOLE);
        // A limit on depth turns the provers off.
        assert_eq!(think(&evaluator, &root, &Limits { depth: Some(60), ..limits }).assessment.mate, None);
    });
}

#[test]
fn pruned_expectimax_has_the_value_of_plain_expectimax() {
    [
        ("dice", 3),
        ("circe+dice", 3),
        ("mini5x6+dice", 4),
        ("glinski+dice", 2),
        ("diceregicide", 3),
        ("mini5x6+twodice", 1),
    ]
    .par_iter()
    .for_each(|&(name, turns)| {
        with_ruleset!(&Catalogue::default().load(name, false).unwrap().ruleset, rules => compare_with_plain(rules, turns));
    });
}

#[test]
fn alpha_beta_has_the_value_of_minimax() {
    [("chess", 3), ("giveaway", 4), ("mini5x6+doublemove", 2), ("atomic", 3), ("mini5x6+refusal", 2)]
        .par_iter()
        .for_each(|&(name, turns)| {
            with_ruleset!(&Catalogue::default().load(name, false).unwrap().ruleset, rules => compare_with_plain(rules, turns));
        });
}

/// Returns how many forced wins it met.
fn find_forced_wins<const W: usize>(name: &str, rules: &Arc<Ruleset<W>>) -> usize {
    let evaluator = Evaluator::new(rules.clone());
    let endings = (0..12).flat_map(|seed| random_game(rules, seed, 300).into_iter().rev().skip(1).take(4));
    let wins = endings
        .filter(|pos| pos.turn.actor == Some(pos.turn.seat) && !pos.turn.is_placing && pos.halfmove_clock < 40)
        .filter_map(|pos| {
            let turns = think(&evaluator, &pos, &Limits { nodes: Some(20_000), ..exact(3) })
                .assessment
                .mate
                .filter(|&turns| turns == 1 || turns > 1 && !rules.spec.profile.has_long_turns)?;
            let finds_it = |nodes: u64| {
                let found =
                    think(&evaluator, &pos, &Limits { nodes: Some(nodes), ..Limits::default() }).assessment.mate;
                found.is_some_and(|found| (1..=turns).contains(&found))
            };
            // A quiet key among hundreds of turns takes longer.
            assert!(finds_it(300_000) || finds_it(1_000_000), "{name}: no mate in {turns} in {}", rules.fen(&pos));
            Some(())
        });
    wins.take(5).count()
}

#[test]
fn the_selective_search_finds_short_forced_wins_in_every_game() {
    let wins = |name: &String| with_ruleset!(&Catalogue::default().load(name, false).unwrap().ruleset, rules => find_forced_wins(name, rules));
    assert!(names().par_iter().map(wins).sum::<usize>() > 2 * names().len());
}

fn check_whole_turns<const W: usize>(name: &str, rules: &Arc<Ruleset<W>>) {
    let evaluator = Evaluator::new(rules.clone());
    for (index, root) in (0..)
        .zip(random_game(rules, 1, 90).iter().filter(|pos| pos.turn.actor.is_some() && !pos.turn.is_placing).step_by(7))
    {
        let report = think(&evaluator, root, &Limits { nodes: Some([1, 3000][index % 2]), ..Limits::default() });
        let mut is_whole = !rules.has_step(root);
        report.lines[0].steps.iter().fold(*root, |pos, step| {
            assert!(rules.steps(&pos).contains(step), "{name}: {} in {}", rules.step_text(*step), rules.fen(&pos));
            let after = rules.play(&pos, *step);
            is_whole |= after.turn.actor != root.turn.actor || !rules.has_step(&after);
            after
        });
        assert!(is_whole, "{name}: half a turn in {}", rules.fen(root));
    }
}

#[test]
fn every_line_is_legal_and_holds_a_whole_turn_however_short_the_search() {
    names().par_iter().for_each(
        |name| with_ruleset!(&Catalogue::default().load(name, false).unwrap().ruleset, rules => check_whole_turns(name, rules)),
    );
}

//! The search against a plain one, which prunes nothing and remembers nothing.

use super::score::{self, CERTAIN, FORCED, Score};
use super::worker::side;
use super::{Assessment, Engine, Limits, Report, Signals, Task};
use crate::eval::Evaluator;
use crate::game::Game;
use crate::position::Position;
use crate::variant::tests::{names, random_game};
use crate::variant::{Catalogue, with_game};
use rayon::prelude::*;
use std::sync::Arc;

/// Expectimax over `turns` turns, for the side to act.
fn plain<const W: usize>(evaluator: &Evaluator<W>, pos: &Position<W>, height: i32, turns: i32) -> Score {
    let (game, steps) = (&*evaluator.game, evaluator.game.steps(pos));
    if steps.is_empty() {
        return score::of_share(
            game.ending(pos).share(side(pos)),
            height + i32::from(pos.turn.made > 0),
            game.spec.has_chance,
        );
    } else if height > 0 && game.is_between_turns(pos) && (game.is_dead(pos) || game.lacks_progress(pos)) {
        return 0;
    } else if height == turns {
        return if game.spec.has_chance { score::squash(evaluator.evaluate(pos)) } else { evaluator.evaluate(pos) };
    }
    let value = |&step: &_| {
        let after = game.play(pos, step);
        let score = plain(evaluator, &after, height + i32::from(after.turn.seat != pos.turn.seat), turns);
        if side(&after) == side(pos) { score } else { -score }
    };
    let scores: Vec<Score> = steps.iter().map(value).collect();
    let (worst, best) = (*scores.iter().min().unwrap(), *scores.iter().max().unwrap());
    let odds = || steps.iter().map(|&roll| i64::from(game.odds(roll)));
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
    Engine::new(1).unwrap().think(&task, &Signals::default(), &mut |_| {})
}

fn exact(turns: u32) -> Limits {
    Limits { depth: Some(turns), mate: Some(turns), ..Limits::default() }
}

fn compare_with_plain<const W: usize>(game: &Arc<Game<W>>, turns: u32) {
    let evaluator = Evaluator::new(game.clone());
    for seed in 0..4 {
        let positions = random_game(game, seed, 120);
        for pos in positions.iter().rev().step_by(13).filter(|pos| game.has_step(pos) && side(pos) == pos.turn.seat) {
            let (found, value) = (think(&evaluator, pos, &exact(turns)), plain(&evaluator, pos, 0, turns as i32));
            assert_eq!(found.assessment, Assessment::of(value, game.spec.has_chance), "{}", game.fen(pos));
        }
    }
}

fn assert_legal_lines<const W: usize>(name: &str, game: &Arc<Game<W>>) {
    let (evaluator, limits) = (Evaluator::new(game.clone()), Limits { nodes: Some(300), ..Limits::default() });
    for root in random_game(game, 1, 41).iter().step_by(40) {
        think(&evaluator, root, &limits).lines[0].steps.iter().fold(*root, |pos, &step| {
            assert!(game.steps(&pos).contains(&step), "{name}: {}", game.fen(&pos));
            game.play(&pos, step)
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
                with_game!(&variant.game, game => assert_legal_lines(&name, game));
            }
        });
    });
}

#[test]
fn a_search_that_is_cut_short_claims_no_win() {
    with_game!(&Catalogue::default().load("progressive", false).unwrap().game, game => {
        let evaluator = Evaluator::new(game.clone());
        for nodes in (1..100).map(|step| 128 * step) {
            assert_eq!(think(&evaluator, &game.start, &Limits { nodes: Some(nodes), ..Limits::default() }).assessment.mate, None);
        }
    });
}

#[test]
fn play_proves_a_win_that_lies_beyond_its_depth() {
    with_game!(&Catalogue::default().load("antichess", false).unwrap().game, game => {
        let (evaluator, step) = (Evaluator::new(game.clone()), game.read_step(&game.start, "e2e4").unwrap());
        let (root, limits) = (game.play(&game.start, step), Limits { nodes: Some(300_000), ..Limits::default() });
        let report = think(&evaluator, &root, &limits);
        let end = report.lines[0].steps.iter().fold(root, |pos, &step| game.play(&pos, step));
        assert!(report.assessment.mate > Some(8) && !game.has_step(&end));
        assert_eq!(game.ending(&end).share(side(&root)), crate::game::WHOLE);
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
        with_game!(&Catalogue::default().load(name, false).unwrap().game, game => compare_with_plain(game, turns));
    });
}

#[test]
fn alpha_beta_has_the_value_of_minimax() {
    [("chess", 3), ("giveaway", 4), ("mini5x6+doublemove", 2), ("atomic", 3), ("mini5x6+refusal", 2)]
        .par_iter()
        .for_each(|&(name, turns)| {
            with_game!(&Catalogue::default().load(name, false).unwrap().game, game => compare_with_plain(game, turns));
        });
}

/// Returns how many forced wins it met.
fn find_forced_wins<const W: usize>(name: &str, game: &Arc<Game<W>>) -> usize {
    let evaluator = Evaluator::new(game.clone());
    let endings = (0..12).flat_map(|seed| random_game(game, seed, 300).into_iter().rev().skip(1).take(4));
    let wins = endings
        .filter(|pos| pos.turn.actor == Some(pos.turn.seat) && !pos.turn.is_placing && pos.idle_turns < 40)
        .filter_map(|pos| {
            let turns = think(&evaluator, &pos, &Limits { nodes: Some(20_000), ..exact(3) })
                .assessment
                .mate
                .filter(|&turns| turns == 1 || turns > 1 && !game.spec.profile.has_long_turns)?;
            let finds_it = |nodes: u64| {
                let found =
                    think(&evaluator, &pos, &Limits { nodes: Some(nodes), ..Limits::default() }).assessment.mate;
                found.is_some_and(|found| (1..=turns).contains(&found))
            };
            // A quiet key among hundreds of turns takes longer.
            assert!(finds_it(300_000) || finds_it(1_000_000), "{name}: no mate in {turns} in {}", game.fen(&pos));
            Some(())
        });
    wins.take(5).count()
}

#[test]
fn the_selective_search_finds_short_forced_wins_in_every_game() {
    let wins = |name: &String| with_game!(&Catalogue::default().load(name, false).unwrap().game, game => find_forced_wins(name, game));
    assert!(names().par_iter().map(wins).sum::<usize>() > 2 * names().len());
}

fn check_whole_turns<const W: usize>(name: &str, game: &Arc<Game<W>>) {
    let evaluator = Evaluator::new(game.clone());
    for (index, root) in (0..)
        .zip(random_game(game, 1, 90).iter().filter(|pos| pos.turn.actor.is_some() && !pos.turn.is_placing).step_by(7))
    {
        let report = think(&evaluator, root, &Limits { nodes: Some([1, 3000][index % 2]), ..Limits::default() });
        let mut is_whole = !game.has_step(root);
        report.lines[0].steps.iter().fold(*root, |pos, step| {
            assert!(game.steps(&pos).contains(step), "{name}: {} in {}", game.step_text(*step), game.fen(&pos));
            let after = game.play(&pos, *step);
            is_whole |= after.turn.actor != root.turn.actor || !game.has_step(&after);
            after
        });
        assert!(is_whole, "{name}: half a turn in {}", game.fen(root));
    }
}

#[test]
fn every_line_is_legal_and_holds_a_whole_turn_however_short_the_search() {
    names().par_iter().for_each(
        |name| with_game!(&Catalogue::default().load(name, false).unwrap().game, game => check_whole_turns(name, game)),
    );
}

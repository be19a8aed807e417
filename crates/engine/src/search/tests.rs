//! The search against a plain one, which prunes nothing and remembers nothing.

use super::helpers::Helpers;
use super::lazy_smp::{self, SharedState};
use super::score::{self, CERTAIN, FORCED, Score};
use super::skill::Handicap;
use super::time::TimeManager;
use super::tt::TranspositionTable;
use super::{Assessment, Clock, Limits, Report, Signals, Task};
use crate::deadline::TimeSource;
use crate::eval::Evaluator;
use crate::testing::sample_games;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Ruleset, WHOLE};
use hensoku_core::testing::random_game;
use hensoku_core::variant::{Catalogue, Variant, with_ruleset};
use rayon::prelude::*;
use std::sync::Arc;
use std::time::Duration;

fn variant(name: &str) -> Variant {
    Catalogue::default().load(name, false).unwrap()
}

/// Searches a position that has no past, on one thread and with an empty TT.
fn search<const W: usize>(evaluator: &Evaluator<W>, root: &Position<W>, limits: &Limits) -> Report {
    let task = Task { evaluator, root, turn_key: root.key(), earlier_turns: &[], past: &[], limits };
    let tt = TranspositionTable::new(1).unwrap();
    let signals = Signals::default();
    let time = TimeManager::new(
        limits,
        Duration::ZERO,
        super::Horizon::of(&evaluator.rules.spec, root.turn.left(), root.number),
    );
    let deadline = time.start(TimeSource::Work, &signals);
    let shared = SharedState::new(&tt, &deadline, 1, 1, Handicap::NONE);
    lazy_smp::search(&task, &shared, &Helpers::default(), &mut [None], time, &mut |_| {})
}

fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

fn exact(turns: u32) -> Limits {
    Limits { depth: Some(turns), mate: Some(turns), ..Limits::default() }
}

/// The position after each step of a line, all of which have to be legal.
fn play_line<const W: usize>(name: &str, rules: &Ruleset<W>, root: &Position<W>, line: &[Step]) -> Vec<Position<W>> {
    let mut positions = Vec::new();
    let mut pos = *root;
    for &step in line {
        assert!(rules.steps(&pos).contains(&step), "{name}: {} in {}", rules.step_text(step), rules.fen(&pos));
        pos = rules.play(&pos, step);
        positions.push(pos);
    }
    positions
}

/// Plain expectimax over `turns` turns, for the side to act.
fn expectimax<const W: usize>(evaluator: &Evaluator<W>, pos: &Position<W>, height: i32, turns: i32) -> Score {
    let rules = &*evaluator.rules;
    let steps = rules.steps(pos);
    if steps.is_empty() {
        let height = if pos.turn.made > 0 { height + 1 } else { height };
        return score::of_share(rules.ending(pos).share(pos.turn.to_act()), height, rules.spec.has_chance);
    }
    if height > 0 && rules.is_between_turns(pos) && (rules.is_dead(pos) || rules.lacks_progress(pos)) {
        return 0;
    }
    if height == turns {
        let centipawns = evaluator.evaluate(pos);
        return if rules.spec.has_chance { score::to_expectation(centipawns) } else { centipawns };
    }

    let mut scores = Vec::new();
    for &step in &steps {
        let after = rules.play(pos, step);
        let height = if after.turn.seat == pos.turn.seat { height } else { height + 1 };
        let score = expectimax(evaluator, &after, height, turns);
        scores.push(if after.turn.to_act() == pos.turn.to_act() { score } else { -score });
    }

    let best = *scores.iter().max().unwrap();
    if pos.turn.actor.is_some() || best <= -FORCED {
        return best;
    }
    let worst = *scores.iter().min().unwrap();
    if worst >= FORCED {
        return worst;
    }
    let odds = steps.iter().map(|&roll| i64::from(rules.odds(roll)));
    let sum: i64 = odds.clone().zip(scores).map(|(odds, score)| odds * i64::from(score.clamp(-CERTAIN, CERTAIN))).sum();
    sum.div_euclid(odds.sum()) as Score
}

fn compare_with_expectimax<const W: usize>(rules: &Arc<Ruleset<W>>, turns: u32) {
    let evaluator = Evaluator::new(rules.clone());
    for seed in 0..4 {
        for pos in random_game(rules, seed, 120).iter().rev().step_by(13) {
            if !rules.has_step(pos) || pos.turn.to_act() != pos.turn.seat {
                continue;
            }
            let expected = Assessment::of(expectimax(&evaluator, pos, 0, turns as i32), rules.spec.has_chance);
            let found = search(&evaluator, pos, &exact(turns)).assessment;
            assert_eq!((found.mate, found.expectation), (expected.mate, expected.expectation), "{}", rules.fen(pos));
        }
    }
}

/// Takes each game's name, and how many turns deep to compare.
fn compare_games_with_expectimax(games: &[(&str, u32)]) {
    games.par_iter().for_each(|&(name, turns)| {
        with_ruleset!(&variant(name).ruleset, rules => compare_with_expectimax(rules, turns));
    });
}

#[test]
fn pruned_expectimax_has_the_value_of_plain_expectimax() {
    compare_games_with_expectimax(&[
        ("dice", 3),
        ("circe+dice", 3),
        ("mini5x6+dice", 4),
        ("glinski+dice", 2),
        ("diceregicide", 3),
        ("mini5x6+twodice", 1),
    ]);
}

#[test]
fn alpha_beta_has_the_value_of_minimax() {
    compare_games_with_expectimax(&[
        ("chess", 3),
        ("giveaway", 4),
        ("mini5x6+doublemove", 2),
        ("atomic", 3),
        ("mini5x6+refusal", 2),
    ]);
}

#[test]
fn a_search_that_is_cut_short_claims_no_win() {
    with_ruleset!(&variant("progressive").ruleset, rules => {
        let evaluator = Evaluator::new(rules.clone());
        for polls in 1..100 {
            assert_eq!(search(&evaluator, &rules.start, &nodes(128 * polls)).assessment.mate, None);
        }
    });
}

#[test]
fn play_proves_a_win_that_lies_beyond_its_depth() {
    with_ruleset!(&variant("antichess").ruleset, rules => {
        let evaluator = Evaluator::new(rules.clone());
        let root = rules.play(&rules.start, rules.read_step(&rules.start, "e2e4").unwrap());
        let limits = nodes(300_000);

        let report = search(&evaluator, &root, &limits);
        let end = play_line("antichess", rules, &root, &report.lines[0].steps).pop().unwrap();
        assert!(report.assessment.mate > Some(8));
        assert!(!rules.has_step(&end));
        assert_eq!(rules.ending(&end).share(root.turn.to_act()), WHOLE);

        // A limit on depth turns the provers off.
        assert_eq!(search(&evaluator, &root, &Limits { depth: Some(60), ..limits }).assessment.mate, None);
    });
}

#[test]
fn a_forced_turn_is_searched_for_its_score_but_not_for_long() {
    with_ruleset!(&variant("antichess").ruleset, rules => {
        let evaluator = Evaluator::new(rules.clone());
        let play = |pos, text| rules.play(&pos, rules.read_step(&pos, text).unwrap());
        let root = ["e2e3", "b7b5"].into_iter().fold(rules.start, play);
        assert_eq!(rules.steps(&root).len(), 1);

        // The time is counted in work, and not by the wall clock.
        let clock = Clock { left: Duration::from_secs(3600), ..Clock::default() };
        let report = search(&evaluator, &root, &Limits { clock: Some(clock), ..Limits::default() });
        assert!(report.depth >= 5, "{}", report.depth);
        assert!(report.time < Duration::from_millis(500), "{:?}", report.time);
    });
}

#[test]
fn a_threat_to_blow_up_the_king_is_seen_to_at_the_leaves() {
    with_ruleset!(&variant("atomic").ruleset, rules => {
        // Ng5 attacks f7 and h7. Only one of them can move away, and nothing can take the knight.
        let root = rules.read_fen("5rk1/5ppp/8/8/8/5N2/8/K7 w - - 0 1", &mut Vec::new()).unwrap();
        let report = search(&Evaluator::new(rules.clone()), &root, &Limits { depth: Some(1), ..Limits::default() });
        assert_eq!(report.assessment.mate, Some(2));
    });
}

/// The turns to a win that the exact search finds, if the selective one can be expected to find it too.
fn short_win<const W: usize>(evaluator: &Evaluator<W>, pos: &Position<W>) -> Option<i32> {
    if pos.turn.actor != Some(pos.turn.seat) || pos.turn.is_placing || pos.halfmove_clock >= 40 {
        return None;
    }
    let turns = search(evaluator, pos, &Limits { nodes: Some(20_000), ..exact(3) }).assessment.mate?;
    let is_in_reach = turns == 1 || (turns > 1 && !evaluator.rules.spec.profile.has_long_turns);
    is_in_reach.then_some(turns)
}

/// Returns how many forced wins it met.
fn find_forced_wins<const W: usize>(name: &str, rules: &Arc<Ruleset<W>>) -> usize {
    const ENOUGH_WINS: usize = 4;
    // A quiet key among hundreds of turns takes the most.
    const BUDGETS: [u64; 3] = [20_000, 300_000, 1_000_000];

    let evaluator = Evaluator::new(rules.clone());
    let endings = (0..8).flat_map(|seed| random_game(rules, seed, 300).into_iter().rev().skip(1).take(4));
    let mut wins = 0;
    for pos in endings {
        let Some(turns) = short_win(&evaluator, &pos) else { continue };
        let is_found_in = |max_nodes: u64| {
            let mate = search(&evaluator, &pos, &nodes(max_nodes)).assessment.mate;
            mate.is_some_and(|mate| (1..=turns).contains(&mate))
        };
        assert!(BUDGETS.into_iter().any(is_found_in), "{name}: no mate in {turns} in {}", rules.fen(&pos));

        wins += 1;
        if wins == ENOUGH_WINS {
            break;
        }
    }
    wins
}

#[test]
fn the_selective_search_finds_short_forced_wins() {
    let games = sample_games(40);
    let wins = |name: &String| with_ruleset!(&variant(name).ruleset, rules => find_forced_wins(name, rules));
    assert!(games.par_iter().map(wins).sum::<usize>() > 2 * games.len());
}

fn assert_whole_turns<const W: usize>(name: &str, rules: &Arc<Ruleset<W>>) {
    let evaluator = Evaluator::new(rules.clone());
    let positions = random_game(rules, 1, 90);
    let roots = positions.iter().filter(|pos| pos.turn.actor.is_some() && !pos.turn.is_placing).step_by(7);

    for (root, max_nodes) in roots.zip([1, 3000].into_iter().cycle()) {
        let report = search(&evaluator, root, &nodes(max_nodes));
        let line = play_line(name, rules, root, &report.lines[0].steps);
        let ends_turn = |pos: &Position<W>| pos.turn.actor != root.turn.actor || !rules.has_step(pos);
        assert!(ends_turn(root) || line.iter().any(ends_turn), "{name}: half a turn in {}", rules.fen(root));
    }
}

#[test]
fn every_line_is_legal_and_holds_a_whole_turn_however_short_the_search() {
    sample_games(70)
        .par_iter()
        .for_each(|name| with_ruleset!(&variant(name).ruleset, rules => assert_whole_turns(name, rules)));
}

#[test]
fn a_game_in_which_every_move_captures_is_not_lost_in_quiescence() {
    for name in ["clobber", "clobber10"] {
        with_ruleset!(&variant(name).ruleset, rules => {
            let report = search(&Evaluator::new(rules.clone()), &rules.start, &nodes(20_000));
            assert!(report.depth >= 2, "{name}: depth {}", report.depth);
        });
    }
}

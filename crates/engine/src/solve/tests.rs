//! The solvers against a plain search, which orders nothing and remembers nothing.

use super::{Branch, Budget, Verdict, has_won, is_hopeless, mate, proof, side_to_act};
use crate::deadline::{Deadline, TimeSource};
use crate::testing::sample_games;
use hensoku_core::board::Army;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Ruleset, Secrets};
use hensoku_core::testing::random_game;
use hensoku_core::variant::{Catalogue, Variant, with_ruleset};
use rayon::prelude::*;
use std::cell::Cell;
use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

/// A position that the plain search needs more nodes for is left out.
const MAX_PLAIN_NODES: u32 = 100_000;

fn timeless(megabytes: usize) -> Budget<'static> {
    static NEVER: AtomicBool = AtomicBool::new(false);
    Budget { megabytes, deadline: Deadline::start(TimeSource::Work, None, &NEVER) }
}

fn variant(name: &str) -> Variant {
    Catalogue::default().load(name, false).unwrap()
}

fn play_all<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, steps: &[Step]) -> Position<W> {
    steps.iter().fold(*pos, |pos, &step| rules.play(&pos, step))
}

/// Whether `side` wins after a step, if it may begin so many more turns.
fn wins_after<const W: usize>(
    rules: &Ruleset<W>,
    before: &Position<W>,
    step: Step,
    side: Army,
    mut turns: i32,
    nodes: &Cell<u32>,
) -> bool {
    if nodes.replace(nodes.get() + 1) > MAX_PLAIN_NODES {
        return false;
    }
    let pos = &rules.play(before, step);
    if !rules.has_step(pos) {
        return has_won(rules, pos, side);
    }

    let is_new_turn = pos.turn.seat != before.turn.seat || pos.number != before.number;
    if is_new_turn && rules.spec.side_of(pos.turn.seat) == side {
        turns -= 1;
    }
    if turns < 0 || is_hopeless(rules, pos, side) {
        return false;
    }

    let steps = rules.steps(pos);
    let wins = |&step: &Step| wins_after(rules, pos, step, side, turns, nodes);
    if side_to_act(rules, pos) == side { steps.iter().any(wins) } else { steps.iter().all(wins) }
}

fn ends_in_wins<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, branch: &Branch, side: Army) -> bool {
    let end = play_all(rules, pos, &branch.steps);
    if branch.sequels.is_empty() {
        return !rules.has_step(&end) && has_won(rules, &end, side);
    }
    branch.sequels.iter().all(|sequel| ends_in_wins(rules, &end, sequel, side))
}

/// Compares the solver's keys with the plain search's, and returns whether there are any.
fn compare_keys<const W: usize>(name: &str, rules: &Ruleset<W>, pos: &Position<W>) -> bool {
    let side = side_to_act(rules, pos);
    let is_series = pos.turn.length > 1;
    let turns = if is_series || rules.is_multiplayer() { 1 } else { 2 };
    let nodes = Cell::new(0);
    let wins = |&step: &Step| wins_after(rules, pos, step, side, i32::from(turns) - 1, &nodes);
    let expected: BTreeSet<Step> = rules.steps(pos).into_iter().filter(wins).collect();
    if nodes.get() > MAX_PLAIN_NODES {
        return false;
    }

    let keys = mate::mates(rules, pos, turns, true, &timeless(1)).keys;
    let found: BTreeSet<Step> = keys.iter().map(|key| key.steps[0]).collect();

    let context = format!("{name}: {}", rules.fen(pos));
    if is_series {
        // Of the series that reach one position, only one is a key.
        assert!(found.is_subset(&expected), "{context}");
        assert_eq!(found.is_empty(), expected.is_empty(), "{context}");
    } else {
        assert_eq!(found, expected, "{context}");
    }
    assert!(keys.iter().all(|key| ends_in_wins(rules, pos, key, side)), "{context}");
    !found.is_empty()
}

/// Compares the keys near the ends of random games, and returns how many of the positions have one.
fn compare_endings<const W: usize>(name: &str, rules: &Ruleset<W>) -> usize {
    if rules.spec.has_chance || rules.spec.secrets != Secrets::None {
        return 0;
    }
    let mut solved = 0;
    for seed in 0..6 {
        for pos in random_game(rules, seed, 200).iter().rev().skip(1).take(3) {
            let is_small = rules.is_between_turns(pos) && pos.turn.length <= 3 && rules.count_steps(pos) < 60;
            if is_small && compare_keys(name, rules, pos) {
                solved += 1;
            }
        }
    }
    solved
}

#[test]
fn the_keys_are_those_of_a_plain_search() {
    let solved = |name: &String| with_ruleset!(&variant(name).ruleset, rules => compare_endings(name, rules));
    assert!(sample_games(42).par_iter().map(solved).sum::<usize>() > 30);
}

fn assert_verdict(name: &str, fen: &str, megabytes: usize, verdict: Verdict) {
    with_ruleset!(&variant(name).ruleset, rules => {
        let pos = rules.read_fen(fen, &mut Vec::new()).unwrap();
        let proof = proof::prove(rules, &pos, &timeless(megabytes));
        assert_eq!(proof.verdict, verdict, "{fen}");

        if let Verdict::WinFor(side) = verdict {
            let end = play_all(rules, &pos, &proof.line);
            assert!(!rules.has_step(&end) && has_won(rules, &end, side), "{fen}");
        }
    });
}

#[test]
fn proofs_have_the_known_verdicts_within_their_memory() {
    let black_wins = Verdict::WinFor(Army::BLACK);
    assert_verdict("antichess", "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b - -", 64, black_wins);
    assert_verdict("antichess", "rnbqkbnr/p1pppppp/8/1p6/4P3/8/PPPP1PPP/RNBQKBNR w - -", 64, black_wins);
    assert_verdict("chess", "7k/8/5K2/8/8/8/8/R7 w - -", 1, Verdict::WinFor(Army::WHITE));
    assert_verdict("chess", "7k/8/5K2/8/8/8/8/R7 w - - 99 90", 1, Verdict::NoWin);
    assert_verdict("chess", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 0, Verdict::OutOfMemory);
}

//! The solvers against a plain search, which orders nothing and remembers nothing.

use super::{Branch, Budget, Verdict, has_won, is_hopeless, mate, proof, side_to_act};
use hensoku_core::board::Army;
use hensoku_core::position::Position;
use hensoku_core::ruleset::{Ruleset, Secrets};
use hensoku_core::testing::{names, random_game};
use hensoku_core::variant::{Catalogue, with_ruleset};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

/// Whether `side` wins before it has to begin another turn after so many.
fn wins<const W: usize>(rules: &Ruleset<W>, before: &Position<W>, pos: &Position<W>, side: Army, turns: i32) -> bool {
    let is_new = (pos.turn.seat, pos.number) != (before.turn.seat, before.number);
    let (steps, turns) = (rules.steps(pos), turns - i32::from(is_new && rules.spec.side_of(pos.turn.seat) == side));
    let mut outcomes = steps.iter().map(|&step| wins(rules, pos, &rules.play(pos, step), side, turns));
    match () {
        () if steps.is_empty() => has_won(rules, pos, side),
        () if turns < 0 || is_hopeless(rules, pos, side) => false,
        () if side_to_act(rules, pos) == side => outcomes.any(|wins| wins),
        () => outcomes.all(|wins| wins),
    }
}

fn ends_in_wins<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, branch: &Branch, side: Army) -> bool {
    let end = branch.steps.iter().fold(*pos, |pos, &step| rules.play(&pos, step));
    match &branch.sequels[..] {
        [] => !rules.has_step(&end) && has_won(rules, &end, side),
        sequels => sequels.iter().all(|sequel| ends_in_wins(rules, &end, sequel, side)),
    }
}

/// Returns how many of the positions have a key.
fn compare<const W: usize>(name: &str, rules: &Ruleset<W>) -> usize {
    if rules.spec.has_chance || rules.spec.secrets != Secrets::None {
        return 0;
    }
    let is_small =
        |pos: &Position<W>| rules.is_between_turns(pos) && pos.turn.length <= 3 && rules.count_steps(pos) < 60;
    let endings =
        (0..6).flat_map(|seed| random_game(rules, seed, 200).into_iter().rev().skip(1).take(3)).filter(is_small);
    let has_key = |pos: &Position<W>| {
        let (side, turns) = (side_to_act(rules, pos), if pos.turn.length > 1 || rules.is_crowded() { 1 } else { 2 });
        let found = mate::mates(
            rules,
            pos,
            turns,
            true,
            &Budget { megabytes: 1, deadline: None, stop: &AtomicBool::new(false) },
        );
        let mut expected = rules.steps(pos);
        expected.retain(|&step| wins(rules, pos, &rules.play(pos, step), side, i32::from(turns) - 1));
        let (firsts, expected): (BTreeSet<_>, BTreeSet<_>) =
            (found.keys.iter().map(|key| key.steps[0]).collect(), expected.into_iter().collect());
        // Of the series that reach one position, only one is a key.
        let agrees = if pos.turn.length > 1 {
            firsts.is_subset(&expected) && firsts.is_empty() == expected.is_empty()
        } else {
            firsts == expected
        };
        assert!(
            agrees && found.keys.iter().all(|key| ends_in_wins(rules, pos, key, side)),
            "{name}: {}",
            rules.fen(pos)
        );
        !firsts.is_empty()
    };
    endings.filter(has_key).count()
}

#[test]
fn the_keys_are_those_of_a_plain_search_in_every_game() {
    let solved = |name: &String| with_ruleset!(&Catalogue::default().load(name, false).unwrap().ruleset, rules => compare(name, rules));
    assert!(names().par_iter().map(solved).sum::<usize>() > 50);
}

#[test]
fn proofs_have_the_known_verdicts_within_their_memory() {
    let cases = [
        ("antichess", "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b - -", 64, Verdict::WinFor(Army::BLACK)),
        ("antichess", "rnbqkbnr/p1pppppp/8/1p6/4P3/8/PPPP1PPP/RNBQKBNR w - -", 64, Verdict::WinFor(Army::BLACK)),
        ("chess", "7k/8/5K2/8/8/8/8/R7 w - -", 1, Verdict::WinFor(Army::WHITE)),
        ("chess", "7k/8/5K2/8/8/8/8/R7 w - - 99 90", 1, Verdict::NoWin),
        ("chess", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 0, Verdict::OutOfMemory),
    ];
    for (name, fen, megabytes, verdict) in cases {
        with_ruleset!(&Catalogue::default().load(name, false).unwrap().ruleset, rules => {
            let pos = rules.read_fen(fen, &mut Vec::new()).unwrap();
            let proof = proof::prove(rules, &pos, &Budget { megabytes, deadline: None, stop: &AtomicBool::new(false) });
            assert_eq!(proof.verdict, verdict, "{fen}");
            let end = proof.line.iter().fold(pos, |pos, &step| rules.play(&pos, step));
            assert!(!matches!(verdict, Verdict::WinFor(side) if rules.has_step(&end) || !has_won(rules, &end, side)), "{fen}");
        });
    }
}

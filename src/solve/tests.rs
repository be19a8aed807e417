//! The solvers against a plain search, which orders nothing and remembers nothing.

use super::{Branch, Budget, Verdict, has_won, is_hopeless, mates, prove, side_to_act};
use crate::board::Army;
use crate::game::{Game, Secrets};
use crate::position::Position;
use crate::variant::tests::{names, random_game};
use crate::variant::{Catalogue, with_game};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

/// Whether `side` wins before it has to begin another turn after so many.
fn wins<const W: usize>(game: &Game<W>, before: &Position<W>, pos: &Position<W>, side: Army, turns: i32) -> bool {
    let is_new = (pos.turn.seat, pos.number) != (before.turn.seat, before.number);
    let (steps, turns) = (game.steps(pos), turns - i32::from(is_new && game.spec.side_of(pos.turn.seat) == side));
    let mut outcomes = steps.iter().map(|&step| wins(game, pos, &game.play(pos, step), side, turns));
    match () {
        () if steps.is_empty() => has_won(game, pos, side),
        () if turns < 0 || is_hopeless(game, pos, side) => false,
        () if side_to_act(game, pos) == side => outcomes.any(|wins| wins),
        () => outcomes.all(|wins| wins),
    }
}

fn ends_in_wins<const W: usize>(game: &Game<W>, pos: &Position<W>, branch: &Branch, side: Army) -> bool {
    let end = branch.steps.iter().fold(*pos, |pos, &step| game.play(&pos, step));
    match &branch.sequels[..] {
        [] => !game.has_step(&end) && has_won(game, &end, side),
        sequels => sequels.iter().all(|sequel| ends_in_wins(game, &end, sequel, side)),
    }
}

/// Returns how many of the positions have a key.
fn compare<const W: usize>(name: &str, game: &Game<W>) -> usize {
    if game.spec.has_chance || game.spec.secrets != Secrets::None {
        return 0;
    }
    let is_small = |pos: &Position<W>| game.is_between_turns(pos) && pos.turn.length <= 3 && game.count_steps(pos) < 60;
    let endings =
        (0..6).flat_map(|seed| random_game(game, seed, 200).into_iter().rev().skip(1).take(3)).filter(is_small);
    let has_key = |pos: &Position<W>| {
        let (side, turns) = (side_to_act(game, pos), if pos.turn.length > 1 || game.is_crowded() { 1 } else { 2 });
        let found =
            mates(game, pos, turns, true, &Budget { megabytes: 1, deadline: None, stop: &AtomicBool::new(false) });
        let mut expected = game.steps(pos);
        expected.retain(|&step| wins(game, pos, &game.play(pos, step), side, i32::from(turns) - 1));
        let (firsts, expected): (BTreeSet<_>, BTreeSet<_>) =
            (found.keys.iter().map(|key| key.steps[0]).collect(), expected.into_iter().collect());
        // Of the series that reach one position, only one is a key.
        let agrees = if pos.turn.length > 1 {
            firsts.is_subset(&expected) && firsts.is_empty() == expected.is_empty()
        } else {
            firsts == expected
        };
        assert!(agrees && found.keys.iter().all(|key| ends_in_wins(game, pos, key, side)), "{name}: {}", game.fen(pos));
        !firsts.is_empty()
    };
    endings.filter(has_key).count()
}

#[test]
fn the_keys_are_those_of_a_plain_search_in_every_game() {
    let solved =
        |name: &String| with_game!(&Catalogue::default().load(name, false).unwrap().game, game => compare(name, game));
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
        with_game!(&Catalogue::default().load(name, false).unwrap().game, game => {
            let pos = game.read_fen(fen, &mut Vec::new()).unwrap();
            let proof = prove(game, &pos, &Budget { megabytes, deadline: None, stop: &AtomicBool::new(false) });
            assert_eq!(proof.verdict, verdict, "{fen}");
            let end = proof.line.iter().fold(pos, |pos, &step| game.play(&pos, step));
            assert!(!matches!(verdict, Verdict::WinFor(side) if game.has_step(&end) || !has_won(game, &end, side)), "{fen}");
        });
    }
}

use super::Evaluator;
use super::tapered::tapered;
use crate::testing::start_of;
use hensoku_core::board::Army;
use hensoku_core::piece::{Man, kind_of_letter};
use hensoku_core::variant::with_ruleset;

fn piece_values(name: &str, letters: &str) -> Vec<i32> {
    with_ruleset!(&start_of(name).variant.ruleset, rules => {
        let evaluator = Evaluator::new(rules.clone());
        let man = |letter| Man::new(Army::WHITE, kind_of_letter(&rules.spec.pieces, letter).unwrap());
        letters.chars().map(|letter| evaluator.piece_value(man(letter))).collect()
    })
}

fn evaluate(name: &str, fen: &str) -> i32 {
    with_ruleset!(&start_of(name).variant.ruleset, rules => {
        let pos = rules.read_fen(fen, &mut Vec::new()).unwrap();
        Evaluator::new(rules.clone()).evaluate(&pos)
    })
}

#[test]
fn a_tapered_score_keeps_its_halves_apart() {
    let score = tapered(-30, 20) + tapered(5, -45) * 2;
    assert_eq!(score.middlegame(), -20);
    assert_eq!(score.endgame(), -70);
}

#[test]
fn mobility_gives_the_values_that_players_know() {
    for (value, known) in piece_values("chess", "PNBRQ").into_iter().zip([85, 320, 330, 500, 950]) {
        assert!((value - known).abs() < known / 8, "{value} for {known}");
    }
    assert!(piece_values("capablanca", "PNRACQ").is_sorted());
    assert!(piece_values("glinski", "PBRQ").is_sorted());
}

#[test]
fn the_colours_are_judged_alike() {
    let white = evaluate("chess", "r3k2r/1pp2p1p/p1n3p1/3P4/1b6/2N2N2/PP3PPP/R2Q1RK1 w kq - 0 1");
    let black = evaluate("chess", "r2q1rk1/pp3ppp/2n2n2/1B6/3p4/P1N3P1/1PP2P1P/R3K2R b KQ - 0 1");
    assert_eq!(white, black);
}

#[test]
fn the_goal_decides_what_is_good() {
    let more_men = "4k3/p7/8/8/8/8/PPP5/RN2K3 w - - 0 1";
    assert!(evaluate("chess", more_men) > 800);
    assert!(evaluate("losers", more_men) < 0);

    let at_home = evaluate("kingofthehill", "r3k2r/8/8/8/8/8/8/R3K2R w - - 0 1");
    let near_the_hill = evaluate("kingofthehill", "r3k2r/8/8/8/8/4K3/8/R6R w - - 0 1");
    assert!(near_the_hill > at_home + 200);
}

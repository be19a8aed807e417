use super::Evaluator;
use hensoku_core::board::Army;
use hensoku_core::piece::{Man, kind_lettered};
use hensoku_core::variant::{Catalogue, with_ruleset};

fn worths(name: &str, letters: &str) -> Vec<i32> {
    with_ruleset!(&Catalogue::default().load(name, false).unwrap().ruleset, rules => {
        let evaluator = Evaluator::new(rules.clone());
        let man = |letter| Man::new(Army::WHITE, kind_lettered(&rules.spec.pieces, letter).unwrap());
        letters.chars().map(|letter| evaluator.piece_value(man(letter))).collect()
    })
}

fn evaluate(name: &str, fen: &str) -> i32 {
    with_ruleset!(&Catalogue::default().load(name, false).unwrap().ruleset, rules => {
        Evaluator::new(rules.clone()).evaluate(&rules.read_fen(fen, &mut Vec::new()).unwrap())
    })
}

#[test]
fn mobility_gives_the_values_that_players_know() {
    for (worth, known) in worths("chess", "PNBRQ").into_iter().zip([85, 320, 330, 500, 950]) {
        assert!((worth - known).abs() < known / 8, "{worth} for {known}");
    }
    assert!(worths("capablanca", "PNRACQ").is_sorted());
    assert!(worths("glinski", "PBRQ").is_sorted());
}

#[test]
fn the_colours_are_judged_alike() {
    let white = evaluate("chess", "r3k2r/1pp2p1p/p1n3p1/3P4/1b6/2N2N2/PP3PPP/R2Q1RK1 w kq - 0 1");
    assert_eq!(white, evaluate("chess", "r2q1rk1/pp3ppp/2n2n2/1B6/3p4/P1N3P1/1PP2P1P/R3K2R b KQ - 0 1"));
}

#[test]
fn the_goal_decides_what_is_good() {
    let lead = "4k3/p7/8/8/8/8/PPP5/RN2K3 w - - 0 1";
    assert!(evaluate("chess", lead) > 800 && evaluate("losers", lead) < 0);
    let [home, hill] = ["r3k2r/8/8/8/8/8/8/R3K2R w - - 0 1", "r3k2r/8/8/8/8/4K3/8/R6R w - - 0 1"];
    assert!(evaluate("kingofthehill", hill) > evaluate("kingofthehill", home) + 200);
}

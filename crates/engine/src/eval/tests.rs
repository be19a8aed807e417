use super::Evaluator;
use super::tapered::tapered;
use crate::net::{Feature, Features, ThreatFeatures, ThreatList};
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

/// The names of a position's threat features, each after the number of its army.
fn threat_features(name: &str, fen: &str) -> Vec<String> {
    with_ruleset!(&start_of(name).variant.ruleset, rules => {
        let pos = rules.read_fen(fen, &mut Vec::new()).unwrap();
        let mut list = ThreatList::default();
        let mut threats = ThreatFeatures::new(&mut list, pos.turn.seat, true);
        Evaluator::new(rules.clone()).eval_terms(&pos, pos.turn.seat, &mut threats);

        let features = Features::new(rules);
        let all: Vec<Feature> = features.layout.all().skip(features.first_threat()).collect();
        let name = |&threat: &u16| match all[usize::from(threat)] {
            Feature::Mark { mark, army } => format!("{army} {}", features.layout.marks[mark]),
            Feature::Placed { .. } => panic!("a threat is a mark"),
        };
        threats.active().iter().map(name).collect()
    })
}

#[test]
fn threat_features_say_what_a_player_would_see() {
    let cases = [
        // A knight checks from e7, since f6 and h6 are guarded.
        ("crazyhouse", "5rk1/5ppp/8/8/8/8/8/4K3[N] w - - 0 1", "1 drop checks 1"),
        // The bishop protects a queen on h7.
        ("crazyhouse", "5rk1/5pp1/8/8/8/3B4/8/4K3[Q] w - - 0 1", "1 contact drops 1"),
        // Two steps from the hill, both safe; and then with a rook across the way.
        ("kingofthehill", "4k3/8/8/8/8/8/4K3/8 w - - 0 1", "0 way to goal 6 to move"),
        ("kingofthehill", "4k3/8/8/8/8/r7/4K3/8 w - - 0 1", "0 way to goal 4 to move"),
        ("atomic", "4k3/5p2/8/6N1/8/8/8/4K3 b - - 0 1", "0 blast 4"),
        // The knight can go to e5 or g5, and attack f7 from there.
        ("atomic", "4k3/5p2/8/8/8/5N2/8/4K3 w - - 0 1", "1 leaps to fuses 1"),
        // To take on e7 would blow up both kings, so that pawn is no fuse.
        ("atomic", "4k3/4p3/4K3/8/8/8/8/R7 w - - 0 1", "1 fuses 0"),
        ("horde", "4k3/8/8/8/8/1P6/P6P/8 w - - 0 1", "0 loose pawns 2 to move"),
        ("chess", "4k3/4n3/3P4/8/8/8/8/K3R3 b - - 0 1", "1 N pinned 1 to move"),
        ("chess", "4k3/p7/8/3N4/4P3/8/8/4K3 w - - 0 1", "0 N outpost 1"),
        ("chess", "4k3/8/8/8/8/P7/P7/4K3 w - - 0 1", "0 isolated 1"),
        // A cannon faces the king with no hurdle, and a horse is a move from checking it.
        ("xiangqi", "4k4/9/9/9/9/4C4/9/9/9/3K5 w - - 0 1", "0 C lined up 0 to move"),
        ("xiangqi", "4k4/9/9/9/2N6/9/9/9/9/3K5 w - - 0 1", "0 N odd checks 0 to move"),
        // A rook reaches a knight on another level, and a pawn above a king hides it from every line.
        (
            "total",
            "8/8/8/8/8/8/8/8//8/8/8/n7/8/8/8/8//8/8/8/8/8/8/8/8//7k/8/8/8/8/8/8/R3K3 w - - 0 1",
            "1 N attacked 4",
        ),
        ("total", "8/7p/8/8/8/8/8/8//8/8/8/8/8/8/8/8//8/8/8/8/8/8/8/8//8/7k/8/8/8/8/8/R3K3 w - - 0 1", "1 exposure 0"),
        // Only a rook on the other board defends the knight, since its captor passes to that one.
        ("alice", "n6r/8/7k/8/8/8/8/R3K3 w - - 0 1", "1 N attacked 4"),
        ("alice", "n6|r/8/7k/8/8/8/8/R3K3 w - - 0 1", "1 N attacked 5"),
        ("antichess", "5b2/8/8/8/8/8/P7/8 w - - 0 1", "0 offers to bishops 0 to move"),
    ];
    for (game, fen, feature) in cases {
        let features = threat_features(game, fen);
        assert!(features.iter().any(|name| name == feature), "{fen} lacks {feature}: {features:?}");
    }
}

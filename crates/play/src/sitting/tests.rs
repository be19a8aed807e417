//! The reasons, prompts and costs that a person at a drawn board is given.

use super::{Response, Sitting};
use crate::gesture::{Spot, gestures_for};
use hensoku_core::Random;
use hensoku_core::game::{Game, with_history};
use hensoku_core::piece::kind_of_symbol;
use hensoku_core::ruleset::Attempt;
use hensoku_engine::testing::{sample_games, start_of};
use rand::SeedableRng;
use rand::seq::IndexedRandom;

/// What is said when no rule has words of its own.
const VAGUE: &str = "the rules of this game forbid it";

/// `start` is a FEN, or steps from the game's own start.
fn game_at(name: &str, start: &str) -> Game {
    let mut game = start_of(name);
    if start.contains(" w") || start.contains(" b ") {
        game.set_fen(start).unwrap();
    } else {
        game.play_text(start).unwrap();
    }
    game
}

fn sitting_at(game: Game) -> Sitting {
    let seats = game.variant.spec().board.armies().collect();
    Sitting::new(game, seats)
}

/// Spots such as `e2 e4`, or `@P e4` for a man in hand.
fn attempt(game: &Game, spots: &str) -> Attempt {
    let spec = game.variant.spec();
    let cell = |name| spec.board.cell_named(name).unwrap();
    let (first, to) = spots.split_once(' ').map_or((spots, None), |(first, second)| (first, Some(cell(second))));
    match (first.strip_prefix('@').map(|symbol| kind_of_symbol(&spec.pieces, symbol).unwrap()), to) {
        (Some(kind), Some(to)) => Attempt::Drop { kind, to },
        (Some(kind), None) => Attempt::Hand(kind),
        (None, Some(to)) => Attempt::Move { from: cell(first), to },
        (None, None) => Attempt::Cell(cell(first)),
    }
}

fn response(sitting: &Sitting, spots: &str) -> Response {
    sitting.respond_to(attempt(sitting.truth(), spots)).unwrap()
}

const PINNED: &str = "4k3/8/8/8/1b6/8/3N4/4K2R w K";
const CHECKED: &str = "4k3/4r3/8/8/8/8/P7/4K2R w K";
const PAWN_MATE: &str = "kn7/9/1G7/9/9/9/9/4P4/4K4[P] w";
const BISHOP_TAKEN: &str = "e4 e6 a3 Bxa3";

/// A game, its start, the spots, and a part of the reason.
const CASES: &[(&str, &str, &str, &str)] = &[
    ("chess", "", "c1", "the bishop on c1 cannot move: it is blocked"),
    ("chess", "", "g8", "the knight on g8 is Black's, and it is White's turn"),
    ("chess", "", "g1 g4", "the knight on g1 cannot move to g4: it does not move that way"),
    ("chess", "", "e2 d3", "only to capture"),
    ("chess", "", "e2 c1", "the bishop on c1 cannot move"),
    ("chess", "e3 e6", "e3 e5", "only from its starting cell"),
    ("chess", "e4 e5", "e4", "it is blocked and has nothing to capture"),
    ("chess", "e4 e5", "d1 d4", "the pawn on d2 is in the way"),
    ("chess", "e4 e5", "e1 g1", "the bishop on f1 is in the way"),
    ("chess", PINNED, "d2", "it is pinned to your king by the bishop on b4"),
    ("chess", PINNED, "e1 c1", "the right to castle on that side is gone"),
    ("chess", CHECKED, "a2", "your king is in check from the rook on e7"),
    ("chess", CHECKED, "e1 e2", "it would be in check from the rook on e7"),
    ("chess", CHECKED, "e1 g1", "out of check"),
    ("chess", "4kr2/8/8/8/8/8/8/4K2R w K", "e1 h1", "across a cell that is attacked"),
    ("antichess", "e4 d5", "g1", "a capture is compulsory"),
    ("madrasi", "e4 d5", "e4", "paralysed"),
    ("threedice", "roll252", "e2", "the next die calls for a knight"),
    ("marseillais", "e4 e5", "d2", "it is still Black's turn"),
    ("grid", "e3 e6", "e3 e4", "has to cross a line of the grid"),
    ("checkless", "e4 f6", "d1 h5", "a check is legal only if it mates"),
    ("atomic", "4k3/8/8/8/8/8/4p3/4K3 w", "e1 e2", "your king would be lost"),
    ("alice", "d3 a6 e3 a5", "f1 d3", "on the other board"),
    ("xiangqi", "3k5/9/9/9/9/9/9/5K3/9/9 w", "f3 g3", "it may not leave its palace"),
    ("xiangqi", "3k5/9/9/9/9/9/9/9/9/4K4 w", "e1 d1", "the two generals would face each other"),
    ("xiangqi", "", "b1 d2", "the elephant on c1 is in the way"),
    ("xiangqi", "", "b3 b8", "it has to hop over exactly one man"),
    ("xiangqi", "", "a4 b4", "only on another part of the board"),
    ("shogi", PAWN_MATE, "@P e5", "no two of your pawns may share a file"),
    ("shogi", PAWN_MATE, "@P c9", "it could never move from there"),
    ("shogi", PAWN_MATE, "@P b7", "the gold on b7 is in the way"),
    ("shogi", PAWN_MATE, "@P a8", "may not mate"),
    ("seirawan", "", "@H", "a piece leaves by its first move"),
    ("flipello", "", "@P a1", "row of enemy men"),
    ("ataxx", "", "d4", "next to a friend"),
    ("placement", "B@a1 B@a8", "@B c1", "both colours"),
    ("leapfrog", "P@a2 P@a7", "@P a3", "no two of your pawns may share a file"),
    ("replacement", BISHOP_TAKEN, "a1", "it needs an empty cell"),
    ("duck", "e4", "e4", "the duck cannot go on e4: it needs an empty cell"),
    ("amazons", "d1d2", "e4", "that the man could move to next"),
    ("cappedpawn", "", "g1", "first you have to mark a pawn"),
    ("refusal", "e4 refuse", "e2 e4", "it has been refused"),
    ("chakra", "", "a2 a4", "moves like a knight"),
    ("total", "", "1g1 2g3", "on its own level first"),
];

#[test]
fn an_attempt_is_told_its_reason() {
    let mut wrong = Vec::new();
    for &(name, start, spots, wanted) in CASES {
        match response(&sitting_at(game_at(name, start)), spots) {
            Response::Reason(reason) if reason.contains(wanted) => {}
            other => wrong.push(format!("{name} {spots}: {other:?}")),
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_victim_is_asked_for_and_keeps_its_colour() {
    let mut game = game_at("replacement", "4k3/8/8/8/3b4/8/8/3RK3 w");
    game.play_text("d1d4").unwrap();
    assert_eq!(game.situation(), "White to put the bishop back.");
    let reason = |spots| game.why_not(attempt(&game, spots)).unwrap().text;
    assert!(reason("a2").ends_with("it has to stay on the colour on which it was taken"));
    assert!(reason("c3").ends_with("your king would be in check from the bishop on c3"));
}

/// Every attempt of the seat to act that matches no gesture, and that the page would ask about.
fn failing_attempts(game: &Game) -> Vec<Attempt> {
    let gestures: Vec<Vec<Spot>> =
        game.steps().into_iter().flat_map(|step| gestures_for(game, step)).map(|gesture| gesture.clicks).collect();
    let cells = game.variant.spec().board.cells;
    let held: Vec<_> = with_history!(game.history(), history => history.now.held(game.turn().seat).collect());

    let mut attempts = Vec::new();
    for first in cells.iter().map(Spot::Cell).chain(held.into_iter().map(|(kind, _)| Spot::Hand(kind))) {
        let own: Vec<&Vec<Spot>> = gestures.iter().filter(|clicks| clicks.first() == Some(&first)).collect();
        if own.is_empty() {
            attempts.push(match first {
                Spot::Cell(cell) => Attempt::Cell(cell),
                Spot::Hand(kind) => Attempt::Hand(kind),
            });
        }
        if !own.iter().any(|clicks| clicks.len() == 2) {
            continue;
        }
        let is_wrong = |&to: &_| first != Spot::Cell(to) && !own.iter().any(|clicks| clicks[1] == Spot::Cell(to));
        for to in cells.iter().filter(is_wrong) {
            attempts.push(match first {
                Spot::Cell(from) => Attempt::Move { from, to },
                Spot::Hand(kind) => Attempt::Drop { kind, to },
            });
        }
    }
    // The page picks up a man that can move, and does not ask.
    attempts.retain(|attempt| match *attempt {
        Attempt::Move { to, .. } | Attempt::Drop { to, .. } => {
            !gestures.iter().any(|clicks| clicks.first() == Some(&Spot::Cell(to)))
        }
        _ => true,
    });
    attempts
}

/// Most wrong targets are just out of the man's reach, and would crowd out the others.
fn is_near_miss(game: &Game, attempt: Attempt) -> bool {
    let Attempt::Move { from, to } = attempt else { return true };
    with_history!(game.history(), history => history.rules.moves_so(&history.now, from, to))
}

/// With `--nocapture` it prints each reason, so that they can be counted and read.
#[test]
fn no_reason_is_vague_or_in_notation() {
    const STEPS: usize = 90;
    const STEPS_BETWEEN_POSITIONS: usize = 15;
    const NEAR_MISSES: usize = 60;
    const FAR_MISSES: usize = 10;
    const COMBINATIONS: [&str; 4] = ["circe+grid", "crazyhouse+koko", "chakra+dice", "shogi+mustcapture"];

    let mut random = Random::seed_from_u64(1);
    let mut faults = Vec::new();
    for name in sample_games(30).into_iter().chain(COMBINATIONS.map(String::from)) {
        let mut game = start_of(&name);
        while game.played() < STEPS && game.outcome().is_none() {
            if game.roll(&mut random).is_some() {
                continue;
            }
            let is_set_up_secret = game.has_secrets() && game.turn().is_placing;
            if game.played() % STEPS_BETWEEN_POSITIONS < 2 && !is_set_up_secret {
                let (near, far): (Vec<_>, Vec<_>) =
                    failing_attempts(&game).into_iter().partition(|&attempt| is_near_miss(&game, attempt));
                for &attempt in near.sample(&mut random, NEAR_MISSES).chain(far.sample(&mut random, FAR_MISSES)) {
                    let Some(reason) = game.why_not(attempt) else {
                        assert!(matches!(attempt, Attempt::Cell(cell) if game.men().iter().all(|man| man.0 != cell)));
                        continue;
                    };
                    println!("{name}\t{}", reason.text);
                    if [VAGUE, "@", "written", " as in "].iter().any(|sign| reason.text.contains(sign)) {
                        faults.push(format!("{name} {}: {}", game.fen(), reason.text));
                    }
                }
            }
            game.play_at_random(&mut random);
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn reasons_do_not_depend_on_hidden_men() {
    let responses = |fen| {
        let sitting = sitting_at(game_at("kriegspiel", fen));
        let cells = sitting.truth().variant.spec().board.cells;
        let knight = sitting.truth().variant.spec().board.cell_named("d2").unwrap();
        let attempts = cells.iter().flat_map(|to| [Attempt::Cell(to), Attempt::Move { from: knight, to }]);
        attempts.map(|attempt| sitting.respond_to(attempt).unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(responses(PINNED), responses("k7/7b/8/8/8/8/3N4/4K2R w K"));
}

#[test]
fn a_move_that_a_hidden_man_could_allow_goes_to_the_umpire() {
    let sitting = sitting_at(game_at("grasshopper+kriegspiel", ""));
    assert!(matches!(response(&sitting, "a2 a8"), Response::Try(_)));
    assert!(matches!(response(&sitting, "a2 b8"), Response::Reason(_)));
}

#[test]
fn a_blocked_promotion_is_tried_once() {
    let mut sitting = sitting_at(game_at("kriegspiel", "4k3/4P3/8/8/8/8/8/4K3 w"));
    for text in ["e7e8q", "e7e8n", "e7e8q"] {
        assert!(sitting.submit(text).is_err());
    }
    assert_eq!(sitting.failed_tries().len(), 1);
    assert!(!sitting.choices().iter().any(|text| text.starts_with("e7e8")));
    assert_eq!(response(&sitting, "e7 e8"), Response::Reason("the umpire has refused that already".into()));
}

#[test]
fn a_step_names_what_it_gives_up() {
    let cost = |name, start, text| {
        let game = game_at(name, start);
        game.cost(game.read_step(text).unwrap()).map(|cost| cost.text)
    };
    let own_men = "4k3/8/8/8/8/3N4/P3P3/R3K3[] w";
    assert_eq!(cost("leapfrog", own_men, "e2d3").unwrap(), "takes your own knight on d3");
    assert_eq!(cost("leapfrog", own_men, "a1a5").unwrap(), "takes your own pawn on a2");
    assert_eq!(cost("leapfrog", own_men, "e2e3"), None);
    assert_eq!(cost("cambodian", "", "d1b2").unwrap(), "spends the leap of its first move");
    assert_eq!(cost("cambodian", "", "d1d2"), None);

    let jetan = start_of("jetan");
    for step in jetan.steps() {
        assert_eq!(jetan.cost(step).is_some(), jetan.branch(step).fen().contains("escaped"));
    }
    assert!(jetan.steps().into_iter().any(|step| jetan.cost(step).is_some()));
}

//! The data in positions/, through the library.

use crate::program::assert_has;
use hensoku::Game;
use rayon::prelude::*;

/// Larger counts are left to the benchmarks.
const MAX_LEAVES: u64 = 6_000_000;

/// The rows of a TSV file, below its heading.
fn rows<const N: usize>(table: &'static str) -> Vec<[&'static str; N]> {
    table.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>().try_into().expect(row)).collect()
}

fn game_at(name: &str, fen: &str) -> Game {
    let mut game = Game::new(name).unwrap();
    game.set_fen(fen).unwrap_or_else(|error| panic!("{name} {fen}: {error}"));
    game
}

/// As in the tables, `*` stands for a game that goes on.
fn result_of(game: &Game) -> String {
    game.result().unwrap_or("*".into())
}

#[test]
fn perft_figures_match() {
    rows(include_str!("../../positions/perft.tsv")).into_par_iter().for_each(|[name, fen, counts]| {
        let game = game_at(name, fen);
        for (depth, count) in (1..).zip(counts.split(' ')) {
            let leaves: u64 = count.parse().unwrap();
            if leaves <= MAX_LEAVES {
                assert_eq!(game.perft(depth), leaves, "{name} {fen} at depth {depth}");
            }
        }
    });
}

#[test]
fn recorded_games_have_the_same_step_counts_and_results() {
    rows(include_str!("../../positions/vectors.tsv")).into_par_iter().for_each(|[name, steps, counts, result]| {
        let mut game = Game::new(name).unwrap();
        let mut found = vec![game.steps().len().to_string()];
        for step in steps.split_whitespace() {
            game.play(step).unwrap_or_else(|error| panic!("{name} {}: {error}", game.fen()));
            found.push(game.steps().len().to_string());
        }
        assert_eq!(found.join(" "), counts, "{name} {steps}");

        // The vectors know nothing of the counting draws, which end a game that still has steps.
        let ending = if game.steps().is_empty() { result_of(&game) } else { "*".into() };
        assert_eq!(ending.split(' ').next(), Some(result), "{name} {steps}");
    });
}

#[test]
fn rare_positions_have_their_steps_and_results() {
    for [name, fen, steps, count, result, about] in rows(include_str!("../../positions/rules.tsv")) {
        let mut game = if fen == "start" { Game::new(name).unwrap() } else { game_at(name, fen) };
        game.play(steps).unwrap_or_else(|error| panic!("{about}: {error}"));
        assert_eq!(game.steps().len().to_string(), count, "{name}: {about}");
        assert_eq!(result_of(&game), result, "{name}: {about}");
    }
}

#[test]
fn built_positions_allow_and_forbid_their_steps() {
    for [name, fen, steps, legal, illegal, result, field, about] in rows(include_str!("../../positions/cases.tsv")) {
        let mut game = game_at(name, fen);
        game.play(steps).unwrap_or_else(|error| panic!("{about}: {error}"));

        let generated = game.steps();
        for step in legal.split_whitespace() {
            assert!(generated.contains(&step.into()), "{name}: {step} is missing: {about}");
        }
        for step in illegal.split_whitespace() {
            assert!(!generated.contains(&step.into()), "{name}: {step} is allowed: {about}");
        }
        assert_eq!(result_of(&game), result, "{name}: {about}");

        // The FEN holds all that the result depends on.
        let final_fen = game.fen();
        assert!(final_fen.contains(field), "{name}: {about}");
        game.set_fen(&final_fen).unwrap_or_else(|error| panic!("{about}: {error}"));
        assert_eq!(result_of(&game), result, "{name}: {about}");
    }
}

#[test]
fn a_fen_with_a_bad_cell_facing_or_seat_is_refused_with_the_reason() {
    let fens = [
        ("ploy", "P(7)", "P(8)", "has the facings 0 to 7"),
        ("superchess", "RNB", "R(1)NB", "the rook does not turn"),
        ("wellisch", " w ", " g ", "'g' is not w, r or b"),
        ("wellisch", "wK", "K", "needs an army's letter"),
        ("wellisch", " 0 1", " 0 1 out=r:w", "Red is out, but has a king"),
        ("trichess", " 0 1", " 0 1 out=r:r", "pass to another"),
        ("trichess", "unmoved=g1", "unmoved=a1", "no man on 'a1'"),
        ("fourhanded", " 0 1", " 0 1 frozen=b", "'b' is not s, w, n or e"),
        ("fourhanded", "***sR", "sR***", "in a hole"),
        ("chakra", " 0 1", " 0 1 wchakras=a2,i2", "'i2' is no cell"),
        ("chakra", " 0 1", " 0 1 wchakras=a7", "two chakras lie on one cell"),
        ("leapfrog", "[KQ", "[KKQ", "White has 2 royal men"),
    ];
    for (name, valid, invalid, reason) in fens {
        let mut game = Game::new(name).unwrap();
        let error = game.set_fen(&game.fen().replace(valid, invalid)).unwrap_err();
        assert_has(&error.to_string(), &[reason]);
    }
}

#[test]
fn a_step_with_a_bad_cell_facing_or_seat_is_refused_with_the_reason() {
    let steps = [
        ("fourhanded", "d2a1", "a1 is no cell"),
        ("fourhanded", "b5c5", "is not South's"),
        ("trichess", "k2k11", "k11 is no cell"),
        ("total", "1e25e4", "5e4 is no cell"),
        ("ploy", "e1e1/2", "it can be /1"),
        ("superchess", "b1c3/1", "nothing can be turned"),
        ("leapfrog", "P@e1", "one pawn to a file"),
    ];
    for (name, step, reason) in steps {
        let error = Game::new(name).unwrap().play(step).unwrap_err();
        assert_has(&error.to_string(), &[reason]);
    }
}

#[test]
fn the_search_finds_the_key() {
    rows(include_str!("../../positions/keys.tsv")).par_iter().for_each(|[name, fen, keys, about]| {
        let turn = game_at(name, fen).best_turn(400_000).unwrap().unwrap();
        assert!(keys.split(' ').any(|key| key == turn), "{name}: {turn} in place of {keys}: {about}");
    });
}

#[test]
fn the_order_of_added_rules_does_not_matter() {
    let perft = |name: &str| Game::new(name).unwrap().perft(4);
    let combined = perft("capablanca+circe+grid");
    assert_eq!(perft("Capablanca + GRID + キルケ"), combined);
    assert_ne!(perft("capablanca"), combined);
}

#[test]
fn a_refused_turn_leaves_the_game_as_it_was() {
    let mut game = Game::new("doublemove").unwrap();
    let start = game.fen();
    assert!(game.play("e2e4,d2d4,g1f3").is_err());
    assert!(game.set_fen("8/8 w").is_err());
    assert_eq!(game.fen(), start);
}

#[test]
fn a_wrong_turn_or_roll_is_refused_with_the_reason() {
    let cases = [
        ("progressive", "e2e4", "e7e5,d7d5,g8f6", "is not White's, whose turn it is"),
        ("progressive", "e2e4", "e7e5 d2d4", "still has 1 of its 2 moves left"),
        ("italianprogressive", "e2e4 f7f6,a7a6", "d1h5", "only the last move of a turn may give check"),
        ("dice", "", "roll2,e2e4", "the die shows 2, so a knight must move"),
        ("dice", "", "roll5", "it can be roll1 or roll2"),
        ("dicecount", "", "e2e4", "a roll is due"),
        ("dicechess", "", "roll321", "a roll is due"),
        ("dicechess", "roll135", "a2a3", "3 of them must be used"),
        ("chaincapture", "e2e4 d7d5", "a2a3", "a capture is compulsory"),
        ("replacement", "e2e4 d7d5 e4d5", "g1f3", "the captured pawn must first be put back"),
        ("refusal", "e2e4 refuse", "e2e4", "it has been refused"),
        ("screen", "", "K@e1", "in a fixed order"),
    ];
    for (name, played, wrong, reason) in cases {
        let mut game = Game::new(name).unwrap();
        game.play(played).unwrap();
        let before = game.fen();
        assert_has(&game.play(wrong).unwrap_err().to_string(), &[reason]);
        assert_eq!(game.fen(), before);
    }
}

#[test]
fn a_series_of_any_length_is_whole_however_short_the_search() {
    for (name, length) in [("progressive", 15), ("italianprogressive", 15), ("italianprogressive", 255)] {
        let mut game = game_at(name, &format!("4k3/8/8/1p1p1p2/1P1P1P2/8/8/2B1K3 w - - 0 9 turn=0/{length}"));
        game.play(&game.best_turn(1).unwrap().unwrap()).unwrap();
        let is_blacks_turn = game.fen().contains(" b ");
        assert!(is_blacks_turn || game.result().is_some(), "{}", game.fen());
    }
}

//! Nothing that the server sends may tell of hidden men.

use super::client::{Server, players};
use crate::program::assert_has;
use serde_json::{Value, json};

/// What the page has been sent of a game with secrets.
struct Transcript {
    while_hidden: Vec<String>,
    /// The first scene without secrets.
    revealed: Value,
}

fn fen(scene: &Value) -> &str {
    scene["position"]["fen"].as_str().unwrap()
}

/// A person who has White tries all that might tell of Black's first move, and resigns.
fn probe_kriegspiel(server: &Server, game: &str, hidden_move: &str) -> Transcript {
    let pgn = format!("1. Nf3 {hidden_move} 2. a3 a5");
    let room = server.open(json!({ "game": game, "pgn": pgn, "players": players(&[None, Some(0)]) }));
    let attempts = [
        room.play("e2d3"),
        room.play("Ke3"),
        room.act(json!("delete")),
        room.act(json!({ "comment": "" })),
        room.post(json!({ "action": { "play": "e4" }, "at": 0 })),
        room.act(json!({ "seat": players(&[Some(0), None]) })),
    ];
    assert!(attempts.iter().all(|scene| scene["refusal"].is_string()));

    let mut while_hidden = room.everything();
    while_hidden.extend(attempts.iter().map(Value::to_string));
    while_hidden.push(room.play("h2h3").to_string());
    Transcript { while_hidden, revealed: room.act(json!("resign")) }
}

#[test]
fn two_games_of_kriegspiel_that_look_alike_are_sent_alike() {
    let server = Server::start(&[]);
    for game in ["kriegspiel", "kriegsparse"] {
        let one = probe_kriegspiel(&server, game, "h6 {a pawn}");
        let other = probe_kriegspiel(&server, game, "Nf6 {a knight}");
        assert_eq!(one.while_hidden, other.while_hidden);
        assert_has(
            &one.while_hidden.concat(),
            &["8/8/8/8/8/P4N2/1PPPPPPP/RNBQKB1R", "\"depth\"", "would show hidden men", "cannot be analysed"],
        );
        assert_has(&one.revealed.to_string(), &["rnbqkbnr/1pppppp1/7p/p7/", "a pawn"]);
        assert_has(&other.revealed.to_string(), &["rnbqkb1r/1ppppppp/5n2/p7/", "a knight"]);
    }
}

#[test]
fn an_umpire_offers_tries_in_combinations_whose_views_are_odd() {
    let server = Server::start(&[]);
    for (game, steps) in [("horde+kriegspiel", ["a4a5", "b7b6"]), ("cappedpawn+kriegspiel", ["markg2", "g2g4"])] {
        let room = server.open(json!({ "game": game }));
        for step in steps {
            assert_has(&room.scene()["gestures"].to_string(), &[step]);
            assert_eq!(room.play(step)["refusal"], Value::Null);
        }
    }
}

/// A person who has Black changes the proposed array, tries a cell of White's, and is done.
fn probe_deployment(server: &Server, hidden_array: &str) -> Transcript {
    let room = server.open(json!({ "game": "deployment", "pgn": hidden_array, "players": players(&[Some(0), None]) }));

    // The king has no twin, so any exchange with it changes the array.
    let before = room.scene();
    let king = format!("{}8", char::from(b'a' + fen(&before).find('k').unwrap() as u8));
    let mut steps = before["gestures"].as_array().unwrap().iter().map(|gesture| gesture["step"].as_str().unwrap());
    let after = room.play(steps.find(|step| step.starts_with(&king)).unwrap());
    assert_ne!(fen(&before), fen(&after));

    let mut while_hidden = room.everything();
    while_hidden.push(room.play("K@a1").to_string());
    Transcript { while_hidden, revealed: room.play("done") }
}

#[test]
fn two_secret_arrays_are_sent_alike_until_both_sides_are_ready() {
    let server = Server::start(&[]);
    let one = probe_deployment(&server, "B@a1,B@b1,K@c1,Q@d1,R@e1,R@f1,N@g1,N@h1");
    let other = probe_deployment(&server, "B@h1,B@g1,K@f1,Q@e1,R@d1,R@c1,N@b1,N@a1");
    assert_eq!(one.while_hidden, other.while_hidden);
    assert_has(fen(&one.revealed), &["/BBKQRRNN "]);
    assert_has(fen(&other.revealed), &["/NNRRQKBB "]);
}

#[test]
fn a_game_whose_end_has_shown_the_men_cannot_be_taken_up_again() {
    let server = Server::start(&[]);
    let room = server.open(json!({ "game": "kriegspiel", "pgn": "1. e4 e5", "players": players(&[None, Some(0)]) }));
    room.act(json!("resign"));
    for (action, cause) in [("takeBack", "have been shown"), ("delete", "where men are hidden")] {
        let scene = room.act(json!(action));
        assert_has(scene["refusal"].as_str().unwrap(), &[cause]);
        assert_eq!(scene["result"], "0-1");
    }
}

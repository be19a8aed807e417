//! The review of a game, and how it is kept.

use super::client::{Room, Server, players};
use serde_json::{Value, json};

/// Does as the page does, and returns the review that is kept.
fn review(room: &Room) -> Value {
    for turn in room.job("judge", json!({})) {
        room.ask("keepJudged", json!({ "turn": turn })).json();
    }
    room.ask("review", json!({})).json()
}

fn count(review: &Value) -> usize {
    review["turns"].as_array().unwrap().len()
}

#[test]
fn a_review_marks_a_blunder_outlives_the_server_and_follows_the_main_line() {
    let server = Server::start(&[]);
    let room = server.open(json!({ "pgn": "[FEN \"r5k1/5ppp/8/8/8/8/5PPP/3R2K1 b\"]\n1... Ra2 2. Rd8#" }));
    let whole = review(&room);
    assert_eq!(whole["turns"][0]["verdict"]["mark"], "blunder");
    assert_eq!(whole["turns"][0]["score"], "mate 1");
    assert_eq!(whole["turns"][1]["verdict"], Value::Null);

    let id = room.id;
    let server = server.restart();
    let room = server.room(&id);
    let kept = || room.ask("review", json!({})).json();
    assert_eq!(kept()["turns"][0]["verdict"], whole["turns"][0]["verdict"]);
    assert_eq!(room.job("judge", json!({})).count(), 0);

    room.act(json!("delete"));
    assert_eq!(count(&kept()), 1);
    room.act(json!("undo"));
    assert_eq!(count(&kept()), 2);
    room.act(json!("delete"));
    room.play("h3");
    assert_eq!(count(&room.ask("keepJudged", json!({ "turn": whole["turns"][1] })).json()), 1);
}

#[test]
fn dice_series_and_three_seats_are_reviewed_by_whole_turns() {
    let server = Server::start(&[]);
    let games = [("dicecount", "roll2,e4,d4 roll1,Nf6"), ("doublemove", "e4,d4 e5,d5"), ("wellisch", "d3d4 f11g10")];
    for (game, moves) in games {
        let review = review(&server.open(json!({ "game": game, "moves": moves })));
        assert_eq!((&review["total"], count(&review)), (&json!(2), 2), "{game}");
        assert_eq!(review["turns"][1]["seat"], 1, "{game}");
    }
}

#[test]
fn hidden_men_are_reviewed_only_once_they_are_shown() {
    let server = Server::start(&[]);
    let room = server.open(json!({ "game": "kriegspiel", "pgn": "1. e4 a6", "players": players(&[None, Some(5)]) }));
    let lines: Vec<Value> = room.job("judge", json!({})).collect();
    assert_eq!(lines, [json!({ "error": "a review has to wait until the hidden men are shown" })]);
    assert_eq!(room.ask("review", json!({})).json(), json!({ "turns": [], "total": 0 }));

    room.act(json!("resign"));
    assert_eq!(review(&room)["turns"][1]["label"], "1... a6");
}

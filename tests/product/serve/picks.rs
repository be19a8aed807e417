//! What the page is offered and told about its clicks, and what a take-back or a PGN restores.

use super::client::{Room, Server, players};
use crate::program::assert_has;
use serde_json::{Value, json};

fn reason(room: &Room, spots: &[&str]) -> String {
    room.act(json!({ "pick": spots }))["refusal"].as_str().unwrap_or_default().into()
}

fn cell_of(scene: &Value, army: &str, piece: &str) -> String {
    let mut men = scene["position"]["men"].as_array().unwrap().iter();
    men.find(|man| man["army"] == army && man["piece"] == piece).unwrap()["cell"].as_str().unwrap().into()
}

#[test]
fn picks_that_make_no_step_get_a_reason_and_change_nothing() {
    let server = Server::start(&[]);
    let room = server
        .open(json!({ "game": "crazyhouse", "pgn": "1. e4 d5 2. exd5 Qxd5", "players": players(&[None, Some(0)]) }));
    let before = room.scene();
    assert_has(&reason(&room, &["White@P", "e8"]), &["the king on e8 is in the way"]);
    assert_has(&reason(&room, &["Black@P"]), &["that hand is Black's"]);
    assert_eq!(reason(&room, &["e5"]), "");
    for spots in [&[][..], &["z9"], &["e1", "White@P"], &["e1", "e2", "e3"]] {
        assert_has(&reason(&room, spots), &["pick a cell"]);
    }
    let earlier = room.post(json!({ "action": { "pick": ["d1"] }, "at": 0 }));
    assert_eq!(earlier["refusal"], "the queen on d1 cannot move: it is blocked");
    assert_eq!(room.scene(), before);

    room.play("Nc3");
    assert_eq!(reason(&room, &["c3"]), "it is the engine's turn");
}

#[test]
fn promotions_are_offered_from_the_strongest() {
    let server = Server::start(&[]);
    for (game, fen, wanted) in [
        ("chess", "4k3/P7/8/8/8/8/8/4K3 w", "queen rook bishop knight"),
        ("capablanca", "4k5/P9/10/10/10/10/10/4K5 w", "queen chancellor archbishop rook bishop knight"),
    ] {
        let scene = server.open(json!({ "game": game, "fen": fen })).scene();
        let promotions = scene["gestures"].as_array().unwrap().iter().filter(|gesture| gesture["clicks"][0] == "a7");
        let labels: Vec<&str> = promotions.map(|gesture| gesture["label"].as_str().unwrap()).collect();
        assert_eq!(labels.join(" "), wanted);
    }
}

#[test]
fn a_secret_array_comes_back_to_its_maker_and_the_engine_makes_a_new_one() {
    let server = Server::start(&[]);
    for (army, seats) in [("White", [None, Some(0)]), ("Black", [Some(0), None])] {
        let room = server.open(json!({ "game": "screen", "players": players(&seats) }));
        let let_engine_set_up = || {
            let scene = room.scene();
            if scene["engineDue"] == true && scene["turn"]["placing"] == true { room.engine_turn() } else { scene }
        };
        let king = cell_of(&let_engine_set_up(), army, "K");
        let far = if army == "White" { "e5" } else { "e4" };
        assert_has(&reason(&room, &[&king, far]), &["the king cannot go on", "pieces are set up on", "rank"]);
        assert_has(room.play(&format!("{king}{far}"))["refusal"].as_str().unwrap(), &["rank"]);

        let mine = room.scene()["position"]["men"].clone();
        room.play("done");
        let first = let_engine_set_up();
        assert_eq!(first["viewer"], Value::Null);

        assert_eq!(room.act(json!("takeBack"))["refusal"], Value::Null);
        assert_eq!(let_engine_set_up()["position"]["men"], mine);
        room.play("done");
        assert_ne!(let_engine_set_up()["position"]["men"], first["position"]["men"]);
    }
}

#[test]
fn a_game_against_the_engine_opens_from_its_pgn_as_it_was_saved() {
    let server = Server::start(&[]);
    let clock = json!({ "seconds": 600, "increment": 5 });
    let seats = players(&[None, Some(3), Some(4), Some(5)]);
    let room = server.open(json!({ "game": "fourhanded", "players": seats, "clock": clock }));
    let saved = room.play("g2g3");

    let reopened = server.open(json!({ "pgn": room.pgn() }));
    for part in ["players", "clocks", "names", "engineDue"] {
        assert_eq!(reopened.scene()[part], saved[part], "{part}");
    }
    assert_eq!(reopened.pgn(), room.pgn());

    let damaged = server.open(json!({ "pgn": "[HensokuLevels \"- 99\"]\n[HensokuClocks \"1 NaN +1\"]\n\n1. e4 *" }));
    assert_eq!(damaged.scene()["players"]["skills"], json!([null, null]));
    assert_eq!(damaged.scene()["clocks"], Value::Null);
}

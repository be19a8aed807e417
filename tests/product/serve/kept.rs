//! Nothing is lost: the games on disk, their trees, and lists of games.

use super::client::{Room, Server, players};
use crate::program::assert_has;
use serde_json::{Value, json};

/// Acts while the page shows so many steps. The action has to be allowed.
#[track_caller]
fn act_at(room: &Room, at: usize, action: Value) -> Value {
    let scene = room.post(json!({ "action": action, "at": at }));
    assert_eq!(scene["refusal"], Value::Null);
    scene
}

fn movetext(room: &Room) -> String {
    room.pgn().split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

#[test]
fn a_game_outlives_a_kill_with_its_seats_clocks_and_secrets() {
    let first = Server::start(&[]);
    let clock = json!({ "seconds": 600, "increment": 5 });
    let room = first.open(json!({ "game": "kriegspiel", "players": players(&[None, Some(3)]), "clock": clock }));
    let before = room.play("e2e4");
    let id = room.id.clone();

    let second = first.restart();
    let after = second.room(&id).scene();
    for part in ["players", "clocks", "turns", "position", "viewer"] {
        assert_eq!(after[part], before[part], "{part}");
    }
    let kept = second.ask("kept", json!({}));
    assert_has(&kept.text, &["Kriegspiel", "level 3"]);

    assert_eq!(kept.json()[0]["id"], id.as_str());
    let file = second.games_folder().join(format!("{id}.json"));
    assert!(!std::fs::read_to_string(&file).unwrap().contains("1. e4"));
    std::fs::write(&file, "{").unwrap();
    assert_has(&second.ask("kept", json!({})).text, &["is damaged"]);
    second.room(&id).ask("scene", json!({})).assert_error(400, "is damaged");

    assert_eq!(second.ask("remove", json!({ "id": id })).status, 200);
    assert_eq!(second.ask("kept", json!({})).json(), json!([]));
    assert!(second.games_folder().join(format!("removed/{id}.json")).exists());
}

#[test]
fn a_file_of_the_first_format_opens() {
    let server = Server::start(&[]);
    std::fs::write(server.games_folder().join("old.json"), include_str!("../../fixtures/kept.json")).unwrap();
    let room = server.room("old");
    assert_eq!(movetext(&room), "1. e4 {Best} 1... e5 (1... c5) *");
    assert_eq!(room.scene()["players"]["skills"][1], 3);
    assert_eq!(room.scene()["clocks"]["seconds"][1], 590.0);
}

#[test]
fn trying_a_move_keeps_the_rest_and_edits_can_be_undone() {
    let server = Server::start(&[]);
    let room = server.open(json!({ "pgn": "1. e4 {Best} e5 (1... c6 2. d4) 2. Nf3 1-0" }));
    assert_eq!(act_at(&room, 1, json!({ "play": "e5" }))["at"], 2);
    assert_eq!(act_at(&room, 1, json!({ "play": "c6" }))["played"], 3);
    act_at(&room, 1, json!({ "play": "c5" }));
    room.play("Nc3");
    act_at(&room, 2, json!({ "comment": "Sharp" }));
    let grown = "1. e4 {Best} 1... e5 (1... c6 2. d4) (1... c5 {Sharp} 2. Nc3) 2. Nf3 1-0";
    assert_eq!(movetext(&room), grown);

    room.act(json!("promote"));
    assert_eq!(movetext(&room), "1. e4 {Best} 1... c5 {Sharp} (1... e5 2. Nf3 {1-0}) (1... c6 2. d4) 2. Nc3 *");
    assert_has(&room.post(json!({ "action": "takeBack", "at": 1 })).to_string(), &["only the last turn"]);
    act_at(&room, 2, json!("delete"));
    assert_eq!(movetext(&room), "1. e4 {Best} 1... e5 (1... c6 2. d4) 2. Nf3 {1-0} *");
    room.act(json!("undo"));
    room.act(json!("undo"));
    assert_eq!(movetext(&room), grown);
}

#[test]
fn a_variation_within_a_turn_replaces_the_whole_turn() {
    let server = Server::start(&[]);
    let room = server.open(json!({ "game": "duck", "pgn": "1. e4,e4d5 e5,e5d4" }));
    let line = act_at(&room, 1, json!({ "play": "a5" }))["line"].clone();
    let reloaded = server.open(json!({ "pgn": room.pgn() }));
    assert_eq!(reloaded.scene()["turns"], room.scene()["turns"]);
    assert_has(reloaded.act(json!({ "visit": line }))["position"]["fen"].as_str().unwrap(), &["/*7/4P3/"]);
}

#[test]
fn a_list_comes_back_as_it_came_but_for_the_games_that_were_changed() {
    let drawn = "[White \"Ann\"]\n[Result \"1-0\"]\n\nNf3 Nf6 Ng1 Ng8  Nf3 Nf6 Ng1 Ng8 {Flag} 1-0\n\n";
    let illegal = "[White \"Bea\"]\n\n1. e5 *\n\n";
    let pgn = format!("{drawn}{illegal}[White \"Cyd\"]\n\n1.d4 *\n");
    let server = Server::start(&[]);
    let list = server.open(json!({ "pgn": pgn }));
    let game = |number: u32| server.room(&format!("{}-{number}", list.id));
    let whole = || server.ask("listPgn", json!({ "id": list.id })).json().as_str().unwrap().to_string();

    assert_has(&game(1).pgn(), &["Ann", "[Black \"?\"]", "{Flag} 1-0"]);
    game(2).ask("scene", json!({})).assert_error(400, "illegal step 'e5'");
    assert_eq!(whole(), pgn);

    game(3).play("d5");
    assert!(whole().starts_with(&format!("{drawn}{illegal}[Event")));
    assert_has(&whole(), &["Cyd", "1. d4 d5 *"]);
}

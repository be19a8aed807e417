//! Games on the server, with their searches and clocks.

use super::client::{Room, Server, players, wait_until};
use crate::program::{assert_has, save};
use hensoku_engine::testing::sample_games;
use serde_json::json;

/// The person makes so many steps, each by the last gesture on offer, unless the game ends first.
fn play_steps(room: &Room, name: &str, count: u32) {
    let mut scene = room.scene();
    let mut made = 0;
    while made < count && scene["result"].is_null() {
        let last_step = scene["gestures"].as_array().unwrap().last().map(|gesture| gesture["step"].clone());
        assert_eq!(scene["engineDue"], last_step.is_none(), "{name}");
        scene = match &last_step {
            Some(step) => room.act(json!({ "play": step })),
            None => room.engine_turn(),
        };

        let is_refused = !scene["refusal"].is_null();
        assert!(!is_refused || scene["failedTries"][0].is_string(), "{name}: {}", scene["refusal"]);
        if last_step.is_some() && !is_refused {
            made += 1;
        }
    }
}

#[test]
fn games_have_a_picture_and_are_played_by_a_person_and_the_engine() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(&["--variant-file", &save(&folder, "mine.toml", "inherits = \"grid\"")]);
    let listings = server.ask("games", json!({})).json();
    let names: Vec<&str> = listings.as_array().unwrap().iter().map(|game| game["name"].as_str().unwrap()).collect();
    assert_eq!(names.len(), hensoku_core::testing::names().len() + 1);
    assert_eq!(names.first(), Some(&"mine"));

    let family = |name: &str| &listings[names.iter().position(|&other| other == name).unwrap()]["family"];
    assert_eq!(["atomic", "kyotoshogi", "ataxx"].map(family), ["New rules", "Shogi", "Beyond chess"]);

    for name in sample_games(36).iter().map(String::as_str).chain(["mine"]) {
        let picture = server.ask("picture", json!({ "name": name })).json();
        assert!(picture["position"]["men"][0].is_object(), "{name}");

        let mut skills = vec![Some(0); picture["game"]["seats"].as_array().unwrap().len()];
        skills[1] = None;
        let room = server.open(json!({ "game": name, "players": players(&skills) }));
        play_steps(&room, name, 3);
        room.act(json!("resign"));

        let played = room.scene();
        let reloaded = server.open(json!({ "pgn": room.pgn() })).scene();
        assert_eq!(reloaded["turns"], played["turns"], "{name}");
        assert_eq!(reloaded["result"], played["result"], "{name}");
        assert_eq!(reloaded["situation"], played["situation"], "{name}");
    }
}

#[test]
fn a_search_stops_when_its_page_closes_or_its_turn_is_taken_back() {
    let server = Server::start(&[]);
    let room = server.open(json!({ "players": { "skills": [null, 20], "seconds": 3600 } }));
    room.play("e4");
    let turn = room.search("turn");
    let mut analysis = room.search("analysis");
    assert_eq!(analysis.next().unwrap()["lines"].as_array().unwrap().len(), 3);
    server.wait_for_searches(2);
    drop(analysis);
    server.wait_for_searches(1);
    drop(turn);
    server.wait_for_searches(0);
    assert_eq!(room.scene()["played"], 1);

    let mut turn = room.search("turn");
    server.wait_for_searches(1);
    assert_eq!(room.act(json!("takeBack"))["played"], 0);
    assert_eq!(turn.next(), None);
}

#[test]
fn the_games_left_alone_longest_leave_the_memory_and_their_searches_stop() {
    let server = Server::start(&[]);
    let visited = server.open(json!({}));
    let left_alone = server.open(json!({ "players": { "skills": [20, 20], "seconds": 3600 } }));
    let mut turn = left_alone.search("turn");
    for _ in 0..40 {
        server.open(json!({ "game": "mini5x6" }));
        visited.scene();
    }
    assert_eq!(turn.next(), None);
    assert_eq!(left_alone.scene()["engineDue"], true);
    assert_eq!(server.ask("load", json!({})).json(), json!({ "tables": 32, "searches": 0 }));
}

#[test]
fn a_person_whose_clock_runs_out_loses_and_the_first_turn_is_free() {
    let server = Server::start(&[]);
    let room = server.open(json!({ "clock": { "seconds": 0.1, "increment": 5 } }));
    assert_eq!(room.scene()["clocks"], json!({ "seconds": [0.1, 0.1], "running": null }));

    room.play("e4");
    wait_until(|| room.scene()["result"] == "1-0");
    let scene = room.play("e5");
    assert_eq!(scene["clocks"], json!({ "seconds": [5.1, 0.0], "running": null }));
    assert_has(&scene.to_string(), &["White wins: Black ran out of time (1-0)", "the game is over"]);

    let reloaded = server.open(json!({ "pgn": room.pgn() }));
    assert_eq!(reloaded.scene()["situation"], "White wins: Black ran out of time (1-0).");
    reloaded.act(json!("takeBack"));
    assert!(!reloaded.pgn().contains("time forfeit"));
}

//! What the server refuses, and how it says so.

use super::client::{JSON_BODY, Reply, Server, players};
use crate::program::{assert_has, refusal};
use serde_json::{Value, json};
use std::net::TcpListener;
use ureq::SendBody;

#[test]
fn a_busy_port_and_a_bad_variant_file_are_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    assert_has(&refusal(&["serve", "--port", &port]), &[&format!("port {port} is in use"), "--port"]);
    assert_has(&refusal(&["serve", "--port", "65536"]), &["65536"]);
    assert_has(&refusal(&["serve", "--port", "0", "--variant-file", "missing.toml"]), &["cannot read missing.toml"]);
}

/// The replies to opening a game and to fetching a script, with some headers.
fn replies_with(server: &Server, headers: &[(&str, &str)]) -> [Reply; 2] {
    let headers = [headers, &[JSON_BODY]].concat();
    [
        Reply::read(server.send("POST", "/api/open", &headers, "{}")),
        Reply::read(server.send("GET", "/main.js", &headers, ())),
    ]
}

#[test]
fn only_its_own_page_is_served() {
    let server = Server::start(&[]);
    let port = server.address.rsplit(':').next().unwrap();
    let foreign_host = format!("localhost.example:{port}");
    for (header, cause) in [
        (("Host", foreign_host.as_str()), "Host"),
        (("Host", "localhost"), "Host"),
        (("Origin", "http://other.example"), "Origin"),
        (("Origin", "http://127.0.0.1"), "Origin"),
        (("Origin", "null"), "Origin"),
        (("Sec-Fetch-Site", "same-site"), "another site"),
    ] {
        for reply in replies_with(&server, &[header]) {
            reply.assert_error(403, cause);
        }
    }

    let local_host = format!("localhost:{port}");
    let local_origin = format!("http://{local_host}");
    for headers in [
        [("Origin", server.address.as_str()), ("Sec-Fetch-Site", "same-origin")],
        [("Host", &local_host), ("Origin", &local_origin)],
    ] {
        for reply in replies_with(&server, &headers) {
            assert_eq!(reply.status, 200, "{headers:?}");
        }
    }
    assert_eq!(server.ask("load", json!({})).json()["tables"], 2);

    let page = server.send("GET", "/", &[("Sec-Fetch-Site", "cross-site")], ());
    let policy = page.headers()["content-security-policy"].to_str().unwrap();
    assert_has(policy, &["default-src 'none'", "frame-ancestors 'none'"]);
    assert_has(&Reply::read(page).text, &["<title>Hensoku</title>"]);
}

#[test]
fn only_who_has_the_key_is_served() {
    let server = Server::start(&[]);
    for credentials in ["", "Bearer 0"] {
        for path in ["/api/kept", "/api/jobs/turn"] {
            let reply = Reply::read(server.send("POST", path, &[("Authorization", credentials)], "{}"));
            reply.assert_error(403, "open the whole address");
        }
    }
}

#[test]
fn a_large_request_is_refused_whether_or_not_it_states_its_length() {
    let server = Server::start(&[]);
    let large = " ".repeat((1 << 20) + 1);
    server.post("/api/open", &large).assert_error(413, "at most 1 MB");
    server.post("/api/open", SendBody::from_reader(&mut large.as_bytes())).assert_error(413, "at most 1 MB");
}

#[test]
fn a_game_that_cannot_be_opened_is_told_its_cause() {
    let server = Server::start(&[]);
    server.post("/api/open", "{").assert_error(400, "parse");
    for (setup, cause) in [
        (json!({ "gmae": "chess" }), "unknown field `gmae`"),
        (json!({ "game": "cirse" }), "did you mean circe"),
        (json!({ "game": "dice+progressive" }), "cannot be combined"),
        (json!({ "game": "grid+".repeat(100) }), "at most 200 letters"),
        (json!({ "fen": "8/8 w" }), "FEN"),
        (json!({ "fen": "", "pgn": "" }), "not both"),
        (json!({ "pgn": " " }), "no game"),
        (json!({ "pgn": "1. e4 e4" }), "illegal step 'e4'"),
        (json!({ "pgn": "Nf3 Nf6 Ng1 Ng8 ".repeat(1001) }), "at most 4000 steps"),
        (json!({ "players": players(&[None]) }), "2 seats"),
        (json!({ "players": players(&[None, Some(21)]) }), "from 0 to 20"),
        (json!({ "players": { "skills": [1, 1], "seconds": 1e300 } }), "the time for a turn"),
        (json!({ "clock": { "seconds": 60, "increment": -1 } }), "the increment"),
    ] {
        let reply = server.post("/api/open", setup.to_string());
        assert!((400..500).contains(&reply.status), "{cause}");
        assert_has(&reply.text, &[cause]);
    }
}

#[test]
fn bad_requests_are_told_their_cause() {
    let server = Server::start(&[]);
    let room = server.open(json!({ "players": players(&[None, Some(0)]) }));
    server.room("0").ask("scene", json!({})).assert_error(404, "no such game");
    server.ask("list", json!({ "id": "../games" })).assert_error(404, "no such game");
    server.get("/../Cargo.toml").assert_error(404, "there is nothing at");
    server.ask("picture", json!({ "name": "circe+grid" })).assert_error(400, "the gallery has no game");
    room.ask("scene", json!({ "at": -1 })).assert_error(400, "integer `-1`");
    room.ask("act", json!({ "action": "win" })).assert_error(400, "unknown variant `win`");
}

#[track_caller]
fn assert_refused(scene: Value, cause: &str) {
    assert_has(scene["refusal"].as_str().unwrap(), &[cause]);
}

#[test]
fn an_action_that_is_not_allowed_gets_a_scene_with_its_cause() {
    let server = Server::start(&[]);
    let room = server.open(json!({ "players": players(&[None, Some(0)]) }));
    assert_refused(room.post(json!({ "action": { "play": "e4" }, "version": 0 })), "has changed");
    assert_refused(room.play("e2e5"), "cannot move to e5");
    assert_refused(room.act(json!("takeBack")), "no turn of yours");
    assert_refused(room.act(json!("promote")), "the main line already");
    assert_refused(room.act(json!("undo")), "nothing to undo");

    assert_eq!(room.play("e4")["played"], 1);
    assert_eq!(room.play("e5")["refusal"], "it is the engine's turn");
}

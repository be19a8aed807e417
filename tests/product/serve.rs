//! The server behind the board in the browser. The page itself is tested in `tests/browser`.

use crate::program::{Session, assert_has, refusal, save};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::time::{Duration, Instant};
use ureq::http::{Request, Response};
use ureq::{Agent, AsSendBody, Body, SendBody};

struct Server {
    _program: Session,
    address: String,
    agent: Agent,
}

impl Server {
    fn start(options: &[&str]) -> Self {
        let mut program = Session::start(&[&["serve", "--port", "0", "--seed", "1"], options].concat());
        let agent = Agent::config_builder().http_status_as_error(false).proxy(None).max_idle_connections(0).build();
        Self { address: program.read_to("http://127.0.0.1:"), _program: program, agent: agent.into() }
    }

    fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: impl AsSendBody) -> Response<Body> {
        let request = Request::builder().method(method).uri(format!("{}{path}", self.address));
        let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        self.agent.run(request.body(body).unwrap()).unwrap()
    }

    fn get(&self, path: &str) -> (u16, String) {
        read(self.send("GET", path, &[], ()))
    }

    fn post(&self, path: &str, body: impl AsSendBody) -> (u16, String) {
        read(self.send("POST", path, &[("Content-Type", "application/json")], body))
    }

    #[track_caller]
    fn open(&self, setup: Value) -> Table<'_> {
        let id = parsed(self.post("/api/tables", setup.to_string()))["id"].as_str().unwrap().to_string();
        Table { server: self, path: format!("/api/tables/{id}") }
    }

    fn await_searches(&self, count: u64) {
        until(|| parsed(self.get("/api/load"))["searches"] == count);
    }
}

fn read(mut response: Response<Body>) -> (u16, String) {
    (response.status().as_u16(), response.body_mut().read_to_string().unwrap())
}

#[track_caller]
fn parsed((status, text): (u16, String)) -> Value {
    assert_eq!(status, 200, "{text}");
    serde_json::from_str(&text).unwrap()
}

/// Only a hang takes as long as this waits.
#[track_caller]
fn until(holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(120));
        std::thread::sleep(Duration::from_millis(10));
    }
}

struct Table<'a> {
    server: &'a Server,
    path: String,
}

impl Table<'_> {
    fn get(&self, rest: &str) -> (u16, String) {
        self.server.get(&format!("{}{rest}", self.path))
    }

    fn scene(&self) -> Value {
        parsed(self.get(""))
    }

    fn act(&self, action: Value) -> Value {
        parsed(self.server.post(&self.path, json!({ "action": action }).to_string()))
    }

    fn play(&self, text: &str) -> Value {
        self.act(json!({ "play": text }))
    }

    /// The lines of a search. Dropping them closes the connection.
    fn search(&self, kind: &str) -> impl Iterator<Item = Value> + use<> {
        let body = self.server.send("POST", &format!("{}/{kind}", self.path), &[], "").into_body();
        BufReader::new(body.into_reader()).lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap())
    }

    fn engine_turn(&self) -> Value {
        self.search("turn").next().unwrap()
    }

    /// All that the page can learn of the game as it stands.
    fn everything(&self) -> Vec<String> {
        let moments = 0..=self.scene()["played"].as_u64().unwrap() + 1;
        let at = |at| {
            [self.get(&format!("?at={at}")).1, self.search(&format!("analysis?at={at}")).collect::<Value>().to_string()]
        };
        moments.flat_map(at).chain([self.get("/game").1, self.get("/pgn").1]).collect()
    }
}

/// For each seat a skill level, or null for a person.
fn players(skills: Value) -> Value {
    json!({ "skills": skills, "seconds": 0.02 })
}

fn fen(scene: &Value) -> &str {
    scene["position"]["fen"].as_str().unwrap()
}

#[test]
fn a_busy_port_and_a_bad_variant_file_are_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    assert_has(&refusal(&["serve", "--port", &port]), &[&format!("port {port} is in use"), "--port"]);
    assert_has(&refusal(&["serve", "--port", "65536"]), &["65536"]);
    assert_has(&refusal(&["serve", "--port", "0", "--variant-file", "missing.toml"]), &["cannot read missing.toml"]);
}

#[test]
fn only_its_own_page_is_served() {
    let server = Server::start(&[]);
    let port = server.address.rsplit(':').next().unwrap();
    let (local, foreign) = (format!("localhost:{port}"), format!("localhost.example:{port}"));
    let (local_origin, own_origin) = (format!("http://{local}"), server.address.as_str());
    for (headers, cause) in [
        (vec![("Host", foreign.as_str())], "Host"),
        (vec![("Host", "localhost")], "Host"),
        (vec![("Origin", "http://other.example")], "Origin"),
        (vec![("Origin", "http://127.0.0.1")], "Origin"),
        (vec![("Origin", "null")], "Origin"),
        (vec![("Sec-Fetch-Site", "same-site")], "another site"),
        (vec![("Origin", own_origin), ("Sec-Fetch-Site", "same-origin")], ""),
        (vec![("Host", &local), ("Origin", &local_origin)], ""),
    ] {
        let headers = [&headers[..], &[("Content-Type", "application/json")]].concat();
        let opening = read(server.send("POST", "/api/tables", &headers, "{}"));
        for (status, text) in [opening, read(server.send("GET", "/main.js", &headers, ()))] {
            assert_eq!(status, if cause.is_empty() { 200 } else { 403 }, "{headers:?}");
            assert_has(&text, &[cause]);
        }
    }
    assert_eq!(parsed(server.get("/api/load"))["tables"], 2);
    let page = server.send("GET", "/", &[("Sec-Fetch-Site", "cross-site")], ());
    assert_has(
        page.headers()["content-security-policy"].to_str().unwrap(),
        &["default-src 'none'", "frame-ancestors 'none'"],
    );
    assert_has(&read(page).1, &["<title>Hensoku</title>"]);
}

#[test]
fn a_large_request_is_refused_whether_or_not_it_states_its_length() {
    let (server, large) = (Server::start(&[]), " ".repeat((1 << 20) + 1));
    for (status, text) in
        [server.post("/api/tables", &large), server.post("/api/tables", SendBody::from_reader(&mut large.as_bytes()))]
    {
        assert_eq!(status, 413);
        assert_has(&text, &["at most 1 MB"]);
    }
}

#[test]
fn bad_requests_are_told_their_cause() {
    let server = Server::start(&[]);
    let long_game = "Nf3 Nf6 Ng1 Ng8 ".repeat(1001);
    for (body, cause) in [
        ("{".into(), "parse"),
        (json!({ "gmae": "chess" }).to_string(), "unknown field `gmae`"),
        (json!({ "game": "cirse" }).to_string(), "did you mean circe"),
        (json!({ "game": "dice+progressive" }).to_string(), "cannot be combined"),
        (json!({ "game": "grid+".repeat(100) }).to_string(), "at most 200 letters"),
        (json!({ "fen": "8/8 w" }).to_string(), "FEN"),
        (json!({ "fen": "", "pgn": "" }).to_string(), "not both"),
        (json!({ "pgn": " " }).to_string(), "no game"),
        (json!({ "pgn": "1. e4 e4" }).to_string(), "illegal step 'e4'"),
        (json!({ "pgn": long_game }).to_string(), "at most 4000 steps"),
        (json!({ "players": players(json!([null])) }).to_string(), "2 seats"),
        (json!({ "players": players(json!([null, 21])) }).to_string(), "from 0 to 20"),
        (json!({ "players": { "skills": [1, 1], "seconds": 1e300 } }).to_string(), "the time for a turn"),
        (json!({ "clock": { "seconds": 60, "increment": -1 } }).to_string(), "the increment"),
    ] {
        let (status, text) = server.post("/api/tables", body);
        assert!((400..500).contains(&status), "{cause}");
        assert_has(&text, &[cause]);
    }
    let table = server.open(json!({ "players": players(json!([null, 0])) }));
    for ((status, text), wanted, cause) in [
        (server.get("/api/tables/0"), 404, "no such game"),
        (server.get("/../Cargo.toml"), 404, "there is nothing at"),
        (server.get("/api/picture?name=circe%2Bgrid"), 400, "the gallery has no game"),
        (table.get("?at=-1"), 400, "at: invalid digit"),
        (server.post(&table.path, r#"{"action":"win"}"#), 422, "unknown variant `win`"),
    ] {
        assert_eq!(status, wanted, "{text}");
        assert_has(&text, &[cause]);
    }
    let stale = parsed(server.post(&table.path, r#"{"action":{"play":"e4"},"version":0}"#));
    let refusals = [stale, table.play("e2e5"), table.act(json!("takeBack")), table.act(json!({ "rewind": 1 }))];
    for (scene, cause) in refusals.iter().zip(["has changed", "cannot move to e5", "no turn of yours", "only 0 steps"])
    {
        assert_has(scene["refusal"].as_str().unwrap(), &[cause]);
    }
    assert_eq!(
        [&table.play("e4")["played"], &table.play("e5")["refusal"]],
        [&json!(1), &json!("it is the engine's turn")]
    );
}

#[test]
fn every_game_has_a_picture_and_is_played_by_a_person_and_the_engine() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(&["--variant-file", &save(&folder, "mine.toml", "inherits = \"grid\"")]);
    let listings = parsed(server.get("/api/games"));
    let names: Vec<&str> = listings.as_array().unwrap().iter().map(|game| game["name"].as_str().unwrap()).collect();
    assert_eq!((names.len(), names.last()), (66, Some(&"mine")));
    for name in names {
        let picture = parsed(server.get(&format!("/api/picture?name={name}")));
        assert!(picture["position"]["men"][0].is_object(), "{name}");
        let skills =
            (0..picture["game"]["seats"].as_array().unwrap().len()).map(|seat| json!((seat != 1).then_some(0)));
        let table = server.open(json!({ "game": name, "players": players(skills.collect()) }));
        let (mut scene, mut own_steps) = (table.scene(), 0);
        while own_steps < 3 && scene["result"].is_null() {
            let last_step = scene["gestures"].as_array().unwrap().last().map(|gesture| gesture["step"].clone());
            assert_eq!(scene["engineDue"], last_step.is_none(), "{name}");
            scene = last_step.as_ref().map_or_else(|| table.engine_turn(), |step| table.act(json!({ "play": step })));
            assert!(scene["refusal"].is_null() || scene["failedTries"][0].is_string(), "{name}: {}", scene["refusal"]);
            own_steps += u32::from(last_step.is_some() && scene["refusal"].is_null());
        }
        table.act(json!("resign"));
        let again = server.open(json!({ "pgn": table.get("/pgn").1 })).scene();
        assert_eq!([&again["turns"], &again["result"]], [&table.scene()["turns"], &table.scene()["result"]], "{name}");
    }
}

#[test]
fn two_games_of_kriegspiel_that_look_alike_are_sent_alike() {
    let server = Server::start(&[]);
    for game in ["kriegspiel", "kriegsparse"] {
        let [one, other] = ["h6 {a pawn}", "Nf6 {a knight}"].map(|reply| {
            let pgn = format!("1. Nf3 {reply} 2. a3 a5");
            let table = server.open(json!({ "game": game, "pgn": pgn, "players": players(json!([null, 0])) }));
            let attempts = [table.play("e2d3"), table.play("Ke3"), table.act(json!({ "rewind": 1 }))];
            let reseated = table.act(json!({ "seat": players(json!([0, null])) }));
            assert!(attempts.iter().chain([&reseated]).all(|scene| scene["refusal"].is_string()));
            let sent = [
                table.everything(),
                attempts.map(|scene| scene.to_string()).into(),
                vec![table.play("h2h3").to_string()],
            ];
            (sent.concat(), table.act(json!("resign")))
        });
        assert_eq!(one.0, other.0);
        assert_has(
            &one.0.concat(),
            &["8/8/8/8/8/P4N2/1PPPPPPP/RNBQKB1R", "\"depth\"", "would show hidden men", "cannot be analysed"],
        );
        assert_has(&one.1.to_string(), &["rnbqkbnr/1pppppp1/7p/p7/", "a pawn"]);
        assert_has(&other.1.to_string(), &["rnbqkb1r/1ppppppp/5n2/p7/", "a knight"]);
    }
}

#[test]
fn an_umpire_offers_tries_in_combinations_whose_views_are_odd() {
    let server = Server::start(&[]);
    for (game, steps) in [("horde+kriegspiel", ["a4a5", "b7b6"]), ("cappedpawn+kriegspiel", ["markg2", "g2g4"])] {
        let table = server.open(json!({ "game": game }));
        for step in steps {
            assert_has(&table.scene()["gestures"].to_string(), &[step]);
            assert_eq!(table.play(step)["refusal"], Value::Null);
        }
    }
}

#[test]
fn two_secret_arrays_are_sent_alike_until_both_sides_are_ready() {
    let server = Server::start(&[]);
    let arrays = ["B@a1,B@b1,K@c1,Q@d1,R@e1,R@f1,N@g1,N@h1", "B@h1,B@g1,K@f1,Q@e1,R@d1,R@c1,N@b1,N@a1"];
    let [one, other] = arrays.map(|pgn| {
        let table = server.open(json!({ "game": "deployment", "pgn": pgn, "players": players(json!([0, null])) }));
        // The king has no twin, so any exchange with it changes the array.
        let before = table.scene();
        let king = format!("{}8", char::from(b'a' + fen(&before).find('k').unwrap() as u8));
        let mut steps = before["gestures"].as_array().unwrap().iter().map(|gesture| gesture["step"].as_str().unwrap());
        let after = table.act(json!({ "play": steps.find(|step| step.starts_with(&king)).unwrap() }));
        assert_ne!(fen(&before), fen(&after));
        ([table.everything(), vec![table.play("K@a1").to_string()]].concat(), table.play("done"))
    });
    assert_eq!(one.0, other.0);
    assert_has(fen(&one.1), &["/BBKQRRNN "]);
    assert_has(fen(&other.1), &["/NNRRQKBB "]);
}

#[test]
fn a_search_stops_when_its_page_closes_or_its_turn_is_taken_back() {
    let server = Server::start(&[]);
    let table = server.open(json!({ "players": { "skills": [null, 20], "seconds": 3600 } }));
    table.play("e4");
    let (turn, mut analysis) = (table.search("turn"), table.search("analysis"));
    assert_eq!(analysis.next().unwrap()["lines"].as_array().unwrap().len(), 3);
    server.await_searches(2);
    drop(analysis);
    server.await_searches(1);
    drop(turn);
    server.await_searches(0);
    assert_eq!(table.scene()["played"], 1);

    let mut turn = table.search("turn");
    server.await_searches(1);
    assert_eq!(table.act(json!("takeBack"))["played"], 0);
    assert_eq!(turn.next(), None);
}

#[test]
fn the_games_left_alone_longest_make_room_and_their_searches_stop() {
    let server = Server::start(&[]);
    let (busy, idle) =
        (server.open(json!({})), server.open(json!({ "players": { "skills": [20, 20], "seconds": 3600 } })));
    let mut turn = idle.search("turn");
    for _ in 0..40 {
        server.open(json!({ "game": "mini5x6" }));
        assert_eq!(busy.get("").0, 200);
    }
    assert_eq!((idle.get("").0, turn.next()), (404, None));
    assert_eq!(parsed(server.get("/api/load")), json!({ "tables": 32, "searches": 0 }));
}

#[test]
fn a_person_whose_clock_runs_out_loses_and_the_first_turn_is_free() {
    let server = Server::start(&[]);
    let table = server.open(json!({ "clock": { "seconds": 0.1, "increment": 5 } }));
    assert_eq!(table.scene()["clocks"], json!({ "seconds": [0.1, 0.1], "running": null }));
    table.play("e4");
    until(|| table.scene()["result"] == "1-0");
    let scene = table.play("e5");
    assert_eq!(scene["clocks"], json!({ "seconds": [5.1, 0.0], "running": null }));
    assert_has(&scene.to_string(), &["White wins, 1-0: time forfeit", "the game is over"]);
}

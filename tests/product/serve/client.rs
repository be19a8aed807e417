//! A running server, and the requests that the page would make of it.

use crate::program::{Session, assert_has};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use tempfile::TempDir;
use ureq::http::{Request, Response};
use ureq::{Agent, AsSendBody, Body};

/// Only a hang takes this long.
const TIMEOUT: Duration = Duration::from_secs(120);
const POLL_INTERVAL: Duration = Duration::from_millis(10);

pub const JSON_BODY: (&str, &str) = ("Content-Type", "application/json");

pub struct Server {
    program: Session,
    data: TempDir,
    pub address: String,
    key: String,
    agent: Agent,
}

pub struct Reply {
    pub status: u16,
    pub text: String,
}

/// One game on a server.
pub struct Room<'a> {
    server: &'a Server,
    pub id: String,
}

impl Server {
    pub fn start(options: &[&str]) -> Self {
        Self::start_in(TempDir::new().unwrap(), options)
    }

    /// Kills the server, and starts another on its games.
    pub fn restart(self) -> Self {
        drop(self.program);
        Self::start_in(self.data, &[])
    }

    pub fn games_folder(&self) -> PathBuf {
        self.data.path().join("games")
    }

    fn start_in(data: TempDir, options: &[&str]) -> Self {
        let arguments = ["serve", "--port", "0", "--seed", "1", "--data", data.path().to_str().unwrap()];
        let mut program = Session::start(&[&arguments, options].concat());
        let agent = Agent::config_builder().http_status_as_error(false).proxy(None).max_idle_connections(0).build();
        let line = program.read_to("http://127.0.0.1:");
        let (address, key) = line.split_once("/?key=").unwrap();
        Self { address: address.into(), key: key.into(), program, data, agent: agent.into() }
    }

    pub fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: impl AsSendBody) -> Response<Body> {
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.address));
        for &(name, value) in headers {
            request = request.header(name, value);
        }
        if headers.iter().all(|&(name, _)| name != "Authorization") {
            request = request.header("Authorization", format!("Bearer {}", self.key));
        }
        self.agent.run(request.body(body).unwrap()).unwrap()
    }

    pub fn get(&self, path: &str) -> Reply {
        Reply::read(self.send("GET", path, &[], ()))
    }

    /// Makes a request by its name.
    pub fn ask(&self, name: &str, fields: Value) -> Reply {
        self.post(&format!("/api/{name}"), fields.to_string())
    }

    /// The lines of a job. Dropping them closes the connection.
    pub fn job(&self, name: &str, fields: Value) -> impl Iterator<Item = Value> + use<> {
        let body = self.send("POST", &format!("/api/jobs/{name}"), &[JSON_BODY], fields.to_string()).into_body();
        BufReader::new(body.into_reader()).lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap())
    }

    pub fn post(&self, path: &str, body: impl AsSendBody) -> Reply {
        Reply::read(self.send("POST", path, &[JSON_BODY], body))
    }

    #[track_caller]
    pub fn open(&self, setup: Value) -> Room<'_> {
        self.room(self.ask("open", setup).json()["id"].as_str().unwrap())
    }

    pub fn room(&self, id: &str) -> Room<'_> {
        Room { server: self, id: id.into() }
    }

    pub fn wait_for_searches(&self, count: u64) {
        wait_until(|| self.ask("load", json!({})).json()["searches"] == count);
    }
}

impl Reply {
    pub fn read(mut response: Response<Body>) -> Self {
        Self { status: response.status().as_u16(), text: response.body_mut().read_to_string().unwrap() }
    }

    /// The body of a reply that has to be a success.
    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }

    #[track_caller]
    pub fn assert_error(&self, status: u16, cause: &str) {
        assert_eq!(self.status, status, "{}", self.text);
        assert_has(&self.text, &[cause]);
    }
}

impl Room<'_> {
    /// Makes a request of this table.
    pub fn ask(&self, name: &str, mut fields: Value) -> Reply {
        fields["table"] = json!(self.id);
        self.server.ask(name, fields)
    }

    pub fn job(&self, name: &str, mut fields: Value) -> impl Iterator<Item = Value> + use<> {
        fields["table"] = json!(self.id);
        self.server.job(name, fields)
    }

    pub fn scene(&self) -> Value {
        self.ask("scene", json!({})).json()
    }

    pub fn pgn(&self) -> String {
        self.ask("pgn", json!({})).json().as_str().unwrap().into()
    }

    pub fn act(&self, action: Value) -> Value {
        self.post(json!({ "action": action }))
    }

    pub fn post(&self, request: Value) -> Value {
        self.ask("act", request).json()
    }

    pub fn play(&self, text: &str) -> Value {
        self.act(json!({ "play": text }))
    }

    pub fn search(&self, kind: &str) -> impl Iterator<Item = Value> + use<> {
        self.job(kind, json!({}))
    }

    pub fn engine_turn(&self) -> Value {
        self.search("turn").next().unwrap()
    }

    /// All that the page can learn of the game as it stands.
    pub fn everything(&self) -> Vec<String> {
        let mut texts = Vec::new();
        for at in 0..=self.scene()["played"].as_u64().unwrap() + 1 {
            texts.push(self.ask("scene", json!({ "at": at })).text);
            texts.push(self.job("analysis", json!({ "at": at })).collect::<Value>().to_string());
        }
        texts.push(self.ask("tableGame", json!({})).text);
        texts.push(self.ask("pgn", json!({})).text);
        texts
    }
}

#[track_caller]
pub fn wait_until(is_true: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_true() {
        assert!(start.elapsed() < TIMEOUT);
        std::thread::sleep(POLL_INTERVAL);
    }
}

/// For each seat a skill level, or `None` for a person.
pub fn players(skills: &[Option<u32>]) -> Value {
    json!({ "skills": skills, "seconds": 0.02 })
}

use crate::program::{HENSOKU, assert_has, command, json, output, refusal, save};
use rand::RngExt;
use rayon::prelude::*;
use serde_json::Value;
use std::collections::BTreeSet;
use std::process::Stdio;
use std::time::Duration;
use tempfile::TempDir;

const SELF_PLAY: [&str; 7] = ["match", "--engine", HENSOKU, "--engine", HENSOKU, "--nodes", "300"];

/// The summary of a match of the engine against itself, and its games.
fn play(arguments: &[&str]) -> (Value, Vec<Value>) {
    let folder = TempDir::new().unwrap();
    let pgn = save(&folder, "games.pgn", "");
    (json(&[&SELF_PLAY[..], &["--pgn", &pgn], arguments].concat()), games_in(&pgn))
}

pub fn games_in(pgn: &str) -> Vec<Value> {
    json(&["pgn", pgn]).as_array().unwrap().clone()
}

fn steps(game: &Value) -> Vec<&str> {
    game["steps"].as_array().unwrap().iter().map(|step| step.as_str().unwrap()).collect()
}

#[test]
fn every_game_is_played_to_its_end_and_reads_back() {
    output(&["variants"]).par_lines().map(|line| line.split(' ').next().unwrap()).for_each(|name| {
        let (summary, games) = play(&["--variant", name, "--max-moves", "80"]);
        assert!(games.len() >= 2 && summary["games"] == games.len(), "{name}");
        for game in games {
            let mut replay = hensoku::Game::new(name).unwrap();
            replay.set_fen(game["fen"].as_str().unwrap()).unwrap();
            replay.play(&steps(&game).join(" ")).unwrap();
            match replay.result() {
                Some(result) => assert_eq!(result.split(' ').next(), game["result"].as_str(), "{name}"),
                None => assert_eq!(game["tags"]["Termination"], "adjudication", "{name}: {game}"),
            }
        }
    });
}

#[test]
fn all_three_protocols_meet_in_a_round_robin() {
    let engines = ["uci", "xboard", "extended"]
        .map(|protocol| ["--engine".into(), HENSOKU.into(), format!("proto={protocol}"), format!("name={protocol}")]);
    for game in ["grand", "chess960", "crazyhouse"] {
        let options = [
            "match",
            "--variant",
            game,
            "--tc",
            "40/600+1",
            "--depth",
            "2",
            "--max-moves",
            "30",
            "--each",
            "option.Hash=1",
        ];
        let summary =
            json(&[&options[..], &engines.as_flattened().iter().map(String::as_str).collect::<Vec<_>>()].concat());
        let clean = ["normal", "adjudication"].map(|reason| summary["terminations"][reason].as_u64().unwrap_or(0));
        assert_eq!(clean[0] + clean[1], 6, "{summary}");
    }
}

#[test]
fn a_gauntlet_has_no_game_without_its_first_engine_and_level_games_are_drawn() {
    let folder = TempDir::new().unwrap();
    save(&folder, "amazon.toml", include_str!("../fixtures/amazon.toml"));
    let third =
        ["--engine", HENSOKU, "tc=9+1", "option.VariantPath=amazon.toml", &format!("dir={}", folder.path().display())];
    let (summary, games) = play(&[&third[..], &["--gauntlet", "--draw", "score=9000", "movecount=1"]].concat());
    assert_eq!((games.len(), &summary["engines"][0]["draws"]), (4, &4.into()));
    assert!(games.iter().all(|game| steps(game).len() < 10 && game["tags"]["Termination"] == "adjudication"));
}

#[test]
fn a_cycle_shares_its_opening_and_its_dice() {
    let (_, games) = play(&["--games", "4", "--seed", "3", "--max-moves", "1"]);
    let openings: Vec<Vec<&str>> = games.iter().map(|game| steps(game)[..4].to_vec()).collect();
    assert!(
        openings[0] == openings[1]
            && openings[1] != openings[2]
            && games[0]["tags"]["White"] == games[1]["tags"]["Black"]
    );
    let (_, games) = play(&["--variant", "dicecount", "--games", "4", "--seed", "3", "--max-moves", "3"]);
    let rolls: Vec<Vec<&str>> = games
        .iter()
        .map(|game| steps(game).into_iter().filter(|step| step.starts_with("roll")).take(4).collect())
        .collect();
    assert!(rolls[0] == rolls[1] && rolls[1] != rolls[2] && games[0]["tags"]["Seed"] == "3", "{rolls:?}");
}

#[test]
fn openings_come_from_files_and_a_won_game_is_adjudicated() {
    let folder = TempDir::new().unwrap();
    let epd = save(&folder, "odds.epd", "\u{feff}4k3/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQ - id \"odds\";\r\n\r\n");
    let (summary, games) = play(&["--openings", &epd, "--resign", "score=500", "movecount=2"]);
    assert!(games.iter().all(|game| game["result"] == "1-0" && steps(game).len() == 4), "{games:?}");
    assert_eq!(summary["pentanomial"].to_string(), "[0,0,1,0,0]");
    let pgn = save(&folder, "book.PGN", "1. f3 e5 2. g4 Qh4# 0-1");
    assert_has(&refusal(&[&SELF_PLAY[..], &["--openings", &pgn]].concat()), &["game 1, line 1", "--opening-turns"]);
    assert_eq!(play(&["--openings", &pgn, "--opening-turns", "3"]).1[0]["outcome"], "0-1 {checkmate}");
    assert_has(&refusal(&[&SELF_PLAY[..], &["--openings", &epd, "--pgn", &epd]].concat()), &["would destroy"]);
}

#[test]
fn a_sequential_test_stops_the_match() {
    let summary = json(&[
        "match",
        "--engine",
        HENSOKU,
        "nodes=3000",
        "--engine",
        HENSOKU,
        "nodes=1",
        "--games",
        "1000",
        "--sprt",
        "elo1=200",
    ]);
    assert!(summary["sprt"]["accepted"] == "H1" && summary["games"].as_u64() < Some(100), "{summary}");
}

#[test]
fn a_match_that_is_killed_at_random_moments_resumes_whole() {
    let folder = TempDir::new().unwrap();
    let pgn = save(&folder, "games.pgn", "[Event \"Somebody's game\"]\n1. e4 *");
    let arguments = [&SELF_PLAY[..], &["--games", "60", "--concurrency", "2", "--pgn", &pgn]].concat();
    let mut before = Vec::new();
    for _ in 0..8 {
        let mut runner = command(&arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(rand::rng().random_range(100..700)));
        runner.kill().and_then(|()| runner.wait()).unwrap();
        let now = std::fs::read(&pgn).unwrap();
        assert!(now.starts_with(&before));
        before = now[..now.windows(2).rposition(|end| end == b"\n\n").unwrap_or(0)].to_vec();
        before.truncate(before.windows(7).rposition(|tag| tag == b"[Event ").unwrap_or(0));
    }
    let (summary, games) = (json(&arguments), games_in(&pgn));
    let values = |tag: &str| games[1..].iter().map(|game| game["tags"][tag].to_string()).collect::<BTreeSet<_>>().len();
    assert_eq!((&summary["games"], games.len(), values("Round"), values("Seed")), (&60.into(), 61, 60, 1));
    assert_eq!((json(&arguments), games_in(&pgn)), (summary, games));
}

#[test]
fn shards_merge_into_the_whole_match() {
    let (folder, arguments) = (TempDir::new().unwrap(), ["--games", "10", "--seed", "9", "--max-moves", "20"]);
    let [one, two, all] = ["1.pgn", "2.pgn", "all.pgn"].map(|name| save(&folder, name, ""));
    for (shard, pgn) in [("1/2", &one), ("2/2", &two)] {
        output(&[&SELF_PLAY[..], &arguments, &["--shard", shard, "--pgn", pgn]].concat());
    }
    let (summary, games) = play(&arguments);
    assert_eq!(json(&["merge", &two, &one, &two, "--pgn", &all]), summary);
    assert_eq!(Vec::from_iter(games_in(&all).iter().map(steps)), Vec::from_iter(games.iter().map(steps)));
    assert_has(&refusal(&["merge", &one, &two, "--pgn", &two]), &["would destroy"]);
    output(&[&SELF_PLAY[..], &["--pgn", &one]].concat());
    assert_has(&refusal(&["merge", &one]), &["another match"]);
}

#[test]
fn a_users_game_and_an_awkward_name_get_through() {
    let folder = TempDir::new().unwrap();
    let file = save(&folder, "my game.toml", "name = \"amazon\"\ninherits = \"chess\"\n[pieces.Q]\nmoves = \"QN\"");
    let pgn = save(&folder, "games.pgn", "");
    let arguments = [
        "match",
        "--variant-file",
        &file,
        "--engine",
        HENSOKU,
        "name=a \"b\" {c}\n\\",
        "--engine",
        HENSOKU,
        "proto=uci",
        "--depth",
        "1",
        "--pgn",
        &pgn,
    ];
    assert_eq!(json(&arguments)["engines"][0]["name"], "a \"b\" {c} \\");
    let games = json(&["pgn", &pgn, "--variant-file", &file]);
    assert_eq!((&games[0]["variant"], &games[1]["tags"]["Black"]), (&"amazon".into(), &"a \"b\" {c} \\".into()));
}

#[test]
fn what_cannot_be_played_is_refused_before_play() {
    let faults: [(&[&str], &str); 8] = [
        (&["proto=uci", "--variant", "kriegspiel"], "secrets need the extended protocol"),
        (&["proto=xboard", "--variant", "glinski"], "does not play glinski"),
        (&["variant=nonesuch"], "does not play nonesuch"),
        (&["option.Hsah=1"], "did you mean Hash?"),
        (&["option.Hash=x"], "whole number"),
        (&["dept=3"], "did you mean depth?"),
        (&["cmd=x", "--engine", "./nonesuch"], "cannot be started"),
        (&["--variant", "wellisch", "--sprt"], "two sides"),
    ];
    for (arguments, reason) in faults {
        assert_has(
            &refusal(&[&["match", "--depth", "1", "--engine", HENSOKU, "--engine", HENSOKU], arguments].concat()),
            &[reason],
        );
    }
    assert_has(&refusal(&SELF_PLAY[..5]), &["no limit"]);
}

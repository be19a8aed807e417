//! Matches of the engine against itself: between processes, and in the arena.

use crate::program::{HENSOKU, assert_has, command, json, output, refusal, save};
use hensoku_engine::testing::sample_games;
use rand::RngExt;
use rayon::prelude::*;
use serde_json::Value;
use std::collections::BTreeSet;
use std::process::Stdio;
use std::time::Duration;
use tempfile::TempDir;

const SELF_PLAY: [&str; 7] = ["match", "--engine", HENSOKU, "--engine", HENSOKU, "--nodes", "300"];

/// Arguments that have no spaces in them.
fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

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

fn assert_reads_back(name: &str, game: &Value) {
    let mut replay = hensoku::Game::new(name).unwrap();
    replay.set_fen(game["fen"].as_str().unwrap()).unwrap();
    replay.play(&steps(game).join(" ")).unwrap();
    match replay.result() {
        Some(result) => assert_eq!(result.split(' ').next(), game["result"].as_str(), "{name}"),
        None => assert_eq!(game["tags"]["Termination"], "adjudication", "{name}: {game}"),
    }
}

#[test]
fn games_of_many_kinds_are_played_to_their_end_and_read_back() {
    sample_games(24).par_iter().for_each(|name| {
        let (summary, games) = play(&["--variant", name, "--max-moves", "80"]);
        assert!(games.len() >= 2, "{name}");
        assert_eq!(summary["games"], games.len(), "{name}");
        for game in &games {
            assert_reads_back(name, game);
        }
    });
}

#[test]
fn all_three_protocols_meet_in_a_round_robin() {
    for game in ["grand", "chess960", "crazyhouse"] {
        let mut arguments = words("match --tc 40/600+1 --depth 2 --max-moves 30 --each option.Hash=1");
        arguments.extend(["--variant", game]);
        arguments.extend(["--engine", HENSOKU, "proto=uci", "name=uci"]);
        arguments.extend(["--engine", HENSOKU, "proto=xboard", "name=xboard"]);
        arguments.extend(["--engine", HENSOKU, "proto=extended", "name=extended"]);

        let summary = json(&arguments);
        let count = |termination: &str| summary["terminations"][termination].as_u64().unwrap_or(0);
        assert_eq!(count("normal") + count("adjudication"), 6, "{summary}");
    }
}

#[test]
fn a_gauntlet_has_no_game_without_its_first_engine_and_level_games_are_drawn() {
    let folder = TempDir::new().unwrap();
    save(&folder, "amazon.toml", include_str!("../fixtures/amazon.toml"));
    let third =
        ["--engine", HENSOKU, "tc=9+1", "option.VariantPath=amazon.toml", &format!("dir={}", folder.path().display())];
    let (summary, games) = play(&[&third[..], &["--gauntlet", "--draw", "score=9000", "movecount=1"]].concat());
    assert_eq!(games.len(), 4);
    assert_eq!(summary["engines"][0]["draws"], 4);
    assert!(games.iter().all(|game| steps(game).len() < 10 && game["tags"]["Termination"] == "adjudication"));
}

#[test]
fn a_cycle_shares_its_opening_and_its_dice() {
    let (_, games) = play(&words("--games 4 --seed 3 --max-moves 1"));
    let opening = |index: usize| steps(&games[index])[..4].to_vec();
    assert_eq!(opening(0), opening(1));
    assert_ne!(opening(1), opening(2));
    assert_eq!(games[0]["tags"]["White"], games[1]["tags"]["Black"]);

    let (_, games) = play(&words("--variant dicecount --games 4 --seed 3 --max-moves 3"));
    let rolls = |index: usize| -> Vec<&str> {
        steps(&games[index]).into_iter().filter(|step| step.starts_with("roll")).take(4).collect()
    };
    assert_eq!(rolls(0), rolls(1));
    assert_ne!(rolls(1), rolls(2));
    assert_eq!(games[0]["tags"]["Seed"], "3");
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
    let (_, games) = play(&["--openings", &pgn, "--opening-turns", "3"]);
    assert_eq!(games[0]["outcome"], "0-1 {checkmate}");

    assert_has(&refusal(&[&SELF_PLAY[..], &["--openings", &epd, "--pgn", &epd]].concat()), &["would destroy"]);
}

#[test]
fn a_sequential_test_stops_the_match() {
    let mut arguments = words("match --games 1000 --sprt elo1=200");
    arguments.extend(["--engine", HENSOKU, "nodes=3000"]);
    arguments.extend(["--engine", HENSOKU, "nodes=1"]);

    let summary = json(&arguments);
    assert_eq!(summary["sprt"]["accepted"], "H1", "{summary}");
    assert!(summary["games"].as_u64().unwrap() < 100, "{summary}");
}

/// The text before the last occurrence of a pattern, or nothing if there is none.
fn before_last<'a>(text: &'a [u8], pattern: &[u8]) -> &'a [u8] {
    let end = text.windows(pattern.len()).rposition(|window| window == pattern);
    &text[..end.unwrap_or(0)]
}

#[test]
fn a_match_that_is_killed_at_random_moments_resumes_whole() {
    let folder = TempDir::new().unwrap();
    let pgn = save(&folder, "games.pgn", "[Event \"Somebody's game\"]\n1. e4 *");
    let arguments = [&SELF_PLAY[..], &["--games", "60", "--concurrency", "2", "--pgn", &pgn]].concat();

    let mut whole_games = Vec::new();
    for _ in 0..8 {
        let mut runner = command(&arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(rand::rng().random_range(100..700)));
        runner.kill().unwrap();
        runner.wait().unwrap();

        let text = std::fs::read(&pgn).unwrap();
        assert!(text.starts_with(&whole_games));
        whole_games = before_last(before_last(&text, b"\n\n"), b"[Event ").to_vec();
    }

    let summary = json(&arguments);
    let games = games_in(&pgn);
    let values = |tag: &str| games[1..].iter().map(|game| game["tags"][tag].to_string()).collect::<BTreeSet<_>>();
    assert_eq!(summary["games"], 60);
    assert_eq!(games.len(), 61);
    assert_eq!(values("Round").len(), 60);
    assert_eq!(values("Seed").len(), 1);

    // A finished match has nothing to add.
    assert_eq!(json(&arguments), summary);
    assert_eq!(games_in(&pgn), games);
}

#[test]
fn shards_merge_into_the_whole_match() {
    let folder = TempDir::new().unwrap();
    let arguments = words("--games 10 --seed 9 --max-moves 20");
    let one = save(&folder, "1.pgn", "");
    let two = save(&folder, "2.pgn", "");
    let all = save(&folder, "all.pgn", "");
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
    let mut arguments = vec!["match", "--variant-file", &file, "--depth", "1", "--pgn", &pgn];
    arguments.extend(["--engine", HENSOKU, "name=a \"b\" {c}\n\\"]);
    arguments.extend(["--engine", HENSOKU, "proto=uci"]);

    let name_on_one_line = "a \"b\" {c} \\";
    assert_eq!(json(&arguments)["engines"][0]["name"], name_on_one_line);
    let games = json(&["pgn", &pgn, "--variant-file", &file]);
    assert_eq!(games[0]["variant"], "amazon");
    assert_eq!(games[1]["tags"]["Black"], name_on_one_line);
}

#[test]
fn what_cannot_be_played_is_refused_before_play() {
    let cases = [
        ("proto=uci --variant kriegspiel", "secrets need the extended protocol"),
        ("proto=xboard --variant glinski", "does not play glinski"),
        ("variant=nonesuch", "does not play nonesuch"),
        ("option.Hsah=1", "did you mean Hash?"),
        ("option.Hash=x", "whole number"),
        ("dept=3", "did you mean depth?"),
        ("cmd=x --engine ./nonesuch", "cannot be started"),
        ("--variant wellisch --sprt", "two sides"),
    ];
    for (more, reason) in cases {
        let mut arguments = vec!["match", "--depth", "1", "--engine", HENSOKU, "--engine", HENSOKU];
        arguments.extend(words(more));
        assert_has(&refusal(&arguments), &[reason]);
    }

    let without_limit = ["match", "--engine", HENSOKU, "--engine", HENSOKU];
    assert_has(&refusal(&without_limit), &["no limit"]);
}

#[test]
fn the_arena_shuffles_chess960_unless_it_is_given_a_start() {
    // Random movers make other games of other arrays, and so another report.
    let report = |more: &[&str]| output(&[&words("arena random random --variant chess960 --games 60"), more].concat());
    let usual_array = hensoku::Game::new("chess960").unwrap().fen();
    let given = report(&["--fen", &usual_array]);

    assert_ne!(report(&[]), given);
    assert_eq!(report(&["--moves", "e2e4"]), report(&["--moves", "e2e4", "--fen", &usual_array]));
    assert_ne!(report(&["--keep-sides"]), report(&["--keep-sides", "--fen", &usual_array]));
}

#[test]
fn the_arena_plays_the_same_games_on_one_thread_or_two() {
    for game in ["chess960", "dice"] {
        let arguments = [words("arena 40nodes 20nodes --games 6 --seed 5"), vec!["--variant", game]].concat();
        let report = |threads| output(&[&arguments[..], &["--threads", threads]].concat());
        assert_eq!(report("1"), report("2"), "{game}");
    }
}

#[test]
fn a_repeated_cycle_is_counted_once_in_a_match_and_in_its_merge() {
    let folder = TempDir::new().unwrap();
    let book = save(&folder, "two.epd", "7k/8/6K1/8/8/8/8/R7 w - -\n7k/8/6K1/8/8/8/8/1R6 w - -");
    let pgn = save(&folder, "games.pgn", "");
    let summary =
        |games| json(&[&SELF_PLAY[..], &["--openings", &book, "--pgn", &pgn, "--sprt", "--games", games]].concat());
    let once = summary("4");
    let often = summary("24");
    assert_eq!(often["games"], 24);
    assert_eq!(often["distinct_games"], 2);
    assert_eq!(often["repeats"], 20);
    for figure in ["engines", "pentanomial", "sprt"] {
        assert_eq!(often[figure], once[figure], "{figure}");
    }
    assert_eq!(json(&["merge", &pgn, "--sprt"]), often);

    let without_digests = std::fs::read_to_string(&pgn).unwrap().replace("MovesDigest", "Other");
    assert_eq!(json(&["merge", &save(&folder, "old.pgn", without_digests), "--sprt"]), often);
}

#[test]
fn the_arena_counts_a_repeated_game_once() {
    let mate_in_one = ["--fen", "7k/8/6K1/8/8/8/8/R7 w - -"];
    let report = output(&[&words("arena 500nodes 400nodes --keep-sides --games 20"), &mate_in_one[..]].concat());
    assert_has(&report, &["Distinct games: 1 of 20.", "+1 =0 -0, 100.0% ± 100.0"]);

    let mirrored = output(&words("arena 30nodes 30nodes --games 4"));
    assert_has(&mirrored, &["Distinct games: 2 of 4.", "50.0% ± 100.0"]);
}

#[test]
fn games_that_repeat_by_the_dice_all_count() {
    // Half of these games are the same mate on the first turn.
    let summary = json(&[&SELF_PLAY[..], &words("--variant dicecount --games 24 --max-moves 2")].concat());
    assert_eq!(summary["repeats"], 0);
    assert!(!output(&words("arena 2000nodes 2000nodes --variant dicecount --games 24")).contains("Repeats"));
}

#[test]
fn a_score_without_luck_has_the_narrower_interval_and_is_kept_by_a_merge() {
    let folder = TempDir::new().unwrap();
    let pgn = save(&folder, "games.pgn", "");
    let engines = ["match", "--engine", HENSOKU, "nodes=150", "--engine", HENSOKU, "nodes=30", "--pgn", &pgn];
    let summary = json(&[&engines[..], &words("--variant diceregicide --games 30 --seed 1")].concat());
    let [first, second] = [0, 1].map(|index| &summary["engines"][index]);
    let number = |value: &Value| value.as_f64().unwrap();
    assert!(number(&first["without_luck"]["elo_margin"]) < number(&first["elo_margin"]), "{first}");
    assert!((number(&first["without_luck"]["elo"]) + number(&second["without_luck"]["elo"])).abs() < 1e-6);
    assert_eq!(json(&["merge", &pgn]), summary);

    assert_has(&output(&words("arena 100nodes random --variant diceregicide --games 2")), &["Without luck: "]);
}

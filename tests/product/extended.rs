//! The extended protocol, as its page in the manual describes it.

use crate::program::{HENSOKU, Session, json, save};
use rayon::prelude::*;
use std::path::Path;
use tempfile::TempDir;

const PAGE: &str = include_str!("../../docs/protocol.md");

/// Cargo builds the examples for its tests, beside the program.
pub fn random_mover() -> String {
    let path =
        Path::new(HENSOKU).with_file_name("examples").join(format!("random_mover{}", std::env::consts::EXE_SUFFIX));
    assert!(path.is_file(), "run: cargo build --examples");
    path.to_str().unwrap().into()
}

fn fits(line: &str, pattern: &str) -> bool {
    match pattern.split_once("...") {
        None => line == pattern,
        Some((head, tail)) => line
            .strip_prefix(head)
            .is_some_and(|rest| (0..=rest.len()).any(|skip| rest.get(skip..).is_some_and(|rest| fits(rest, tail)))),
    }
}

#[test]
fn the_engine_follows_the_transcripts() {
    let page = PAGE.replace('\r', "");
    let transcripts: Vec<&str> = page.split("```").filter_map(|block| block.strip_prefix("transcript\n")).collect();
    assert!(transcripts.len() >= 7);
    for transcript in &transcripts[1..] {
        let mut engine = Session::start(&[]);
        for line in transcripts[0].lines().chain(transcript.lines()).chain(["> ping 1", "< pong 1"]) {
            match line.split_at(2) {
                ("> ", command) => engine.send(command),
                (_, pattern) => {
                    let other = std::iter::repeat_with(|| engine.read_to("")).take_while(|said| !fits(said, pattern));
                    other.for_each(|said| assert!(said.starts_with("feature"), "{said} in place of {pattern}"));
                }
            }
        }
    }
}

#[test]
fn the_example_engine_plays_every_kind_of_game_and_loses() {
    ["grand", "marseillais", "dicecount", "refusal", "screen", "kriegspiel", "fourhanded", "wellisch"]
        .par_iter()
        .for_each(|game| {
            let summary = json(&[
                "match",
                "--variant",
                game,
                "--engine",
                HENSOKU,
                "--engine",
                &random_mover(),
                "--nodes",
                "3000",
            ]);
            assert_eq!(summary["terminations"]["normal"], summary["games"], "{game}");
            assert!(summary["engines"][0]["score"].as_f64() >= summary["par"].as_f64(), "{game}: {summary}");
        });
}

/// All that the first engine is sent in its game as `White` or `Black`.
fn told(game: &str, opening: &str, seat: &str, more: &[&str]) -> Vec<String> {
    let folder = TempDir::new().unwrap();
    let (log, openings) = (save(&folder, "log", ""), save(&folder, "opening.pgn", opening));
    let engines = ["--engine", HENSOKU, &format!("log={log}"), "--engine", &random_mover()];
    json(&[&["match", "--variant", game, "--openings", &openings, "--nodes", "500"], &engines[..], more].concat());
    let text = std::fs::read_to_string(log).unwrap();
    let lines = text
        .rsplit(&format!("> seat {seat}\n"))
        .next()
        .unwrap()
        .lines()
        .filter_map(|line| Some(line.split_once(" > ")?.1.to_string()));
    lines.take_while(|line| !line.starts_with("result")).collect()
}

#[test]
fn a_kriegspiel_engine_is_sent_no_secret() {
    for (game, seat) in
        [("kriegspiel", "White"), ("kriegspiel", "Black"), ("kriegsparse", "Black"), ("kriegspiel+circe", "White")]
    {
        let (lines, mut moves) = (told(game, "*", seat, &[]), 0);
        for line in lines.iter().filter(|line| {
            !["go", "post", "easy", "nodes 500", "st 3600"].contains(&line.as_str()) && !line.starts_with("ping ")
        }) {
            let (fields, view) =
                line.strip_prefix("umpire ").expect(line).split_once("view=").unwrap_or((line, "- - - - 0"));
            let view: Vec<&str> = view.split(' ').collect();
            let is_foreign = |symbol: char| symbol.is_alphabetic() && symbol.is_uppercase() != (seat == "White");
            assert!(
                !view[0].contains(is_foreign) && !view[2].contains(is_foreign) && view[3..5] == ["-", "0"],
                "{line}"
            );
            moves += usize::from(fields.starts_with("moved"));
            let is_own = (moves + usize::from(line.contains("illegal")) + usize::from(seat == "Black")) % 2 == 1;
            assert_eq!(fields.contains("step="), is_own && !fields.starts_with("start"), "{line}");
            assert!(game == "kriegsparse" || line != "umpire illegal");
            assert!(game != "kriegsparse" || !(fields.contains('@') || fields.contains("tries=")), "{line}");
        }
        assert!(moves >= 4);
    }
}

#[test]
fn games_that_look_the_same_are_told_the_same() {
    let until_go = |game, opening, seat| {
        Vec::from_iter(told(game, opening, seat, &["--max-moves", "2"]).into_iter().take_while(|line| line != "go"))
    };
    let [one, other] = ["1. e4 d5 2. exd5 Qxd5 3. a3 Qd8", "1. e4 d5 2. exd5 Qxd5 3. a3 h5"]
        .map(|opening| until_go("kriegspiel", opening, "White"));
    assert_eq!(one, other);
    for line in one.iter().filter(|line| line.starts_with("umpire")).take(5) {
        assert!(PAGE.contains(&format!("> {line}")), "the manual lacks {line}");
    }
    let array = until_go("screen", "*", "Black");
    assert!(array.last().unwrap() == "umpire placed" && !array.concat().contains(['@', '/']), "{array:?}");
}

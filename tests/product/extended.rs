//! The extended protocol, as its page in the manual describes it.

use crate::program::{HENSOKU, Session, json, save};
use rayon::prelude::*;
use std::path::Path;
use tempfile::TempDir;

const PAGE: &str = include_str!("../../docs/extended-protocol.md");

/// Cargo builds the examples for its tests, beside the program.
pub fn random_mover() -> String {
    let path =
        Path::new(HENSOKU).with_file_name("examples").join(format!("random_mover{}", std::env::consts::EXE_SUFFIX));
    assert!(path.is_file(), "run: cargo build --examples");
    path.to_str().unwrap().into()
}

/// In a pattern, `...` stands for any text.
fn fits(line: &str, pattern: &str) -> bool {
    let Some((head, tail)) = pattern.split_once("...") else { return line == pattern };
    let Some(rest) = line.strip_prefix(head) else { return false };
    (0..=rest.len()).filter_map(|skipped| rest.get(skipped..)).any(|end| fits(end, tail))
}

/// Reads up to a line that fits a pattern. Only features may come before it.
fn expect_line(engine: &mut Session, pattern: &str) {
    loop {
        let line = engine.read_to("");
        if fits(&line, pattern) {
            return;
        }
        assert!(line.starts_with("feature"), "{line} in place of {pattern}");
    }
}

/// The first transcript is the greeting, which comes before each of the others.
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
                (_, pattern) => expect_line(&mut engine, pattern),
            }
        }
    }
}

#[test]
fn the_example_engine_plays_every_kind_of_game_and_loses() {
    let games = ["grand", "marseillais", "dicecount", "refusal", "screen", "kriegspiel", "fourhanded", "wellisch"];
    let example = random_mover();
    games.par_iter().for_each(|game| {
        let summary = json(&["match", "--variant", game, "--engine", HENSOKU, "--engine", &example, "--nodes", "3000"]);
        assert_eq!(summary["terminations"]["normal"], summary["games"], "{game}");
        assert!(summary["engines"][0]["score"].as_f64() >= summary["par"].as_f64(), "{game}: {summary}");
    });
}

/// All that the first engine of a match is sent in its game as `White` or `Black`.
fn lines_sent(game: &str, opening: &str, seat: &str, more_arguments: &[&str]) -> Vec<String> {
    let folder = TempDir::new().unwrap();
    let log = save(&folder, "log", "");
    let openings = save(&folder, "opening.pgn", opening);
    let arguments = ["match", "--variant", game, "--openings", &openings, "--nodes", "500"];
    let engines = ["--engine", HENSOKU, &format!("log={log}"), "--engine", &random_mover()];
    json(&[&arguments[..], &engines, more_arguments].concat());

    let log = std::fs::read_to_string(log).unwrap();
    let since_seated = log.rsplit(&format!("> seat {seat}\n")).next().unwrap();
    let sent = since_seated.lines().filter_map(|line| line.split_once(" > ")).map(|(_, line)| line.to_string());
    sent.take_while(|line| !line.starts_with("result")).collect()
}

fn is_routine(line: &str) -> bool {
    ["go", "post", "easy", "nodes 500", "st 3600"].contains(&line) || line.starts_with("ping ")
}

/// A view has none of the other side's men or castling rights, no en passant cell, and no count of quiet moves.
fn assert_view_is_private(view: &str, seat: &str) {
    let is_foreign = |symbol: char| symbol.is_alphabetic() && symbol.is_uppercase() != (seat == "White");
    let [men, _, castling, en_passant, quiet_moves, ..] = view.split(' ').collect::<Vec<_>>()[..] else {
        panic!("{view} is no FEN");
    };
    assert!(!men.contains(is_foreign), "{view}");
    assert!(!castling.contains(is_foreign), "{view}");
    assert_eq!(en_passant, "-", "{view}");
    assert_eq!(quiet_moves, "0", "{view}");
}

fn assert_no_secret_is_sent(game: &str, seat: &str) {
    let mut moves = 0;
    for line in lines_sent(game, "*", seat, &[]).iter().filter(|line| !is_routine(line)) {
        let message = line.strip_prefix("umpire ").expect(line);
        let fields = match message.split_once("view=") {
            Some((fields, view)) => {
                assert_view_is_private(view, seat);
                fields
            }
            None => message,
        };

        if fields.starts_with("moved") {
            moves += 1;
        }
        // An illegal try is at the move that has yet to be made.
        let ply = if line.contains("illegal") { moves + 1 } else { moves };
        let mover = if ply % 2 == 1 { "White" } else { "Black" };
        assert_eq!(fields.contains("step="), mover == seat && !fields.starts_with("start"), "{line}");

        if game == "kriegsparse" {
            assert!(!fields.contains('@') && !fields.contains("tries="), "{line}");
        } else {
            assert_ne!(line, "umpire illegal");
        }
    }
    assert!(moves >= 4);
}

#[test]
fn a_kriegspiel_engine_is_sent_no_secret() {
    assert_no_secret_is_sent("kriegspiel", "White");
    assert_no_secret_is_sent("kriegspiel", "Black");
    assert_no_secret_is_sent("kriegsparse", "Black");
    assert_no_secret_is_sent("kriegspiel+circe", "White");
}

fn lines_before_go(game: &str, opening: &str, seat: &str) -> Vec<String> {
    lines_sent(game, opening, seat, &["--max-moves", "2"]).into_iter().take_while(|line| line != "go").collect()
}

#[test]
fn games_that_look_the_same_are_told_the_same() {
    let one = lines_before_go("kriegspiel", "1. e4 d5 2. exd5 Qxd5 3. a3 Qd8", "White");
    let other = lines_before_go("kriegspiel", "1. e4 d5 2. exd5 Qxd5 3. a3 h5", "White");
    assert_eq!(one, other);
    for line in one.iter().filter(|line| line.starts_with("umpire")).take(5) {
        assert!(PAGE.contains(&format!("> {line}")), "the manual lacks {line}");
    }

    let array = lines_before_go("screen", "*", "Black");
    assert_eq!(array.last().unwrap(), "umpire placed");
    assert!(!array.concat().contains(['@', '/']), "{array:?}");
}

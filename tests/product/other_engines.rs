//! Matches against engines that read the protocols in their own way. They are shell scripts.

use crate::program::{HENSOKU, assert_has, json, refusal, save};
use rayon::prelude::*;
use tempfile::TempDir;

const MATE_IN_ONE: &str = "7k/8/6K1/8/8/8/8/R7 w - -";
const FEATURES: &str = "protover) echo feature ping=1 setboard=1 variants=normal,3check done=1";
const MATES: &str = "go) echo move a1a8";

/// The arguments of one game, in which a script with these arms of a `case` has White.
fn game(folder: &TempDir, arms: &[&str], more: &str) -> Vec<String> {
    let arms = arms.join(";;\n");
    let script =
        format!("while read -r word rest; do case $word in {arms};; ping) echo pong $rest;; quit) exit; esac; done");
    let engine = format!("sh '{}'", save(folder, "engine.sh", script));
    let mut arguments = vec!["match", "--games", "1", "--engine", &engine, "--engine", HENSOKU, "depth=1"];
    arguments.extend(more.split(' '));
    arguments.into_iter().map(String::from).collect()
}

fn with_opening<'a>(arguments: &'a [String], book: &'a str) -> Vec<&'a str> {
    arguments.iter().map(String::as_str).chain(["--openings", book]).collect()
}

fn assert_mates(arms: &[&str], more: &str) {
    let folder = TempDir::new().unwrap();
    let book = save(&folder, "book.epd", MATE_IN_ONE);
    let summary = json(&with_opening(&game(&folder, arms, more), &book));
    assert_eq!(summary["engines"][0]["wins"], 1, "{arms:?}: {summary}");
}

#[test]
fn chatter_and_old_habits_cost_no_game() {
    let engines: [&[&str]; 6] = [
        &[
            FEATURES,
            "go) echo Move ordering : 85.2%; echo Resign threshold : 900; echo Illegal moves: 0; echo move a1a8",
        ],
        &[FEATURES, "go) echo 1. a1a2; echo 1. ... a1a8; echo My move is : a1a8"],
        &[FEATURES, "time|otim) echo Illegal move: $word $rest", MATES],
        &[FEATURES, "white) side=white", "go) [ $side ] && echo move Ra8# || echo resign"],
        &[
            FEATURES,
            "sd) echo Invalid move: sd $rest",
            "depth) depth=$rest",
            "go) [ $depth ] && echo move a1a8 || echo resign",
        ],
        &["protover) [ $again ] && echo 'White (1) : feature done=1'; again=yes", MATES],
    ];
    engines.par_iter().for_each(|arms| assert_mates(arms, "--tc 100+1 --depth 2"));
}

#[test]
fn an_engine_of_the_first_version_is_found_out() {
    assert_mates(&["protover) echo Illegal move: protover", MATES], "--depth 1");
}

#[test]
fn an_engine_that_starts_slowly_is_waited_for() {
    let slow = "xboard) [ $awake ] || sleep 2.2; awake=yes";
    assert_mates(&[slow, FEATURES, MATES], "--variant 3check --depth 1");
}

#[test]
fn an_engine_gets_moves_in_the_form_that_it_asks_for() {
    let folder = TempDir::new().unwrap();
    let book = save(&folder, "book.pgn", "1. e4 f6 2. Nc3 g5 *");
    let arms = [
        "protover) echo feature san=1 usermove=1 time=0 colors=0 ping=1 done=1",
        "usermove) moves=$moves$rest",
        "time|white) exit",
        "go) echo move $(echo $moves | sed s/e4f6Nc3g5/Qh5/)",
    ];
    let summary = json(&with_opening(&game(&folder, &arms, "--tc 100"), &book));
    assert_eq!(summary["engines"][0]["wins"], 1, "{summary}");
}

#[test]
fn a_limit_or_an_opening_that_an_engine_would_misread_is_refused() {
    let without_setboard = "protover) echo feature ping=1 time=0 done=1";
    let cases: [(&[&str], &str, &str, &str); 7] = [
        (&[FEATURES], "--time 0.5", MATE_IN_ONE, "whole seconds"),
        (&[without_setboard], "--tc 0.5", MATE_IN_ONE, "whole seconds"),
        (&[FEATURES, "sd|depth) echo Error '(unknown command):' $word"], "--depth 1", MATE_IN_ONE, "command depth"),
        (&[FEATURES, "st) echo Illegal move: st"], "--time 1", MATE_IN_ONE, "command st"),
        (&[FEATURES], "--depth 1 --variant 3check", "7k/8/6K1/8/8/8/8/R7 w - - 1+2 0 1", "setboard"),
        (&[without_setboard], "--depth 1", "4k3/8/8/8/8/8/8/R3K3 w - -", "edit"),
        (&[without_setboard], "--depth 1", "4k3/8/8/3pP3/8/8/8/4K3 w - d6", "edit"),
    ];
    cases.par_iter().for_each(|(arms, more, opening, reason)| {
        let folder = TempDir::new().unwrap();
        let book = save(&folder, "book.epd", opening);
        assert_has(&refusal(&with_opening(&game(&folder, arms, more), &book)), &[reason]);
    });
}

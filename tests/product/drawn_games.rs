//! The games that the engine draws for XBoard, as far as a script can stand in for it.

use crate::program::{Session, assert_has, command, json, refusal};
use crate::xboard::{engine, output};
use serde_json::Value;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use tempfile::TempDir;

fn plies(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| line.strip_prefix("move ")).collect()
}

fn start(game: &str, fen: &str) -> Session {
    engine(&format!("option Legality Reminder=0\noption Seed=1\nvariant {game}\nsetboard {fen}"))
}

#[test]
fn a_rebirth_is_drawn_and_taken_back() {
    let mut session = start("circe", "4k3/8/8/3n4/8/8/8/3RK3 w - - 0 1");
    assert_has(&output(&mut session, "lift d1"), &["highlight 8/8/8/3R4/3Y4/3Y4/3Y4/YYY5"]);
    let reply = output(&mut session, "usermove d1d5");
    assert_eq!(plies(&reply)[..2], ["N@g8", "@@@@"]);
    assert_eq!(output(&mut session, "remove").matches("Illegal move (taken back)").count(), 2);
    assert_has(
        &output(&mut session, "usermove d1e2"),
        &["Illegal move (", "telluser Illegal move: the rook on d1 cannot"],
    );
}

#[test]
fn reasons_and_hints_name_xboards_squares() {
    let mut session = engine("variant glinski");
    assert_has(
        &output(&mut session, "usermove b5b9"),
        &["(the pawn on b5 cannot move to b9)", "telluser Illegal move: the pawn on b5 cannot move to b9"],
    );
    assert_has(&output(&mut session, "usermove b5b6"), &["telluser This game needs Test Legality off"]);
    let hint = session.ask("hint", "telluser Hint: ");
    assert!(!output(&mut session, &format!("usermove {}", hint.rsplit(' ').next().unwrap())).contains("Illegal"));
}

#[test]
fn a_choice_that_xboard_cannot_offer_is_asked_for() {
    let mut session = engine("variant superchess\nforce\nusermove d1d3\nusermove a8a7\nplayother");
    let question = output(&mut session, "usermove d0d1");
    assert_has(&question, &["askuser answer Type 1 for ", "turning 90 degrees right"]);
    assert_has(&output(&mut session, "answer 9"), &["is not one of the answers"]);
    assert!(plies(&output(&mut session, "answer 2"))[0].starts_with("d0d1"));
}

#[test]
fn analysis_goes_back_and_forward_through_drawn_plies() {
    let mut session = start("marseillais", "7k/8/8/8/8/8/1R6/R3K3 w - - 0 2");
    assert_eq!(plies(&output(&mut session, "usermove b2b7")), ["@@@@"]);
    let pass = "setboard 7k/1R6/8/8/8/8/8/R3K3 w - - 0 2";
    assert_eq!(output(&mut session, &format!("force\nundo\nundo\nusermove b2b7\n{pass}")), "");
    assert_has(&session.ask("analyze", "1 100001 "), &["a1a8"]);
}

#[test]
fn in_analysis_a_person_is_told_how_to_draw_what_follows() {
    let mut session = start("circe", "4k3/8/8/3n4/8/8/8/3RK3 w - - 0 1");
    assert_has(&output(&mut session, "analyze\nusermove d1d5"), &["enter N@g8 and a pass"]);
    let by_hand = "usermove N@g8\nsetboard 4k1n1/8/8/3R4/8/8/8/4K3 b - - 0 2\nusermove g8f6";
    assert!(!output(&mut session, by_hand).contains("Illegal"));
}

/// Kriegspiel with the person to move as White, after a move of each side.
fn kriegspiel_after(commands: &str, own_move: &str, hidden_move: &str) -> Session {
    engine(&format!("{commands}\nvariant krieg-spiel\nforce\n{own_move}\n{hidden_move}\nplayother"))
}

#[test]
fn two_games_that_look_the_same_are_answered_the_same() {
    let mut one = kriegspiel_after("option Seed=1", "e2e4", "e7e5");
    let mut other = kriegspiel_after("option Seed=1", "e2e4", "h7h6");
    let commands = "lift e4\nlift f1\nusermove a1b2\nhint";

    let replies = output(&mut one, commands);
    assert_has(&replies, &["highlight 8/8/8/3YYY2/", "Illegal move (", "telluser Hint: "]);
    assert_eq!(output(&mut other, commands), replies);
}

#[test]
fn the_engines_men_stay_hidden_until_the_game_ends() {
    let mut one = kriegspiel_after("post", "b1c3", "a7a6");
    let mut other = kriegspiel_after("post", "b1c3", "h7h6");
    assert_eq!(output(&mut one, "usermove g1f3"), output(&mut other, "usermove g1f3"));

    let revealed = output(&mut one, "result 0-1 {resigns}");
    assert_has(&revealed, &["telluser The hidden men: "]);
    assert_ne!(output(&mut other, "result 0-1 {resigns}"), revealed);
}

#[test]
fn a_secret_array_is_shown_only_when_both_are_set() {
    let mut one = engine("option Seed=1\npost\nvariant deployment");
    let mut other = engine("option Seed=2\npost\nvariant deployment");

    let first_man = "go\nusermove K@a8\nusermove K@b8\nlift _7";
    let replies = output(&mut one, first_man);
    assert_has(&replies, &["Illegal move (take a man from your hand", "highlight 1YYYYYYY/"]);
    assert_eq!(output(&mut other, first_man), replies);

    let other_men = ["Q@b8", "R@c8", "R@d8", "N@e8", "N@f8", "B@g8", "B@h8"].map(|drop| format!("usermove {drop}"));
    let revealed = output(&mut one, &other_men.join("\n"));
    assert_eq!(plies(&revealed).iter().filter(|ply| ply.contains('@') && ply.ends_with('1')).count(), 8);
    assert_ne!(output(&mut other, &other_men.join("\n")), revealed);
}

#[test]
fn a_man_of_a_secret_array_is_taken_back_and_placed_again() {
    let mut session = engine("variant deployment");
    let second_king = "Illegal move (take a man from your hand";
    assert!(!output(&mut session, "usermove K@a1\nremove\nusermove K@b1").contains("Illegal"));
    assert_has(&output(&mut session, "usermove K@c1"), &[second_king]);

    assert_eq!(output(&mut session, "force\nundo\nundo\nusermove K@b1\nusermove @@@@"), "");
    assert_has(&output(&mut session, "playother\nusermove K@c1"), &[second_king]);
}

#[test]
fn an_option_chooses_a_combination_and_the_true_game_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("true games.pgn");
    let mut session =
        engine(&format!("option Game=circe\noption Added Rules=doublemove\noption GameFile={}", path.display()));
    assert_has(&output(&mut session, "variant custom\nusermove e2e4\nusermove d2d4"), &["setup ("]);
    output(&mut session, "result 0-1 {resigns}\nnew");
    let games = json(&["pgn", path.to_str().unwrap()]);
    assert_eq!(games.as_array().unwrap().len(), 1);
    assert_eq!(games[0]["variant"], "circe+doublemove");
    assert_eq!(games[0]["result"], "0-1");
    assert_eq!(games[0]["steps"].as_array().unwrap().len(), 4);
}

/// An engine with its own data folder, which has been sent a script.
fn engine_with_data(folder: &TempDir, script: &str) -> Child {
    let mut command = command(&[]);
    command.env("XDG_DATA_HOME", folder.path()).env("APPDATA", folder.path());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "xboard\nnew\nsd 1\n{script}").unwrap();
    child
}

fn run_with_data(folder: &TempDir, script: &str) -> String {
    String::from_utf8(engine_with_data(folder, script).wait_with_output().unwrap().stdout).unwrap()
}

fn kept_games(folder: &TempDir) -> Vec<Value> {
    let path = folder.path().join("hensoku/xboard-games.pgn");
    json(&["pgn", path.to_str().unwrap()]).as_array().unwrap().clone()
}

#[test]
fn a_drawn_game_is_kept_once_and_whole_however_it_is_left() {
    let endings =
        ["result 0-1 {resigns}\nundo\nnew", "new", "quit", "force\nundo\nundo\nnew", "option GameFile=/\nnew", ""];
    for ending in endings {
        let folder = TempDir::new().unwrap();
        let said = run_with_data(&folder, &format!("variant circe\nforce\ne2e4\ne7e5\n{ending}"));
        assert_has(&said, &["telluser The true games are kept in ", "xboard-games.pgn"]);
        let games = kept_games(&folder);
        assert_eq!(games.len(), 1, "{ending}");
        assert_eq!(games[0]["steps"], serde_json::json!(["e2e4", "e7e5"]), "{ending}");
    }
}

#[cfg(unix)]
#[test]
fn a_drawn_game_is_kept_when_the_engine_is_interrupted() {
    let folder = TempDir::new().unwrap();
    let mut child = engine_with_data(&folder, "variant circe\ne2e4\nping 1");
    let _open_input = child.stdin.take();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap() == "pong 1"));
    // SAFETY: it only signals a child that has not been waited for.
    unsafe { libc::kill(child.id() as i32, libc::SIGINT) };
    assert!(child.wait().unwrap().success());
    assert_eq!(kept_games(&folder).len(), 1);
}

#[test]
fn a_drawn_game_is_kept_when_xboard_crashes_during_a_search() {
    let folder = TempDir::new().unwrap();
    let mut child = engine_with_data(&folder, "variant circe\npost\nsd 3\nping 1");
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap() == "pong 1"));
    drop(lines);
    writeln!(child.stdin.take().unwrap(), "e2e4").unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(kept_games(&folder)[0]["steps"][0], "e2e4");
}

#[test]
fn a_game_that_is_left_with_men_hidden_is_kept_sealed() {
    let folder = TempDir::new().unwrap();
    run_with_data(&folder, "variant krieg-spiel\nforce\ne2e4\ng8f6\nplayother");
    let text = std::fs::read_to_string(folder.path().join("hensoku/xboard-games.pgn")).unwrap();
    assert!(!text.contains("Nf6"), "{text}");
    assert_eq!(kept_games(&folder)[0]["steps"], serde_json::json!(["e2e4", "g8f6"]));
}

#[test]
fn of_two_engines_only_white_keeps_the_game() {
    let folder = TempDir::new().unwrap();
    let white = run_with_data(&folder, "variant circe\ncomputer\ngo");
    let black = run_with_data(&folder, &format!("variant circe\ncomputer\nusermove {}", plies(&white)[0]));
    assert_eq!(plies(&black).len(), 1);
    assert_eq!(kept_games(&folder).len(), 1);
}

#[test]
fn a_share_of_the_point_is_told_and_kept() {
    let folder = TempDir::new().unwrap();
    let fen = "5k*****/7****/8***/5K3**/10*/11/*4P5/**9/***8/****7/*****6 w - - 0 1";
    let said = run_with_data(&folder, &format!("variant glinski\nsetboard {fen}\nusermove f8f9\nresult 1-0"));
    assert_has(&said, &["1-0 {stalemate, 3/4-1/4}"]);
    assert_eq!(kept_games(&folder)[0]["result"], "3/4-1/4");
}

#[test]
fn whoever_has_seen_the_hidden_men_cannot_play_on() {
    let mut session = engine("variant krieg-spiel\nusermove b1c3\nusermove g1f3");
    assert_has(&output(&mut session, "go"), &["sides cannot be changed"]);
    assert_has(&output(&mut session, "computer"), &["sides cannot be changed"]);
    assert_has(&output(&mut session, "undo\nusermove a7a5"), &["Illegal move (it is not your turn)"]);
    assert_eq!(plies(&output(&mut session, "go")).first(), Some(&"@@@@"));

    output(&mut session, "result 0-1 {resigns}");
    for commands in ["playother\nusermove a2a3", "undo\nundo\ngo", "undo\nplayother"] {
        let reply = output(&mut session, commands);
        assert_has(&reply, &["You have seen the hidden men"]);
        assert!(plies(&reply).is_empty(), "{reply}");
    }
}

#[test]
fn an_array_cannot_be_changed_once_the_engines_has_been_seen() {
    let drops = ["K@a8", "Q@b8", "R@c8", "R@d8", "N@e8", "N@f8", "B@g8", "B@h8"].map(|drop| format!("usermove {drop}"));
    let mut session = engine(&format!("variant deployment\ngo\n{}", drops.join("\n")));
    assert_has(&output(&mut session, "remove"), &["that cannot be taken back", "move B@h8"]);
    assert_has(&output(&mut session, "usermove a7a6"), &["move "]);
}

#[cfg(unix)]
#[test]
fn the_launcher_hands_xboard_the_game_and_the_skill() {
    let arguments = ["xboard", "--variant", "circe", "--skill", "7", "--program", "echo", "--", "-mg", "2"];
    let flags = crate::program::output(&arguments);
    assert_has(&flags, &["-variant circe", "Game=circe,Skill Level=7", "-mg 2"]);
}

#[test]
fn the_launcher_says_what_it_cannot_do() {
    assert_has(&refusal(&["xboard", "--variant", "chakra"]), &["XBoard cannot show chakra", "hensoku serve"]);
    assert_has(&refusal(&["xboard", "--program", "no-such-board"]), &["cannot start no-such-board"]);
}

//! Analysing files, and solving.

use crate::program::{BAD_INPUT, assert_has, command, json, output, refusal, save};
use serde_json::Value;
use std::fs::read_to_string;
use tempfile::TempDir;

/// With a name that has to be escaped in SVG, a comment and a variation.
const SCHOLARS_MATE: &str = "[White \"<b>&\\\"\"]\n\n1. e4 {mine} e5 2. Qh5 Nc6 3. Bc4 Nf6 (3... g6) 4. Qxf7# 1-0\n";

/// One field of each item of a JSON array.
fn field_of_each(array: &Value, key: &str) -> Vec<Value> {
    array.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

#[test]
fn a_blunder_is_marked_in_pgn_json_and_svg() {
    let folder = TempDir::new().unwrap();
    let pgn = save(&folder, "in.pgn", SCHOLARS_MATE.repeat(2));
    let notes = save(&folder, "out.pgn", "");
    let svg = save(&folder, "out.svg", "");
    output(&["analyse", "--pgn", &pgn, "--nodes", "5000", "--out", &notes, "--svg", &svg]);

    let annotated = read_to_string(&notes).unwrap();
    let unwrapped = annotated.replace("(\n", "(").replace('\n', " ");
    assert_has(&unwrapped, &["{mine}", "Nf6 $4 {[%eval #1,", "Blunder. Best is", "(3... g6)"]);

    let picture = read_to_string(&svg).unwrap();
    assert_has(&picture, &["height=\"500\"", "&lt;b&gt;&amp;", "<title>blunder</title>", "</g>\n</svg>\n"]);

    // A second analysis replaces the notes of the first.
    assert_eq!(output(&["analyse", "--pgn", &notes, "--nodes", "5000"]), annotated);

    let games = json(&["analyse", "--pgn", &pgn, "--nodes", "5000"]);
    let turns = &games[1]["turns"];
    assert_eq!(turns[5]["mark"], "blunder");
    assert_eq!(turns[5]["score"]["mate"], -1);
    assert_eq!(turns[6]["analysis"]["bestmove"], "h5f7");
}

#[test]
fn odd_games_are_annotated_and_read_back() {
    let games = [
        ("dicecount", "roll2,a3,f3 roll1,e5 roll1,g4 roll1,a6"),
        ("progressive", "e4 f6,g5 a3,a4,a5"),
        ("refusal", "e4 accept e5 refuse f6 Qh5"),
        ("wellisch", "d1e1"),
        ("kriegspiel", "e4 d5 exd5"),
        ("deployment", "B@a1,B@b1"),
    ];
    let folder = TempDir::new().unwrap();
    let pgn = save(&folder, "in.pgn", games.map(|(name, steps)| format!("[Variant \"{name}\"]\n{steps} *\n")).concat());

    let annotated = output(&["analyse", "--pgn", &pgn, "--nodes", "20000"]);
    assert_has(&annotated.replace('\n', " "), &["roll1,a6 $4", "(2... roll1,Qh4#", "a3,a4,a5 $4"]);

    let steps_in = |path: &str| field_of_each(&json(&["pgn", path]), "steps");
    assert_eq!(steps_in(&save(&folder, "out.pgn", annotated)), steps_in(&pgn));
}

#[test]
fn a_bad_game_is_reported_and_the_next_is_analysed() {
    let folder = TempDir::new().unwrap();
    let pgn = save(&folder, "in.pgn", format!("1. e4 Ke7 *\n\n{SCHOLARS_MATE}"));

    let run = command(&["analyse", "--pgn", &pgn, "--depth", "1"]).output().unwrap();
    assert_eq!(run.status.code(), Some(BAD_INPUT));
    assert_has(&String::from_utf8(run.stdout).unwrap(), &["Qxf7#"]);
    assert_has(&String::from_utf8(run.stderr).unwrap(), &["game 1, line 1: illegal step 'Ke7'", "100% │"]);
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = TempDir::new().unwrap();
    let pgn = save(&folder, "in.pgn", SCHOLARS_MATE);
    let link = folder.path().join("link.pgn");
    std::fs::hard_link(&pgn, &link).unwrap();

    for flag in ["--out", "--svg"] {
        assert_has(&refusal(&["analyse", "--pgn", &pgn, flag, link.to_str().unwrap()]), &["would destroy"]);
    }
    assert_eq!(read_to_string(pgn).unwrap(), SCHOLARS_MATE);
}

#[test]
fn an_empty_or_unreadable_input_leaves_an_earlier_result_alone() {
    let folder = TempDir::new().unwrap();
    let empty = save(&folder, "empty", "\n");
    let unreadable = folder.path().to_str().unwrap();
    let earlier = save(&folder, "notes", SCHOLARS_MATE);

    for (flag, cause) in [("--pgn", "has no game"), ("--epd", "has no position")] {
        assert_has(&refusal(&["analyse", flag, &empty, "--out", &earlier]), &[cause]);
        assert_has(&refusal(&["analyse", flag, unreadable, "--out", &earlier]), &["cannot read"]);
        assert_eq!(read_to_string(&earlier).unwrap(), SCHOLARS_MATE);
    }
}

#[test]
fn too_large_a_hash_leaves_an_earlier_result_alone() {
    let folder = TempDir::new().unwrap();
    let pgn = save(&folder, "in.pgn", SCHOLARS_MATE);
    let earlier = save(&folder, "notes", SCHOLARS_MATE);

    assert_has(&refusal(&["analyse", "--pgn", &pgn, "--hash", "33000000", "--out", &earlier]), &["does not fit"]);
    assert_eq!(read_to_string(&earlier).unwrap(), SCHOLARS_MATE);
}

#[test]
fn files_saved_on_windows_give_the_same_games() {
    let folder = TempDir::new().unwrap();
    let read = |bytes: &[u8]| output(&["pgn", &save(&folder, "in.pgn", bytes)]);

    let plain = SCHOLARS_MATE.replace("<b>", "Réti");
    let expected = read(plain.as_bytes());
    assert_has(&expected, &["Réti"]);

    let windows = format!("\u{feff}{}", plain.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = plain.chars().map(|symbol| symbol as u8).collect();
    assert_eq!(read(windows.as_bytes()), expected);
    assert_eq!(read(&utf16), expected);
    assert_eq!(read(&latin1), expected);
}

#[test]
fn a_suite_is_scored() {
    let back_rank = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";
    let operations = ["bm Ra8#; id \"mate\";", "bm Ra2 a1a3;", "dm 1;", "am Ra8;", ""];
    let folder = TempDir::new().unwrap();
    let epd = save(&folder, "suite.epd", operations.map(|operations| format!("{back_rank} {operations}\r\n")).concat());

    let arguments = ["analyse", "--epd", &epd, "--depth", "3"];
    assert!(output(&arguments).ends_with("Solved: 2/4\n"));
    let solved: Vec<_> = field_of_each(&json(&arguments), "solved").iter().map(Value::as_bool).collect();
    assert_eq!(solved, [Some(true), Some(false), Some(true), Some(false), None]);
}

#[test]
fn solve_lists_every_key_once() {
    let two_rooks = "7k/8/6K1/8/8/8/8/RR6 w - -";
    assert_eq!(output(&["solve", "--fen", two_rooks, "--mate", "1"]), "key a1a8\nkey b1b8\n");

    // Two cells for the king times five files for the rook, or the king to f7: each in several orders.
    let one_rook = "7k/8/8/6K1/8/p7/P7/R7 w - -";
    let keys = output(&["solve", "--variant", "progressive", "--fen", one_rook, "--series", "3", "--mate", "1"]);
    assert_eq!(keys.lines().count(), 11, "{keys}");
}

#[test]
fn solve_says_why_it_has_no_key() {
    assert_eq!(output(&["solve", "--mate", "2"]), "There is no mate in 2.\n");
    assert_has(&output(&["solve", "--mate", "30", "--time", "0.05"]), &["incomplete"]);
    assert_has(&output(&["solve", "--prove", "--hash", "1"]), &["incomplete", "1 MB"]);
    assert_has(&refusal(&["solve", "--variant", "dice", "--mate", "1"]), &["has dice"]);
    assert_has(&refusal(&["solve", "--variant", "screen", "--prove"]), &["has secrets"]);
}

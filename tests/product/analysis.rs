//! Analysing files, and solving.

use crate::program::{assert_has, command, json, output, refusal, save};
use tempfile::TempDir;

const FOOL: &str = "[White \"<b>&\\\"\"]\n\n1. e4 {mine} e5 2. Qh5 Nc6 3. Bc4 Nf6 (3... g6) 4. Qxf7# 1-0\n";

#[test]
fn a_blunder_is_marked_in_pgn_json_and_svg() {
    let folder = TempDir::new().unwrap();
    let [pgn, notes, svg] =
        [("in.pgn", FOOL), ("out.pgn", ""), ("out.svg", "")].map(|(name, text)| save(&folder, name, text.repeat(2)));
    output(&["analyse", "--pgn", &pgn, "--nodes", "5000", "--out", &notes, "--svg", &svg]);
    let [text, picture] = [&notes, &svg].map(|path| std::fs::read_to_string(path).unwrap());
    assert_has(
        &text.replace("(\n", "(").replace('\n', " "),
        &["{mine}", "Nf6 $4 {[%eval #1,", "Blunder. Best is", "(3... g6)"],
    );
    assert_has(&picture, &["height=\"500\"", "&lt;b&gt;&amp;", "<title>blunder</title>", "</g>\n</svg>\n"]);
    assert_eq!(output(&["analyse", "--pgn", &notes, "--nodes", "5000"]), text);
    let turns = &json(&["analyse", "--pgn", &pgn, "--nodes", "5000"])[1]["turns"];
    assert_eq!(
        (&turns[5]["mark"], &turns[5]["score"]["mate"], &turns[6]["analysis"]["bestmove"]),
        (&"blunder".into(), &(-1).into(), &"h5f7".into())
    );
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
    let text = output(&["analyse", "--pgn", &pgn, "--nodes", "20000"]);
    assert_has(&text.replace('\n', " "), &["roll1,a6 $4", "(2... roll1,Qh4#", "a3,a4,a5 $4"]);
    let steps = |path: &str| {
        json(&["pgn", path]).as_array().unwrap().iter().map(|game| game["steps"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(steps(&save(&folder, "out.pgn", text)), steps(&pgn));
}

#[test]
fn a_bad_game_is_reported_and_an_input_is_never_overwritten() {
    let folder = TempDir::new().unwrap();
    let text = format!("1. e4 Ke7 *\n\n{FOOL}");
    let (pgn, link) = (save(&folder, "in.pgn", &text), folder.path().join("link.pgn"));
    let run = command(&["analyse", "--pgn", &pgn, "--depth", "1"]).output().unwrap();
    assert!(run.status.code() == Some(2) && String::from_utf8(run.stdout).unwrap().contains("Qxf7#"));
    assert_has(&String::from_utf8(run.stderr).unwrap(), &["game 1, line 1: illegal step 'Ke7'", "100% │"]);
    std::fs::hard_link(&pgn, &link).unwrap();
    for flag in ["--out", "--svg"] {
        assert_has(&refusal(&["analyse", "--pgn", &pgn, flag, link.to_str().unwrap()]), &["would destroy"]);
    }
    assert_eq!(std::fs::read_to_string(pgn).unwrap(), text);
}

#[test]
fn an_empty_or_unreadable_input_leaves_an_earlier_result_alone() {
    let folder = TempDir::new().unwrap();
    let (empty, earlier) = (save(&folder, "empty", "\n"), save(&folder, "notes", FOOL));
    for (flag, cause) in [("--pgn", "has no game"), ("--epd", "has no position")] {
        assert_has(&refusal(&["analyse", flag, &empty, "--out", &earlier]), &[cause]);
        assert_has(&refusal(&["analyse", flag, folder.path().to_str().unwrap(), "--out", &earlier]), &["cannot read"]);
        assert_eq!(std::fs::read_to_string(&earlier).unwrap(), FOOL);
    }
}

#[test]
fn files_saved_on_windows_give_the_same_games() {
    let (folder, clean) = (TempDir::new().unwrap(), FOOL.replace("<b>", "Réti"));
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let (utf16, latin): (Vec<u8>, Vec<u8>) =
        (windows.encode_utf16().flat_map(u16::to_le_bytes).collect(), clean.chars().map(|c| c as u8).collect());
    let read = |bytes: &[u8]| output(&["pgn", &save(&folder, "in.pgn", bytes)]);
    assert!([windows.as_bytes(), &utf16, &latin].iter().all(|bytes| read(bytes) == read(clean.as_bytes())));
    assert_has(&read(&latin), &["Réti"]);
}

#[test]
fn a_suite_is_scored() {
    let (folder, rook) = (TempDir::new().unwrap(), "6k1/5ppp/8/8/8/8/8/R3K3 w - -");
    let lines = ["bm Ra8#; id \"mate\";", "bm Ra2 a1a3;", "dm 1;", "am Ra8;", ""]
        .map(|operations| format!("{rook} {operations}\r\n"));
    let epd = save(&folder, "suite.epd", lines.concat());
    assert!(output(&["analyse", "--epd", &epd, "--depth", "3"]).ends_with("Solved: 2/4\n"));
    let solved = json(&["analyse", "--epd", &epd, "--depth", "3"])
        .as_array()
        .unwrap()
        .iter()
        .map(|line| line["solved"].as_bool())
        .collect::<Vec<_>>();
    assert_eq!(solved, [Some(true), Some(false), Some(true), Some(false), None]);
}

#[test]
fn solve_lists_every_key_once_or_says_why_not() {
    let rooks = ["solve", "--fen", "7k/8/6K1/8/8/8/8/RR6 w - -", "--mate", "1"];
    assert_eq!(output(&rooks), "key a1a8\nkey b1b8\n");
    // Two cells for the king times five files for the rook, or the king to f7: each in several orders.
    let series = output(&[
        "solve",
        "--variant",
        "progressive",
        "--fen",
        "7k/8/8/6K1/8/p7/P7/R7 w - -",
        "--series",
        "3",
        "--mate",
        "1",
    ]);
    assert_eq!(series.lines().count(), 11, "{series}");
    assert_eq!(output(&["solve", "--mate", "2"]), "There is no mate in 2.\n");
    assert_has(&output(&["solve", "--mate", "30", "--time", "0.05"]), &["incomplete"]);
    assert_has(&output(&["solve", "--prove", "--hash", "1"]), &["incomplete", "1 MB"]);
    assert_has(&refusal(&["solve", "--variant", "dice", "--mate", "1"]), &["has dice"]);
    assert_has(&refusal(&["solve", "--variant", "screen", "--prove"]), &["has secrets"]);
}

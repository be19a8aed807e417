//! Games that users define.

mod fairy;

use crate::program::{Session, assert_has, output, refusal, save};
use tempfile::TempDir;

/// With a letter beyond ASCII and a string of two lines, which encodings and line endings bear on.
const AMAZON: &str = r#"format = 1
name = "amazon"
title = "Amazône"
inherits = "chess"

[pieces.Q]
moves = """
Q
N"""
"#;

#[test]
fn files_saved_on_windows_give_the_same_game() {
    let folder = TempDir::new().unwrap();
    let rules = |bytes: &[u8]| output(&["rules", "--variant-file", &save(&folder, "my game.TOML", bytes)]);

    let expected = rules(AMAZON.as_bytes());
    assert_has(&expected, &["Amazône", "knight's leap"]);

    let windows = format!("\u{feff}{}", AMAZON.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(rules(windows.as_bytes()), expected);
    assert_eq!(rules(&utf16), expected);
}

#[test]
fn an_error_names_the_file_the_line_the_key_and_the_cause() {
    let folder = TempDir::new().unwrap();
    let cases = [
        ("strat = \"8/8 w\"", "line 3: key 'strat'", "did you mean start?"),
        ("[pieces.N]\nmoves = \"fX\"", "line 4: key 'pieces.N.moves'", "bad Betza"),
        ("start = \"4k3/8/4K3 w\"", "line 3: key 'start'", "3 ranks"),
        ("start = \"4k3/8/8/8/8/8/4R3/4K3 w\"", "line 3: key 'start'", "in check"),
        ("[board]\nfiles = 17", "line 4: key 'board.files'", "from 1 to 16"),
        ("[board]\nlevels = 5", "line 3: key 'board'", "limit of 256"),
        ("[board]\nfiles = 9", "line 2: key 'inherits'", "should have 9"),
        ("[rules]\ncirse = true", "line 4: key 'rules.cirse'", "did you mean circe"),
        ("[rules]\ncirce = true\natomic = true", "key 'rules.circe'", "cannot be combined"),
        ("format = 99", "line 3: key 'format'", "later version"),
        ("title = oops", "line 3: key 'title'", "not valid TOML"),
    ];
    for (text, place, cause) in cases {
        let path = save(&folder, "mine.toml", format!("name = \"mine\"\ninherits = \"chess\"\n{text}\n"));
        assert_has(&refusal(&["rules", "--variant-file", &path]), &["mine.toml", place, cause]);
    }
}

#[test]
fn a_cycle_of_inheritance_is_refused() {
    let folder = TempDir::new().unwrap();
    let a = save(&folder, "a.toml", "inherits = \"b\"");
    let b = save(&folder, "b.toml", "inherits = \"a\"");

    let message = refusal(&["variants", "--variant-file", &a, "--variant-file", &b]);
    assert_has(&message, &["line 1: key 'inherits'", "a inherits b inherits a"]);
}

#[test]
fn both_protocols_play_a_users_game() {
    let folder = TempDir::new().unwrap();
    let path = save(&folder, "amazon.toml", AMAZON);

    let mut uci = Session::start(&[]);
    uci.send("setoption name UCI_Variant value amazon+circe");
    uci.send(format!("setoption name VariantPath value {path}"));
    assert_has(&uci.ask("go perft 1", "Nodes"), &["d1c3", "Nodes searched: 22"]);

    let mut xboard = Session::start(&["--variant-file", &path]);
    let replies = xboard.ask("xboard\nprotover 2\nnew\nvariant amazon\nping 1", "pong");
    assert_has(&replies, &[",amazon", "piece Q& QN"]);
}

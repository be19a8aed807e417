use crate::program::{Session, assert_has, output, refusal, save};
use tempfile::TempDir;

const AMAZON: &str = "format = 1\nname = \"amazon\"\ntitle = \"Amazône\"\ninherits = \"chess\"\n\n[pieces.Q]\nmoves = \"\"\"\nQ\nN\"\"\"\n";

#[test]
fn files_saved_on_windows_give_the_same_game() {
    let (folder, windows) = (TempDir::new().unwrap(), format!("\u{feff}{}", AMAZON.replace('\n', "\r\n")));
    let rules = |bytes: &[u8]| output(&["rules", "--variant-file", &save(&folder, "my game.TOML", bytes)]);
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_has(&rules(AMAZON.as_bytes()), &["Amazône", "knight's leap"]);
    assert_eq!([rules(windows.as_bytes()), rules(&utf16)], [rules(AMAZON.as_bytes()), rules(AMAZON.as_bytes())]);
}

#[test]
fn an_error_names_the_file_the_line_the_key_and_the_cause() {
    let folder = TempDir::new().unwrap();
    let faults = [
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
    for (text, place, cause) in faults {
        let path = save(&folder, "mine.toml", format!("name = \"mine\"\ninherits = \"chess\"\n{text}\n"));
        assert_has(&refusal(&["rules", "--variant-file", &path]), &["mine.toml", place, cause]);
    }
    let [a, b] = [("a", "b"), ("b", "a")]
        .map(|(name, parent)| save(&folder, &format!("{name}.toml"), format!("inherits = \"{parent}\"")));
    assert_has(
        &refusal(&["variants", "--variant-file", &a, "--variant-file", &b]),
        &["line 1: key 'inherits'", "a inherits b inherits a"],
    );
}

#[test]
fn both_protocols_play_a_users_game() {
    let folder = TempDir::new().unwrap();
    let path = save(&folder, "amazon.toml", AMAZON);
    let commands =
        format!("setoption name UCI_Variant value amazon+circe\nsetoption name VariantPath value {path}\ngo perft 1");
    assert_has(&Session::start(&[]).ask(commands, "Nodes"), &["d1c3", "Nodes searched: 22"]);
    let replies =
        Session::start(&["--variant-file", &path]).ask("xboard\nprotover 2\nnew\nvariant amazon\nping 1", "pong");
    assert_has(&replies, &[",amazon", "piece Q& QN"]);
}

//! Endgame tables, and the basic endings that need none.

use crate::program::{Session, assert_has, json, output, refusal, save};
use serde_json::Value;
use tempfile::TempDir;

/// A board so small that its tables take milliseconds. The count of no progress is short enough to matter.
const SMALL: &str = r#"
format = 1
name = "small"
inherits = "chess"
start = "rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1"
castling = false
no_progress = 8
board = { files = 5, ranks = 5 }
"#;

/// One of the longest wins with a rook, in 16 moves.
const ROOK: &str = "8/8/8/8/8/2k5/1R6/K7 w - -";

struct Workplace {
    folder: TempDir,
    variant_file: String,
    tables: String,
}

impl Workplace {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let variant_file = save(&folder, "small.toml", SMALL);
        let tables = folder.path().join("tables").to_str().unwrap().into();
        Self { folder, variant_file, tables }
    }

    fn arguments<'a>(&'a self, command: &'a str, game: &'a str, rest: &[&'a str]) -> Vec<&'a str> {
        let folder_flag = if command == "tables" { "--out" } else { "--tables" };
        [&[command, "--variant-file", &self.variant_file, "--variant", game, folder_flag, &self.tables], rest].concat()
    }

    fn make(&self, game: &str, men: &str) -> String {
        output(&self.arguments("tables", game, &["--men", men]))
    }

    /// With one node, so that no ending is solved on the spot.
    fn analyse(&self, game: &str, fen: &str) -> Value {
        json(&self.arguments("analyse", game, &["--fen", fen, "--nodes", "1"]))
    }
}

#[test]
fn chess_tables_have_the_known_figures() {
    let place = Workplace::new();
    let summary = place.make("chess", "KPvK");
    for (ending, won, mate) in [("KQvK", "100.0%", "10"), ("KRvK", "100.0%", "16"), ("KPvK", "76.5%", "28")] {
        let row: Vec<&str> = summary.lines().find(|row| row.starts_with(ending)).unwrap().split_whitespace().collect();
        assert_eq!([row[2], row[5]], [won, mate], "{ending}");
    }

    let score = |fen: &str| place.analyse("chess", fen)["score"]["mate"].as_i64();
    assert_eq!(score(&format!("{ROOK} 69 1")), Some(16));
    assert_eq!(score(&format!("{ROOK} 70 1")), None);
    assert_eq!(score("k7/1r6/2K5/8/8/8/8/8 b"), Some(16));
    // Only a pawn's move is in time.
    let pressed = place.analyse("chess", "8/8/8/8/8/8/P7/K6k w - - 99 1");
    assert!(pressed["score"]["mate"].as_i64().unwrap() > 0 && pressed["exact"] == true);
    assert!(pressed["bestmove"].as_str().unwrap().starts_with("a2"));

    // With four men, the search comes upon the tables.
    let fen = "8/8/8/4k3/8/8/n7/R6K w";
    let searched = json(&place.arguments("analyse", "chess", &["--fen", fen, "--depth", "2"]));
    assert!(searched["score"]["mate"].as_i64().unwrap() > 0 && searched["exact"].is_null());
}

#[test]
fn tables_agree_with_a_search_for_mate() {
    let place = Workplace::new();
    for game in ["small", "small+circe", "small+alice", "small+doublemove", "small+3check"] {
        place.make(game, "KQvK");
        let mut engine = Session::start(&["--variant-file", &place.variant_file, "--tables", &place.tables]);
        engine.send(format!("setoption name UCI_Variant value {game}"));
        let mut mates = 0;
        for fen in ["k4/5/2K2/5/4Q w", "5/k4/5/2K2/3Q1 w", "4k/5/2K2/5/1Q3 w", "1k3/5/5/2K2/Q4 w"] {
            let mut mate_after = |go: &str| -> Option<u32> {
                let reply = engine.ask(format!("position fen {fen} - - 0 9\n{go}"), "bestmove");
                reply.rsplit_once("score mate ")?.1.split(' ').next()?.parse().ok()
            };
            let searched = mate_after("go mate 2");
            assert_eq!(mate_after("go nodes 1").filter(|&turns| turns <= 2), searched, "{game} {fen}");
            mates += usize::from(searched.is_some());
        }
        assert!(mates > 0 || game == "{game}");
    }
}

#[test]
fn with_dice_a_table_has_the_expected_share() {
    let place = Workplace::new();
    place.make("small+dice", "KRvK");
    let share = |clock: u16| {
        let analysis = place.analyse("small+dice", &format!("k4/5/1K3/5/4R w - - {clock} 1"));
        analysis["score"]["expectation"].as_f64().unwrap()
    };
    // On the last turn the rook is rolled and mates, or the game is drawn.
    assert_eq!(share(15), 0.75);
    assert!(share(13) > 0.75 && share(0) > share(13) && share(0) < 1.0);
}

#[test]
fn a_damaged_table_is_refused_and_made_again() {
    let place = Workplace::new();
    place.make("small", "KRvK");
    let path = place.folder.path().join("tables/KRvK.small.table");
    let whole = std::fs::read(&path).unwrap();
    let analyse = place.arguments("analyse", "small", &["--depth", "1"]);

    let mut damaged = whole.clone();
    damaged[whole.len() - 9] ^= 1;
    std::fs::write(&path, damaged).unwrap();
    assert_has(&refusal(&analyse), &["KRvK.small.table", "damaged"]);
    place.make("small", "KRvK");
    assert_eq!(std::fs::read(&path).unwrap(), whole);

    save(&place.folder, "small.toml", SMALL.replace("no_progress = 8", "no_progress = 9"));
    assert_has(&refusal(&analyse), &["other rules"]);
    assert_has(&refusal(&place.arguments("tables", "small", &["--men", "KRvK"])), &["other rules"]);
}

#[test]
fn what_cannot_have_a_table_is_refused_with_the_reason() {
    let place = Workplace::new();
    let cases = [
        ("progressive", "KQvK", "series grows"),
        ("kriegspiel", "KQvK", "secrets"),
        ("wellisch", "3", "more than two seats"),
        ("chess", "KQRBvKQRB", "MB of memory"),
        ("chess", "KXvK", "P N B R Q K"),
        ("chess", "QvK", "king"),
        ("chess", "KQK", "KQvKR"),
    ];
    for (game, men, reason) in cases {
        assert_has(&refusal(&place.arguments("tables", game, &["--men", men])), &[reason]);
    }
    assert!(!place.folder.path().join("tables").exists());
}

#[test]
fn basic_endings_need_no_tables() {
    let place = Workplace::new();
    let analyse = |game: &str, fen: &str, nodes: &str| {
        json(&["analyse", "--variant-file", &place.variant_file, "--variant", game, "--fen", fen, "--nodes", nodes])
    };
    assert_eq!(analyse("chess", ROOK, "2000")["score"]["mate"], 16);
    assert_eq!(analyse("small+progressive", "5/5/2k2/5/KQ3 w - - 0 2", "2000")["exact"], true);
    for drawn in ["k7/8/8/8/8/8/P7/K1B5 w", "8/8/3k4/8/8/8/8/KNN5 w"] {
        assert_eq!(analyse("chess", drawn, "100000")["score"]["cp"], 0, "{drawn}");
    }
    assert!(analyse("chess", "k7/8/8/8/8/8/P7/KB6 w", "2000")["score"]["cp"].as_i64().unwrap() > 200);
}

#[test]
fn what_is_cached_does_not_change_a_search_by_nodes() {
    let mut engine = Session::start(&[]);
    let mut search = |nodes: u32| {
        let reply = engine.ask(format!("ucinewgame\nposition fen {ROOK}\ngo nodes {nodes}"), "bestmove");
        (reply.contains("score mate"), reply.lines().last().unwrap().to_string())
    };
    let before = search(300);
    assert!(search(2000).0);
    assert_eq!(search(300), before);
    assert!(!before.0);
}

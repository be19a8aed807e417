//! The analysis of one position, as people read it.

use crate::program::{assert_has, json, output, save};
use serde_json::Value;
use tempfile::TempDir;

/// Pawns alone, and a seat that cannot move loses.
const NO_DRAWS: &str = r#"
format = 1
start = "ppppp/5/5/5/PPPPP w - - 0 1"
stalemate = "loss"

[board]
files = 5
ranks = 5

[pieces.P]
moves = "fmW fcF"
pawn = true
"#;

fn analysis(variant: &str, more: &[&str]) -> Value {
    json(&[&["analyse", "--variant", variant, "--nodes", "3000"], more].concat())
}

fn wdl(report: &Value) -> [u64; 3] {
    let wdl: [u64; 3] = serde_json::from_value(report["wdl"].clone()).unwrap();
    assert_eq!(wdl.iter().sum::<u64>(), 1000);
    wdl
}

#[test]
fn lines_are_ranked_in_san_with_their_chances() {
    let text = output(&["analyse", "--moves", "f3 e5 g4", "--depth", "3", "--lines", "3"]);
    assert_has(&text, &["    1    mate 1  100%    0%    0%  2... Qh4#\n    2 ", "\n    3 ", " 3. "]);
    assert!(text.ends_with("Best turn: Qh4# (mate 1 for Black)\n"), "{text}");
}

#[test]
fn series_are_numbered_as_their_players_write_them() {
    let numbers = |variant: &str, moves: &str| -> Vec<String> {
        let report = json(&["analyse", "--variant", variant, "--moves", moves, "--depth", "2", "--nodes", "50000"]);
        let words = report["lines"][0]["san"].as_str().unwrap().split(' ');
        words.filter(|word| word.ends_with('.')).take(2).map(String::from).collect()
    };
    assert_eq!(numbers("progressive", "e4"), ["2.", "3."]);
    assert_eq!(numbers("progressive", "e4 e5"), ["2...", "3."]);
    assert_eq!(numbers("doublemove", "e4,d4"), ["1...", "2."]);
}

#[test]
fn chances_follow_the_rules_of_the_game() {
    assert!(wdl(&analysis("chess", &[]))[1] > 3 * wdl(&analysis("crazyhouse", &[]))[1]);
    assert_eq!(wdl(&analysis("chess", &["--fen", "8/8/4k3/8/8/4P3/4K3/8 w"]))[2], 0, "a bare king cannot win");

    let [wins, _, losses] = wdl(&analysis("wellisch", &[]));
    assert!((250..400).contains(&wins) && losses > 550, "{wins} {losses}");

    let folder = TempDir::new().unwrap();
    let file = save(&folder, "race.toml", NO_DRAWS);
    assert_eq!(wdl(&analysis("race", &["--variant-file", &file]))[1], 0);

    let before_a_roll = output(&["analyse", "--variant", "dice", "--depth", "1"]);
    assert_has(&before_a_roll, &[" odds ", "\n50.0% ", "1. roll2,", "Over all rolls: "]);
}

#[test]
fn the_enemy_is_placed_by_what_the_mover_knows_and_nothing_else() {
    let enemy = |moves: &str| analysis("kriegspiel", &["--moves", moves])["enemy"].clone();
    let after_a_capture = enemy("e4 a6 Nf3 d5 exd5");
    assert_eq!(after_a_capture, enemy("e4 a6 h3 d5 exd5"));

    let chance_where = |key: &str, value: &str| -> f64 {
        let found = after_a_capture.as_array().unwrap().iter().filter(|found| found[key] == value);
        found.map(|found| found["chance"].as_f64().unwrap()).sum()
    };
    assert!((chance_where("cell", "d5") - 1.0).abs() < 1e-9);
    assert!((chance_where("man", "K") - 1.0).abs() < 1e-9);
    assert!((0.01..0.5).contains(&chance_where("cell", "f3")));
}

#[test]
fn a_bound_is_marked_in_a_suite_as_in_json() {
    let folder = TempDir::new().unwrap();
    let line = |file: usize| {
        format!("rnbqkbnr/pppppppp/8/8/8/8/{}1{}/RNBQKBNR w KQkq -\n", "P".repeat(file), "P".repeat(7 - file))
    };
    let epd = save(&folder, "suite.epd", String::from_iter((0..8).map(line)));

    // Only a search that is stopped at the right moment ends on a bound.
    for nodes in (500..20_000).step_by(250) {
        let arguments = ["analyse", "--epd", &epd, "--nodes", &nodes.to_string()];
        let reports = json(&arguments);
        let bounds = Vec::from_iter(reports.as_array().unwrap().iter().map(|report| report["lowerbound"] == true));
        if bounds.contains(&true) {
            assert_eq!(Vec::from_iter(output(&arguments).lines().map(|line| line.contains(" >="))), bounds);
            return;
        }
    }
    panic!("no search ended on a bound");
}

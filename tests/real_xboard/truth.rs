//! The true position, set beside XBoard's.

use crate::desk::HENSOKU;
use serde_json::Value;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

pub fn read_game(path: &Path) -> Value {
    let output = Command::new(HENSOKU).arg("pgn").arg(path).arg("--json").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice::<Value>(&output.stdout).unwrap()[0].take()
}

/// The symbols of a FEN's rows, by file and by rank from the bottom.
pub fn symbols(rows: &str) -> BTreeMap<(usize, usize), char> {
    let mut found = BTreeMap::new();
    for (rank, row) in rows.split(['[', ' ']).next().unwrap().split('/').rev().enumerate() {
        let mut file = 0;
        for run in row.replace('~', "").as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
            found.extend(run[0].is_ascii_alphabetic().then_some(((file, rank), char::from(run[0]))));
            file += String::from_utf8_lossy(run).parse().unwrap_or(1);
        }
    }
    found
}

fn final_men(game: &str, record: &Value) -> Vec<Value> {
    let mut steps: Vec<&str> = record["steps"].as_array().unwrap().iter().map(|step| step.as_str().unwrap()).collect();
    // A move that awaits its answer is on the screen.
    steps.extend(game.contains("refusal").then_some("accept"));
    let moves: String = steps.iter().map(|step| format!("usermove {step}\n")).collect();
    let fen = record["fen"].as_str().unwrap();
    let script = format!("xboard\naccepted hensoku\nvariant {game}\nforce\nsetboard {fen}\n{moves}show\n");
    let mut engine = Command::new(HENSOKU).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    engine.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    let output = String::from_utf8(engine.wait_with_output().unwrap().stdout).unwrap();
    let position: Value = serde_json::from_str(output.split_once("position ").unwrap().1).unwrap();
    position["men"].as_array().unwrap().clone()
}

/// Where the manual says that a man is drawn.
fn square(game: &str, man: &Value) -> (usize, usize) {
    let cell = man["cell"].as_str().unwrap();
    let (level, cell) = cell.split_at(cell.find(char::is_alphabetic).unwrap());
    let pane = level.parse().unwrap_or(man["board"].as_u64().unwrap() as usize) - 1;
    let (file, rank) = (usize::from(cell.as_bytes()[0] - b'a'), cell[1..].parse::<usize>().unwrap() - 1);
    match game.contains("glinski") {
        true => (file - usize::from(file > 9), rank + 5usize.saturating_sub(file)),
        false => (file + pane % 2 * 8, rank + pane / 2 * 8),
    }
}

/// The same squares hold the same colours, and each picture stands for one sort of man. `viewer` is whether a person who
/// sees only its own men is Black.
pub fn assert_same_board(game: &str, record: &Value, xboards_fen: &str, viewer: Option<bool>) {
    let shown = symbols(xboards_fen.lines().find(|line| line.matches('/').count() > 3).unwrap());
    let (mut colours, mut sorts, mut pictures) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
    for man in final_men(game, record) {
        let is_black = ["Black", "West", "East"].contains(&man["army"].as_str().unwrap());
        if viewer.is_some_and(|viewer| viewer != is_black) {
            continue;
        }
        colours.insert(square(game, &man), is_black);
        let marks = man["text"].as_str().unwrap().matches(['!', '^']).count();
        let sort = format!("{} {} {marks}", man["piece"], man["facing"]);
        let picture = shown.get(&square(game, &man)).map(char::to_ascii_uppercase);
        let is_consistent = *sorts.entry(picture).or_insert(sort.clone()) == sort
            && *pictures.entry(sort).or_insert(picture) == picture;
        assert!(is_consistent, "{game}: {man} is drawn as {picture:?} in {xboards_fen} after {}", record["steps"]);
    }
    let shown: BTreeMap<_, _> = shown.into_iter().map(|(square, letter)| (square, letter.is_lowercase())).collect();
    assert!(shown == colours, "{game}: {xboards_fen} after {}", record["steps"]);
}

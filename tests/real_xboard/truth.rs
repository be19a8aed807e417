//! The true position, set beside XBoard's.

use crate::board::{Colour, Square, letters};
use crate::desktop::HENSOKU;
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// The side of a level or of a second board, in the games that have them. XBoard has room for two in a row.
const PANE_SIZE: i32 = 8;
/// In Gliński's game: the index of the file f, and of the letter j, which no file has.
const MIDDLE_FILE: i32 = 5;
const SKIPPED_LETTER: i32 = 9;

#[derive(Deserialize)]
struct Position {
    men: Vec<Man>,
}

#[derive(Debug, Deserialize)]
struct Man {
    army: String,
    piece: char,
    cell: String,
    text: String,
    facing: u8,
    board: i32,
}

impl Man {
    fn colour(&self) -> Colour {
        if ["Black", "West", "East"].contains(&self.army.as_str()) { Colour::Black } else { Colour::White }
    }

    /// All that its picture has to tell.
    fn look(&self) -> String {
        let marks = self.text.matches(['!', '^']).count();
        format!("{} {} {marks}", self.piece, self.facing)
    }

    /// Where the manual says that it is drawn.
    fn square(&self, game: &str) -> Square {
        let (level, cell) = self.cell.split_at(self.cell.find(char::is_alphabetic).unwrap());
        let letter = i32::from(cell.as_bytes()[0] - b'a');
        let rank = cell[1..].parse::<i32>().unwrap() - 1;
        if game.contains("glinski") {
            let file = if letter > SKIPPED_LETTER { letter - 1 } else { letter };
            return Square { file, rank: rank + (MIDDLE_FILE - file).max(0) };
        }
        let pane = level.parse().unwrap_or(self.board) - 1;
        Square { file: letter + pane % 2 * PANE_SIZE, rank: rank + pane / 2 * PANE_SIZE }
    }
}

/// The first game of a PGN file, as `hensoku pgn --json` has it.
pub fn read_game(path: &Path) -> Value {
    let output = Command::new(HENSOKU).arg("pgn").arg(path).arg("--json").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice::<Value>(&output.stdout).unwrap()[0].take()
}

fn final_men(game: &str, saved: &Value) -> Vec<Man> {
    let fen = saved["fen"].as_str().unwrap();
    let mut script = format!("xboard\naccepted hensoku\nvariant {game}\nforce\nsetboard {fen}\n");
    for step in saved["steps"].as_array().unwrap() {
        script += &format!("usermove {}\n", step.as_str().unwrap());
    }
    // A move that awaits its answer is on the screen.
    if game.contains("refusal") {
        script += "usermove accept\n";
    }
    script += "show\n";

    let mut engine = Command::new(HENSOKU).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    engine.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    let output = String::from_utf8(engine.wait_with_output().unwrap().stdout).unwrap();
    let (_, position) = output.split_once("position ").unwrap();
    serde_json::from_str::<Position>(position).unwrap().men
}

/// The same squares hold the same colours, and pictures and looks match one to one. A `viewer` sees only its own men.
pub fn assert_same_board(game: &str, saved: &Value, xboards_fen: &str, viewer: Option<Colour>) {
    let shown = letters(xboards_fen.lines().find(|line| line.matches('/').count() > 3).unwrap());
    let context = format!("{xboards_fen} after {}", saved["steps"]);

    let mut true_colours = BTreeMap::new();
    let mut looks_by_picture = BTreeMap::new();
    let mut pictures_by_look = BTreeMap::new();
    for man in final_men(game, saved) {
        if viewer.is_some_and(|viewer| viewer != man.colour()) {
            continue;
        }
        let square = man.square(game);
        true_colours.insert(square, man.colour());

        let picture = shown.get(&square).map(char::to_ascii_uppercase);
        let has_one_look = *looks_by_picture.entry(picture).or_insert(man.look()) == man.look();
        let has_one_picture = *pictures_by_look.entry(man.look()).or_insert(picture) == picture;
        assert!(has_one_look && has_one_picture, "{game}: {man:?} is drawn as {picture:?} in {context}");
    }

    let shown_colours: BTreeMap<_, _> =
        shown.into_iter().map(|(square, letter)| (square, Colour::of_letter(letter))).collect();
    assert!(shown_colours == true_colours, "{game}: {context}");
}

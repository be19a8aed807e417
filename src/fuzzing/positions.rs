//! FEN, and steps in any notation. An input's first line names the game.

use super::Target;
use super::exercise::exercise;
use super::starts::{Start, random_playout};
use hensoku_core::game::Game;

/// A FEN.
pub const POSITIONS: Target =
    Target { name: "positions", examples: fen_examples, check: |input| check_in_game(input, read_fen) };

/// Steps from the start.
pub const STEPS: Target =
    Target { name: "steps", examples: step_examples, check: |input| check_in_game(input, read_steps) };

/// The steps of random play that reach an opening, a middlegame and an ending.
const PLAYOUT_LENGTHS: [usize; 3] = [3, 41, 150];

/// Tables of positions that random play seldom reaches. Their first columns are the game and the FEN.
const RARE_POSITIONS: [&str; 2] =
    [include_str!("../../positions/cases.tsv"), include_str!("../../positions/rules.tsv")];

fn example(name: &str, text: &str) -> Vec<u8> {
    format!("{name}\n{text}").into()
}

fn random_games() -> impl Iterator<Item = Game> {
    Start::for_examples().flat_map(|start| PLAYOUT_LENGTHS.map(|steps| random_playout(start.game(), steps)))
}

fn fen_examples() -> Vec<Vec<u8>> {
    let mut examples: Vec<_> = random_games().map(|game| example(&game.variant.name(), &game.fen())).collect();
    for row in RARE_POSITIONS.iter().flat_map(|table| table.lines().skip(1)) {
        if let [name, fen, ..] = row.split('\t').collect::<Vec<_>>()[..] {
            examples.push(example(name, fen));
        }
    }
    examples
}

/// Each game as coordinates and in SAN.
fn step_examples() -> Vec<Vec<u8>> {
    let mut examples = Vec::new();
    for game in random_games() {
        let name = game.variant.name();
        let start = game.truncated(0);
        let steps = game.steps_in(0..game.played());
        examples.push(example(&name, &start.turn_texts(&steps).join(" ")));
        examples.push(example(&name, &start.san_turns(&steps).join(" ")));
    }
    examples
}

/// `read` says whether the text has led to a position.
fn check_in_game(input: &[u8], read: fn(&mut Game, &str) -> bool) {
    let input = String::from_utf8_lossy(input);
    let Some((name, text)) = input.split_once('\n') else { return };
    let Some(start) = Start::named(name) else { return };

    let mut game = start.game().clone();
    if read(&mut game, text) {
        exercise(&game, start.evaluator());
    }
}

fn read_fen(game: &mut Game, fen: &str) -> bool {
    game.set_fen(fen).is_ok()
}

/// Bad steps are skipped, so that the rest are read in positions that the mutation has changed.
fn read_steps(game: &mut Game, text: &str) -> bool {
    let mut has_played = false;
    for word in text.split([' ', ',']) {
        has_played |= game.play_text(word).is_ok();
    }
    has_played
}

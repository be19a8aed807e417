//! OpenBench's contract for an engine. `bench` is tested with the other commands.

use crate::program::{assert_has, output, refusal, save};
use hensoku::Game;
use std::collections::BTreeSet;
use tempfile::TempDir;

fn genfens(line: &str) -> Vec<String> {
    let printed = output(&[line, "quit"]);
    printed.lines().map(|line| line.strip_prefix("info string genfens ").unwrap().into()).collect()
}

#[test]
fn genfens_writes_unlike_playable_positions_that_follow_from_the_seed() {
    let fens = genfens("genfens 6 seed 18446744073709551615 book None ");
    assert_eq!(BTreeSet::from_iter(&fens).len(), 6);
    for fen in &fens {
        assert_eq!(fen.split(' ').count(), 6, "{fen}");
        let mut game = Game::new("chess").unwrap();
        game.set_fen(fen).unwrap();
        assert_eq!(game.result(), None, "{fen}");
    }

    assert_eq!(genfens("genfens 6 seed 18446744073709551615 book None"), fens);
    assert_ne!(genfens("genfens 6 seed 2 book None"), fens);
}

#[test]
fn genfens_plays_on_from_a_book_in_the_game_that_is_named() {
    let folder = TempDir::new().unwrap();
    let book = save(&folder, "book.epd", "4k3/pp6/8/8/8/8/PP6/4K3 w - - 0 1\n");
    let printed = output(&["genfens", "3", "--book", &book, "--variant", "chess960", "--turns", "3"]);
    assert_eq!(printed.lines().count(), 3);
    for line in printed.lines() {
        let (men, rest) = line.strip_prefix("info string genfens ").unwrap().split_once(' ').unwrap();
        assert_eq!(men.matches(char::is_alphabetic).count(), 6, "{line}");
        assert!(rest.starts_with("b "), "{line}");
    }
}

#[test]
fn genfens_names_what_is_wrong() {
    assert_has(&refusal(&["genfens 2 seed 1 book missing.epd", "quit"]), &["missing.epd"]);
    assert_has(&refusal(&["genfens 2 seed 1 book None variant glinsky", "quit"]), &["glinski"]);
}

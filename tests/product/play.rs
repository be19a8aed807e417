//! `hensoku play`, through a pipe.

use crate::program::{assert_has, command, json, save};
use hensoku_engine::testing::sample_games;
use rayon::prelude::*;
use std::io::Write;
use std::process::Stdio;
use tempfile::TempDir;

/// All that a game prints, on standard output and then on standard error. `variables` are set in its environment.
fn play_with(variables: &[&str], arguments: &[&str], input: &str) -> String {
    let mut command = command(&[&["play", "--nodes", "2000", "--seed", "1"], arguments].concat());
    command.env_remove("NO_COLOR").envs(variables.iter().map(|name| (name, "1")));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn play(arguments: &[&str], input: &str) -> String {
    play_with(&["NO_COLOR"], arguments, input)
}

#[test]
fn a_game_is_played_taken_back_saved_and_loaded() {
    let folder = TempDir::new().unwrap();
    let pgn = save(&folder, "my games.pgn", "1. d4 *");
    let text = play(&["--moves", "f3 e5"], &format!("Ke9\r\na3 a6\ng4\nundo\nhint\nsave {pgn}\nresign\ne4\n"));
    assert_has(
        &text,
        &["Black: Qh4#", "0-1 {checkmate}", "Hint: ", "0-1 {resignation}", "illegal step 'Ke9'", "more than your turn"],
    );
    assert_eq!(json(&["pgn", &pgn]).as_array().unwrap().len(), 2);
    assert_has(&play(&[], &format!("load \"{pgn}\"\nfen\n")), &["4p3/8/5P2/PPPPP1PP/RNBQKBNR w"]);
}

#[test]
fn the_engine_takes_the_seat_that_is_left_at_the_skill_that_is_set() {
    let game = |skill: &str| play(&["--seat", "none", "--skill", skill, "--variant", "mini5x6"], "");
    let weak_game = game("0");
    assert_eq!(game("0"), weak_game);
    assert_ne!(game("20"), weak_game);
    assert_has(&play(&["--seat", "black", "--fen", "7k/8/6K1/8/8/8/8/R7 w"], ""), &["White: Ra8#"]);
}

#[test]
fn games_of_many_kinds_can_be_played_through_a_pipe() {
    sample_games(45).par_iter().for_each(|name| {
        let text = play_with(&["CLICOLOR_FORCE"], &["--variant", name], "moves\nhint\ngo\ngo\nundo\nfen\n");
        // A lucky roll mates at once.
        let text = text.replace("error: the game is over", "");
        assert!(text.contains("Hint: "), "{name}: {text}");
        assert!(text.contains("\x1b["), "{name}: {text}");
        assert!(!text.contains("error: "), "{name}: {text}");
    });
    assert!(!play_with(&["CLICOLOR_FORCE", "NO_COLOR"], &[], "e4\n").contains('\x1b'));
}

#[test]
fn games_that_look_the_same_are_shown_the_same() {
    let input = "moves\nhint\nfen\nexf5\nKe9\nNc3xd5\nboard\nhint\nmoves\n";
    let after_moves = |moves| play(&["--variant", "kriegspiel", "--moves", moves], input);
    let shown = after_moves("e4 a6");
    assert_eq!(after_moves("e4 Nf6"), shown);
    assert_has(&shown, &["the umpire says that e4f5 is illegal", "8/8/8/8/4P3/8/PPPP1PPP/RNBQKBNR w"]);
    assert_has(
        &play(&["--variant", "kriegspiel", "--moves", "e4 d5"], "exd5\nresign\n"),
        &["pawn taken on d5", "Black: has moved", " k "],
    );

    let after_array = |array| play(&["--variant", "deployment", "--moves", array], "hint\nK@a8\nK@a1\nfen\nmoves\n");
    assert_eq!(
        after_array("B@c1,B@f1,K@e1,Q@d1,R@a1,R@h1,N@b1,N@g1"),
        after_array("B@a1,B@b1,K@c1,Q@d1,R@e1,R@f1,N@g1,N@h1")
    );
}

#[test]
fn a_secret_array_is_arranged_in_any_order() {
    let text = play(&["--variant", "deployment"], "N@h1 R@a1\nB@b1,B@d1\nK@h1\nn@g1 q@f1 r@e1 n@d1 b@c1 b@b1\nfen\n");
    assert_has(&text, &["do not allow 'B@d1'", "Black: has set up", "/PPPPPPPP/RBBNRQNK w"]);
}

#[test]
fn a_game_is_added_only_to_pgn() {
    let folder = TempDir::new().unwrap();
    let others: [&[u8]; 4] = [b"hensoku-net 2\n\0", b"1. Buy milk\n* eggs", b"[remote \"origin\"]\n", b"{\"a\": 1}"];
    for content in others {
        let path = save(&folder, "other", content);
        assert_has(&play(&[], &format!("save {path}\n")), &["it is not a PGN file"]);
        assert_eq!(std::fs::read(path).unwrap(), content);
    }
}

#[test]
fn a_saved_game_comes_back_with_its_result_and_its_seats() {
    let folder = TempDir::new().unwrap();
    let pgn = save(&folder, "game.pgn", "");
    play(&["--seat", "all"], &format!("e4\nresign\nsave {pgn}\n"));
    assert_has(&play(&[], &format!("load {pgn}\n")), &["The game is over: 1-0 {resignation}"]);

    play(&["--seat", "black", "--moves", "e4"], &format!("save {pgn}\n"));
    assert!(play(&[], &format!("load {pgn}\n")).trim_end().ends_with("Black to move."));
}

#[test]
fn neither_a_save_nor_a_take_back_gives_a_secret_away() {
    let folder = TempDir::new().unwrap();
    for (game, seat, first) in [("kriegspiel", "white", "e4"), ("deployment", "black", "")] {
        let pgn = save(&folder, "game.pgn", "");
        // An array that has not been accepted is proposed afresh.
        let last_board = |text: &str| text.rsplit_once("\n 7 ").unwrap().1.replace("> ", "");
        let saved = play(&["--variant", game, "--seat", seat], &format!("{first}\nsave {pgn}\nboard\n"));
        assert_eq!(last_board(&play(&[], &format!("load {pgn}\n"))), last_board(&saved));

        let text = std::fs::read_to_string(&pgn).unwrap();
        let (_, movetext) = text.rsplit_once("\n\n").unwrap();
        assert!(movetext.chars().all(|symbol| symbol.is_ascii_hexdigit() || "{} *\n".contains(symbol)), "{text}");
        assert_eq!(crate::program::output(&["pgn", &pgn]).trim(), text.trim());

        let (start, _) = text.rsplit_once('}').unwrap();
        let cut = save(&folder, "cut.pgn", format!("{}}} *", &start[..start.len() - 4]));
        assert_has(&play(&[], &format!("load {cut}\n")), &["its sealed moves are damaged"]);
    }

    let pgn = save(&folder, "game.pgn", "");
    let text = play(&["--variant", "kriegspiel"], &format!("e4\nresign\nundo\nsave {pgn}\nload {pgn}\nundo\n"));
    assert_eq!(text.matches("have been shown").count(), 2, "{text}");
    assert_has(&play(&["--variant", "deployment", "--seat", "black"], "done\nundo\n"), &["have been shown"]);
}

#[test]
fn a_shuffled_game_starts_from_a_random_array_unless_one_is_given() {
    const USUAL: &str = "rnbqkbnr/";
    for game in ["chess960", "chess960+atomic"] {
        let shuffled = play(&["--variant", game], "fen\n");
        assert!(!shuffled.contains(USUAL), "{shuffled}");
        assert_eq!(play(&["--variant", game], "fen\n"), shuffled);
        assert_has(&play(&["--variant", game, "--moves", "e4"], "fen\n"), &[USUAL]);
    }

    let folder = TempDir::new().unwrap();
    let pgn = save(&folder, "game.pgn", "");
    let saved = play(&["--variant", "chess960"], &format!("e4\nsave {pgn}\nfen\n"));
    assert_has(&play(&[], &format!("load {pgn}\nfen\n")), &[saved.lines().last().unwrap()]);
}

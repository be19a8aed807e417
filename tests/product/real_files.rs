//! Files as people really save them, and games that end as other programs end them.

use crate::program::{BAD_INPUT, assert_has, command, output, refusal, save};
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::pgn::read_epd;
use hensoku_core::variant::Catalogue;
use serde_json::Value;
use std::io::{self, ErrorKind};
use tempfile::TempDir;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/real-files");

/// The moves of each game that `hensoku pgn` has written, without numbers, notes or result.
fn main_lines(pgn: &str) -> Vec<String> {
    pgn.trim().split("\n\n").filter(|part| !part.starts_with('[')).map(main_line).collect()
}

fn main_line(movetext: &str) -> String {
    let mut depth = 0;
    let mut outside_notes = String::new();
    for c in movetext.chars() {
        match c {
            '{' | '(' => depth += 1,
            '}' | ')' => depth -= 1,
            _ if depth == 0 => outside_notes.push(c),
            _ => {}
        }
    }
    let moves: Vec<&str> =
        outside_notes.split_whitespace().filter(|word| word.starts_with(char::is_alphabetic)).collect();
    moves.join(" ")
}

/// Whether each position of `analyse --json` is solved, or its result if the line asks for nothing.
fn verdicts(json: &str) -> Vec<String> {
    let verdict = |position: &Value| match position["solved"].as_bool() {
        Some(true) => "solved".into(),
        Some(false) => "missed".into(),
        None => position["result"].as_str().unwrap().to_string(),
    };
    serde_json::from_str::<Vec<Value>>(json).unwrap().iter().map(verdict).collect()
}

fn rewritten(pgn: &str) -> String {
    let folder = TempDir::new().unwrap();
    output(&["pgn", &save(&folder, "game.pgn", pgn)])
}

fn game_at(variant: &str, fen: &str) -> Game {
    let mut game = Game::new(Catalogue::default().load(variant, false).unwrap());
    game.set_fen(fen).unwrap();
    game
}

#[test]
fn each_file_is_read_as_expected() {
    for row in include_str!("../real-files/expected.tsv").lines().skip(1) {
        let [file, arguments, statuses, entries, ..] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let path = format!("{FOLDER}/{file}");
        let arguments: Vec<&str> = arguments.split(' ').map(|word| if word == "FILE" { &path } else { word }).collect();
        let run = command(&arguments).output().unwrap();
        let status = run.status.code().unwrap().to_string();
        assert!(statuses.contains(&status), "{file}: {}", String::from_utf8_lossy(&run.stderr));

        if !entries.is_empty() {
            let printed = String::from_utf8(run.stdout).unwrap();
            let found = if file.ends_with(".pgn") { main_lines(&printed) } else { verdicts(&printed) };
            assert_eq!(found.join(" | "), entries, "{file}");
        }
    }
}

#[test]
fn what_is_read_survives_writing() {
    let files: [(&str, &[&str]); 9] = [
        ("shuffled-written-back", &["[Variant \"chess960\"]", "NRKBQNBR w HBhb "]),
        ("shuffled-caparandom", &["[Variant \"caparandom\"]", " w IAia "]),
        ("variant-written-back", &["[Variant \"Three-check\"]", "[Variant \"fischerandom\"]"]),
        ("signs-draw-offer", &["c6 {draw offer} 3."]),
        ("signs-printed", &["Qh5 $40 g6 $7 4. Qf3 $36"]),
        ("result-double-forfeit", &["[Result \"0-0\"]", "Bg7 *"]),
        ("result-joined", &["Nxh4 1-0"]),
        ("result-then-comment", &["Nxh4 {Black resigns} 1-0"]),
        ("pasted-tag-quotes", &["[Round \"3\"]", "[Annotator \"A\"]"]),
    ];
    for (file, parts) in files {
        let written = output(&["pgn", &format!("{FOLDER}/{file}.pgn")]);
        assert_has(&written, parts);
        assert_eq!(rewritten(&written), written);
    }
}

#[test]
fn other_spellings_of_the_same_kinds_are_read() {
    let promoting = "[FEN \"k2r4/4P3/8/8/8/8/8/4K3 w - - 0 1\"]\n";
    let games = [
        (format!("{promoting}1. e8(N) *"), "1. e8=N *"),
        (format!("{promoting}1. exd=Q+ *"), "1. exd8=Q+ *"),
        ("1. e4 (N) e5 (!) [] 2. Nf3 +– (⌓2. d4) ½–½".into(), "1. e4 $146 e5 $1 $7 2. Nf3 $18 ( {⌓} 2. d4) 1/2-1/2"),
        ("[pgn]1. e4[/pgn] [PGN]1. d4[/PGN]".into(), "\n1. d4 *"),
        ("[Result \"0-0\"]\n1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4. 0-0 d6 0-0".into(), "4. O-O d6 *"),
        ("[Variant \"grand\"]\n1. e4 e5 2. Nc3 Nc6 *".into(), "1. e5 e6 2. Nc4 Nc7 *"),
        ("[FEN \"r2k3r/8/8/8/8/8/8/R3K2R w KQkq - 0 1\"]\n1. Ra2 *".into(), "R3K2R w KQ - "),
    ];
    for (pgn, part) in games {
        assert_has(&rewritten(&pgn), &[part]);
    }
}

#[test]
fn a_message_names_the_tag_that_is_to_blame() {
    for (file, cause) in [("message-drops", "no Variant tag"), ("message-wrong-start", "FEN tag")] {
        let run = command(&["pgn", &format!("{FOLDER}/{file}.pgn")]).output().unwrap();
        assert_eq!(run.status.code(), Some(BAD_INPUT));
        assert_has(&String::from_utf8_lossy(&run.stderr), &[cause]);
    }
}

#[test]
fn a_fen_is_read_from_a_web_address_or_a_word_processor() {
    let fen = "1r2k3/8/8/8/8/8/5PPP/6K1 b - - 0 30";
    let addresses = [
        fen.replace(' ', "_"),
        format!("https://example.org/analysis/standard/{}?color=black", fen.replace(' ', "_")),
        format!("https://example.org/analysis?fen={}&flip=1", fen.replace(' ', "+").replace('/', "%2F")),
        fen.replace(' ', "%20"),
        fen.replace('-', "–"),
    ];
    for address in addresses {
        assert_eq!(game_at("chess", &address).fen(), fen);
    }
}

#[test]
fn a_long_line_of_a_suite_spoils_no_other_unless_it_is_endless() {
    let text = format!("8/8 w - -\n{}\n8/8 b - -\n", "x".repeat(3 << 20));
    let [Ok(_), Err(error), Ok(last)] = &read_epd(text.as_bytes()).collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!(error.kind(), ErrorKind::FileTooLarge);
    assert_has(&error.to_string(), &["line 2"]);
    assert_eq!(last.line, 3);

    let refusals: Vec<bool> = read_epd(io::repeat(b'x')).map(|item| item.is_err()).collect();
    assert_eq!(refusals, [true]);
}

#[test]
fn a_game_with_its_own_army_can_only_come_first() {
    for name in ["capablanca+jetan", "chess+jetanfree", "chess+ploy"] {
        assert_has(&refusal(&["rules", name]), &["only the first name"]);
    }
}

#[test]
fn only_a_side_that_could_still_win_wins_on_time() {
    for row in include_str!("../../positions/material.tsv").lines().skip(1) {
        let [variant, fen, winners, result, _] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let game = game_at(variant, fen);
        assert_eq!(game.outcome().map_or("*", |outcome| outcome.reason), result, "{row}");

        for (side, letter) in [(Army::WHITE, 'w'), (Army::BLACK, 'b')] {
            let outcome = game.loss_on_time(side.opponent(), "time");
            assert_eq!(outcome != game.draw("time"), winners.contains(letter), "{row}");
        }
    }
}

#[test]
fn a_comment_between_games_goes_to_the_one_that_it_is_about() {
    let folder = TempDir::new().unwrap();
    let games = "[Event \"a\"]\n1. e4 1-0\n\n{after a}\n\n[Event \"b\"]\n1. d4 *\n\n{over c}\n[Event \"c\"]\n1. c4 *\n\n\
                 {before d}\n\n1. f4 *\n\n; after d\n";
    let written = output(&["pgn", &save(&folder, "games.pgn", games)]);
    assert_has(&written, &["1. e4 {after a} 1-0", "\n1. d4 *", "{over c} 1. c4 *", "{before d} 1. f4 {after d} *"]);
}

#[test]
fn a_packed_file_or_a_document_is_called_that() {
    let folder = TempDir::new().unwrap();
    let packed = save(&folder, "games.pgn.zst", b"\x28\xb5\x2f\xfd\x04\x58");
    assert_has(&refusal(&["pgn", &packed]), &["games.pgn.zst: it is packed with zstd"]);
    let document = save(&folder, "suite.epd", "{\\rtf1\\ansi 7k/8/8/8/8/8/8/K7 w}");
    assert_has(&refusal(&["analyse", "--epd", &document]), &["it is rich text"]);
}

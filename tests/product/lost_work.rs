//! No command destroys a file, and one bad entry never costs the others.

use crate::program::{BAD_INPUT, assert_has, command_in, run_in, save};
use serde_json::Value;
use std::fs::{File, create_dir, read, read_to_string};
use std::process::Output;
use tempfile::TempDir;

const CIRCE_NET: &[u8] = include_bytes!("../../crates/engine/nets/circe.net");
const THREE_CHECKS: &str = "inherits = \"chess\"\n[rules]\nchecks = { to_win = 3 }\n";
const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8;\n";
const ANALYSE: &str = "analyse --nodes 50 --threads 1 --hash 1";

/// A folder with `one.pgn`, `suite.epd`, `circe.net` and `games/g.toml`.
fn inputs() -> TempDir {
    let folder = TempDir::new().unwrap();
    create_dir(folder.path().join("games")).unwrap();
    save(&folder, "games/g.toml", THREE_CHECKS);
    save(&folder, "one.pgn", "1. e4 e5 *\n");
    save(&folder, "suite.epd", BACK_RANK);
    save(&folder, "circe.net", CIRCE_NET);
    folder
}

fn text_of(folder: &TempDir, name: &str) -> String {
    read_to_string(folder.path().join(name)).unwrap()
}

#[track_caller]
fn fail_in(folder: &TempDir, line: &str, cause: &str) -> Output {
    let run = command_in(folder, line).output().unwrap();
    assert_has(&String::from_utf8_lossy(&run.stderr), &[cause]);
    assert_eq!(run.status.code(), Some(BAD_INPUT), "{line}");
    run
}

#[track_caller]
fn assert_spared(folder: &TempDir, name: &str, line: &str, cause: &str) {
    let before = read(folder.path().join(name)).unwrap();
    fail_in(folder, line, cause);
    assert!(read(folder.path().join(name)).unwrap() == before, "{line}");
}

#[test]
fn games_are_not_added_to_the_file_that_they_are_read_from() {
    let folder = TempDir::new().unwrap();
    let pgn = save(&folder, "games.pgn", "1. e4 *");
    let appended = std::fs::File::options().append(true).open(&pgn).unwrap();
    let run = crate::program::command(&["pgn", &pgn]).stdout(appended).output().unwrap();
    assert_has(&String::from_utf8_lossy(&run.stderr), &["the output goes to", "games.pgn"]);
    assert_eq!(std::fs::read(&pgn).unwrap(), b"1. e4 *");
}

#[test]
fn no_input_is_replaced_even_by_force() {
    let folder = inputs();
    for flag in ["--out", "--svg"] {
        let analyse = format!("{ANALYSE} --pgn one.pgn --force --variant-file games --eval-file circe.net {flag}");
        for name in ["one.pgn", "games/g.toml", "circe.net"] {
            assert_spared(&folder, name, &format!("{analyse} {name}"), "would destroy");
        }
    }
    for flag in ["--eval-file", "--from"] {
        let train = format!("train --variant circe --time 1 {flag} circe.net --out circe.net");
        assert_spared(&folder, "circe.net", &train, "would destroy");
    }

    let mut piped = command_in(&folder, &format!("{ANALYSE} --pgn - --force --out one.pgn"));
    let run = piped.stdin(File::open(folder.path().join("one.pgn")).unwrap()).output().unwrap();
    assert_has(&String::from_utf8_lossy(&run.stderr), &["would destroy"]);
}

#[test]
fn only_an_earlier_result_of_the_same_kind_is_replaced_unasked() {
    let folder = inputs();
    let collection = run_in(&folder, "pgn one.pgn");
    let mut other_file = "Minutes of 3/4\n".to_string();
    for options in [
        "--pgn one.pgn --out",
        "--pgn one.pgn --json --out",
        "--epd suite.epd --out",
        "--epd suite.epd --json --out",
        "--pgn one.pgn --svg",
    ] {
        let line = format!("{ANALYSE} {options} result");
        for content in [&collection, &other_file] {
            save(&folder, "result", content);
            assert_spared(&folder, "result", &line, "--force");
        }
        run_in(&folder, &format!("{line} --force"));
        run_in(&folder, &line);
        other_file = text_of(&folder, "result");
    }

    let line = format!("{ANALYSE} --pgn one.pgn --out notes.pgn");
    run_in(&folder, &line);
    save(&folder, "notes.pgn", text_of(&folder, "notes.pgn") + &collection);
    assert_spared(&folder, "notes.pgn", &line, "--force");
}

#[test]
fn a_run_that_analyses_nothing_leaves_earlier_results() {
    let folder = inputs();
    save(&folder, "bad.pgn", "1. e5 *");
    let outputs = "--json --out notes.json --svg scores.svg";
    run_in(&folder, &format!("{ANALYSE} --pgn one.pgn {outputs}"));
    for name in ["notes.json", "scores.svg"] {
        assert_spared(&folder, name, &format!("{ANALYSE} --pgn bad.pgn {outputs}"), "left out");
    }
}

#[test]
fn the_manual_the_queue_and_training_spare_other_files() {
    let folder = inputs();
    save(&folder, "hensoku-play.1", "mine");
    assert_spared(&folder, "hensoku-play.1", "man --out .", "--force");
    run_in(&folder, "man --out . --force");
    run_in(&folder, "man --out .");

    save(&folder, "plan.toml", "format = 1\n[[groups]]\ngames = [\"grid\"]\nshare = 1\n");
    save(&folder, "grid.json", "{\"mine\": 1}");
    assert_spared(&folder, "grid.json", "queue plan.toml --data . --time 0.1", "has not written");

    for name in ["a.net", "a.net.games", "a.net.checkpoint"] {
        let folder = TempDir::new().unwrap();
        save(&folder, name, "mine");
        assert_spared(&folder, name, "train --time 1 --out a.net", name);
    }
}

#[test]
fn training_refuses_the_games_of_other_settings() {
    let folder = inputs();
    let train = "train --variant-file games --from derived --nodes 20 --time 0.1 --out g.net";
    run_in(&folder, train);
    save(&folder, "games/g.toml", THREE_CHECKS.replace('3', "5"));
    assert_spared(&folder, "g.net.games", train, "other rules");
    std::fs::remove_file(folder.path().join("g.net")).unwrap();
    assert_spared(&folder, "g.net.games", train, "other rules");
}

#[test]
fn a_game_that_the_weights_do_not_fit_and_a_line_too_long_cost_no_other() {
    let folder = inputs();
    save(&folder, "three.pgn", "1. e4 *\n\n[Variant \"atomic\"]\n1. e4 *\n\n1. d4 *\n");
    save(&folder, "three.epd", format!("{BACK_RANK}{}\n{BACK_RANK}", "8".repeat(3 << 19)));
    for (options, cause) in [
        ("--pgn three.pgn --variant circe --eval-file circe.net", "game 2, line 3: cannot use circe.net"),
        ("--epd three.epd", "at most 1 MB"),
    ] {
        let run = fail_in(&folder, &format!("{ANALYSE} --json {options}"), cause);
        assert_eq!(serde_json::from_slice::<Vec<Value>>(&run.stdout).unwrap().len(), 2, "{options}");
    }
}

#[cfg(unix)]
mod unix {
    use super::*;
    use crate::program::HENSOKU;
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    /// What a command says on standard error, if no file can grow beyond one block.
    fn errors_on_a_full_disk(folder: &TempDir, input: &str, line: &str) -> String {
        let script = format!("trap '' XFSZ; ulimit -f 1; echo '{input}' | \"$0\" {line}");
        let run = Command::new("sh").args(["-c", &script, HENSOKU]).current_dir(folder).output().unwrap();
        String::from_utf8(run.stderr).unwrap()
    }

    #[test]
    fn a_full_disk_leaves_files_as_they_were() {
        let folder = inputs();
        let long_game = "Nf3 Nf6 Ng1 Ng8 ".repeat(60);
        let play = format!("play --seat all --moves '{long_game}'");
        for name in ["one.pgn", "new.pgn"] {
            assert_has(&errors_on_a_full_disk(&folder, &format!("save {name}"), &play), &["cannot write"]);
        }
        assert_eq!(text_of(&folder, "one.pgn"), "1. e4 e5 *\n");
        assert!(!folder.path().join("new.pgn").exists());

        run_in(&folder, &format!("{ANALYSE} --pgn one.pgn --out notes.pgn"));
        let earlier = text_of(&folder, "notes.pgn");
        save(&folder, "long.pgn", long_game);
        let analyse = format!("{ANALYSE} --pgn long.pgn --out notes.pgn");
        assert_has(&errors_on_a_full_disk(&folder, "", &analyse), &["cannot write"]);
        assert_eq!(text_of(&folder, "notes.pgn"), earlier);
    }

    #[test]
    fn an_interrupted_analysis_is_kept_beside_the_earlier_one() {
        let folder = inputs();
        run_in(&folder, &format!("{ANALYSE} --pgn one.pgn --json --out notes.json"));
        let earlier = text_of(&folder, "notes.json");

        let mut analyse = command_in(&folder, &format!("{ANALYSE} --pgn - --json --out notes.json"));
        let mut child = analyse.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(b"1. a3 a6 2. b3 b6 3. c3 c6 4. d3 d6 *\n\n1. e4\n").unwrap();
        let mut messages = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        messages.next().unwrap();
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();

        let last_message = messages.last().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!(text_of(&folder, "notes.json"), earlier);
        let (_, draft) = last_message.trim_end_matches('.').split_once(" is in ").unwrap();
        assert_eq!(serde_json::from_str::<Value>(&text_of(&folder, draft)).unwrap()[0]["steps"][0], "a2a3");
    }

    #[test]
    fn devices_pipes_and_links_are_written_through() {
        let folder = inputs();
        let analyse = format!("{ANALYSE} --pgn one.pgn");
        assert_has(&run_in(&folder, &format!("{analyse} --out /dev/stdout --svg /dev/null")), &["[%eval"]);
        assert_has(&run_in(&folder, &format!("{analyse} --out /dev/null --svg /dev/stdout")), &["</svg>"]);

        save(&folder, "notes.pgn", "mine");
        std::os::unix::fs::symlink("notes.pgn", folder.path().join("link.pgn")).unwrap();
        run_in(&folder, &format!("{analyse} --out link.pgn --force"));
        assert_has(&text_of(&folder, "notes.pgn"), &["[%eval"]);
    }
}

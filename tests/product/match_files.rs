//! A match's files: what it goes on from, and what it must not write to.

use crate::program::{BAD_INPUT, assert_has, command_in, run_in, save};
use std::os::unix::fs::PermissionsExt;
use tempfile::TempDir;

const ENGINE: &str = "#!/bin/sh
while read -r word rest; do case $word in
    uci) echo option name Book type string; echo option name UCI_Variant type combo var g; echo uciok;;
    isready) echo readyok; echo ready >> \"$1\";;
    go) echo bestmove a1a8;;
    quit) exit;;
esac; done
";
const RULES: &str = "inherits = \"chess\"\n[rules]\nchecks = { to_win = 3 }\n";

/// A folder with a game, an opening, and in `one/` and `two/` the same engine.
fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    for name in ["rules", "one", "two"] {
        std::fs::create_dir(folder.path().join(name)).unwrap();
    }
    save(&folder, "rules/g.toml", RULES);
    save(&folder, "mate.epd", "7k/8/6K1/8/8/8/8/R7 w - -");
    for home in ["one", "two"] {
        let engine = save(&folder, &format!("{home}/engine"), ENGINE);
        std::fs::set_permissions(engine, std::fs::Permissions::from_mode(0o755)).unwrap();
        save(&folder, &format!("{home}/book"), "");
        save(&folder, &format!("{home}/settings"), "fast");
    }
    folder
}

fn match_in(home: &str, more: &str) -> String {
    let engine = format!("--engine './engine diary --config=settings' dir={home} option.Book=book");
    format!("match --variant-file rules --openings mate.epd --depth 1 {engine} {engine} {more}")
}

fn refusal_in(folder: &TempDir, line: &str) -> String {
    let run = command_in(folder, line).output().unwrap();
    assert_eq!(run.status.code(), Some(BAD_INPUT), "{line}");
    String::from_utf8(run.stderr).unwrap()
}

#[test]
fn a_match_goes_on_only_while_its_rules_and_its_engines_files_hold_the_same() {
    let folder = folder();
    run_in(&folder, &match_in("one", "--pgn a.pgn --each proto=uci"));
    let goes_on = |home| run_in(&folder, &match_in(home, "--pgn a.pgn --each proto=uci")).contains("after the 2");
    assert!(goes_on("one"));
    assert!(goes_on("two"));

    let changes = [
        ("rules/g.toml", RULES.replace('3', "2")),
        ("one/book", "e4".into()),
        ("one/settings", "slow".into()),
        ("one/engine", format!("{ENGINE}\n")),
    ];
    for (name, text) in changes {
        save(&folder, name, text);
        assert!(!goes_on("one"), "{name}");
    }
    assert_has(&refusal_in(&folder, "merge a.pgn"), &["another match"]);
}

#[test]
fn a_match_stops_before_it_starts_an_engine_that_has_changed() {
    let folder = folder();
    save(&folder, "one/engine", ENGINE.replace("echo bestmove a1a8", "echo e4 > book; exit"));
    assert_has(&refusal_in(&folder, &match_in("one", "--each proto=uci")), &["book has changed during the match"]);
}

#[test]
fn games_and_logs_go_to_no_input_and_to_no_file_of_another_kind() {
    let folder = folder();
    save(&folder, "notes.txt", "Buy milk.");
    run_in(&folder, &match_in("one", "--pgn a.pgn --each log=log"));
    run_in(&folder, &match_in("one", "--pgn b.pgn --seed 0 --each log=log"));

    let read = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
    let assert_kept = |name: &str, line: String| {
        let before = read(name);
        assert_has(&refusal_in(&folder, &line), &[name]);
        assert_eq!(read(name), before, "{line}");
    };
    for name in ["notes.txt", "rules/g.toml", "mate.epd", "one/book", "one/engine", "log"] {
        assert_kept(name, match_in("one", &format!("--pgn {name}")));
    }
    for name in ["notes.txt", "rules/g.toml", "one/book", "a.pgn"] {
        assert_kept(name, match_in("one", &format!("--each log={name}")));
    }

    let merge = |more: &str| format!("merge a.pgn --variant-file rules --pgn {more}");
    for name in ["notes.txt", "rules/g.toml", "a.pgn"] {
        assert_kept(name, merge(&format!("{name} --force")));
    }
    assert_kept("b.pgn", merge("b.pgn"));
    run_in(&folder, &merge("b.pgn --force"));
    assert_has(&run_in(&folder, &merge("b.pgn")), &["Games: 2 "]);
}

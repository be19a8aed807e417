//! Matches against engines that misbehave. They are shell scripts.

use crate::matches::games_in;
use crate::program::{HENSOKU, assert_has, command, json, refusal, save};
use rayon::prelude::*;
use std::process::{Command, Stdio};
use std::time::Duration;
use tempfile::TempDir;

/// The command of an engine that has a `handshake`, which is an arm of a `case`, and does `on_go` when it should move.
fn script(folder: &TempDir, handshake: &str, on_go: &str) -> String {
    let text = format!(
        "while read -r word rest; do case $word in
            {handshake};;
            isready) echo readyok;;
            ping) echo pong $rest;;
            quit) exit;;
            go) {on_go};;
        esac; done"
    );
    format!("sh '{}'", save(folder, "engine.sh", text))
}

const UCI: &str = "uci) echo 'option name UCI_Variant type combo default chess var chess var wellisch'; echo uciok";
const XBOARD: &str = "protover) echo feature ping=1 done=1";
const EXTENDED: &str = "protover) echo feature ping=1 hensoku=1 done=1";

#[test]
fn each_offence_forfeits_with_its_reason_and_the_engine_is_restarted() {
    let offences = [
        ("chess", UCI, "exit 3", "crashed or exited (exit status: 3)"),
        ("chess", UCI, "sleep 1000 & exit 4", "crashed or exited (exit status: 4)"),
        ("chess", UCI, "sleep 1000", "ran out of time"),
        ("chess", UCI, "yes info nodes 1", "floods its output"),
        ("chess", UCI, "cat /dev/zero", "floods its output"),
        ("chess", UCI, "echo 'bestmove e2}e5'", "illegal move 'e2)e5'"),
        ("chess", UCI, "echo bestmove", "illegal move ''"),
        ("wellisch", UCI, "echo bestmove a1a1", "illegal move 'a1a1'"),
        ("chess", XBOARD, "echo 1/2-1/2 {bored}", "false claim"),
        ("chess", XBOARD, "echo Illegal move: e2e4", "rejects a legal move"),
        ("chess", XBOARD, "echo resign", "resignation"),
        ("chess", EXTENDED, "echo move e4,e5", "too many steps"),
        ("doublemove", EXTENDED, "echo move e4", "too few steps"),
        ("dice", EXTENDED, "echo move roll1,e4", "no roll is due"),
        ("kriegspiel", EXTENDED, "echo move a1a5", "already turned it down"),
    ];
    offences.par_iter().for_each(|(game, handshake, on_go, reason)| assert_forfeits(game, handshake, on_go, reason));
}

/// Checks that such an engine loses every game of a match, and that the PGN says why.
fn assert_forfeits(game: &str, handshake: &str, on_go: &str, reason: &str) {
    let folder = TempDir::new().unwrap();
    let engine = script(&folder, handshake, on_go);
    let pgn = save(&folder, "games.pgn", "");
    let time = if on_go.ends_with("sleep 1000") { "st=0.1" } else { "st=100" };
    let mut arguments = vec!["match", "--variant", game, "--opening-turns", "0", "--pgn", &pgn];
    arguments.extend(["--engine", &engine, time]);
    arguments.extend(["--engine", HENSOKU, "depth=1"]);

    let summary = json(&arguments);
    assert_eq!(summary["engines"][0]["losses"], summary["games"], "{reason}: {summary}");
    assert_eq!(summary["games"], games_in(&pgn).len(), "{reason}: {summary}");
    assert_has(&std::fs::read_to_string(&pgn).unwrap().replace('\n', " "), &[reason]);
}

#[test]
fn the_margin_and_the_timeout_say_how_late_an_engine_may_be() {
    let folder = TempDir::new().unwrap();
    let slow = script(&folder, UCI, "sleep 0.5; echo bestmove a1a8");
    let openings = save(&folder, "mate.epd", "7k/8/6K1/8/8/8/8/R7 w - -");
    let wins = |limits: &[&str]| {
        let engines = ["match", "--openings", &openings, "--games", "1", "--engine", &slow, "--engine", HENSOKU];
        json(&[&engines[..], limits].concat())["engines"][0]["wins"].as_u64().unwrap()
    };
    assert_eq!(wins(&["--time", "0.01", "--margin", "100"]), 1);
    assert_eq!(wins(&["--time", "0.01", "--margin", "0.01"]), 0);
    assert_eq!(wins(&["--depth", "1", "--timeout", "0.01"]), 0);
}

#[test]
fn an_old_engine_is_set_up_by_edit_and_its_last_claim_stays_in_its_game() {
    let folder = TempDir::new().unwrap();
    let engine = script(&folder, "protover) echo feature done=1", "echo move a8a1; echo 0-1 {mate}");
    let log = save(&folder, "log", "");
    let epd = save(&folder, "mate.epd", "r6k/8/8/8/8/8/6PP/7K b - -");
    let engines = ["--engine", &engine, "--engine", &engine, "--each", &format!("log={log}")];
    let pgn = save(&folder, "games.pgn", "");

    json(&[&["match", "--openings", &epd, "--time", "100", "--games", "4", "--pgn", &pgn], &engines[..]].concat());
    assert_eq!(games_in(&pgn).iter().filter(|game| game["outcome"] == "0-1 {checkmate}").count(), 4);
    assert_has(&std::fs::read_to_string(log).unwrap(), &["> edit\n", "> Kh1\n", "> Ra8\n"]);
}

#[test]
fn an_engine_without_the_game_is_refused() {
    let refusal_of = |engine: &str| {
        refusal(&["match", "--variant", "circe", "--engine", HENSOKU, "--engine", engine, "--depth", "1"])
    };
    let folder = TempDir::new().unwrap();
    assert_has(&refusal_of(&script(&folder, UCI, ":")), &["does not play circe"]);
    assert_has(&refusal_of("sh -c 'exit 7'"), &["exit status: 7"]);
}

#[test]
fn no_descendant_outlives_the_runner() {
    for signal in ["INT", "TERM", "KILL"] {
        let folder = TempDir::new().unwrap();
        // The engine's child holds the pipe open, so reading it ends only when that child has gone.
        let pipe = folder.path().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let engine = script(&folder, UCI, &format!("trap '' INT TERM; sleep 1000 > '{}'", pipe.display()));

        let mut runner = command(&["match", "--engine", &engine, "--engine", &engine, "--time", "1000"])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut pipe = std::fs::File::open(pipe).unwrap();
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", runner.id())]).status().unwrap();
        assert!(!runner.wait().unwrap().success());

        let (sender, ended) = std::sync::mpsc::channel();
        std::thread::spawn(move || sender.send(std::io::copy(&mut pipe, &mut std::io::sink()).is_ok()));
        assert_eq!(ended.recv_timeout(Duration::from_secs(60)), Ok(true), "{signal}");
    }
}

#[test]
fn a_flag_against_a_side_that_cannot_win_is_a_draw() {
    let folder = TempDir::new().unwrap();
    let silent = script(&folder, UCI, "sleep 1000");
    for (black, column) in [("7k/8", "draws"), ("7k/p7", "losses")] {
        let openings = save(&folder, "opening.epd", format!("{black}/6K1/8/8/8/8/R7 w - -"));
        let engines = ["--engine", &silent, "--engine", HENSOKU];
        let summary =
            json(&[&["match", "--openings", &openings, "--games", "1", "--time", "0.01"], &engines[..]].concat());
        assert_eq!(summary["engines"][0][column], 1, "{summary}");
    }
}

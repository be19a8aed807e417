//! Each limit in docs/limits.md, from both sides.

use crate::program::{Session, assert_has, output, refusal, save};
use hensoku::Game;
use tempfile::TempDir;

const MEGABYTE: usize = 1 << 20;

/// Four steps that lead back to the start.
const THERE_AND_BACK: &str = "g1f3 g8f6 f3g1 f6g8 ";

#[test]
fn a_game_has_at_most_a_hundred_thousand_steps() {
    let mut game = Game::new("chess").unwrap();
    game.play(&THERE_AND_BACK.repeat(25_000)).unwrap();
    assert!(game.best_turn(1000).unwrap().is_some());
    assert_has(&game.play("e2e4").unwrap_err().to_string(), &["at most 100000 steps"]);

    let folder = TempDir::new().unwrap();
    let longest = save(&folder, "longest.pgn", THERE_AND_BACK.repeat(25_000) + "{end}");
    let too_long = save(&folder, "too_long.pgn", THERE_AND_BACK.repeat(25_001) + "{end}");
    assert_has(&output(&["pgn", &longest]), &["50000. Ng1 Ng8"]);
    assert_has(&refusal(&["pgn", &too_long]), &["at most 100000 steps"]);
}

#[test]
fn a_command_that_is_too_long_is_refused_whole() {
    let padding = |megabytes: usize| " ".repeat(megabytes * MEGABYTE);

    let mut uci = Session::start(&[]);
    let padded_search = |megabytes| format!("position startpos {}moves e2e4\ngo depth 1", padding(megabytes));
    assert_ne!(uci.answer(&padded_search(3), "bestmove"), "(none)");
    assert_has(&uci.ask(padded_search(9), "bestmove"), &["a line has at most 4 MB", "bestmove (none)"]);

    let mut xboard = Session::start(&[]);
    let answer = xboard.ask(format!("xboard\nnew\nusermove e2e4{}x\nping 1", padding(5)), "pong");
    assert_has(&answer, &["Error (a line has at most 4 MB)"]);
}

#[test]
fn files_that_are_too_large_or_too_deep_are_refused() {
    let folder = TempDir::new().unwrap();
    let nested = |depth: usize| format!("1. e4 {}{}", "(1. d4 ".repeat(depth), ")".repeat(depth));
    assert_has(&output(&["pgn", &save(&folder, "deep.pgn", nested(200))]), &["d4"]);

    let cases = [
        ("pgn", nested(201), "nest at most 200 deep"),
        ("pgn", format!("1. e4 {{{}}}", "x".repeat(9 * MEGABYTE)), "at most 8 MB"),
        ("analyse --epd", "8".repeat(2 * MEGABYTE), "at most 1 MB"),
        ("rules --variant-file", format!("#{}", "x".repeat(300_000)), "at most 256 KB"),
        ("rules --variant-file", format!("notes = {}", "[".repeat(100_000)), "not valid TOML"),
        ("analyse --eval-file", "\0".repeat(MEGABYTE), "not a Hensoku weights file"),
    ];
    for (command, content, cause) in cases {
        let path = save(&folder, "large", content);
        let mut arguments: Vec<&str> = command.split(' ').collect();
        arguments.push(&path);
        assert_has(&refusal(&arguments), &[cause]);
    }

    let games = save(&folder, "large.games", "x".repeat(17 * MEGABYTE));
    assert_has(&refusal(&["train", "--time", "1", "--play-only", "--out", &games]), &["at most 16 MB"]);
}

#[test]
fn settings_beyond_their_range_are_refused() {
    assert_has(&refusal(&["analyse", "--threads", "513"]), &["512"]);
    assert_has(&refusal(&["analyse", "--lines", "1025"]), &["1024"]);
    assert_has(&refusal(&["analyse", "--hash", "33000000"]), &["does not fit"]);
    assert_has(&refusal(&["perft", "--depth", "65"]), &["64"]);
}

/// The variant file of a 16x16 board, half filled with men that have 60 kinds of leap.
fn swarm_variant() -> String {
    let leaps = (0..16).flat_map(|far| (0..=far).map(move |near| format!("({far},{near})")));
    let moves: String = leaps.skip(1).take(60).collect();
    let empty_ranks = "16/".repeat(7);
    let full_ranks = ["QQQQQQQQQQQQQQQQ"; 8].join("/");
    format!(
        r#"
        start = "q15/{empty_ranks}{full_ranks} w"
        [board]
        files = 16
        ranks = 16
        [pieces.Q]
        moves = "{moves}"
        [rules]
        annihilation = true
        "#
    )
}

#[test]
fn a_position_with_tens_of_thousands_of_steps_is_counted_and_searched() {
    let folder = TempDir::new().unwrap();
    let file = save(&folder, "swarm.toml", swarm_variant());

    let steps = output(&["perft", "--variant-file", &file, "--depth", "1", "--divide"]).lines().count();
    assert!(steps > 9000, "{steps}");
    assert_has(&output(&["analyse", "--variant-file", &file, "--depth", "2", "--threads", "2"]), &["a16"]);
}

#[cfg(target_os = "linux")]
mod broken_output {
    use crate::program::{HENSOKU, assert_has, command, refusal};
    use std::fs::File;
    use std::process::Stdio;

    #[test]
    fn a_closed_pipe_ends_the_program_quietly() {
        let mut rules = command(&["rules", "--all"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(rules.stdout.take());

        let run = rules.wait_with_output().unwrap();
        assert_eq!(run.status.code(), Some(0));
        assert_eq!(String::from_utf8_lossy(&run.stderr), "");
    }

    #[test]
    fn a_full_device_ends_the_program_with_the_cause() {
        let full = File::options().write(true).open("/dev/full").unwrap();
        let run = command(&["variants"]).stdout(full).output().unwrap();
        assert_has(&String::from_utf8_lossy(&run.stderr), &["cannot write the output", "No space"]);
        assert_eq!(run.status.code(), Some(1));

        let arguments = ["match", "--engine", HENSOKU, "--engine", HENSOKU, "--nodes", "1", "--pgn", "/dev/full"];
        assert_has(&refusal(&arguments), &["cannot write /dev/full", "No space"]);
    }
}

#[cfg(unix)]
mod full_disk {
    use crate::program::{BAD_INPUT, HENSOKU, assert_has, run_in};
    use std::fs::{read, read_to_string};
    use std::process::Command;
    use tempfile::TempDir;

    /// A limit on the size of files stands in for the disk, and cuts a write short as that does.
    fn run_until_full(folder: &TempDir, disk_blocks: u32, line: &str) {
        let script = format!("trap '' XFSZ; ulimit -f {disk_blocks}; exec \"$0\" {line}");
        let run = Command::new("sh").args(["-c", &script, HENSOKU]).current_dir(folder).output().unwrap();
        assert_has(&String::from_utf8_lossy(&run.stderr), &["cannot write saved."]);
        assert_eq!(run.status.code(), Some(BAD_INPUT));
    }

    #[test]
    fn a_match_goes_on_afterwards() {
        let folder = TempDir::new().unwrap();
        let saved = folder.path().join("saved.pgn");
        let engines = format!("--engine '{HENSOKU}' --engine '{HENSOKU}'");
        let play = format!("match {engines} --nodes 1 --max-moves 9 --games 40 --pgn saved.pgn");

        run_until_full(&folder, 8, &play);
        let truncated = read_to_string(&saved).unwrap();
        let (whole_games, _) = truncated.rsplit_once("\n\n[Event ").unwrap();

        assert_has(&run_in(&folder, &play), &["that the file has", "Games: 40 "]);
        assert!(read_to_string(&saved).unwrap().starts_with(whole_games));
        assert_has(&run_in(&folder, "pgn --check saved.pgn"), &["40 games"]);
    }

    #[test]
    fn training_goes_on_afterwards() {
        let folder = TempDir::new().unwrap();
        let saved = folder.path().join("saved.games");
        let train = "train --variant total --play-only --turn-time 0.00001 --out saved.games";

        // The heading of so large a board takes more than one block of the disk.
        run_until_full(&folder, 1, &format!("{train} --time 600"));
        assert!(!read_to_string(&saved).unwrap().contains('\n'));

        run_until_full(&folder, 120, &format!("{train} --time 600"));
        let truncated = read(&saved).unwrap();

        let report = run_in(&folder, &format!("{train} --time 0.1"));
        assert_has(&report, &[" games and seed"]);
        assert!(!report.contains("with 0 games"), "{report}");

        // Only the last block of games is lost, and that takes less than a third of this disk.
        let kept = &truncated[..truncated.len() * 2 / 3];
        assert!(read(&saved).unwrap().starts_with(kept));
    }
}

//! Each limit in docs/limits.md, from both sides.

use crate::program::{Session, assert_has, output, refusal, save};
use hensoku::Game;
use tempfile::TempDir;

const THERE_AND_BACK: &str = "g1f3 g8f6 f3g1 f6g8 ";

#[test]
fn a_game_has_at_most_a_hundred_thousand_steps() {
    let mut game = Game::new("chess").unwrap();
    game.play(&THERE_AND_BACK.repeat(25_000)).unwrap();
    assert!(game.best_turn(1000).unwrap().is_some());
    assert_has(&game.play("e2e4").unwrap_err().to_string(), &["at most 100000 steps"]);
    let folder = TempDir::new().unwrap();
    let [longest, longer] =
        [25_000, 25_001].map(|times| save(&folder, &format!("{times}.pgn"), THERE_AND_BACK.repeat(times) + "{end}"));
    assert_has(&output(&["pgn", &longest]), &["50000. Ng1 Ng8"]);
    assert_has(&refusal(&["pgn", &longer]), &["at most 100000 steps"]);
}

#[test]
fn a_command_that_is_too_long_is_refused_whole() {
    let padding = |megabytes: usize| " ".repeat(megabytes << 20);
    let mut uci = Session::start(&[]);
    assert_ne!(uci.answer(&format!("position startpos {}moves e2e4\ngo depth 1", padding(3)), "bestmove"), "(none)");
    let answer = uci.ask(format!("position startpos {}moves e2e4\ngo depth 1", padding(9)), "bestmove");
    assert_has(&answer, &["a line has at most 4 MB", "bestmove (none)"]);
    let answer = Session::start(&[]).ask(format!("xboard\nnew\nusermove e2e4{}x\nping 1", padding(5)), "pong");
    assert_has(&answer, &["Error (a line has at most 4 MB)"]);
}

#[test]
fn files_that_are_too_large_or_too_deep_are_refused() {
    let folder = TempDir::new().unwrap();
    let nested = |depth: usize| format!("1. e4 {}{}", "(1. d4 ".repeat(depth), ")".repeat(depth));
    assert_has(&output(&["pgn", &save(&folder, "deep.pgn", nested(200))]), &["d4"]);
    let cases = [
        ("pgn", nested(201), "nest at most 200 deep"),
        ("pgn", format!("1. e4 {{{}}}", "x".repeat(9 << 20)), "at most 8 MB"),
        ("analyse --epd", "8".repeat(2 << 20), "at most 1 MB"),
        ("rules --variant-file", format!("#{}", "x".repeat(300_000)), "at most 256 KB"),
        ("rules --variant-file", format!("notes = {}", "[".repeat(100_000)), "not valid TOML"),
        ("analyse --eval-file", "\0".repeat(1 << 20), "not a Hensoku weights file"),
    ];
    let games = save(&folder, "large.games", "x".repeat(17 << 20));
    assert_has(&refusal(&["train", "--time", "1", "--play-only", "--out", &games]), &["at most 16 MB"]);
    for (command, content, cause) in cases {
        let path = save(&folder, "large", content);
        assert_has(&refusal(&Vec::from_iter(command.split(' ').chain([path.as_str()]))), &[cause]);
    }
}

#[test]
fn settings_beyond_their_range_are_refused() {
    assert_has(&refusal(&["analyse", "--threads", "513"]), &["512"]);
    assert_has(&refusal(&["analyse", "--lines", "1025"]), &["1024"]);
    assert_has(&refusal(&["analyse", "--hash", "33000000"]), &["does not fit"]);
    assert_has(&refusal(&["perft", "--depth", "65"]), &["64"]);
}

#[test]
fn a_position_with_tens_of_thousands_of_steps_is_counted_and_searched() {
    let folder = TempDir::new().unwrap();
    let leaps = (0..16).flat_map(|far| (0..=far).map(move |near| format!("({far},{near})"))).skip(1).take(60);
    let piece = format!("[pieces.Q]\nmoves = \"{}\"\n", leaps.collect::<String>());
    let start = format!("start = \"q15/{}{} w\"\n", "16/".repeat(7), ["QQQQQQQQQQQQQQQQ"; 8].join("/"));
    let file = format!("{start}[board]\nfiles = 16\nranks = 16\n{piece}[rules]\nannihilation = true\n");
    let file = save(&folder, "swarm.toml", file);
    let steps = output(&["perft", "--variant-file", &file, "--depth", "1", "--divide"]).lines().count();
    assert!(steps > 9000, "{steps}");
    assert_has(&output(&["analyse", "--variant-file", &file, "--depth", "2", "--threads", "2"]), &["a16"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_pipe_and_a_full_disk_end_the_program_cleanly() {
    use crate::program::{HENSOKU, command};
    use std::process::Stdio;
    let mut rules = command(&["rules", "--all"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(rules.stdout.take());
    let ended = rules.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr.len()), (Some(0), 0));

    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let ended = command(&["variants"]).stdout(full).output().unwrap();
    assert_has(&String::from_utf8_lossy(&ended.stderr), &["cannot write the output", "No space"]);
    assert_eq!(ended.status.code(), Some(1));
    let message = refusal(&["match", "--engine", HENSOKU, "--engine", HENSOKU, "--nodes", "1", "--pgn", "/dev/full"]);
    assert_has(&message, &["cannot write /dev/full", "No space"]);
}

/// A limit on the size of files stands in for the disk, and cuts a write short as that does.
#[cfg(unix)]
#[test]
fn a_match_and_training_go_on_after_a_full_disk() {
    use crate::program::{HENSOKU, run_in};
    let folder = TempDir::new().unwrap();
    let fill_disk = |blocks: u32, line: &str| {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {line}");
        let mut shell = std::process::Command::new("sh");
        let ended = shell.args(["-c", &script, HENSOKU]).current_dir(&folder).output().unwrap();
        assert_has(&String::from_utf8_lossy(&ended.stderr), &["cannot write saved."]);
        assert_eq!(ended.status.code(), Some(2));
    };
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();

    let play =
        format!("match --engine '{HENSOKU}' --engine '{HENSOKU}' --nodes 1 --max-moves 9 --games 40 --pgn saved.pgn");
    fill_disk(8, &play);
    let cut = read("saved.pgn");
    assert_has(&run_in(&folder, &play), &["that the file has", "Games: 40 "]);
    assert!(read("saved.pgn").starts_with(&cut[..cut.rfind("\n\n[Event ").unwrap()]));
    assert_has(&run_in(&folder, "pgn --check saved.pgn"), &["40 games"]);

    // The heading of so large a board takes more than one block.
    let train = "train --variant total --play-only --turn-time 0.00001 --out saved.games --time";
    fill_disk(1, &format!("{train} 600"));
    assert!(!read("saved.games").contains('\n'));
    fill_disk(120, &format!("{train} 600"));
    let cut = std::fs::read(folder.path().join("saved.games")).unwrap();
    let report = run_in(&folder, &format!("{train} 0.1"));
    assert!(report.contains(" games and seed") && !report.contains("with 0 games"), "{report}");
    // Only the last block is lost, and a block takes less than a third of that disk.
    assert!(std::fs::read(folder.path().join("saved.games")).unwrap().starts_with(&cut[..cut.len() * 2 / 3]));
}

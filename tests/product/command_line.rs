use crate::program::{Session, assert_has, command, json, output, refusal, save};
use serde_json::Value;
use std::collections::BTreeMap;
use tempfile::TempDir;

fn analyse(arguments: &[&str]) -> Value {
    json(&[&["analyse"], arguments].concat())
}

#[test]
fn variants_lists_every_file_and_searches_aliases() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/crates/core/variants")).unwrap().count();
    assert_eq!(output(&["variants"]).lines().count(), files);
    assert!(output(&["variants", "キルケ"]).starts_with("circe "));
    let listed: Value = serde_json::from_str(&output(&["variants", "hexagonal", "--json"])).unwrap();
    assert_eq!(listed[0]["name"], "glinski");
}

#[test]
fn rules_explains_combinations_and_marks_house_points() {
    assert_has(&output(&["rules", "circe+grid"]), &["R N B Q K B N R", "reborn", "blocks of 2x2", "House: "]);
}

#[test]
fn the_page_of_games_is_up_to_date() {
    let page = include_str!("../../docs/games.md").replace('\r', "");
    assert!(output(&["rules", "--all"]) == page, "run: cargo run -- rules --all > docs/games.md");
}

#[test]
fn perft_counts_the_same_on_any_number_of_threads() {
    for threads in ["1", "3"] {
        let counts = output(&["perft", "--moves", "e2e4 e7e5", "--depth", "4", "--divide", "--threads", threads]);
        assert!(counts.lines().count() == 30 && counts.ends_with("Nodes searched: 728887\n"), "{counts}");
    }
}

#[test]
fn analyse_shows_the_board_each_depth_and_a_whole_turn() {
    let text = output(&["analyze", "--variant", "doublemove", "--depth", "2"]);
    assert_has(&text, &["R N B Q K B N R", "2 of 2 moves left", "\n    1 ", "\n    2 ", "Best turn: "]);
    let report = analyse(&["--variant", "doublemove", "--depth", "2", "--lines", "3"]);
    assert_eq!((report["bestmove"].as_str().unwrap().len(), report["lines"].as_array().unwrap().len()), (9, 3));
    assert_eq!(analyse(&["--moves", "f2f3 e7e5 g2g4 d8h4"])["result"], "0-1 {checkmate}");
}

#[test]
fn analysis_before_a_roll_has_a_line_for_each_roll() {
    let report = analyse(&["--variant", "dice", "--depth", "2"]);
    let lines = report["lines"].as_array().unwrap();
    assert!(lines.len() == 2 && lines.iter().all(|line| line["likelihood"] == 0.5), "{report}");
}

#[test]
fn white_wins_first_check_by_force() {
    assert_eq!(analyse(&["--variant", "firstcheck", "--nodes", "3000000"])["score"]["mate"], 5);
}

#[cfg(unix)]
#[test]
fn an_interrupt_prints_the_best_so_far() {
    let mut session = Session::start(&["analyse", "--time", "1000"]);
    session.read_to("    5 ");
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", session.child.id())]).status().unwrap();
    assert_has(&session.close(), &["Best turn: "]);
}

#[test]
fn bench_searches_the_nodes_that_the_manual_states_with_any_instructions() {
    for level in ["portable", "avx2", "avx512"] {
        let report = String::from_utf8(command(&["bench"]).env("HENSOKU_CPU", level).output().unwrap().stdout).unwrap();
        assert!(level != "portable" || report.contains("instructions: portable"), "{report}");
        let nodes = report.lines().last().unwrap().split(' ').next().unwrap();
        assert!(
            include_str!("../../docs/performance.md").contains(&format!("`{nodes} nodes`")),
            "docs/performance.md should say {nodes} for {level}"
        );
    }
}

#[test]
fn every_game_has_the_same_perft_with_any_instructions() {
    let games = json(&["variants"]);
    let count = |name: &Value| {
        format!("setoption name UCI_Variant value {}\nposition startpos\ngo perft 2\n", name.as_str().unwrap())
    };
    let script: String = games.as_array().unwrap().iter().map(|game| count(&game["name"])).collect();
    let folder = TempDir::new().unwrap();
    let script = save(&folder, "script", format!("uci\n{script}"));
    let [portable, avx2, avx512] = ["portable", "avx2", "avx512"].map(|level| {
        let output = command(&[]).env("HENSOKU_CPU", level).stdin(std::fs::File::open(&script).unwrap()).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    });
    assert_eq!(portable.matches("Nodes searched").count(), games.as_array().unwrap().len());
    assert!(portable == avx2 && portable == avx512);
    let refused = command(&["bench"]).env("HENSOKU_CPU", "mmx").output().unwrap();
    assert_has(&String::from_utf8_lossy(&refused.stderr), &["HENSOKU_CPU", "mmx", "avx2"]);
}

#[test]
fn bad_input_exits_with_status_2_and_the_cause() {
    assert_has(&refusal(&["rules", "glinsky"]), &["did you mean glinski?"]);
    assert_has(&refusal(&["rules", "grid+glinski"]), &["grid and glinski", "board"]);
    assert_has(&refusal(&["variants", "zzz"]), &["no game matches"]);
    assert_has(&refusal(&["perft", "--depth", "-1"]), &["--depth"]);
    assert_has(&refusal(&["perft", "--depth", "1", "--fen", "8/8 w"]), &["2 ranks"]);
    assert_has(&refusal(&["analyse", "--moves", "e2e4 e2e4"]), &["no man stands on e2"]);
    assert_has(&refusal(&["analyse", "--time", "nan"]), &["positive number of seconds"]);
    assert_has(&refusal(&["analyse", "--variant-file", "nowhere.toml"]), &["cannot read nowhere.toml"]);
}

#[test]
fn rolls_have_the_chances_of_real_dice() {
    let chances = |game: &str| {
        let report = analyse(&["--variant", game, "--depth", "1", "--lines", "300"]);
        let roll = |line: &Value| line["turn"].as_str().unwrap().split(',').next().unwrap().to_string();
        let in_216 = |line: &Value| (216.0 * line["likelihood"].as_f64().unwrap()).round() as u32;
        report["lines"].as_array().unwrap().iter().map(|line| (roll(line), in_216(line))).collect::<BTreeMap<_, _>>()
    };
    assert_eq!(Vec::from_iter(chances("dicecount").into_values()), [36, 36, 36, 108]);
    assert_eq!(Vec::from_iter(chances("twodice").into_values()), [18, 18, 18, 54, 18, 18, 18, 54]);
    assert_eq!(Vec::from_iter(chances("threedice").into_values()), [1; 216]);
    let any_order = chances("dicechess");
    assert_eq!((any_order.len(), any_order["roll111"], any_order["roll116"], any_order["roll123"]), (56, 1, 3, 6));
}

#[test]
fn series_sets_the_length_of_the_turn_and_a_long_mate_is_found() {
    let report = analyse(&["--variant", "progressive", "--series", "4", "--threads", "2", "--nodes", "2000000"]);
    assert_eq!((&report["series"], &report["score"]["mate"]), (&4.into(), &1.into()));
    assert_has(&refusal(&["analyse", "--series", "3"]), &["--series 3", "one move"]);
}

#[test]
fn the_arena_scores_the_first_player() {
    let score = |arguments: &[&str]| {
        let report = output(&[&["arena", "--games", "20"], arguments].concat());
        report.rsplit(", ").next().unwrap().split('%').next().unwrap().parse::<f64>().unwrap()
    };
    assert!(score(&["random", "1000nodes", "--variant", "marseillais"]) <= 5.0);
    assert!(
        score(&["5000nodes", "random", "--variant", "kriegspiel", "--fen", "8/8/8/3k4/8/8/8/KR6 w", "--keep-sides"])
            >= 90.0
    );
}

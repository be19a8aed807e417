//! The commands that list, explain, count and analyse a position.

use crate::program::{assert_has, command, json, output, refusal, save};
use rayon::prelude::*;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use tempfile::TempDir;

/// The values of `HENSOKU_CPU`.
const CPU_LEVELS: [&str; 3] = ["portable", "avx2", "avx512"];

fn built_in_games() -> BTreeSet<String> {
    let listings = json(&["variants"]);
    listings.as_array().unwrap().iter().map(|listing| listing["name"].as_str().unwrap().into()).collect()
}

fn analyse(arguments: &[&str]) -> Value {
    json(&[&["analyse"], arguments].concat())
}

#[test]
fn variants_lists_every_file_and_searches_aliases() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/crates/core/variants")).unwrap().count();
    assert_eq!(output(&["variants"]).lines().count(), files);
    assert!(output(&["variants", "キルケ"]).starts_with("circe "));
    assert_eq!(json(&["variants", "hexagonal"])[0]["name"], "glinski");
}

#[test]
fn rules_explains_combinations_and_marks_house_points() {
    assert_has(&output(&["rules", "circe+grid"]), &["R N B Q K B N R", "reborn", "blocks of 2x2", "House: "]);
}

#[test]
fn the_page_of_games_has_a_row_for_each_game_and_no_other() {
    let page = include_str!("../../docs/games.md");
    let rows = page.lines().filter_map(|line| line.strip_prefix("| `")?.split_once("` |"));
    let listed: BTreeSet<String> = rows.map(|(name, _)| name.into()).collect();

    let games = built_in_games();
    let missing: Vec<_> = games.difference(&listed).collect();
    let unknown: Vec<_> = listed.difference(&games).collect();
    assert!(missing.is_empty(), "docs/games.md needs a row for {missing:?}");
    assert!(unknown.is_empty(), "docs/games.md has a row for {unknown:?}, which are not built in");
}

#[test]
fn the_rules_of_all_games_have_a_heading_for_each() {
    let page = output(&["rules", "--all"]);
    let headings: Vec<&str> = page.lines().filter(|line| line.starts_with("## ")).collect();
    for name in built_in_games() {
        let ending = format!(" ({name})");
        assert!(headings.iter().any(|heading| heading.ends_with(&ending)), "no heading for {name}");
    }
}

#[test]
fn perft_counts_the_same_on_any_number_of_threads() {
    for threads in ["1", "3"] {
        let counts = output(&["perft", "--moves", "e2e4 e7e5", "--depth", "4", "--divide", "--threads", threads]);
        assert_eq!(counts.lines().count(), 30, "{counts}");
        assert!(counts.ends_with("Nodes searched: 728887\n"), "{counts}");
    }
}

#[test]
fn analyse_shows_the_board_each_depth_and_a_whole_turn() {
    let text = output(&["analyze", "--variant", "doublemove", "--depth", "2"]);
    assert_has(&text, &["R N B Q K B N R", "2 of 2 moves left", "\n    1 ", "\n    2 ", "Best turn: "]);

    let report = analyse(&["--variant", "doublemove", "--depth", "2", "--lines", "3"]);
    assert_eq!(report["bestmove"].as_str().unwrap().len(), "e2e4,d2d4".len());
    assert_eq!(report["lines"].as_array().unwrap().len(), 3);
}

#[test]
fn analyse_gives_the_result_of_a_finished_game() {
    assert_eq!(analyse(&["--moves", "f2f3 e7e5 g2g4 d8h4"])["result"], "0-1 {checkmate}");
}

#[test]
fn analysis_before_a_roll_has_a_line_for_each_roll() {
    let report = analyse(&["--variant", "dice", "--depth", "2"]);
    let lines = report["lines"].as_array().unwrap();
    assert_eq!(lines.len(), 2, "{report}");
    assert!(lines.iter().all(|line| line["likelihood"] == 0.5), "{report}");
}

#[test]
fn white_wins_first_check_by_force() {
    assert_eq!(analyse(&["--variant", "firstcheck", "--nodes", "3000000"])["score"]["mate"], 5);
}

#[cfg(unix)]
#[test]
fn an_interrupt_prints_the_best_so_far() {
    let mut session = crate::program::Session::start(&["analyse", "--time", "1000"]);
    session.read_to("    5 ");

    let interrupt = format!("kill -INT {}", session.child.id());
    std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap();
    assert_has(&session.close(), &["Best turn: "]);
}

#[test]
fn bench_searches_the_nodes_that_the_manual_states_with_any_instructions() {
    let manual = include_str!("../../docs/performance.md");
    CPU_LEVELS.into_par_iter().for_each(|level| {
        let run = command(&["bench"]).env("HENSOKU_CPU", level).output().unwrap();
        let report = String::from_utf8(run.stdout).unwrap();
        if level == "portable" && cfg!(target_arch = "x86_64") {
            assert_has(&report, &["instructions: portable"]);
        }

        let (nodes, _) = report.lines().last().unwrap().split_once(' ').unwrap();
        assert!(manual.contains(&format!("`{nodes} nodes`")), "docs/performance.md should say {nodes} for {level}");
    });
}

#[test]
fn perft_is_the_same_with_any_instructions() {
    let games = hensoku_engine::testing::sample_games(55);
    let mut script = String::from("uci\n");
    for name in &games {
        script += &format!("setoption name UCI_Variant value {name}\nposition startpos\ngo perft 2\n");
    }
    let folder = TempDir::new().unwrap();
    let script = save(&folder, "script", script);

    // Perft evaluates nothing, so no network is loaded.
    let counts_with = |level: &str| {
        let mut engine = command(&["--eval-file", "derived"]);
        engine.env("HENSOKU_CPU", level).stdin(File::open(&script).unwrap());
        String::from_utf8(engine.output().unwrap().stdout).unwrap()
    };
    let portable = counts_with(CPU_LEVELS[0]);
    assert_eq!(portable.matches("Nodes searched").count(), games.len());
    for level in &CPU_LEVELS[1..] {
        assert!(counts_with(level) == portable, "the counts differ with {level}");
    }
}

#[test]
fn unknown_instructions_are_refused() {
    let run = command(&["bench"]).env("HENSOKU_CPU", "mmx").output().unwrap();
    assert_has(&String::from_utf8_lossy(&run.stderr), &["HENSOKU_CPU", "mmx", "avx2"]);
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

/// Each first roll of a game, with its chance in 216, the ways in which three dice can fall.
fn roll_chances(game: &str) -> BTreeMap<String, u32> {
    let report = analyse(&["--variant", game, "--depth", "1", "--lines", "300"]);

    let mut chances = BTreeMap::new();
    for line in report["lines"].as_array().unwrap() {
        let roll = line["turn"].as_str().unwrap().split(',').next().unwrap();
        let likelihood = line["likelihood"].as_f64().unwrap();
        chances.insert(roll.into(), (216.0 * likelihood).round() as u32);
    }
    chances
}

#[test]
fn rolls_have_the_chances_of_real_dice() {
    let chances = |game: &str| Vec::from_iter(roll_chances(game).into_values());
    assert_eq!(chances("dicecount"), [36, 36, 36, 108]);
    assert_eq!(chances("twodice"), [18, 18, 18, 54, 18, 18, 18, 54]);
    assert_eq!(chances("threedice"), [1; 216]);

    let in_any_order = roll_chances("dicechess");
    assert_eq!(in_any_order.len(), 56);
    assert_eq!(in_any_order["roll111"], 1);
    assert_eq!(in_any_order["roll116"], 3);
    assert_eq!(in_any_order["roll123"], 6);
}

#[test]
fn series_sets_the_length_of_the_turn_and_a_long_mate_is_found() {
    let report = analyse(&["--variant", "progressive", "--series", "4", "--threads", "2", "--nodes", "2000000"]);
    assert_eq!(report["series"], 4);
    assert_eq!(report["score"]["mate"], 1);
    assert_has(&refusal(&["analyse", "--series", "3"]), &["--series 3", "one move"]);
}

/// The first player's score in percent.
fn arena_score(arguments: &[&str]) -> f64 {
    let report = output(&[&["arena", "--games", "20"], arguments].concat());
    let (_, last_part) = report.rsplit_once(", ").unwrap();
    let (percent, _) = last_part.split_once('%').unwrap();
    percent.parse().unwrap()
}

#[test]
fn the_arena_scores_the_first_player() {
    assert!(arena_score(&["random", "1000nodes", "--variant", "marseillais"]) <= 5.0);

    let lone_king = "8/8/8/3k4/8/8/8/KR6 w";
    assert!(
        arena_score(&["5000nodes", "random", "--variant", "kriegspiel", "--fen", lone_king, "--keep-sides"]) >= 90.0
    );
}

//! What self-play tells a designer.

use crate::program::{assert_has, json, output, refusal, save};
use serde_json::Value;
use std::fs::read_to_string;
use tempfile::TempDir;

fn findings(line: &str) -> Value {
    json(&Vec::from_iter(["balance"].into_iter().chain(line.split(' '))))
}

fn mean(estimate: &Value) -> f64 {
    estimate["mean"].as_f64().unwrap()
}

#[test]
fn an_unfair_start_is_found_out() {
    let arguments = ["balance", "--fen", "7k/8/6K1/8/8/8/8/R7 w", "--games", "20"];
    assert_has(&output(&arguments), &["100.0% (81.0% to 100.0%)", "Distinct games: 1 of 20", "favours White."]);

    let found = json(&arguments);
    assert_eq!(found["endings"][0]["reason"], "checkmate");
    assert_eq!([&found["length"], &found["branching"], &found["draws"]].map(mean), [1.0, 20.0, 0.0]);
    assert!(found["pieces"].as_array().unwrap().iter().all(|piece| piece["value"].is_null()));
}

#[test]
fn pieces_get_their_worth_from_the_results() {
    let found = findings("--variant mini5x6 --games 200 --nodes 100 --max-moves 50");
    let elo =
        |name: &str| &found["pieces"].as_array().unwrap().iter().find(|piece| piece["name"] == name).unwrap()["elo"];
    assert!(elo("queen")["interval"][0].as_f64().unwrap() > mean(elo("pawn")), "{found}");
    assert!(mean(elo("pawn")) > 0.0 && elo("king").is_null(), "{found}");
}

#[test]
fn the_games_differ_even_where_few_turns_are_good() {
    let found = findings("--variant atomic --games 10 --nodes 300 --max-moves 3");
    assert!(found["distinct_games"].as_u64().unwrap() >= 6, "{found}");
}

#[test]
fn the_seed_alone_decides_the_findings_of_any_type_of_game() {
    for (variant, sides) in [("dice", 2), ("kriegspiel", 2), ("crazyhouse", 2), ("wellisch", 3), ("fourhanded", 2)] {
        let run = |more: &str| findings(&format!("--variant {variant} --games 3 --nodes 200 --max-moves 10 {more}"));
        let found = run("--threads 1");
        assert_eq!(found, run("--threads 3"), "{variant}");
        assert_ne!(found["branching"], run("--seed 2")["branching"], "{variant}");

        let scores: Vec<f64> = found["seats"].as_array().unwrap().iter().map(|seat| mean(&seat["score"])).collect();
        assert_eq!(scores.len(), sides, "{variant}");
        assert!((scores.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{variant}");
    }
}

#[test]
fn the_chart_keeps_text_as_text_and_spares_other_files() {
    let folder = TempDir::new().unwrap();
    let definition = "format = 1\ntitle = \"<b> & co\"\ninherits = \"mini5x6\"\n";
    let game = save(&folder, "mine.toml", definition);
    let notes = save(&folder, "notes.txt", "mine");
    let chart = save(&folder, "chart.svg", "");
    let balance = ["balance", "--variant-file", &game, "--games", "1", "--nodes", "50", "--svg"];

    for _ in 0..2 {
        output(&[&balance[..], &[&chart]].concat());
        assert_has(&read_to_string(&chart).unwrap(), &["&lt;b&gt; &amp; co", "How games end", "</svg>\n"]);
    }
    assert_has(&refusal(&[&balance[..], &[&notes]].concat()), &["--force"]);
    assert_has(&refusal(&[&balance[..], &[&game, "--force"]].concat()), &["would destroy"]);
    assert_has(&refusal(&["balance", "--moves", "f3 e5 g4 Qh4"]), &["over before it begins"]);
    assert_eq!([game, notes].map(|path| read_to_string(path).unwrap()), [definition, "mine"]);
}

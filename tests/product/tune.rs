use crate::program::{Session, assert_has, command_in, refusal, run_in, save};
use hensoku_engine::net::Weights;
use tempfile::TempDir;

const TUNE: &str = "tune --variant mini5x6 --nodes 50 --time 100";

fn weights(folder: &TempDir, name: &str) -> Weights {
    Weights::from_bytes(&std::fs::read(folder.path().join(name)).unwrap()).unwrap()
}

fn error_in(folder: &TempDir, line: &str) -> String {
    let run = command_in(folder, line).output().unwrap();
    assert_eq!(run.status.code(), Some(2), "{line}");
    String::from_utf8(run.stderr).unwrap()
}

fn nodes_to_depth(folder: &TempDir, eval: &str) -> u64 {
    let report = run_in(folder, &format!("analyse --variant mini5x6 --depth 9 --json {eval}"));
    serde_json::from_str::<serde_json::Value>(&report).unwrap()["nodes"].as_u64().unwrap()
}

#[test]
fn shards_add_up_and_the_engine_plays_with_their_values() {
    let folder = TempDir::new().unwrap();
    assert_has(&run_in(&folder, &format!("{TUNE} --out a.net --seed 1 --max-trials 20")), &["after 20 trials"]);
    assert_has(&run_in(&folder, &format!("{TUNE} --out a.net --seed 1 --max-trials 30")), &["after 30 trials"]);
    run_in(&folder, &format!("{TUNE} --out b.net --seed 2 --max-trials 15"));

    let path = |name: &str| folder.path().join(name);
    for copy in ["2.json", "2 (copy).json"] {
        std::fs::copy(path("b.net.tuning/2.json"), path("a.net.tuning").join(copy)).unwrap();
    }
    let report = run_in(&folder, &format!("{TUNE} --out a.net --max-trials 0"));
    assert_has(&report, &["rfp_margin", "a.net has the values after 45 trials"]);

    let tuned = weights(&folder, "a.net");
    assert!(tuned.has_network() && !tuned.header.search.is_empty());
    assert_ne!(nodes_to_depth(&folder, "--eval-file a.net"), nodes_to_depth(&folder, ""));
}

#[test]
fn only_the_named_tunables_move_and_training_keeps_them() {
    let folder = TempDir::new().unwrap();
    let only = "--only lmr_base,history_pruning_margin --eval-file derived --seed 3 --threads 1";
    run_in(&folder, &format!("{TUNE} --out a.net --max-trials 40 {only}"));
    let values = weights(&folder, "a.net").header.search;
    assert!(!values.is_empty() && values.keys().all(|name| only.contains(name.as_str())), "{values:?}");

    let path = folder.path().join("a.net");
    let arguments =
        ["train", "--variant", "mini5x6", "--from", "mini5x6", "--time", "600", "--out", path.to_str().unwrap()];
    let mut training = Session::start(&arguments);
    while !weights(&folder, "a.net").has_network() {
        training.read_to("");
    }
    assert_eq!(weights(&folder, "a.net").header.search, values);
}

#[test]
fn files_that_do_not_belong_are_refused_and_left_alone() {
    let folder = TempDir::new().unwrap();
    let notes = save(&folder, "notes.txt", "my notes");
    assert_has(&error_in(&folder, &format!("{TUNE} --out notes.txt")), &["not a Hensoku weights file"]);
    assert_eq!(std::fs::read_to_string(notes).unwrap(), "my notes");

    run_in(&folder, &format!("{TUNE} --out a.net --seed 1 --max-trials 30"));
    let other_game = "tune --variant atomic --time 1";
    assert_has(&error_in(&folder, &format!("{other_game} --out a.net")), &["a.net", "mini5x6"]);
    assert_has(&error_in(&folder, &format!("{other_game} --out b.net --data a.net.tuning")), &["1.json", "mini5x6"]);

    run_in(&folder, &format!("{TUNE} --eval-file a.net --out c.net --seed 2 --max-trials 1"));
    let stray = folder.path().join("a.net.tuning/2.json");
    std::fs::copy(folder.path().join("c.net.tuning/2.json"), &stray).unwrap();
    assert_has(&error_in(&folder, &format!("{TUNE} --out a.net")), &["2.json", "began from other values"]);
    std::fs::write(&stray, "{\"hensoku_tuning\": 1,").unwrap();
    assert_has(&error_in(&folder, &format!("{TUNE} --out a.net")), &["2.json", "damaged"]);

    assert_has(&refusal(&["tune", "--time", "1", "--out", "x", "--only", "rfp_margn"]), &["rfp_margin"]);
}

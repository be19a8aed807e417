use crate::program::{HENSOKU, Session, assert_has, command, json, output, refusal, run_in, save};
use std::time::Duration;
use tempfile::TempDir;

/// A game that no built-in network fits.
const CAMELS: &str = "format = 1\nname = \"camels\"\ninherits = \"mini5x6\"\n[pieces.N]\nmoves = \"NC\"\n";
const CIRCE_NET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/nets/circe.net");

fn path_in(folder: &TempDir, name: &str) -> String {
    folder.path().join(name).to_str().unwrap().into()
}

/// The whole lines of a file of self-play, but for its heading.
fn games_in(archive: &str) -> Vec<String> {
    let text = std::fs::read_to_string(archive).unwrap_or_default();
    text.split_inclusive('\n').skip(1).filter(|line| line.ends_with('\n')).map(String::from).collect()
}

fn analysis(arguments: &[&str]) -> String {
    let report = json(&[&["analyse", "--depth", "6"], arguments].concat());
    format!("{} {}", report["nodes"].as_u64().unwrap(), report["lines"])
}

#[test]
fn training_goes_on_after_a_kill() {
    let folder = TempDir::new().unwrap();
    let (game, net) = (save(&folder, "camels.toml", CAMELS), path_in(&folder, "camels.net"));
    let (train, archive) = (["train", "--variant-file", &game, "--out", &net, "--time"], format!("{net}.games"));
    let mut killed = Session::start(&[&train[..], &["600"]].concat());
    while games_in(&archive).len() < 5 {
        assert!(killed.child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(20));
    }
    assert_has(&refusal(&[&train[..], &["1"]].concat()), &["another run is writing to"]);
    drop(killed);
    let kept = games_in(&archive);
    save(&folder, "camels.net.games", std::fs::read_to_string(&archive).unwrap() + "{\"turns\":\"a2");

    assert_has(&output(&[&train[..], &["1"]].concat()), &[&format!("with {} games", kept.len())]);
    assert!(games_in(&archive).starts_with(&kept));
    assert!(games_in(&archive).iter().all(|game| serde_json::from_str::<serde_json::Value>(game).is_ok()));
    analysis(&["--variant-file", &game, "--eval-file", &net]);
}

#[test]
fn games_played_apart_are_learnt_from_by_their_game_alone() {
    let folder = TempDir::new().unwrap();
    let (shard, net) = (path_in(&folder, "shard.games"), path_in(&folder, "mini.net"));
    while games_in(&shard).is_empty() {
        output(&["train", "--variant", "mini5x6", "--time", "0.5", "--play-only", "--out", &shard]);
    }
    let (played, learn) = (games_in(&shard), ["train", "--time", "0.5", "--games", &shard, "--variant"]);
    assert_has(
        &output(&[&learn[..], &["mini5x6", "--out", &net]].concat()),
        &[&format!("with {} games", played.len())],
    );
    assert_eq!(games_in(&shard), played);
    let other = refusal(&[&learn[..], &["grid", "--out", &path_in(&folder, "grid.net")]].concat());
    assert_has(&other, &["shard.games", "it is for mini5x6, not for grid"]);
}

#[test]
fn a_run_starts_from_the_network_or_the_width_that_is_asked_for() {
    let folder = TempDir::new().unwrap();
    let train =
        |options: &str| run_in(&folder, &format!("train --variant grid --time 0.2 --turn-time 0.0001 {options}"));
    assert_has(&train("--out a.net --from circe"), &["the network of circe: "]);
    assert!(!train("--out b.net --eval-file derived --width 16").contains("the network of"));
    assert_has(
        &refusal(&["train", "--time", "1", "--out", "c.net", "--from", "trichess"]),
        &["cannot start from trichess"],
    );
    assert_has(&refusal(&["train", "--time", "1", "--out", "c.net", "--width", "20"]), &["16, 32 or 64"]);
}

#[test]
fn a_weights_file_that_does_not_serve_is_refused_with_the_reason() {
    let (folder, sound) = (TempDir::new().unwrap(), std::fs::read(CIRCE_NET).unwrap());
    let mut altered = sound.clone();
    altered[sound.len() / 2] ^= 1;
    let faults = [
        ("circe", &sound[..sound.len() - 9], "it is damaged"),
        ("circe", &altered, "it is damaged"),
        ("circe", b"", "it is not a Hensoku weights file"),
        ("circe", b"hensoku-net 2\n{}\n", "from a later version"),
        ("grid", &sound, "it is for circe, not for grid"),
    ];
    for (game, bytes, reason) in faults {
        let file = save(&folder, "my.net", bytes);
        assert_has(
            &refusal(&["analyse", "--variant", game, "--depth", "1", "--eval-file", &file]),
            &["my.net", reason],
        );
        assert_has(&refusal(&["train", "--variant", game, "--time", "1", "--out", &file]), &["my.net", reason]);
        assert_eq!(std::fs::read(&file).unwrap(), bytes);
    }
}

#[test]
fn a_game_and_a_true_copy_of_it_have_its_network() {
    let (folder, built_in) = (TempDir::new().unwrap(), analysis(&["--variant", "circe"]));
    assert_eq!(built_in, analysis(&["--variant", "circe", "--eval-file", CIRCE_NET]));
    assert_ne!(built_in, analysis(&["--variant", "circe", "--eval-file", "derived"]));
    let copy = "format = 1\nname = \"mine\"\ninherits = \"circe\"\n";
    assert_eq!(built_in, analysis(&["--variant-file", &save(&folder, "mine.toml", copy)]));
    let changed = save(&folder, "mine.toml", format!("{copy}[pieces.N]\nmoves = \"NC\"\n"));
    assert_eq!(
        analysis(&["--variant-file", &changed]),
        analysis(&["--variant-file", &changed, "--eval-file", "derived"])
    );
}

#[test]
fn the_option_waits_for_its_game_and_warns_in_any_other() {
    let search = |engine: &mut Session, settings: &str| {
        let answer = engine.ask(format!("{settings}\nposition startpos\ngo depth 6"), "bestmove");
        let words = answer.lines().rfind(|line| line.contains(" nodes ")).unwrap().split(' ');
        (words.skip_while(|&word| word != "nodes").nth(1).unwrap().to_string(), answer)
    };
    let (game, file) = ("setoption name UCI_Variant value", "setoption name EvalFile value");
    let mut engine = Session::start(&["--eval-file", "derived"]);
    let (derived, _) = search(&mut engine, &format!("uci\n{game} circe"));
    let (learned, answer) = search(&mut engine, &format!("{game} grid\n{file} {CIRCE_NET}\n{game} circe"));
    assert_has(&answer, &["it is for circe, not for grid"]);
    assert_ne!(learned, derived);
    assert_has(&search(&mut engine, &format!("{game} atomic")).1, &["warning: ", "it is for circe, not for atomic"]);
    assert_eq!(search(&mut engine, &format!("{file} <empty>\n{game} circe")).0, derived);
    assert_eq!(search(&mut Session::start(&[]), &format!("uci\n{game} circe")).0, learned);
}

#[test]
fn a_match_hands_over_a_weights_file_in_both_its_protocols() {
    let option = format!("option.EvalFile={CIRCE_NET}");
    for protocol in ["proto=uci", "proto=extended"] {
        let engines = ["match", "--nodes", "300", "--engine", HENSOKU, protocol, &option, "--engine", HENSOKU];
        assert_eq!(json(&[&engines[..], &["--variant", "circe"]].concat())["terminations"]["normal"], 2, "{protocol}");
        let other = command(&[&engines[..], &["--variant", "atomic"]].concat()).output().unwrap();
        assert_has(&String::from_utf8([other.stdout, other.stderr].concat()).unwrap(), &["cannot use"]);
    }
}

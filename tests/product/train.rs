use crate::program::{HENSOKU, Session, assert_has, command, command_in, json, output, refusal, run_in, save};
use std::time::Duration;
use tempfile::TempDir;

/// A game that no built-in network fits.
const CAMELS: &str = "format = 1\nname = \"camels\"\ninherits = \"mini5x6\"\n[pieces.N]\nmoves = \"NC\"\n";
const CIRCE_NET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/engine/nets/circe.net");

fn path_in(folder: &TempDir, name: &str) -> String {
    folder.path().join(name).to_str().unwrap().into()
}

/// The number before a word in a report.
fn number_before(word: &str, report: &str) -> u64 {
    let (before, _) = report.split_once(word).unwrap_or_else(|| panic!("no {word:?} in {report:?}"));
    before.split_whitespace().last().unwrap().parse().unwrap()
}

/// Where the blocks of a file of self-play begin.
fn heading_length(bytes: &[u8]) -> usize {
    bytes.iter().position(|&byte| byte == b'\n').map_or(bytes.len(), |end| end + 1)
}

/// Plays until a file has so many games, and returns its bytes.
fn play(folder: &TempDir, file: &str, games: u32, options: &str) -> Vec<u8> {
    run_in(folder, &format!("train --play-only --time 600 --nodes 50 --max-games {games} --out {file} {options}"));
    std::fs::read(folder.path().join(file)).unwrap()
}

fn analysis(arguments: &[&str]) -> String {
    let report = json(&[&["analyse", "--depth", "6"], arguments].concat());
    format!("{} {}", report["nodes"].as_u64().unwrap(), report["lines"])
}

#[test]
fn training_goes_on_after_a_kill() {
    let folder = TempDir::new().unwrap();
    let game = save(&folder, "camels.toml", CAMELS);
    let net = path_in(&folder, "camels.net");
    let games = format!("{net}.games");
    let train = ["train", "--variant-file", &game, "--from", "derived", "--nodes", "20", "--out", &net, "--time"];
    let mut killed = Session::start(&[&train[..], &["6000"]].concat());
    // The file begins with the derived evaluation, which takes far less.
    while std::fs::metadata(&net).map_or(true, |file| file.len() < 5000) {
        assert!(killed.child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(20));
    }
    assert_has(&refusal(&[&train[..], &["1"]].concat()), &["another run is writing to"]);
    drop(killed);
    let kept = std::fs::read(&games).unwrap();
    // The start of a block, as if the kill had come in the middle of a write.
    save(&folder, "camels.net.games", [&kept, &kept[heading_length(&kept)..][..50]].concat());

    let report = output(&[&train[..], &["1"]].concat());
    assert_has(&report, &["starting from the network of generation"]);
    assert!(number_before(" games and seed", &report) > 100);
    let later = output(&[&train[..], &["0.01"]].concat());
    assert!(number_before(" games and seed", &later) >= number_before(" games and seed", &report));
    assert!(std::fs::read(&games).unwrap().starts_with(&kept));
    assert_ne!(analysis(&["--variant-file", &game, "--eval-file", &net]), analysis(&["--variant-file", &game]));

    save(&folder, "camels.net.checkpoint", "hensoku-checkpoint 2\ncut short");
    assert_has(&refusal(&[&train[..], &["1"]].concat()), &["camels.net.checkpoint", "it is damaged", "Without it"]);
}

#[test]
fn a_seed_gives_the_same_games_on_any_threads_and_instructions() {
    let folder = TempDir::new().unwrap();
    for (game, games) in [("chess960", 60), ("dice", 6), ("progressive", 6), ("trichess", 3), ("kriegspiel", 3)] {
        let file = |name: &str| format!("{game}-{name}.games");
        let one = play(&folder, &file("one"), games, &format!("--variant {game} --seed 7 --threads 1"));
        assert!(one == play(&folder, &file("two"), games, &format!("--variant {game} --seed 7 --threads 2")), "{game}");
        assert!(one != play(&folder, &file("other"), games, &format!("--variant {game} --seed 8")), "{game}");

        let line = format!("train --play-only --time 600 --nodes 50 --max-games {games} --variant {game} --seed 7");
        let mut portable = command_in(&folder, &format!("{line} --out {}", file("portable")));
        assert!(portable.env("HENSOKU_CPU", "portable").output().unwrap().status.success());
        assert!(one == std::fs::read(folder.path().join(file("portable"))).unwrap(), "{game}");
    }
}

#[test]
fn games_played_apart_are_learnt_from_once_and_by_their_game_alone() {
    let folder = TempDir::new().unwrap();
    let played = play(&folder, "a.games", 12, "--variant mini5x6 --seed 1");
    play(&folder, "same.games", 12, "--variant mini5x6 --seed 1");
    play(&folder, "b.games", 5, "--variant mini5x6 --seed 2");
    let report =
        run_in(&folder, "train --variant mini5x6 --time 0.2 --games a.games same.games b.games --out mini.net");
    assert_has(&report, &["with 17 games"]);
    assert!(std::fs::read(folder.path().join("a.games")).unwrap() == played);

    let [shard, net] = ["a.games", "grid.net"].map(|name| path_in(&folder, name));
    let other = refusal(&["train", "--time", "1", "--variant", "grid", "--games", &shard, "--out", &net]);
    assert_has(&other, &["a.games", "it is for mini5x6, not for grid"]);
}

#[test]
fn damaged_or_foreign_games_are_refused_with_the_reason_and_left_alone() {
    let folder = TempDir::new().unwrap();
    let game = save(&folder, "camels.toml", CAMELS);
    let sound = play(&folder, "sound.games", 4, "--variant-file camels.toml");
    let altered = |place: usize| {
        let mut bytes = sound.clone();
        bytes[place] ^= 1;
        bytes
    };
    save(&folder, "other.toml", CAMELS.replace("[pieces", "stalemate = \"loss\"\n[pieces"));
    let faults = [
        (altered(sound.len() - 9), "it is damaged in the block at byte"),
        (altered(heading_length(&sound) + 2), "it is damaged in the block at byte"),
        (play(&folder, "other.games", 1, "--variant-file other.toml"), "other rules: the setting 'stalemate' differs"),
        (b"{\"hensoku_games\":3}\n".into(), "from a later version"),
        (b"1. e4 e5".into(), "it is not a file of Hensoku's self-play"),
    ];
    let train = ["train", "--variant-file", &game, "--time", "1", "--out"];
    for (bytes, reason) in faults {
        let file = save(&folder, "my.games", &bytes);
        assert_has(&refusal(&[&train[..], &[&file, "--play-only"]].concat()), &["my.games", reason]);
        assert_has(&refusal(&[&train[..], &[&path_in(&folder, "my.net"), "--games", &file]].concat()), &[reason]);
        assert!(std::fs::read(&file).unwrap() == bytes);
    }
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
        &["cannot start from", "trichess", "it is for 3 players"],
    );
    assert_has(
        &refusal(&["train", "--time", "1", "--out", "c.net", "--width", "20"]),
        &["16, 32, or a multiple of 64"],
    );
}

#[test]
fn a_weights_file_that_does_not_serve_is_refused_with_the_reason() {
    let folder = TempDir::new().unwrap();
    let sound = std::fs::read(CIRCE_NET).unwrap();
    let mut altered = sound.clone();
    altered[sound.len() / 2] ^= 1;
    let faults = [
        ("circe", &sound[..sound.len() - 9], "it is damaged"),
        ("circe", &altered, "it is damaged"),
        ("circe", b"", "it is not a Hensoku weights file"),
        ("circe", b"hensoku-net 3\n{}\n", "from a later version"),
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
    let folder = TempDir::new().unwrap();
    let built_in = analysis(&["--variant", "circe"]);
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
    let game = "setoption name UCI_Variant value";
    let file = "setoption name EvalFile value";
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

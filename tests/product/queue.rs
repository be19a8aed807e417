use crate::program::{Session, assert_has, command_in, refusal, run_in, save};
use tempfile::TempDir;

/// A game that has no network, and in which that of its parent is at once a clear gain.
const CAMELS: &str = "format = 1\nname = \"camels\"\ninherits = \"giveaway\"\n[pieces.N]\nmoves = \"NC\"\n";
const PLAN: &str = "format = 1\nslice = 2\n[[groups]]\nshare = 1\ngames = [\"camels\", \"Mini5x6\"]\n";
const QUEUE: &str = "queue plan.toml --variant-file camels.toml --data data";
const RUN: &str = "queue plan.toml --variant-file camels.toml --data data --normal-priority";

fn workplace() -> TempDir {
    let folder = TempDir::new().unwrap();
    save(&folder, "camels.toml", CAMELS);
    save(&folder, "plan.toml", format!("{PLAN}[options]\ncamels = {{ nodes = 10 }}\nmini5x6 = {{ nodes = 30 }}\n"));
    folder
}

fn positions(folder: &TempDir, game: &str) -> u64 {
    let table = run_in(folder, &format!("{QUEUE} --status"));
    let row = table.lines().find(|row| row.starts_with(game)).unwrap();
    row.split_whitespace().nth(2).unwrap().parse().unwrap()
}

#[test]
fn the_queue_goes_on_after_a_kill_and_after_its_data_is_gone() {
    let folder = workplace();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_string();
    let [plan, camels, data] = ["plan.toml", "camels.toml", "data"].map(path);
    let arguments = ["queue", &plan, "--variant-file", &camels, "--data", &data, "--normal-priority"];
    let mut killed = Session::start(&arguments);
    while !folder.path().join("data/ready/camels.net").exists() {
        killed.read_to("2");
    }
    assert_has(&refusal(&arguments), &["another queue is using"]);
    drop(killed);
    run_in(&folder, "analyse --variant-file camels.toml --eval-file data/ready/camels.net --depth 2");

    let before = positions(&folder, "camels");
    assert!(before > 0);
    assert_has(&run_in(&folder, &format!("{RUN} --time 3 --threads 1")), &["Core-hours", "camels"]);
    assert!(positions(&folder, "camels") >= before && positions(&folder, "mini5x6") > 0);

    std::fs::remove_dir_all(folder.path().join("data")).unwrap();
    save(&folder, "plan.toml", PLAN.replace("\"camels\", ", ""));
    run_in(&folder, &format!("{RUN} --time 0.2 --threads 1"));
    let report = run_in(&folder, "train --variant mini5x6 --time 0.01 --out data/mini5x6.net");
    assert_has(&report, &["starting from the network of generation"]);
}

#[test]
fn a_game_whose_data_is_damaged_does_not_stop_the_others() {
    for (file, reason) in [("shards/camels/1.games", "not a file of Hensoku's"), ("camels.json", "it is damaged")] {
        let folder = workplace();
        std::fs::create_dir_all(folder.path().join("data/shards/camels")).unwrap();
        save(&folder, &format!("data/{file}"), "no games\n");
        let run = command_in(&folder, &format!("{RUN} --time 0.5 --threads 1")).output().unwrap();
        assert_eq!(run.status.code(), Some(2));
        let name = file.rsplit('/').next().unwrap();
        assert_has(&String::from_utf8(run.stderr).unwrap(), &["camels is left out", name, reason]);
        assert!(positions(&folder, "mini5x6") > 0);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_queue_works_at_idle_priority() {
    /// Counted after the thread's name in `stat`.
    const POLICY_FIELD: usize = 38;
    let folder = TempDir::new().unwrap();
    let plan = save(&folder, "plan.toml", PLAN.replace("\"camels\", ", ""));
    let data = folder.path().join("data");
    let mut queue = Session::start(&["queue", &plan, "--data", data.to_str().unwrap(), "--threads", "3"]);
    queue.read_to("2");
    let is_idle = |task: &std::fs::DirEntry| {
        let stat = std::fs::read_to_string(task.path().join("stat")).unwrap();
        let policy = stat.rsplit_once(") ").unwrap().1.split(' ').nth(POLICY_FIELD).unwrap();
        policy == libc::SCHED_IDLE.to_string()
    };
    let tasks = std::fs::read_dir(format!("/proc/{}/task", queue.child.id())).unwrap();
    assert!(tasks.flatten().filter(is_idle).count() >= 3);
}

#[test]
fn a_bad_plan_is_refused_with_the_reason() {
    let folder = workplace();
    let sound = PLAN.replace("camels", "circe");
    let faults = [
        (sound.replace("circe", "cirse"), "unknown game 'cirse'"),
        (sound.replace("circe", "mini5x6"), "mini5x6 is listed twice"),
        (sound.replace("share = 1", "share = 0"), "a share above 0"),
        (sound.replace("slice", "slize"), "unknown field `slize`"),
        (sound.replace("slice = 2", "slice = nan"), "a slice is from"),
        (format!("{sound}[options]\ngrid = {{ nodes = 5 }}"), "grid has options, but is in no group"),
        (format!("{sound}[options]\ncirce = {{ width = 50 }}"), "the width of circe"),
        (sound.clone() + &"#\n".repeat(1 << 20), "at most 1 MB"),
    ];
    let data = folder.path().join("data");
    for (plan, reason) in faults {
        let plan = save(&folder, "bad.toml", plan);
        assert_has(&refusal(&["queue", &plan, "--data", data.to_str().unwrap()]), &["bad.toml", reason]);
    }
    save(&folder, "windows.toml", format!("\u{feff}{}", sound.replace('\n', "\r\n")));
    assert_has(&run_in(&folder, "queue windows.toml --data data --status"), &["circe"]);
}

//! Every command in the manual and in `--help`.

use crate::program::{Session, assert_has, command_in, fixtures, output, run_in, save};
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// What stands in for placeholders, for other programs and for other people's files.
const STAND_INS: [(&str, &str); 10] = [
    ("cargo run --release --", "hensoku"),
    ("parallel hensoku", "hensoku"),
    ("fairy-stockfish-large", "hensoku"),
    ("fairy-stockfish option.VariantPath=FILE", "hensoku"),
    ("./other", "hensoku"),
    ("GAME", "dice"),
    ("$SLURM_ARRAY_TASK_ID", "1"),
    ("{}", "1"),
    ("part*", "part1"),
    ("hensoku xboard", "hensoku xboard --program true"),
];

/// Values that make a command brief.
const BRIEF: [(&str, &str); 4] = [("--time", "0.02"), ("--tc", "0.05+0.001"), ("--games", "2"), ("--concurrency", "2")];

fn page_paths() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<PathBuf> = docs.filter(|path| path.extension().unwrap() == "md").collect();
    paths.extend(["README.md", "CONTRIBUTING.md", "CHANGELOG.md"].map(|name| root.join(name)));
    paths
}

fn pages() -> Vec<String> {
    page_paths().iter().map(|path| std::fs::read_to_string(path).unwrap().replace('\r', "")).collect()
}

/// The fixtures, and the files that a page's commands take for granted.
fn workplace() -> TempDir {
    let folder = fixtures();
    save(&folder, "circe.net", include_bytes!("../../crates/engine/nets/circe.net"));
    save(&folder, "variants.ini", "[coffeehouse:crazyhouse]\nmustCapture = true\n");
    save(&folder, "training.toml", include_bytes!("../../training.toml"));
    run_in(&folder, "train --variant circe --time 0.02 --play-only --out two.games");
    folder
}

/// Runs each indented command with the least work that it can be given, and returns how many there were.
fn run_commands(page: &str) -> usize {
    let page = STAND_INS.iter().fold(page.replace("\\\n", ""), |page, (name, stand_in)| page.replace(name, stand_in));
    let commands = page.lines().filter_map(|line| line.strip_prefix("  ")?.trim().strip_prefix("hensoku"));
    let commands: Vec<&str> = commands.filter(|rest| !rest.starts_with("::") && !rest.contains('<')).collect();
    let folder = workplace();
    for line in &commands {
        let mut words = shell_words::split(line).unwrap();
        words.truncate(words.iter().position(|word| word.starts_with('>') || word == ":::").unwrap_or(words.len()));
        for index in 1..words.len() {
            let brief = BRIEF.iter().find(|(flag, _)| *flag == words[index - 1] && !words[index].ends_with(".games"));
            words[index] = brief.map_or(words[index].clone(), |(_, value)| value.to_string());
        }
        match words.first().map_or("", String::as_str) {
            "serve" => drop(
                Session::start(&["serve", "--port", "0", "--data", env!("CARGO_TARGET_TMPDIR")]).read_to("http://"),
            ),
            "xboard" if cfg!(not(unix)) => {}
            "analyse" if !line.contains("--time") => {
                drop(run_in(&folder, &(shell_words::join(words) + " --nodes 999")))
            }
            // At idle priority it would wait for all the other tests.
            "queue" if !line.contains("--status") => {
                let time = if line.contains("--time") { "" } else { " --time 0.02" };
                run_in(&folder, &(shell_words::join(words) + time + " --normal-priority"));
            }
            "merge" if !folder.path().join("part1.pgn").exists() => {
                for part in ["part1.pgn", "part2.pgn"] {
                    save(&folder, part, include_bytes!("../fixtures/match.pgn"));
                }
                run_in(&folder, &shell_words::join(words));
            }
            _ => drop(run_in(&folder, &shell_words::join(words))),
        }
    }
    commands.len()
}

/// Each `toml` block of a page is a file that loads, and each `$ hensoku` line prints what follows it.
fn run_transcripts(page: &str) -> usize {
    let folder = TempDir::new().unwrap();
    let mut examples = 0;
    for block in page.split("```").skip(1).step_by(2) {
        if let Some(name) =
            block.strip_prefix("toml\n# ").and_then(|file| file.lines().next()).filter(|name| !name.contains('/'))
        {
            output(&["perft", "--depth", "2", "--variant-file", &save(&folder, name, &block["toml\n".len()..])]);
        }
        if let Some(file) = block.strip_prefix("ini\n") {
            save(&folder, "variants.ini", file);
        }
        for example in block.split("\n$ hensoku ").skip(1) {
            let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
            let run = command_in(&folder, line).output().unwrap();
            assert_has(
                &String::from_utf8([run.stdout, run.stderr].concat()).unwrap(),
                &Vec::from_iter(expected.lines()),
            );
            examples += 1;
        }
    }
    examples
}

#[test]
fn the_commands_in_the_manual_work() {
    assert!(pages().par_iter().map(|page| run_commands(page)).sum::<usize>() >= 30);
}

#[test]
fn the_transcripts_in_the_manual_are_true() {
    assert!(pages().par_iter().map(|page| run_transcripts(page)).sum::<usize>() >= 20);
}

#[test]
fn each_command_has_examples_that_work_a_manual_page_and_completions() {
    let help = output(&["--help"]);
    let folder = TempDir::new().unwrap();
    let listed = help.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    let names: Vec<&str> =
        listed.filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help").collect();
    run_in(&folder, "man --out pages");
    let scripts = ["bash", "zsh", "fish", "powershell"].map(|shell| output(&["completions", shell]));
    assert!(names.len() >= 14 && run_commands(&help) >= 3);
    names.par_iter().for_each(|name| {
        assert!(run_commands(&output(&[name, "--help"])) >= 1, "{name}");
        assert_has(
            &std::fs::read_to_string(folder.path().join(format!("pages/hensoku-{name}.1"))).unwrap(),
            &["Examples"],
        );
        for script in &scripts {
            assert_has(script, &[name]);
        }
    });
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_a_heading() {
    let mut links = 0;
    for path in page_paths() {
        let page = std::fs::read_to_string(&path).unwrap();
        let targets = page.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for target in targets.filter(|target| !target.contains("://")) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(file.exists(), "{}: {target}", path.display());
            assert!(anchor.is_empty() || anchors(&file).contains(&anchor.into()), "{}: {target}", path.display());
            links += 1;
        }
    }
    assert!(links >= 50);
}

fn anchors(page: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(page).unwrap().to_lowercase();
    let headings = text.lines().filter(|line| line.starts_with('#')).map(|line| line.trim_matches(['#', ' ', '\r']));
    headings.map(|heading| heading.replace(' ', "-").replace([',', '`', '\''], "")).collect()
}

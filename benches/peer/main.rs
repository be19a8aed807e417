//! Hensoku, Fairy-Stockfish and cozy-chess side by side, as separate programs. It prints Markdown tables.

mod cozy;
mod engine;
mod trial;
#[path = "../uci/mod.rs"]
mod uci;

use clap::Parser;
use cozy::Cozy;
use std::path::{Path, PathBuf};
use std::time::Instant;
use trial::{Rates, Trial};
use uci::{Engine, Fallible, HENSOKU};

/// A game as a user would bring it, and the built-in one that it copies.
const COPY: &str = "usercopy";
const ORIGINAL: &str = "capablanca";

#[derive(Parser)]
struct Arguments {
    /// The games to measure besides chess [default: all]
    games: Vec<String>,
    /// A Fairy-Stockfish program. Each game goes to the first one that has it, so name the small build first.
    #[arg(long, value_name = "PROGRAM")]
    peer: Vec<PathBuf>,
    /// More games for the peer, in its own format
    #[arg(long, value_name = "FILE")]
    peer_variants: Option<PathBuf>,
    /// How often each figure is taken. The best counts, since noise only slows a run.
    #[arg(long, default_value_t = 5)]
    rounds: usize,
    /// Milliseconds for each search
    #[arg(long, default_value_t = 100)]
    millis: u64,
    /// The build to run
    #[arg(long, default_value = HENSOKU)]
    engine: PathBuf,
    /// Given by `cargo bench`, and not by `cargo test`
    #[arg(long, hide = true)]
    bench: bool,
}

fn mean(rates: Rates) -> f64 {
    rates.iter().product::<f64>().cbrt()
}

fn print_against_peers(trials: &[Trial]) {
    let ratios = |ours: Rates, theirs: Rates| [0, 1, 2].map(|at| format!("{:.1}", ours[at] / theirs[at])).join(", ");
    println!("| Game | Peer | Perft × peer | Search × peer |\n|---|---|--:|--:|");
    for trial in trials {
        if mean(trial.cozy_perft) > 0.0 {
            println!("| {} | cozy-chess | {} | |", trial.game, ratios(trial.perft, trial.cozy_perft));
        }
        if mean(trial.peer_perft) > 0.0 {
            let (perft, search) = (ratios(trial.perft, trial.peer_perft), ratios(trial.search, trial.peer_search));
            println!("| {} | Fairy-Stockfish | {perft} | {search} |", trial.game);
        }
    }
}

fn print_ranking(trials: &mut [Trial]) {
    let chess = mean(trials[0].search);
    trials.sort_by(|a, b| mean(b.search).total_cmp(&mean(a.search)));
    println!("| Game | Search, k nodes/s | ÷ chess | Perft, M leaves/s | 2 threads: search | perft | Choosing, ms |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for trial in trials {
        let (search, perft) = (mean(trial.search), mean(trial.perft));
        println!(
            "| {} | {:.0} | {:.2} | {:.0} | {:.1} | {:.1} | {:.0} |",
            trial.game,
            search / 1e3,
            search / chess,
            perft / 1e6,
            mean(trial.paired_search) / search,
            mean(trial.paired_perft) / perft,
            trial.seconds_to_choose * 1e3
        );
    }
}

fn write_copy() -> Fallible<PathBuf> {
    let original =
        std::fs::read_to_string(format!("{}/crates/core/variants/{ORIGINAL}.toml", env!("CARGO_MANIFEST_DIR")))?;
    let is_a_name =
        |line: &&str| ["name =", "title =", "aliases =", "xboard ="].iter().any(|key| line.starts_with(key));
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{COPY}.toml"));
    std::fs::write(&path, original.lines().filter(|line| !is_a_name(line)).collect::<Vec<_>>().join("\n"))?;
    Ok(path)
}

fn main() -> Fallible<()> {
    let arguments = Arguments::parse();
    if !arguments.bench {
        return Ok(());
    }
    let (cozy, mut ours) = (Cozy::build_all()?, Engine::start(&arguments.engine, Some(&write_copy()?))?);
    let peers = arguments.peer.iter().map(|program| Engine::start(program, arguments.peer_variants.as_deref()));
    let mut peers = peers.collect::<Fallible<Vec<_>>>()?;
    let games = if arguments.games.is_empty() { ours.games.clone() } else { arguments.games.clone() };
    if let Some(game) = games.iter().find(|game| !ours.games.contains(game)) {
        return Err(format!("unknown game {game}").into());
    }
    let games = ["chess"].into_iter().chain(games.iter().map(String::as_str).filter(|&game| game != "chess"));
    let trials = games.map(|game| Trial::new(game, if game == COPY { ORIGINAL } else { game }, &mut ours));
    let (mut trials, mut seconds_to_start) = (trials.collect::<Fallible<Vec<_>>>()?, f64::MAX);
    for _ in 0..arguments.rounds {
        let start = Instant::now();
        let _fresh = Engine::start(&arguments.engine, None)?;
        seconds_to_start = seconds_to_start.min(start.elapsed().as_secs_f64());
        for trial in &mut trials {
            let peer = peers.iter_mut().find(|peer| peer.games.contains(&trial.game));
            trial.run(&mut ours, peer, &cozy, arguments.millis)?;
        }
    }
    print_against_peers(&trials);
    println!();
    print_ranking(&mut trials);
    println!("\nFrom the start of the program to `uciok`: {:.0} ms.", seconds_to_start * 1e3);
    Ok(())
}

//! Hensoku, Fairy-Stockfish and cozy-chess side by side, as separate programs. It prints Markdown tables.

mod cozy;
mod measurement;
mod tables;
mod timing;
#[path = "../uci/mod.rs"]
mod uci;

use clap::Parser;
use cozy::Cozy;
use measurement::{CHESS, Measurement};
use std::path::{Path, PathBuf};
use std::time::Instant;
use uci::{Engine, Fallible, HENSOKU};

/// A game as a user would bring it, and the built-in one that it copies.
const COPY: &str = "usercopy";
const ORIGINAL: &str = "capablanca";
/// How the lines of a variant file begin that name the game, and which the copy leaves out.
const NAMING_KEYS: [&str; 4] = ["name =", "title =", "aliases =", "xboard ="];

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

fn main() -> Fallible<()> {
    let arguments = Arguments::parse();
    if !arguments.bench {
        return Ok(());
    }

    let cozy_builds = Cozy::build_all()?;
    let mut ours = Engine::start(&arguments.engine, Some(&write_copy()?))?;
    let mut peers = Vec::new();
    for program in &arguments.peer {
        peers.push(Engine::start(program, arguments.peer_variants.as_deref())?);
    }

    let mut measurements = Vec::new();
    for game in games_to_measure(&arguments.games, &ours.variants)? {
        let original = if game == COPY { ORIGINAL } else { &game };
        measurements.push(Measurement::new(&game, original, &mut ours)?);
    }

    let mut startup_seconds = f64::MAX;
    for _ in 0..arguments.rounds {
        startup_seconds = startup_seconds.min(time_startup(&arguments.engine)?);
        for measurement in &mut measurements {
            let peer = peers.iter_mut().find(|peer| peer.variants.contains(&measurement.game));
            measurement.run_round(&mut ours, peer, &cozy_builds, arguments.millis)?;
        }
    }

    tables::print_against_peers(&measurements);
    println!();
    tables::print_ranking(measurements);
    println!("\nFrom the start of the program to `uciok`: {:.0} ms.", startup_seconds * 1e3);
    Ok(())
}

/// Chess, and then the games that are named, or else all.
fn games_to_measure(named: &[String], known: &[String]) -> Fallible<Vec<String>> {
    if let Some(game) = named.iter().find(|game| !known.contains(game)) {
        return Err(format!("unknown game {game}").into());
    }

    let wanted = if named.is_empty() { known } else { named };
    let mut games = vec![CHESS.to_string()];
    games.extend(wanted.iter().filter(|game| *game != CHESS).cloned());
    Ok(games)
}

fn time_startup(program: &Path) -> Fallible<f64> {
    let start = Instant::now();
    let _engine = Engine::start(program, None)?;
    Ok(start.elapsed().as_secs_f64())
}

/// Writes the variant file of `COPY`, and returns its path.
fn write_copy() -> Fallible<PathBuf> {
    let original = format!("{}/crates/core/variants/{ORIGINAL}.toml", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(original)?;
    // The pieces keep their names, or it would be no exact copy and would not get the original's network.
    let (head, tables) = text.split_at(text.find("\n[").unwrap_or(text.len()));
    let lines: Vec<&str> = head.lines().filter(|line| !NAMING_KEYS.iter().any(|key| line.starts_with(key))).collect();

    let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{COPY}.toml"));
    std::fs::write(&copy, lines.join("\n") + tables)?;
    Ok(copy)
}

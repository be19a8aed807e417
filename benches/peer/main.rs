//! Hensoku and Fairy-Stockfish side by side, as separate programs over UCI. It prints a Markdown table.

use clap::Parser;
use std::error::Error;
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

type Fallible<T> = Result<T, Box<dyn Error>>;

/// Perft goes deep enough for at least so many leaves.
const FEWEST_LEAVES: f64 = 3e6;
/// Searches are timed at the start, and after so many turns of quick play.
const OPENING_TURNS: usize = 12;

#[derive(Parser)]
struct Arguments {
    /// The games to measure [default: all]
    games: Vec<String>,
    /// A Fairy-Stockfish program. Each game goes to the first one that has it, so name the small build first.
    #[arg(long, value_name = "PROGRAM")]
    peer: Vec<PathBuf>,
    /// More games for the peer, in its own format
    #[arg(long, value_name = "FILE")]
    peer_variants: Option<PathBuf>,
    /// How often each figure is taken. The best counts, since noise only slows a run.
    #[arg(long, default_value_t = 3)]
    rounds: usize,
    /// Milliseconds for each search
    #[arg(long, default_value_t = 500)]
    millis: u64,
    /// Given by `cargo bench`, and not by `cargo test`
    #[arg(long, hide = true)]
    bench: bool,
}

struct Engine {
    child: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
    games: Vec<String>,
}

impl Engine {
    fn start(program: &Path, variants: Option<&Path>) -> Fallible<Self> {
        let child = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut child = child.map_err(|error| format!("cannot start {}: {error}", program.display()))?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).ok_or("no pipes")?;
        let mut engine = Self { child, input, output: BufReader::new(output).lines(), games: Vec::new() };
        let setting = variants.map(|path| format!("setoption name VariantPath value {}\n", path.display()));
        let options = engine.ask(&format!("{}uci", setting.unwrap_or_default()), "uciok")?;
        let combo = options.iter().rfind(|line| line.contains("UCI_Variant")).ok_or("no UCI_Variant")?;
        engine.games = combo.split(" var ").skip(1).map(String::from).collect();
        Ok(engine)
    }

    /// The output up to the first line that starts with `last`.
    fn ask(&mut self, commands: &str, last: &str) -> Fallible<Vec<String>> {
        writeln!(self.input, "{commands}")?;
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(last)) {
            lines.push(self.output.next().ok_or("the engine has ended")??);
        }
        Ok(lines)
    }

    fn set_up(&mut self, game: &str, threads: usize, moves: &str) -> Fallible<()> {
        let options = format!("setoption name UCI_Variant value {game}\nsetoption name Threads value {threads}");
        self.ask(&format!("{options}\nucinewgame\nposition startpos moves {moves}\nisready"), "readyok").map(drop)
    }

    /// The leaves, and the leaves a second.
    fn perft(&mut self, game: &str, depth: u32) -> Fallible<(f64, f64)> {
        self.set_up(game, 1, "")?;
        let start = Instant::now();
        let leaves = number_after(&self.ask(&format!("go perft {depth}"), "Nodes searched")?, "searched:")?;
        Ok((leaves, leaves / start.elapsed().as_secs_f64()))
    }

    /// Nodes a second, over searches of the start and of the position after `opening`.
    fn search(&mut self, game: &str, threads: usize, opening: &str, millis: u64) -> Fallible<f64> {
        let (mut nodes, mut time) = (0.0, 0.0);
        for moves in ["", opening] {
            self.set_up(game, threads, moves)?;
            let lines = self.ask(&format!("go movetime {millis}"), "bestmove")?;
            nodes += number_after(&lines, "nodes").unwrap_or(0.0);
            time += number_after(&lines, "time").unwrap_or(0.0);
        }
        Ok(1000.0 * nodes / time.max(1.0))
    }

    fn opening(&mut self, game: &str) -> Fallible<String> {
        let mut moves = String::new();
        self.ask("setoption name Seed value 1\nisready", "readyok")?;
        for _ in 0..OPENING_TURNS {
            self.set_up(game, 1, &moves)?;
            let lines = self.ask("go nodes 5000", "bestmove")?;
            if lines.iter().any(|line| line.contains("score mate")) {
                break;
            }
            moves += &format!(" {}", lines[lines.len() - 1].split(' ').nth(1).unwrap_or_default());
        }
        Ok(moves)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = writeln!(self.input, "quit");
        let _ = self.child.wait();
    }
}

/// The number after the last occurrence of a word.
fn number_after(lines: &[String], word: &str) -> Fallible<f64> {
    let number = lines.iter().rev().find_map(|line| line.split(' ').skip_while(|&other| other != word).nth(1));
    Ok(number.ok_or(format!("the engine gave no {word}"))?.parse()?)
}

fn measure(game: &str, ours: &mut Engine, mut peer: Option<&mut Engine>, arguments: &Arguments) -> Fallible<String> {
    let (opening, mut depth) = (ours.opening(game)?, 1);
    while ours.perft(game, depth)?.0 < FEWEST_LEAVES {
        depth += 1;
    }
    let mut best = [0.0_f64; 5];
    for _ in 0..arguments.rounds {
        let (leaves, perft) = ours.perft(game, depth)?;
        let (peer_leaves, peer_perft) = peer.as_mut().map_or(Ok((leaves, 0.0)), |peer| peer.perft(game, depth))?;
        if peer_leaves != leaves {
            return Err(format!("{game}: {leaves} leaves at depth {depth}, but the peer counts {peer_leaves}").into());
        }
        let search = ours.search(game, 1, &opening, arguments.millis)?;
        let peer_search = peer.as_mut().map_or(Ok(0.0), |peer| peer.search(game, 1, &opening, arguments.millis))?;
        let round = [perft, peer_perft, search, peer_search, ours.search(game, 2, &opening, arguments.millis)?];
        best = std::array::from_fn(|index| best[index].max(round[index]));
    }
    let [perft, peer_perft, search, peer_search, two_threads] = best;
    let ratio = |ours: f64, theirs: f64| if theirs > 0.0 { format!("{:.1}", ours / theirs) } else { String::new() };
    let ratios = [ratio(perft, peer_perft), ratio(search, peer_search), ratio(two_threads, search)];
    Ok(format!("| {game} | {:.0} | {} | {:.0} | {} | {} |", perft / 1e6, ratios[0], search / 1e3, ratios[1], ratios[2]))
}

fn main() -> Fallible<()> {
    let arguments = Arguments::parse();
    if !arguments.bench {
        return Ok(());
    }
    let mut ours = Engine::start(env!("CARGO_BIN_EXE_hensoku").as_ref(), None)?;
    let peers = arguments.peer.iter().map(|program| Engine::start(program, arguments.peer_variants.as_deref()));
    let mut peers = peers.collect::<Fallible<Vec<_>>>()?;
    println!(
        "| Game | Perft, M leaves/s | × peer | Search, k nodes/s | × peer | 2 threads ÷ 1 |\n|---|--:|--:|--:|--:|--:|"
    );
    for game in if arguments.games.is_empty() { ours.games.clone() } else { arguments.games.clone() } {
        let peer = peers.iter_mut().find(|peer| peer.games.contains(&game));
        println!("{}", measure(&game, &mut ours, peer, &arguments)?);
    }
    Ok(())
}

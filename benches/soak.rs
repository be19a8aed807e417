//! A long run of very fast games between two engines that are never restarted. It stops at a crash or an illegal turn.

mod uci;

use clap::Parser;
use hensoku::Game;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use std::path::PathBuf;
use std::time::Instant;
use sysinfo::{Pid, ProcessesToUpdate, System};
use uci::{Engine, Fallible, HENSOKU, word_after};

const MAX_TURNS: usize = 200;
/// How many times the table gets a row.
const ROWS: usize = 10;
/// The engine's own default.
const MOVE_OVERHEAD_MILLIS: u32 = 10;
/// Where threads outnumber cores each turn waits for one, so the increment and the overhead are so many times as long.
const CROWDED_STRETCH: u32 = 3;

#[derive(Parser)]
struct Arguments {
    #[arg(long, default_value_t = 2000)]
    games: usize,
    /// Milliseconds on each clock at the start, and added after each turn
    #[arg(long, default_value_t = 200.0)]
    time: f64,
    #[arg(long, default_value_t = 4.0)]
    increment: f64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The build to run
    #[arg(long, default_value = HENSOKU)]
    engine: PathBuf,
    /// Given by `cargo bench`, and not by `cargo test`
    #[arg(long, hide = true)]
    bench: bool,
}

/// How the engines play one game.
#[derive(Clone, Copy, Debug)]
struct Settings {
    threads: usize,
    ponder: bool,
}

impl Settings {
    /// A third of the games have two threads, and a third have pondering.
    fn random(random: &mut Xoshiro256PlusPlus) -> Self {
        let threads = if random.random_ratio(1, 3) { 2 } else { 1 };
        Self { threads, ponder: random.random_ratio(1, 3) }
    }

    /// What the increment and the overhead are multiplied by.
    fn stretch(self) -> Fallible<u32> {
        let busy_threads = if self.ponder { 2 * self.threads } else { self.threads };
        let cores = std::thread::available_parallelism()?.get();
        Ok(if busy_threads > cores { CROWDED_STRETCH } else { 1 })
    }
}

/// An engine and its clock, in milliseconds.
struct Contestant {
    engine: Engine,
    time_left: f64,
    increment: f64,
    /// The turns of the game that it is pondering on.
    pondered: Option<String>,
}

struct BestMove {
    turn: String,
    /// The reply that the engine expects.
    ponder: Option<String>,
}

impl Contestant {
    fn start(arguments: &Arguments) -> Fallible<Self> {
        let engine = Engine::start(&arguments.engine, None)?;
        Ok(Self { engine, time_left: 0.0, increment: 0.0, pondered: None })
    }

    fn new_game(&mut self, variant: &str, settings: Settings, arguments: &Arguments) -> Fallible<()> {
        let stretch = settings.stretch()?;
        self.stop_pondering()?;
        self.engine.send(&format!("setoption name Threads value {}", settings.threads))?;
        self.engine.send(&format!("setoption name Move Overhead value {}", MOVE_OVERHEAD_MILLIS * stretch))?;
        self.engine.set_variant(variant)?;

        self.time_left = arguments.time;
        self.increment = arguments.increment * f64::from(stretch);
        Ok(())
    }

    /// Each of the `turns` has a space before it.
    fn go_command(&self, turns: &str, go: &str) -> String {
        let time = self.time_left as u64;
        let increment = self.increment;
        format!("position startpos moves{turns}\n{go} wtime {time} btime {time} winc {increment} binc {increment}")
    }

    /// Thinks on its own clock.
    fn think(&mut self, turns: &str) -> Fallible<BestMove> {
        let start = Instant::now();
        let command = if self.pondered.as_deref() == Some(turns) {
            self.pondered = None;
            "ponderhit".into()
        } else {
            self.stop_pondering()?;
            self.go_command(turns, "go")
        };
        let lines = self.engine.ask(&command, "bestmove")?;
        self.time_left -= start.elapsed().as_secs_f64() * 1000.0;

        if let Some(error) = lines.iter().find(|line| line.starts_with("info string error")) {
            return Err(error.clone().into());
        }
        Ok(BestMove {
            turn: word_after(&lines, "bestmove").unwrap_or_default().into(),
            ponder: word_after(&lines, "ponder").map(String::from),
        })
    }

    fn ponder(&mut self, turns: String) -> Fallible<()> {
        self.engine.send(&self.go_command(&turns, "go ponder"))?;
        self.pondered = Some(turns);
        Ok(())
    }

    fn stop_pondering(&mut self) -> Fallible<()> {
        if self.pondered.take().is_some() {
            self.engine.ask("stop", "bestmove")?;
        }
        Ok(())
    }

    /// The resident memory of its process.
    fn megabytes(&self) -> Fallible<u64> {
        let process = Pid::from_u32(self.engine.child.id());
        let mut system = System::new()?;
        system.refresh_processes(ProcessesToUpdate::Some(&[process]), false);
        Ok(system.process(process).ok_or("the engine has ended")?.memory() >> 20)
    }
}

/// The engines take turns, whichever seats those are. Returns how one ran out of time, if one did.
fn play(
    contestants: &mut [Contestant; 2],
    variant: &str,
    settings: Settings,
    arguments: &Arguments,
) -> Fallible<Option<String>> {
    for contestant in &mut *contestants {
        contestant.new_game(variant, settings, arguments)?;
    }

    let mut game = Game::new(variant)?;
    let mut turns = String::new();
    for number in 0..MAX_TURNS {
        let mover = &mut contestants[number % 2];
        let allowed = mover.time_left;
        let best = mover.think(&turns).map_err(|error| format!("{error} after{turns}"))?;
        game.play(&best.turn).map_err(|error| format!("{error} after{turns}"))?;

        if mover.time_left < 0.0 {
            let taken = allowed - mover.time_left;
            return Ok(Some(format!("{taken:.0} ms of {allowed:.0} after{turns}")));
        }
        if game.result().is_some() {
            break;
        }

        mover.time_left += mover.increment;
        turns = format!("{turns} {}", best.turn);
        if settings.ponder
            && let Some(reply) = best.ponder
        {
            mover.ponder(format!("{turns} {reply}"))?;
        }
    }
    Ok(None)
}

/// The variants come in rotation. Half the time another is added at random, if the two combine.
fn choose_variant(variants: &[String], number: usize, random: &mut Xoshiro256PlusPlus) -> String {
    let base = &variants[number % variants.len()];
    let addition = variants.choose(random).expect("the engine has variants");
    let combination = format!("{base}+{addition}");
    if random.random() && Game::new(&combination).is_ok() { combination } else { base.clone() }
}

fn main() -> Fallible<()> {
    let arguments = Arguments::parse();
    let games = if arguments.bench { arguments.games } else { 1 };
    let mut contestants = [Contestant::start(&arguments)?, Contestant::start(&arguments)?];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(arguments.seed);
    // A run that is too short for all variants gets a fair sample, and another with another seed.
    let mut variants = contestants[0].engine.variants.clone();
    variants.shuffle(&mut random);

    println!("| Games | Lost on time | Memory of each engine, MB |");
    println!("|--:|--:|--:|");
    let mut time_losses = 0;
    for number in 1..=games {
        let variant = choose_variant(&variants, number, &mut random);
        let settings = Settings::random(&mut random);

        let result = play(&mut contestants, &variant, settings, &arguments);
        if let Some(loss) = result.map_err(|error| format!("{variant}: {error}"))? {
            eprintln!("lost on time: {variant}, with {settings:?}, took {loss}");
            time_losses += 1;
        }

        if number % games.div_ceil(ROWS) == 0 {
            println!("| {number} | {time_losses} | {}, {} |", contestants[0].megabytes()?, contestants[1].megabytes()?);
        }
    }

    if time_losses > 0 {
        return Err(format!("{time_losses} games were lost on time").into());
    }
    Ok(())
}

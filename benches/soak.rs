//! A long run of very fast games between two engines that are never restarted. It stops at a crash or an illegal turn.

mod uci;

use clap::Parser;
use hensoku::Game;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use std::path::PathBuf;
use std::time::Instant;
use sysinfo::{Pid, ProcessesToUpdate, System};
use uci::{Engine, Fallible, HENSOKU};

const MOST_TURNS: usize = 200;
/// How many times the table gets a row.
const ROWS: usize = 10;
/// The engine's own default, in milliseconds.
const OVERHEAD: u32 = 10;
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

struct Player {
    engine: Engine,
    clock: f64,
    /// The turns after which it is pondering.
    pondered: Option<String>,
}

impl Player {
    fn go(&self, turns: &str, increment: f64, manner: &str) -> String {
        let time = self.clock as u64;
        format!(
            "position startpos moves{turns}\ngo {manner} wtime {time} btime {time} winc {increment} binc {increment}"
        )
    }

    /// Its turn, and the reply that it expects.
    fn answer(&mut self, turns: &str, increment: f64) -> Fallible<(String, Option<String>)> {
        let began = Instant::now();
        let command = match self.pondered.take_if(|pondered| pondered == turns) {
            Some(_) => "ponderhit".into(),
            None => self.stop().map(|()| self.go(turns, increment, ""))?,
        };
        let lines = self.engine.ask(&command, "bestmove")?;
        self.clock -= began.elapsed().as_secs_f64() * 1000.0;
        if let Some(error) = lines.iter().find(|line| line.starts_with("info string error")) {
            return Err(error.clone().into());
        }
        let mut words = lines[lines.len() - 1].split(' ').skip(1).step_by(2).map(String::from);
        Ok((words.next().unwrap_or_default(), words.next()))
    }

    fn stop(&mut self) -> Fallible<()> {
        self.pondered.take().map_or(Ok(()), |_| self.engine.ask("stop", "bestmove").map(drop))
    }

    fn megabytes(&self) -> Fallible<u64> {
        let (mut system, process) = (System::new()?, Pid::from_u32(self.engine.child.id()));
        system.refresh_processes(ProcessesToUpdate::Some(&[process]), false);
        Ok(system.process(process).ok_or("the engine has ended")?.memory() >> 20)
    }
}

/// The players take turns, whichever seats those are. Returns how one ran out of time, if one did.
fn play(
    players: &mut [Player; 2],
    name: &str,
    (threads, ponders): (usize, bool),
    arguments: &Arguments,
) -> Fallible<Option<String>> {
    let (mut game, mut turns) = (Game::new(name)?, String::new());
    let is_crowded = threads * (1 + usize::from(ponders)) > std::thread::available_parallelism()?.get();
    let stretch = if is_crowded { CROWDED_STRETCH } else { 1 };
    let increment = arguments.increment * f64::from(stretch);
    for player in &mut *players {
        player.stop()?;
        player.engine.send(&format!("setoption name Threads value {threads}"))?;
        player.engine.send(&format!("setoption name Move Overhead value {}", OVERHEAD * stretch))?;
        player.engine.choose(name)?;
        player.clock = arguments.time;
    }
    for number in 0..MOST_TURNS {
        let player = &mut players[number % 2];
        let allowed = player.clock;
        let (turn, reply) = player.answer(&turns, increment).map_err(|fault| format!("{fault} after{turns}"))?;
        game.play(&turn).map_err(|fault| format!("{fault} after{turns}"))?;
        if player.clock < 0.0 || game.result().is_some() {
            let taken = allowed - player.clock;
            return Ok((player.clock < 0.0).then(|| format!("{taken:.0} ms of {allowed:.0} after{turns}")));
        }
        (player.clock, turns) = (player.clock + increment, format!("{turns} {turn}"));
        if let Some(reply) = reply.filter(|_| ponders) {
            let expected = format!("{turns} {reply}");
            player.engine.send(&player.go(&expected, increment, "ponder"))?;
            player.pondered = Some(expected);
        }
    }
    Ok(None)
}

fn main() -> Fallible<()> {
    let arguments = Arguments::parse();
    let player = || Engine::start(&arguments.engine, None).map(|engine| Player { engine, clock: 0.0, pondered: None });
    let (mut players, mut random) = ([player()?, player()?], Xoshiro256PlusPlus::seed_from_u64(arguments.seed));
    let (names, games, mut late) =
        (players[0].engine.games.clone(), if arguments.bench { arguments.games } else { 1 }, 0);
    println!("| Games | Lost on time | Memory of each engine, MB |\n|--:|--:|--:|");
    for number in 1..=games {
        let first = &names[number % names.len()];
        let combination = names.choose(&mut random).map(|second| format!("{first}+{second}"));
        let name = combination.filter(|name| random.random() && Game::new(name).is_ok()).unwrap_or(first.clone());
        let manner = (1 + usize::from(random.random_ratio(1, 3)), random.random_ratio(1, 3));
        if let Some(loss) = play(&mut players, &name, manner, &arguments).map_err(|fault| format!("{name}: {fault}"))? {
            eprintln!("lost on time: {name}, with threads and pondering {manner:?}, took {loss}");
            late += 1;
        }
        if number % games.div_ceil(ROWS) == 0 {
            println!("| {number} | {late} | {}, {} |", players[0].megabytes()?, players[1].megabytes()?);
        }
    }
    if late == 0 { Ok(()) } else { Err(format!("{late} games were lost on time").into()) }
}

//! `hensoku solve`

mod problem;

use super::position::PositionArguments;
use super::{CommandResult, count, interrupt_flag};
use clap::{ArgGroup, Args};
use hensoku_core::game::Game;
use hensoku_engine::deadline::{Deadline, TimeSource};
use hensoku_engine::search::{MAX_HASH, MAX_THREADS, OutOfMemory, ensure_room, thread_pool};
use hensoku_engine::solve::problem::{FairyPiece, Stipulation, ensure_solvable};
use hensoku_engine::solve::{self, Budget, Verdict};
use hensoku_lab::matches::read_seconds;
use hensoku_play::output::say;
use problem::with_fairy_pieces;
use std::error::Error;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

const MATE_MEGABYTES: usize = 32;
/// A stipulation or a proof takes its memory only as it needs it.
const MEGABYTES: usize = 512;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
#[command(group = ArgGroup::new("task").args(["stipulation", "epd", "mate", "prove"]).required(true).multiple(true))]
pub struct Solve {
    #[command(flatten)]
    position: PositionArguments,
    /// Solve a problem, such as "#2", =2, h#2, h#2.5, s#3, r#2, hs#3, ser-#5, ser-h#7 or ser-s#6
    #[arg(long, visible_alias = "stip", value_name = "S", conflicts_with_all = ["mate", "prove"])]
    stipulation: Option<Stipulation>,
    /// Solve each problem of a file: a line has a FEN and operations, such as stip h#2; variant circe;
    #[arg(long, visible_alias = "file", value_name = "FILE", conflicts_with_all = ["mate", "prove", "fen", "moves", "series"])]
    epd: Option<PathBuf>,
    /// Give a letter to a fairy piece, as in S=nightrider or S=NN. G in a FEN is a grasshopper without this
    #[arg(long = "piece", value_name = "LETTER=PIECE")]
    pieces: Vec<FairyPiece>,
    /// List every turn that forces a win within so many turns
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=100))]
    mate: Option<u8>,
    /// Also show each defence, and how the win goes on [default: for a stipulation of up to 3 moves]
    #[arg(long, visible_alias = "tree", conflicts_with = "prove")]
    lines: bool,
    /// Look for a forced win of any length, for any side
    #[arg(long, conflicts_with = "mate")]
    prove: bool,
    /// Give up after so long, for each problem
    #[arg(long, value_name = "SECONDS", value_parser = read_seconds)]
    time: Option<Duration>,
    /// The memory to use [default: 512, or 32 with --mate]
    #[arg(long, visible_alias = "memory", value_name = "MB", value_parser = count(MAX_HASH))]
    hash: Option<usize>,
    /// How many threads solve [default: one for each core]
    #[arg(long, value_name = "N", value_parser = count(MAX_THREADS))]
    threads: Option<usize>,
}

impl Solve {
    pub fn run(&self) -> CommandResult {
        if let Some(path) = &self.epd {
            return self.solve_file(path);
        }
        let game = self.game()?;
        if let Some(stipulation) = self.stipulation {
            let budget = self.budget(interrupt_flag()?)?;
            return self.solve_problem(&game, stipulation, &budget, &thread_pool(self.threads.unwrap_or(0))?);
        }
        if let Some(outcome) = game.outcome() {
            say!("The game is over: {outcome}");
            return Ok(());
        }

        let budget = self.budget(interrupt_flag()?)?;
        match self.mate {
            Some(turns) => thread_pool(self.threads.unwrap_or(0))?.install(|| self.list_keys(&game, turns, &budget)),
            None => prove(&game, &budget),
        }
        Ok(())
    }

    fn game(&self) -> Result<Game, Box<dyn Error>> {
        let start = self.position.game.start()?;
        let catalogue = self.position.game.files.catalogue()?;
        let start = with_fairy_pieces(start, &catalogue, self.position.fen.as_deref(), &self.pieces)?;
        let game = self.position.set_up(start)?;
        ensure_solvable(&game)?;
        Ok(game)
    }

    /// Starts the clock.
    fn budget<'a>(&self, stop: &'a AtomicBool) -> Result<Budget<'a>, OutOfMemory> {
        let default_megabytes = if self.mate.is_some() { MATE_MEGABYTES } else { MEGABYTES };
        let megabytes = self.hash.unwrap_or(default_megabytes);
        ensure_room(megabytes)?;
        Ok(Budget { megabytes, deadline: Deadline::start(TimeSource::Wall, self.time, stop) })
    }

    fn list_keys(&self, game: &Game, turns: u8, budget: &Budget) {
        let mut mates = solve::mates(game, turns, self.lines, budget);
        mates.keys.sort_by_cached_key(|key| game.turn_text(&key.steps));

        for key in &mates.keys {
            say!("key {}", game.turn_text(&key.steps));
            if self.lines {
                for line in key.phrases(game) {
                    say!("  {line}");
                }
            }
        }

        if !mates.is_complete {
            say!("The list is incomplete: the search was stopped before it had tried everything.");
        } else if mates.keys.is_empty() {
            say!("There is no mate in {turns}.");
        }
    }
}

fn prove(game: &Game, budget: &Budget) {
    let proof = solve::prove(game, budget);
    eprintln!("{:.3} s, {} positions", budget.deadline.elapsed().as_secs_f64(), proof.nodes);

    match proof.verdict {
        Verdict::WinFor(side) => {
            say!("{} wins by force.", game.variant.spec().board.army_name(side));
            if side == game.side_to_act()
                && let Some(key) = game.turn_texts(&proof.line).first()
            {
                say!("key {key}");
            }
            say!("line {}", game.san_turns(&proof.line).join(" "));
        }
        Verdict::NoWin => say!("No side can force a win."),
        Verdict::OutOfTime => say!("The proof is incomplete: the search was stopped."),
        Verdict::OutOfMemory => {
            say!("The proof is incomplete: {} MB are not enough; --hash gives more.", budget.megabytes)
        }
    }
}

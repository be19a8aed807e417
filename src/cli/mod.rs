//! The command line.

mod analyse;
mod arena;
mod balance;
mod bench;
mod convert;
mod files;
mod games;
mod genfens;
mod help;
mod matches;
mod merge;
mod perft;
mod pgn;
mod play;
mod position;
mod prompt;
mod queue;
mod results;
mod review;
mod saved_game;
mod serve;
mod solve;
mod tables;
mod train;
mod tune;
mod xboard;

use clap::builder::RangedU64ValueParser;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use hensoku_engine::search::STACK_SIZE;
use position::{EvalArgument, VariantFiles};
use std::ffi::OsString;
use std::fmt::Display;
use std::process::ExitCode;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use tables::TablesArgument;

/// The environment variable that keeps the program from using some of the processor's instructions.
const CPU_VARIABLE: &str = "HENSOKU_CPU";

/// The exit status after bad input, which is also clap's.
const BAD_INPUT: u8 = 2;

/// What starts this program, if it runs inside another.
static HOST_COMMAND: OnceLock<Vec<OsString>> = OnceLock::new();

/// The result of a command. An error means bad input.
type CommandResult = Result<(), Box<dyn std::error::Error>>;

/// A chess-variant engine. With no command it speaks XBoard or UCI on standard input.
#[derive(Parser)]
#[command(name = "hensoku", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    files: VariantFiles,
    #[command(flatten)]
    eval: EvalArgument,
    #[command(flatten)]
    tables: TablesArgument,
}

#[derive(Subcommand)]
enum Command {
    /// List the games, or those that match a word
    Variants(games::Variants),
    /// Explain a game's rules, with its start position
    Rules(games::Rules),
    /// Find the best turn in a position, or analyse a PGN or EPD file
    #[command(visible_alias = "analyze")]
    Analyse(analyse::Analyse),
    /// Play a game in the terminal
    Play(play::Play),
    /// Play and analyse on a board in the browser
    Serve(serve::Serve),
    /// Start XBoard on a game, with the flags that it needs
    #[command(name = "xboard")]
    XBoard(xboard::XBoard),
    /// Solve a problem, or prove a forced win
    Solve(solve::Solve),
    /// Make exact endgame tables
    Tables(tables::Tables),
    /// Find out by self-play whether a game is fair
    Balance(balance::Balance),
    /// Convert Fairy-Stockfish's variants.ini to variant files
    Convert(convert::Convert),
    /// Play a match or a tournament between engines
    Match(Box<matches::MatchArguments>),
    /// Join the shards of a match, and sum up its results
    Merge(merge::Merge),
    /// Learn a game by self-play
    Train(train::Train),
    /// Train many games unattended, as a plan says
    Queue(queue::Queue),
    /// Tune the search to a game by self-play, and write the values into its weights file
    Tune(tune::Tune),
    /// Check the games of PGN files, and write them out clean
    Pgn(pgn::Pgn),
    /// Count the leaves of the tree of legal steps
    Perft(perft::Perft),
    /// Play two settings of the engine against each other
    Arena(arena::Arena),
    /// Search fixed positions, and print the nodes and the speed
    Bench,
    /// Write random openings, as OpenBench asks for them
    Genfens(genfens::Genfens),
    /// Print a script that completes these commands in a shell
    Completions(help::Completions),
    /// Print the manual page, or write one for each command
    Man(help::Man),
}

impl Arguments {
    fn run(self) -> CommandResult {
        if let Ok(level) = std::env::var(CPU_VARIABLE) {
            hensoku_core::cpu::limit_to(&level).map_err(|cause| format!("{CPU_VARIABLE}: {cause}"))?;
        }

        match self.command {
            Some(command) => command.run(),
            None => self.run_engine(),
        }
    }

    /// Speaks XBoard or UCI until the input ends.
    fn run_engine(&self) -> CommandResult {
        hensoku_play::protocol::serve(
            self.files.catalogue()?,
            self.eval.file()?,
            self.tables.folder()?,
            std::io::stdin(),
        )?;
        Ok(())
    }
}

impl Command {
    fn run(self) -> CommandResult {
        match self {
            Self::Variants(command) => command.run(),
            Self::Rules(command) => command.run(),
            Self::Analyse(command) => command.run(),
            Self::Play(command) => command.run(),
            Self::Serve(command) => command.run(),
            Self::XBoard(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Tables(command) => command.run(),
            Self::Balance(command) => command.run(),
            Self::Convert(command) => command.run(),
            Self::Match(command) => command.run(),
            Self::Merge(command) => command.run(),
            Self::Train(command) => command.run(),
            Self::Queue(command) => command.run(),
            Self::Tune(command) => command.run(),
            Self::Pgn(command) => command.run(),
            Self::Perft(command) => command.run(),
            Self::Arena(command) => command.run(),
            Self::Bench => bench::run(),
            Self::Genfens(command) => command.run(),
            Self::Completions(command) => command.run(parser()),
            Self::Man(command) => command.run(parser()),
        }
    }
}

/// Runs the `hensoku` program on this process's arguments. Bad input gives status 2.
pub fn run() -> ExitCode {
    ExitCode::from(run_on(std::env::args_os().collect()))
}

/// The same inside another program, such as Python. `command` starts it again, and `arguments` come after that.
pub fn run_as(command: Vec<OsString>, arguments: Vec<OsString>) -> u8 {
    HOST_COMMAND.get_or_init(|| command);
    run_on(std::iter::once("hensoku".into()).chain(arguments).collect())
}

/// The words that start this program.
fn own_command() -> std::io::Result<Vec<OsString>> {
    match HOST_COMMAND.get() {
        Some(command) => Ok(command.clone()),
        None => Ok(vec![std::env::current_exe()?.into()]),
    }
}

/// Returns the exit status.
fn run_on(words: Vec<OsString>) -> u8 {
    let matches = parser().get_matches_from(genfens::usual_form(words));
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());

    // An engine may run for days. The commands allocate on many threads at once, so they keep a heap for each.
    if arguments.command.is_none() {
        crate::os::share_one_heap();
    }

    // The main thread's stack is too small for a search on some systems.
    let spawned = std::thread::Builder::new().stack_size(STACK_SIZE).spawn(|| match arguments.run() {
        Ok(()) => 0,
        Err(error) => fail(error),
    });
    match spawned {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => fail(error),
    }
}

fn parser() -> clap::Command {
    help::with_examples(Arguments::command())
}

fn fail(error: impl Display) -> u8 {
    eprintln!("error: {error}");
    BAD_INPUT
}

/// A flag that Ctrl-C sets, in place of ending the program.
fn interrupt_flag() -> Result<&'static AtomicBool, ctrlc::Error> {
    static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

    ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Relaxed))?;
    Ok(&IS_INTERRUPTED)
}

/// The time since a long run began. Its threads read it after each turn, so that is where they give way to others.
fn run_clock() -> impl Fn() -> Duration + Sync {
    let began = Instant::now();
    move || {
        crate::os::give_way();
        began.elapsed()
    }
}

/// A seed that is short enough to type again.
fn random_seed() -> u64 {
    rand::random::<u32>().into()
}

/// A parser of whole numbers from 1 to `max`.
fn count(max: usize) -> RangedU64ValueParser<usize> {
    (1..=max as u64).into()
}

//! The command line.

mod analyse;
mod arena;
mod bench;
mod files;
mod games;
mod help;
mod matches;
mod merge;
mod perft;
mod pgn;
mod play;
mod position;
mod prompt;
mod queue;
mod review;
mod serve;
mod solve;
mod train;
mod xboard;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use hensoku_engine::search::STACK_SIZE;
use position::{EvalArgument, VariantFiles};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// What a command comes to. An error is a fault in its input.
type Done = Result<(), Box<dyn std::error::Error>>;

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
    /// Find every key of a direct mate, or prove a forced win
    Solve(solve::Solve),
    /// Play a match or a tournament between engines
    Match(Box<matches::MatchArguments>),
    /// Join the shards of a match, and sum up its results
    Merge(merge::Merge),
    /// Learn a game by self-play
    Train(train::Train),
    /// Train many games unattended, as a plan says
    Queue(queue::Queue),
    /// Check the games of PGN files, and write them out clean
    Pgn(pgn::Pgn),
    /// Count the leaves of the tree of legal steps
    Perft(perft::Perft),
    /// Play two settings of the engine against each other
    Arena(arena::Arena),
    /// Search fixed positions, and print the nodes and the speed
    Bench,
    /// Print a script that completes these commands in a shell
    Completions(help::Completions),
    /// Print the manual page, or write one for each command
    Man(help::Man),
}

fn grammar() -> clap::Command {
    help::with_examples(Arguments::command())
}

/// The environment variable that keeps the program from using some of the processor's instructions.
const LEVEL_VARIABLE: &str = "HENSOKU_CPU";

/// Runs the `hensoku` program on this process's arguments. Bad input gives status 2.
pub fn run() -> ExitCode {
    let arguments = Arguments::from_arg_matches(&grammar().get_matches()).unwrap_or_else(|error| error.exit());
    // An engine may run for days. The commands allocate on many threads at once, so they keep a heap for each.
    if arguments.command.is_none() {
        crate::os::share_one_heap();
    }
    let obey = move || {
        if let Ok(level) = std::env::var(LEVEL_VARIABLE) {
            hensoku_core::cpu::limit_to(&level).map_err(|cause| format!("{LEVEL_VARIABLE}: {cause}"))?;
        }
        let done = match arguments.command {
            None => speak(&arguments.files, &arguments.eval),
            Some(Command::Variants(command)) => command.run(),
            Some(Command::Rules(command)) => command.run(),
            Some(Command::Analyse(command)) => command.run(),
            Some(Command::Play(command)) => command.run(),
            Some(Command::Serve(command)) => command.run(),
            Some(Command::XBoard(command)) => command.run(),
            Some(Command::Solve(command)) => command.run(),
            Some(Command::Match(command)) => command.run(),
            Some(Command::Merge(command)) => command.run(),
            Some(Command::Train(command)) => command.run(),
            Some(Command::Queue(command)) => command.run(),
            Some(Command::Pgn(command)) => command.run(),
            Some(Command::Perft(command)) => command.run(),
            Some(Command::Arena(command)) => command.run(),
            Some(Command::Bench) => bench::run(),
            Some(Command::Completions(command)) => command.run(grammar()),
            Some(Command::Man(command)) => command.run(grammar()),
        };
        done.map_err(|error| error.to_string())
    };
    // The main thread's stack is too small for a search on some systems.
    let thread = std::thread::Builder::new().stack_size(STACK_SIZE).spawn(obey).map_err(|error| error.to_string());
    match thread.and_then(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::from(2)
        }
    }
}

fn speak(files: &VariantFiles, eval: &EvalArgument) -> Done {
    hensoku_play::protocol::serve(files.catalogue()?, eval.file()?, std::io::stdin())
}

/// A flag that Ctrl-C sets, in place of ending the program.
fn interruption() -> Result<&'static AtomicBool, ctrlc::Error> {
    static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
    ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Relaxed)).map(|()| &IS_INTERRUPTED)
}

/// Reads a whole number from 1 to `most`.
fn count(most: usize) -> clap::builder::RangedU64ValueParser<usize> {
    (1..=most as u64).into()
}

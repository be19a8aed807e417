//! `hensoku solve`

use super::position::PositionArguments;
use super::{CommandResult, count, interrupt_flag};
use clap::Args;
use hensoku_core::game::Game;
use hensoku_engine::deadline::{Deadline, TimeSource};
use hensoku_engine::search::{MAX_HASH, MAX_THREADS, ensure_room, thread_pool};
use hensoku_engine::solve::{self, Branch, Budget, Verdict};
use hensoku_lab::matches::read_seconds;
use hensoku_play::output::say;
use std::time::Duration;

const MATE_MEGABYTES: usize = 32;
const PROOF_MEGABYTES: usize = 512;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Solve {
    #[command(flatten)]
    position: PositionArguments,
    /// List every turn that forces a win within so many turns
    #[arg(long, value_name = "N", required_unless_present = "prove", value_parser = clap::value_parser!(u8).range(1..=100))]
    mate: Option<u8>,
    /// Also show each defence, and how the win goes on
    #[arg(long, visible_alias = "tree", conflicts_with = "prove")]
    lines: bool,
    /// Look for a forced win of any length, for any side
    #[arg(long, conflicts_with = "mate")]
    prove: bool,
    /// Give up after so long
    #[arg(long, value_name = "SECONDS", value_parser = read_seconds)]
    time: Option<Duration>,
    /// The memory to use [default: 32, or 512 with --prove]
    #[arg(long, visible_alias = "memory", value_name = "MB", value_parser = count(MAX_HASH))]
    hash: Option<usize>,
    /// How many threads look for a mate [default: one for each core]
    #[arg(long, value_name = "N", value_parser = count(MAX_THREADS))]
    threads: Option<usize>,
}

/// Why a game has no exact solutions.
#[derive(Debug, thiserror::Error)]
enum Unsolvable {
    #[error("{variant} has dice, so nothing in it is forced; analyse gives the chances")]
    Dice { variant: String },
    #[error("{variant} has secrets, and a solution would need to see them")]
    Secrets { variant: String },
}

impl Solve {
    pub fn run(&self) -> CommandResult {
        let game = self.position.game()?;
        ensure_solvable(&game)?;
        if let Some(outcome) = game.outcome() {
            say!("The game is over: {outcome}");
            return Ok(());
        }

        let default_megabytes = if self.prove { PROOF_MEGABYTES } else { MATE_MEGABYTES };
        let megabytes = self.hash.unwrap_or(default_megabytes);
        ensure_room(megabytes)?;

        let deadline = Deadline::start(TimeSource::Wall, self.time, interrupt_flag()?);
        let budget = Budget { megabytes, deadline };
        match self.mate {
            Some(turns) => thread_pool(self.threads.unwrap_or(0))?.install(|| self.list_keys(&game, turns, &budget)),
            None => prove(&game, &budget),
        }
        Ok(())
    }

    fn list_keys(&self, game: &Game, turns: u8, budget: &Budget) {
        let mut mates = solve::mates(game, turns, self.lines, budget);
        mates.keys.sort_by_cached_key(|key| game.turn_text(&key.steps));

        for key in &mates.keys {
            say!("key {}", game.turn_text(&key.steps));
            if self.lines {
                print_tree(game, key, 1);
            }
        }

        if !mates.is_complete {
            say!("The list is incomplete: the search was stopped before it had tried everything.");
        } else if mates.keys.is_empty() {
            say!("There is no mate in {turns}.");
        }
    }
}

fn ensure_solvable(game: &Game) -> Result<(), Unsolvable> {
    if game.variant.spec().has_chance {
        return Err(Unsolvable::Dice { variant: game.variant.name() });
    }
    if game.has_secrets() {
        return Err(Unsolvable::Secrets { variant: game.variant.name() });
    }
    Ok(())
}

/// Prints a turn, and below it all that follows, indented by depth.
fn print_tree(game: &Game, branch: &Branch, depth: usize) {
    say!("{}{}", "  ".repeat(depth), game.san_turns(&branch.steps).join(" "));

    let mut after = game.clone();
    after.play(&branch.steps);
    for sequel in &branch.sequels {
        print_tree(&after, sequel, depth + 1);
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

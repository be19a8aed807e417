//! `hensoku arena`

use super::position::{EvalArgument, PositionArguments};
use super::{Done, count};
use clap::Args;
use hensoku_engine::search::{Limits, MAX_THREADS, thread_pool};
use hensoku_lab::arena::{self, Player};
use hensoku_play::output::say;
use std::time::Duration;

#[derive(Args)]
pub struct Arena {
    /// The player whose score is given: random, a time for each turn such as 40ms, or a number such as 5000nodes
    #[arg(value_parser = read_player)]
    first: Player,
    /// Its opponent
    #[arg(value_parser = read_player)]
    second: Player,
    #[command(flatten)]
    position: PositionArguments,
    #[command(flatten)]
    eval: EvalArgument,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = count(1_000_000))]
    games: usize,
    /// Let the first player always move first, with no random opening
    #[arg(long)]
    keep_sides: bool,
    /// For the openings, the rolls and the players' random choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many games run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = count(MAX_THREADS))]
    threads: Option<usize>,
}

fn read_player(text: &str) -> Result<Player, &'static str> {
    let amount = |unit: &str| text.strip_suffix(unit).and_then(|number| number.trim().parse::<u64>().ok());
    let limits = Limits { time: amount("ms").map(Duration::from_millis), nodes: amount("nodes"), ..Limits::default() };
    match limits {
        limits if limits.is_bounded() => Ok(Player::Engine(limits)),
        _ if text == "random" => Ok(Player::Random),
        _ => Err("expected random, a time such as 40ms, or a number such as 5000nodes"),
    }
}

impl Arena {
    pub fn run(&self) -> Done {
        let start = self.position.game()?;
        let evaluator = self.eval.evaluator(&start)?;
        let players = [self.first.clone(), self.second.clone()];
        let arena = arena::Arena {
            start,
            evaluator,
            players,
            games: self.games as u64,
            seed: self.seed,
            keeps_sides: self.keep_sides,
        };
        let pool = thread_pool(self.threads.unwrap_or(0))?;
        let tally = pool.install(|| arena.play())?;
        let games_with = |share: f64| tally.shares.iter().filter(|&&other| other == share).count();
        let (wins, losses, (score, margin)) = (games_with(1.0), games_with(0.0), tally.score());
        say!(
            "{}",
            tally.reasons.iter().map(|(reason, games)| format!("{reason}: {games}")).collect::<Vec<_>>().join(", ")
        );
        say!("+{wins} ={} -{losses}, {:.1}% ± {:.1}", self.games - wins - losses, 100.0 * score, 100.0 * margin);
        Ok(())
    }
}

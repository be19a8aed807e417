//! `hensoku arena`

use super::position::{EvalArgument, PositionArguments};
use super::{CommandResult, count};
use clap::Args;
use hensoku_engine::search::{Limits, MAX_THREADS, thread_pool};
use hensoku_lab::arena::{self, SeatConfig};
use hensoku_lab::statistics::Score;
use hensoku_play::output::say;
use std::time::Duration;

#[derive(Args)]
pub struct Arena {
    /// The player whose score is given: random, a time for each turn such as 40ms, or a number such as 5000nodes
    #[arg(value_parser = parse_player)]
    first: SeatConfig,
    /// Its opponent
    #[arg(value_parser = parse_player)]
    second: SeatConfig,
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

#[derive(Debug, thiserror::Error)]
#[error("expected random, a time such as 40ms, or a number such as 5000nodes")]
struct ParsePlayerError;

fn parse_player(text: &str) -> Result<SeatConfig, ParsePlayerError> {
    if text == "random" {
        return Ok(SeatConfig::Random);
    }
    let amount = |unit: &str| text.strip_suffix(unit)?.trim().parse::<u64>().ok();
    let limits = Limits { time: amount("ms").map(Duration::from_millis), nodes: amount("nodes"), ..Limits::default() };
    if limits.is_bounded() { Ok(SeatConfig::Search(limits)) } else { Err(ParsePlayerError) }
}

impl Arena {
    pub fn run(&self) -> CommandResult {
        let start = self.position.game()?;
        let arena = arena::Arena {
            evaluator: self.eval.evaluator(&start)?,
            start,
            is_start_given: self.position.is_given(),
            first: self.first.clone(),
            second: self.second.clone(),
            games: self.games,
            seed: self.seed,
            keeps_sides: self.keep_sides,
        };
        let result = thread_pool(self.threads.unwrap_or(0))?.install(|| arena.play())?;

        let reasons: Vec<String> = result.reasons.iter().map(|(reason, games)| format!("{reason}: {games}")).collect();
        say!("{}", reasons.join(", "));
        if let Some(remark) = result.variety.remark() {
            say!("{remark}");
        }
        if let Some(score) = result.without_luck {
            say!("Without luck: {}", percent_text(score));
        }
        say!("+{} ={} -{}, {}", result.wins, result.draws, result.losses, percent_text(result.score));
        Ok(())
    }
}

fn percent_text(score: Score) -> String {
    format!("{:.1}% ± {:.1}", 100.0 * score.mean, 100.0 * score.margin())
}

//! `hensoku pgn`

use super::CommandResult;
use super::files::{Output, Progress, non_empty};
use super::position::GameArguments;
use crate::json::to_json;
use clap::Args;
use hensoku_play::files::games_in;
use hensoku_play::output::say;
use std::path::PathBuf;
use std::time::Instant;

#[derive(Args)]
pub struct Pgn {
    /// PGN files, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    game: GameArguments,
    /// Only count the games and their steps
    #[arg(long, conflicts_with = "json")]
    check: bool,
    /// Print each game's tags, steps and result, as a JSON array
    #[arg(long)]
    json: bool,
    /// Number the ranks of a ten-rank board from 0, so that XBoard can load the games
    #[arg(long, conflicts_with_all = ["check", "json"])]
    xboard: bool,
}

impl Pgn {
    pub fn run(&self) -> CommandResult {
        let mut replayer = self.game.replayer()?;
        let mut output = Output::open(None, &[], self.json)?;
        let mut progress = Progress::new("games", None);

        let start = Instant::now();
        let mut games = 0_u64;
        let mut steps = 0;
        for path in &self.inputs {
            for text in non_empty("game", path, games_in(path)?)? {
                let Some(mut sheet) = progress.replay(path, text?, &mut replayer) else { continue };
                games += 1;
                steps += sheet.game.played();

                if self.xboard {
                    sheet.use_xboards_ranks();
                }
                if self.check {
                    progress.bar.inc(1);
                } else if self.json {
                    output.add(to_json(&sheet.as_json()))?;
                } else {
                    output.add(sheet)?;
                }
            }
        }
        output.close()?;

        if self.check {
            progress.tell(format_args!("{:.0} games a second", games as f64 / start.elapsed().as_secs_f64()));
            progress.bar.suspend(|| say!("{games} games, {steps} steps"));
        }
        progress.finish("game")
    }
}

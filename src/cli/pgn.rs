//! `hensoku pgn`

use super::Done;
use super::files::{Output, Progress, at_least_one};
use super::position::GameArguments;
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
}

impl Pgn {
    pub fn run(&self) -> Done {
        let (mut replayer, mut output) = (self.game.replayer()?, Output::open(None, &[], self.json)?);
        let (mut progress, start, mut games, mut steps) = (Progress::new("games", None), Instant::now(), 0_u64, 0);
        for path in &self.inputs {
            let games_of_file = at_least_one("game", path, games_in(path)?)?;
            progress.each_game(path, games_of_file, &mut replayer, |sheet, progress| {
                (games, steps) = (games + 1, steps + sheet.game.played());
                match () {
                    () if self.check => progress.bar.inc(1),
                    () if self.json => output.add(sheet.as_json())?,
                    () => output.add(sheet)?,
                }
                Ok(())
            })?;
        }
        output.close()?;
        if self.check {
            progress.tell(format_args!("{:.0} games a second", games as f64 / start.elapsed().as_secs_f64()));
            progress.bar.suspend(|| say!("{games} games, {steps} steps"));
        }
        progress.finish("game")
    }
}

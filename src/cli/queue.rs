//! `hensoku queue`

use super::position::VariantFiles;
use super::{CommandResult, count, interrupt_flag};
use clap::Args;
use cpu_time::ProcessTime;
use hensoku_engine::search::{MAX_THREADS, thread_pool};
use hensoku_lab::matches::read_seconds;
use hensoku_lab::queue::{self, Event, Plan};
use hensoku_lab::train::{Control, News};
use hensoku_play::files::head_of;
use hensoku_play::output::say;
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::path::{Path, PathBuf};
use std::time::Duration;

const WEIGHTS_SIGNATURE: &[u8] = b"hensoku-net ";

#[derive(Debug, thiserror::Error)]
#[error("the queue would replace {}, which it has not written", .0.display())]
struct ForeignFile(PathBuf);

/// What every game's standing has.
#[derive(Deserialize)]
struct StandingKeys {
    #[serde(rename = "seconds")]
    _seconds: f64,
    #[serde(rename = "stalls")]
    _stalls: u32,
}

#[derive(Args)]
pub struct Queue {
    /// A TOML file that lists the games, and their shares of the time
    plan: PathBuf,
    /// The folder for all the networks and their games. The queue goes on from what is there
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// Only print the table of hours, positions and Elo
    #[arg(long, conflicts_with_all = ["time", "threads"])]
    status: bool,
    /// Stop after so much processor time for each thread [default: at Ctrl-C]
    #[arg(long, value_name = "SECONDS", value_parser = read_seconds)]
    time: Option<Duration>,
    /// How many threads play and train [default: one for each core]
    #[arg(long, value_name = "N", value_parser = count(MAX_THREADS))]
    threads: Option<usize>,
    /// Compete with other programs for the cores, and do not wait until they are idle
    #[arg(long)]
    normal_priority: bool,
    #[command(flatten)]
    files: VariantFiles,
}

impl Queue {
    pub fn run(&self) -> CommandResult {
        let catalogue = self.files.catalogue()?;
        let plan = Plan::read(&self.plan, &catalogue)?;
        if !self.status {
            for game in plan.games() {
                self.ensure_own_files(game)?;
            }
        }
        if !self.status
            && !self.normal_priority
            && let Err(cause) = crate::os::run_when_idle()
        {
            eprintln!("warning: cannot run at idle priority: {cause}");
        }
        let pool = thread_pool(self.threads.unwrap_or(0))?;
        let threads = pool.current_num_threads() as u32;
        let began = ProcessTime::now();
        let clock = || {
            crate::os::give_way();
            began.elapsed() / threads
        };
        let control = Control { clock: &clock, is_interrupted: interrupt_flag()?, tell: &drop };
        let mut queue = queue::Queue { plan, catalogue, folder: self.data.clone(), control, report: &report };

        let end = self.time.unwrap_or(Duration::MAX);
        let failures = if self.status { 0 } else { pool.install(|| queue.run(end))? };
        say!("{}", queue.table()?);
        match failures {
            0 => Ok(()),
            1 => Err("one game was left out".into()),
            _ => Err(format!("{failures} games were left out").into()),
        }
    }

    /// The folder may be one that holds other things. A game's remaining files are checked as they are read.
    fn ensure_own_files(&self, game: &str) -> CommandResult {
        let standing = self.data.join(format!("{game}.json"));
        if is_other_json(&standing) {
            return Err(ForeignFile(standing).into());
        }

        let ready = self.data.join("ready").join(format!("{game}.net"));
        if ready.exists() && !head_of(&ready)?.starts_with(WEIGHTS_SIGNATURE) {
            return Err(ForeignFile(ready).into());
        }
        Ok(())
    }
}

/// Any JSON would pass for the standing of a game that has not begun.
fn is_other_json(path: &Path) -> bool {
    let bytes = std::fs::read(path).unwrap_or_default();
    serde_json::from_slice::<IgnoredAny>(&bytes).is_ok() && serde_json::from_slice::<StandingKeys>(&bytes).is_err()
}

fn report(event: Event) {
    let (game, text) = match event {
        Event::News { news: News::Game, .. } => return,
        Event::Began { game, seconds } => (game, format!("a slice of {seconds:.0} core-seconds")),
        Event::News { game, news } => (game, news.to_string()),
        Event::Judged { game, verdict } => (game, format!("{} against the built-in network", verdict.result)),
        Event::Failed { game, error } => return eprintln!("error: {game} is left out: {error}"),
    };
    say!("{} {game}: {text}", chrono::Local::now().format("%F %T"));
}

//! `hensoku train`

use super::files::{Progress, keep_apart};
use super::position::{EvalArgument, GameArguments};
use super::{Done, count, interruption};
use crate::files::FileError;
use crate::matches::read_seconds;
use crate::net::{Identity, Provenance, WIDTHS, Weights, nearest, shipped};
use crate::output::say;
use crate::record::{EvalFile, Record};
use crate::search::{MOST_THREADS, Random, thread_pool};
use crate::train::{News, Reach, Seeds, Trainer, archive_of};
use clap::Args;
use rand::SeedableRng;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const DEFAULT_WIDTH: usize = 32;

#[derive(Args)]
pub struct Train {
    #[command(flatten)]
    game: GameArguments,
    /// How long to train
    #[arg(long, value_name = "SECONDS", value_parser = read_seconds)]
    time: Duration,
    /// The weights file. Its games go to FILE.games, and if the two exist, training goes on from them
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    eval: EvalArgument,
    /// Start from a related game's network: a weights file, or the name of a game [default: the nearest game]
    #[arg(long, value_name = "FILE|GAME")]
    from: Option<String>,
    /// Only play, and write the games to the --out file
    #[arg(long, conflicts_with_all = ["from", "games", "width"])]
    play_only: bool,
    /// Also learn from these files of games, such as those of --play-only
    #[arg(long, value_name = "FILE", num_args = 1..)]
    games: Vec<PathBuf>,
    /// About how long each turn of self-play takes
    #[arg(long, value_name = "SECONDS", default_value = "0.0004", value_parser = read_seconds)]
    turn_time: Duration,
    /// Start a new network with 16, 32 or 64 lanes for each seat [default: 32, where there is none to go on from]
    #[arg(long, value_name = "N", conflicts_with = "from", value_parser = read_width)]
    width: Option<usize>,
    /// Fit no network, and only tune the terms of the derived evaluation
    #[arg(long, conflicts_with_all = ["from", "width", "play_only"])]
    terms_only: bool,
    /// How many games run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = count(MOST_THREADS))]
    threads: Option<usize>,
}

fn read_width(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|width| WIDTHS.contains(width)).ok_or("expected 16, 32 or 64")
}

impl Train {
    pub fn run(&self) -> Done {
        let pool = thread_pool(self.threads.unwrap_or(0))?;
        Ok(pool.install(|| self.train().map_err(|error| error.to_string()))?)
    }

    fn train(&self) -> Done {
        let (began, mut start) = (Instant::now(), self.game.start()?);
        let resumes = !self.play_only && self.out.exists();
        let best = match if resumes { Some(EvalFile::open(&self.out)?) } else { self.eval.file()? } {
            Some(file) => file.apply(&mut start).map(|()| file.weights.as_deref().cloned())?,
            None => shipped(&start.variant),
        };
        let best = best.unwrap_or_else(|| Weights::neutral(&start.variant, start.inputs().layout, DEFAULT_WIDTH));
        let seeds = self.seeds(&start, &best)?;
        let archive = if self.play_only { self.out.clone() } else { archive_of(&self.out) };
        let parent = seeds.relative.as_ref().and_then(|weights| weights.header.provenance.parent.clone());
        let (parent, progress) = (parent.unwrap_or_default(), Progress::new("games", None));
        let tell = |news: News| match news {
            News::Game => progress.bar.inc(1),
            News::Challenge { games, outcome, is_kept } => progress.bar.suspend(|| {
                let origin =
                    games.map_or(format!("the network of {parent}"), |games| format!("fitted to {games} games"));
                let (seconds, verdict) = (began.elapsed().as_secs_f64(), if is_kept { "kept" } else { "not kept" });
                say!("{seconds:>5.0}s  {origin}: {outcome} against the best, {verdict}");
            }),
        };
        let settings = (self.turn_time, Random::from_rng(&mut rand::rng()));
        let mut trainer = Trainer::new(start.clone(), &archive, settings, interruption()?, &tell)?;
        for shard in &self.games {
            keep_apart(&archive, &[shard])?;
            trainer.borrow_games(shard)?;
        }
        say!("{}: starting from {}, with {} games", start.variant.title(), description(&best), trainer.games());
        let time = self.time.saturating_sub(began.elapsed()).max(self.time / 2);
        if self.play_only {
            trainer.play(time)?;
            progress.bar.finish_and_clear();
            say!("Added {} games to {}", progress.bar.position(), archive.display());
            return Ok(());
        }
        if !resumes {
            best.write(&self.out).map_err(FileError::to("write", &self.out))?;
        }
        let gain = trainer.train(seeds, &self.out, time)?;
        progress.bar.finish_and_clear();
        match gain {
            Some(outcome) if outcome.games() > 0 => say!("Against the start of this run: {outcome}"),
            Some(_) => say!("There was no time left to measure the gain"),
            None => say!("No network has beaten the one at the start. The games are kept for a longer run"),
        }
        say!("{} has {}", self.out.display(), description(&Weights::read(&self.out)?));
        Ok(())
    }

    fn seeds(&self, start: &Record, best: &Weights) -> Result<Seeds, String> {
        let layout = start.inputs().layout;
        let sown = |mut weights: Weights, made: Provenance| {
            let made = Provenance { trainer: crate::NAME_AND_VERSION.into(), ..made };
            (weights.header.game, weights.header.provenance) = (Identity::of(&start.variant), made);
            weights
        };
        let own = match self.width {
            _ if self.terms_only && best.has_network() => {
                Weights::neutral(&start.variant, layout.clone(), DEFAULT_WIDTH)
            }
            Some(width) if width != best.header.width => Weights::neutral(&start.variant, layout.clone(), width),
            _ => best.adapted(&layout)?,
        };
        let relative = match &self.from {
            Some(from) => {
                let relative = self.relative(from).and_then(|weights| weights.adapted(&layout));
                Some(relative.map_err(|cause| format!("cannot start from {from}: {cause}"))?)
            }
            None if !best.has_network() && self.width.is_none() && !self.terms_only => {
                nearest(&start.variant).and_then(|weights| weights.adapted(&layout).ok())
            }
            None => None,
        };
        let adopted = |weights: Weights| {
            let parent = Some(weights.header.game.name.clone());
            sown(weights, Provenance { parent, ..Provenance::default() })
        };
        let reach = if self.terms_only { Reach::Terms } else { Reach::Network };
        Ok(Seeds { own: sown(own, best.header.provenance.clone()), relative: relative.map(adopted), reach })
    }

    fn relative(&self, name: &str) -> Result<Weights, String> {
        if Path::new(name).is_file() {
            return Weights::read(Path::new(name));
        }
        let game = self.game.files.start_of(Some(name)).map_err(|_| "there is no such file or game")?;
        shipped(&game.variant).ok_or("that game has no network built in".into())
    }
}

fn description(weights: &Weights) -> String {
    let Provenance { generation, games, parent, .. } = &weights.header.provenance;
    match parent {
        _ if weights.is_neutral() => "the derived evaluation".into(),
        _ if !weights.has_network() => format!("the derived evaluation, with its terms tuned on {games} games"),
        Some(parent) if *generation == 0 => format!("the network of {parent}"),
        _ => format!("the network of generation {generation}, fitted to {games} games"),
    }
}

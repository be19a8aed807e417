//! `hensoku tune`

use super::files::{Progress, ensure_distinct};
use super::position::{EvalArgument, GameArguments};
use super::{CommandResult, count, interrupt_flag, random_seed, run_clock};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hensoku_engine::search::{MAX_THREADS, TUNABLES, Tunable, thread_pool};
use hensoku_lab::matches::read_seconds;
use hensoku_lab::train::Control;
use hensoku_lab::tune::{Row, Settings, Tuner};
use hensoku_play::output::say;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Args)]
pub struct Tune {
    #[command(flatten)]
    game: GameArguments,
    /// How long to tune
    #[arg(long, value_name = "SECONDS", value_parser = read_seconds)]
    time: Duration,
    /// The weights file that gets the tuned values. If it exists, its network is the one that plays
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    eval: EvalArgument,
    /// The folder of trials, which shards share. Tuning goes on from what is there [default: FILE.tuning]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Move only these tunables [default: all]
    #[arg(long, value_name = "NAME", num_args = 1.., value_delimiter = ',', value_parser = tunable_parser(), hide_possible_values = true)]
    only: Vec<&'static Tunable>,
    /// The nodes for each turn
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Stop once this seed has had so many trials
    #[arg(long, value_name = "N")]
    max_trials: Option<u64>,
    /// Decides the trials. Each shard needs its own [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many trials are played at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = count(MAX_THREADS))]
    threads: Option<usize>,
}

fn tunable_parser() -> impl TypedValueParser<Value = &'static Tunable> {
    PossibleValuesParser::new(TUNABLES.iter().map(|tunable| tunable.name))
        .map(|name| Tunable::named(&name).expect("only their names are let through"))
}

impl Tune {
    pub fn run(&self) -> CommandResult {
        let start = self.game.start()?;
        let variant_files = self.game.files.inputs();
        let inputs: Vec<&Path> = variant_files.iter().chain(&self.eval.eval_file).map(PathBuf::as_path).collect();
        ensure_distinct(&self.out, &inputs)?;

        let weights = self.eval.weights_to_improve(&self.out, &start.variant)?;
        let folder = self.data.clone().unwrap_or_else(|| self.out.with_added_extension("tuning"));
        let settings = self.settings();
        let seed = settings.seed;
        let tuner = Tuner::open(&start, weights, &self.out, &folder, settings)?;
        say!("{}: starting after {} trials, with seed {seed}", start.variant.title(), tuner.progress().trials());

        let clock = run_clock();
        let control = Control { clock: &clock, is_interrupted: interrupt_flag()?, tell: &drop };
        let progress = Progress::new("trials", None);
        let pool = thread_pool(self.threads.unwrap_or(0))?;
        let result = pool.install(|| tuner.run(control, self.time, || progress.bar.inc(1)));
        progress.bar.finish_and_clear();
        result?;

        let progress = tuner.progress();
        say!("{:<24} {:>6} {:>6}  Elo of the higher value", "Tunable", "Start", "Now");
        for Row { name, start, value, elo, margin } in progress.rows() {
            say!("{name:<24} {start:>6} {value:>6}  {elo:>+5.0} ± {margin:.0}");
        }
        say!("{} has the values after {} trials", self.out.display(), progress.trials());
        Ok(())
    }

    fn settings(&self) -> Settings {
        let is_chosen =
            |tunable: &&Tunable| self.only.is_empty() || self.only.iter().any(|only| only.name == tunable.name);
        Settings {
            chosen: TUNABLES.iter().filter(is_chosen).collect(),
            nodes: self.nodes,
            seed: self.seed.unwrap_or_else(random_seed),
            max_trials: self.max_trials.unwrap_or(u64::MAX),
        }
    }
}

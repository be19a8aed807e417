//! `hensoku train`

use super::files::{Progress, ensure_distinct};
use super::position::{EvalArgument, GameArguments};
use super::tables::TablesArgument;
use super::{CommandResult, count, interrupt_flag, random_seed, run_clock};
use clap::{Args, ValueEnum};
use hensoku_core::game::Game;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::net::{Architecture, Form, Provenance, WIDTHS_IN_WORDS, Weights, shipped};
use hensoku_engine::search::{MAX_THREADS, thread_pool};
use hensoku_lab::matches::read_seconds;
use hensoku_lab::train::{
    Control, Files, GameWriter, Learner, News, Parent, Searcher, Settings, Wishes, generate, nodes_for,
};
use hensoku_play::files::{EvalFile, read_weights};
use hensoku_play::output::say;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A time for each turn is turned into nodes at a fixed rate, so that the games do not depend on the machine.
const NODES_A_SECOND: f64 = 1e6;

#[derive(Args)]
pub struct Train {
    #[command(flatten)]
    game: GameArguments,
    /// How long to train
    #[arg(long, value_name = "SECONDS", value_parser = read_seconds)]
    time: Duration,
    /// The weights file. FILE.games and FILE.checkpoint go with it, and training goes on from those that exist
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    eval: EvalArgument,
    #[command(flatten)]
    tables: TablesArgument,
    /// Start from a related game's network: a weights file, a game, or "derived" for none [default: the nearest game]
    #[arg(long, value_name = "FILE|GAME")]
    from: Option<String>,
    /// Only play, and write the games to the --out file
    #[arg(long, conflicts_with_all = ["from", "games", "width", "form"])]
    play_only: bool,
    /// With --play-only, stop once the file has so many games
    #[arg(long, value_name = "N", requires = "play_only", value_parser = clap::value_parser!(u64).range(1..))]
    max_games: Option<u64>,
    /// Also learn from these files of games, such as those of --play-only
    #[arg(long, value_name = "FILE", num_args = 1..)]
    games: Vec<PathBuf>,
    /// The nodes after which a turn of self-play begins no deeper search [default: 200, and more as the network learns]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The same as a time, at a million nodes a second
    #[arg(long, value_name = "SECONDS", conflicts_with = "nodes", value_parser = read_seconds)]
    turn_time: Option<Duration>,
    /// Keep to so many neurons for each seat [default: as many as the data pays for]
    #[arg(long, value_name = "N", value_parser = read_width)]
    width: Option<usize>,
    /// How the network stands to the derived evaluation [default: as the one that it starts from, or correction]
    #[arg(long)]
    form: Option<FormName>,
    /// The same as --form terms
    #[arg(long, conflicts_with_all = ["from", "width", "play_only", "form"])]
    terms_only: bool,
    /// Decides the games of self-play [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many threads play and train [default: one for each core]
    #[arg(long, value_name = "N", value_parser = count(MAX_THREADS))]
    threads: Option<usize>,
}

#[derive(Debug, thiserror::Error)]
#[error("expected {WIDTHS_IN_WORDS}")]
struct BadWidth;

fn read_width(text: &str) -> Result<usize, BadWidth> {
    text.parse().ok().filter(|&width| Architecture::is_valid_width(width)).ok_or(BadWidth)
}

impl Train {
    pub fn run(&self) -> CommandResult {
        let pool = thread_pool(self.threads.unwrap_or(0))?;
        Ok(pool.install(|| self.run_on_pool().map_err(|error| error.to_string()))?)
    }

    fn run_on_pool(&self) -> CommandResult {
        let clock = run_clock();
        let progress = Progress::new("games", None);
        let tell = |news: News| match news {
            News::Game => progress.bar.inc(1),
            news => progress.bar.suspend(|| say!("{:>5.0}s  {news}", clock().as_secs_f64())),
        };
        let control = Control { clock: &clock, is_interrupted: interrupt_flag()?, tell: &tell };
        let start = self.game.start()?;
        self.ensure_inputs_are_kept()?;
        let summary = if self.play_only { self.play(start, control) } else { self.learn(&start, control) };
        progress.bar.finish_and_clear();
        say!("{}", summary?);
        Ok(())
    }

    fn ensure_inputs_are_kept(&self) -> CommandResult {
        let variant_files = self.game.files.inputs();
        let mut inputs: Vec<&Path> = variant_files.iter().chain(&self.games).map(PathBuf::as_path).collect();
        inputs.extend(self.eval.eval_file.as_deref());
        inputs.extend(self.from.as_deref().map(Path::new));

        ensure_distinct(&self.out, &inputs)?;
        if !self.play_only {
            let files = Files::of(&self.out);
            ensure_distinct(&files.games, &inputs)?;
            ensure_distinct(&files.checkpoint, &inputs)?;
        }
        Ok(())
    }

    fn play(&self, start: Game, control: Control) -> Result<String, Box<dyn Error>> {
        let weights = self.eval.weights(&start.variant)?;
        let tables = self.tables.of(&start.variant)?;
        let mut writer = GameWriter::open(&self.out, &start)?;
        let games_before = writer.amount().games;
        let seed = self.seed();
        say!(
            "{}: starting from {}, with {games_before} games and seed {seed}",
            start.variant.title(),
            description(&weights)
        );
        let max_games = self.max_games.unwrap_or(u64::MAX);
        if games_before < max_games {
            let evaluator = AnyEvaluator::with_weights(&start.variant, Some(&weights))?;
            let evaluator = evaluator.with_tables(tables);
            let searcher = Searcher {
                game: &start,
                evaluator: &evaluator,
                nodes: self.nodes().unwrap_or_else(|| nodes_for(&weights)),
                is_strict: false,
            };
            let deadline = control.now() + self.time_left(control);
            generate(searcher, seed, &mut writer, control, deadline, |amount| amount.games >= max_games)?;
        }
        let amount = writer.amount();
        let added = amount.games - games_before;
        Ok(format!("Added {added} games to {}, which has {} positions", self.out.display(), amount.positions))
    }

    fn learn(&self, start: &Game, control: Control) -> Result<String, Box<dyn Error>> {
        let files = Files::of(&self.out);
        let first = self.eval.weights_to_improve(&self.out, &start.variant)?;
        let parent = self.parent(start, &first)?;
        let seed = self.seed();
        let settings =
            Settings { first, parent, wishes: self.wishes(), shards: self.games.clone(), nodes: self.nodes(), seed };
        let tables = self.tables.of(&start.variant)?;
        let mut learner = Learner::open(start, files, settings, control)?;
        learner.tables = tables;
        let title = start.variant.title();
        let games = learner.data().games;
        say!("{title}: starting from {}, with {games} games and seed {seed}", description(&learner.best().weights));

        let gain = match learner.run(self.time_left(control))? {
            Some(result) if result.rounds() > 0 => format!("Against the start of this run: {result}"),
            Some(_) => "There was no time left to measure the gain".into(),
            None => "No network has beaten the one at the start. The games are kept for a longer run".into(),
        };
        Ok(format!("{gain}\n{} has {}", self.out.display(), description(&learner.best().weights)))
    }

    /// Opening large files may take up to half of it.
    fn time_left(&self, control: Control) -> Duration {
        self.time.saturating_sub(control.now()).max(self.time / 2)
    }

    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(random_seed)
    }

    fn nodes(&self) -> Option<u64> {
        self.nodes.or(self.turn_time.map(|time| (time.as_secs_f64() * NODES_A_SECOND).ceil() as u64))
    }

    fn wishes(&self) -> Wishes {
        Wishes { form: if self.terms_only { Some(Form::Terms) } else { self.form.map(Form::from) }, width: self.width }
    }

    fn parent(&self, start: &Game, first: &Weights) -> Result<Option<Parent>, Box<dyn Error>> {
        let Some(name) = &self.from else {
            return Ok(Parent::guess(&start.variant, first, self.wishes()));
        };
        if EvalFile::means_derived(name) {
            return Ok(None);
        }
        let weights = self.weights_named(name).map_err(|cause| format!("cannot start from {name}: {cause}"))?;
        Ok(Some(Parent { weights, is_guess: false }))
    }

    fn weights_named(&self, name: &str) -> Result<Weights, Box<dyn Error>> {
        if Path::new(name).is_file() {
            return Ok(read_weights(Path::new(name))?);
        }
        let game = self.game.files.start_of(Some(name)).map_err(|_| "there is no such file or game")?;
        Ok(shipped(&game.variant).ok_or("that game has no network built in")?)
    }
}

fn description(weights: &Weights) -> String {
    let Provenance { generation, games, parent, .. } = &weights.header.provenance;
    if weights.is_neutral() {
        return "the derived evaluation".into();
    }
    if !weights.has_network() {
        return format!("the derived evaluation, with its terms tuned on {games} games");
    }
    match parent {
        Some(parent) if *generation == 0 => format!("the network of {}", hensoku_core::words::one_line(parent)),
        _ => format!("the network of generation {generation}, trained on {games} games"),
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum FormName {
    /// It is added to the derived evaluation, which leaves it less to learn
    Correction,
    /// It takes the place of the derived evaluation, which makes the search faster
    Standalone,
    /// It has no neurons, and only weighs the terms of the derived evaluation anew
    Terms,
}

impl From<FormName> for Form {
    fn from(name: FormName) -> Self {
        match name {
            FormName::Correction => Self::Correction,
            FormName::Standalone => Self::Standalone,
            FormName::Terms => Self::Terms,
        }
    }
}

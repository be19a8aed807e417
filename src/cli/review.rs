//! `hensoku analyse --pgn` and `--epd`

use super::CommandResult;
use super::files::{Kind, Output, Progress, ensure_distinct, non_empty};
use super::position::{EvalArgument, GameArguments};
use super::results::Results;
use super::tables::TablesArgument;
use crate::json::to_json;
use crate::review::{EnginePool, GameReview, PositionReview, Reviewer, SuiteLine, SuiteVariants, sparkline};
use clap::Args;
use hensoku_core::pgn::{Epd, GameText, Replayer, Scoresheet};
use hensoku_engine::eval::AnyEvaluator;
use hensoku_play::files::{EvalFile, FileError, evaluator_for, games_in, positions_in};
use rayon::prelude::*;
use std::error::Error;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// Results are written in order, after so many searches for each thread.
const SEARCHES_PER_THREAD: usize = 8;

#[derive(Args)]
pub struct FileArguments {
    /// Analyse each turn of each game in a file (- for standard input), and write annotated PGN
    #[arg(long, value_name = "FILE", group = "input", conflicts_with_all = ["fen", "moves", "series"])]
    pgn: Option<PathBuf>,
    /// Analyse each position in a file, and score those that have bm, am or dm
    #[arg(long, value_name = "FILE", group = "input", conflicts_with_all = ["fen", "moves", "series"])]
    epd: Option<PathBuf>,
    /// Write a file's analysis here, in place of standard output
    #[arg(long, visible_alias = "output", value_name = "FILE", requires = "input")]
    out: Option<PathBuf>,
    /// Also draw each game's scores
    #[arg(long, value_name = "FILE", requires = "pgn", conflicts_with = "epd")]
    svg: Option<PathBuf>,
    /// Let --out and --svg replace a file that is not an earlier result
    #[arg(long, requires = "input")]
    force: bool,
}

impl FileArguments {
    /// The PGN or EPD file to analyse, if one is given.
    pub fn input(&self) -> Option<&Path> {
        self.pgn.as_deref().or(self.epd.as_deref())
    }
}

/// The analysis of one file.
pub struct FileReview<'a> {
    pub input: &'a Path,
    pub files: &'a FileArguments,
    pub game: &'a GameArguments,
    pub eval: &'a EvalArgument,
    pub tables: &'a TablesArgument,
    pub engines: &'a EnginePool,
    pub is_json: bool,
}

impl FileReview<'_> {
    pub fn run(&self) -> CommandResult {
        if self.files.pgn.is_some() { self.review_games() } else { self.review_suite() }
    }

    fn review_games(&self) -> CommandResult {
        let replayer = self.game.replayer()?;
        let eval_file = self.eval.file()?;
        let games = non_empty("game", self.input, games_in(self.input)?)?;
        let results = self.open_results(if self.is_json { Kind::GamesAsJson } else { Kind::AnnotatedGames })?;

        let mut progress = Progress::new("turns", Some(0));
        let run = self.review_each_game(games, replayer, eval_file.as_ref(), &results, &mut progress);
        progress.bar.suspend(|| results.end(run))?;
        progress.finish("game")
    }

    fn review_each_game(
        &self,
        games: impl Iterator<Item = Result<GameText, FileError>>,
        mut replayer: Replayer,
        eval_file: Option<&EvalFile>,
        results: &Results,
        progress: &mut Progress,
    ) -> CommandResult {
        let mut batch = GameBatch::default();
        let mut last_evaluator: Option<AnyEvaluator> = None;
        for text in games {
            if text.is_err() {
                self.write_games(std::mem::take(&mut batch), results, progress)?;
            }
            let text = text?;
            let place = format!("game {}, line {}", text.number, text.line);
            let Some(sheet) = progress.replay(self.input, text, &mut replayer) else { continue };

            // A run of games in one variant loads its network once.
            let fitting = last_evaluator.take().filter(|evaluator| evaluator.is_for(&sheet.game.variant));
            let is_new = fitting.is_none();
            let evaluator = match fitting.map_or_else(|| evaluator_for(&sheet.game.variant, eval_file), Ok) {
                Ok(evaluator) if is_new => evaluator.with_tables(self.tables.of(&sheet.game.variant)?),
                Ok(evaluator) => evaluator,
                Err(error) => {
                    progress.report(self.input, format_args!("{place}: {error}"));
                    continue;
                }
            };
            last_evaluator = Some(evaluator.clone());

            batch.push(sheet, self.engines.reviewer(evaluator)?, progress);
            if batch.searches >= self.batch_size() {
                self.write_games(std::mem::take(&mut batch), results, progress)?;
            }
        }
        Ok(self.write_games(batch, results, progress)?)
    }

    fn write_games(&self, batch: GameBatch, results: &Results, progress: &Progress) -> Result<(), FileError> {
        for review in &batch.review(self.engines, progress) {
            let text = if self.is_json { to_json(&review.as_json()) } else { review.annotated().to_string() };
            progress.bar.suspend(|| results.add(text, Some(review)))?;
            progress.tell(sparkline(review));
        }
        Ok(())
    }

    fn review_suite(&self) -> CommandResult {
        let start = self.game.start()?;
        let eval_file = self.eval.file()?;
        let evaluator = evaluator_for(&start.variant, eval_file.as_ref())?.with_tables(self.tables.of(&start.variant)?);
        let replayer = self.game.replayer()?;
        let variants = SuiteVariants { engines: self.engines, start, replayer, eval_file, evaluator };
        let positions = non_empty("position", self.input, positions_in(self.input)?)?;
        let results = self.open_results(if self.is_json { Kind::SuiteAsJson } else { Kind::Suite })?;

        let mut progress = Progress::new("positions", None);
        let run = self.review_each_position(positions, variants, &results, &mut progress);
        progress.bar.suspend(|| results.end(run))?;
        progress.finish("position")
    }

    fn review_each_position(
        &self,
        positions: impl Iterator<Item = Result<Epd, FileError>>,
        mut variants: SuiteVariants,
        results: &Results,
        progress: &mut Progress,
    ) -> CommandResult {
        let mut score = SuiteScore::default();
        let mut batch = Vec::new();
        for epd in positions {
            if epd.is_err() || batch.len() == self.batch_size() {
                score.add(self.review_positions(&std::mem::take(&mut batch), results, progress)?);
            }
            match epd {
                Ok(epd) => {
                    let number = epd.line;
                    match variants.prepare(epd) {
                        Ok(line) => batch.push(line),
                        Err(error) => progress.report(self.input, format_args!("line {number}: {error}")),
                    }
                }
                Err(error) if error.kind() == ErrorKind::FileTooLarge => progress.report(self.input, error.cause()),
                Err(error) => return Err(error.into()),
            }
        }
        score.add(self.review_positions(&batch, results, progress)?);

        if score.tested > 0 {
            let summary = format!("Solved: {}/{}", score.solved, score.tested);
            if self.is_json {
                progress.tell(summary);
            } else {
                progress.bar.suspend(|| results.add(summary, None))?;
            }
        }
        Ok(())
    }

    /// Searches some lines of a suite side by side, and writes the results in order.
    fn review_positions(
        &self,
        batch: &[SuiteLine],
        results: &Results,
        progress: &mut Progress,
    ) -> Result<SuiteScore, FileError> {
        let review_one = |line| {
            let result = PositionReview::new(line);
            progress.bar.inc(1);
            result
        };
        let reviews: Vec<_> = self.engines.install(|| batch.par_iter().with_max_len(1).map(review_one).collect());

        let mut score = SuiteScore::default();
        for (SuiteLine { epd, .. }, result) in batch.iter().zip(reviews) {
            let review = match result {
                Ok(review) => review,
                Err(error) => {
                    progress.report(self.input, format_args!("line {}: {error}", epd.line));
                    continue;
                }
            };
            for warning in &review.warnings {
                progress.warn(self.input, format_args!("line {}: {warning}", epd.line));
            }

            let text = if self.is_json { to_json(&review.as_json()) } else { review.as_text() };
            progress.bar.suspend(|| results.add(text, None))?;
            score.count(review.is_solved);
        }
        Ok(score)
    }

    /// Opens the outputs, once it is sure that none of them destroys anything.
    fn open_results(&self, kind: Kind) -> Result<Results, Box<dyn Error>> {
        let out = self.files.out.as_deref();
        let svg = self.files.svg.as_deref();
        let variant_files = self.game.files.inputs();
        let mut inputs = vec![self.input];
        inputs.extend(self.eval.eval_file.as_deref());
        inputs.extend(variant_files.iter().map(PathBuf::as_path));

        for (path, kind) in [(out, kind), (svg, Kind::Graphs)] {
            let Some(path) = path else { continue };
            ensure_distinct(path, &inputs)?;
            if !self.files.force {
                kind.ensure_replaceable(path)?;
            }
        }

        let output = Output::replacing(out, self.is_json)?;
        // Only now is there a file to compare with.
        if let Some(svg) = svg {
            ensure_distinct(svg, out.as_slice())?;
        }
        Results::new(output, svg)
    }

    fn batch_size(&self) -> usize {
        SEARCHES_PER_THREAD * self.engines.threads()
    }
}

/// Games that wait until there are enough searches to keep all threads busy.
#[derive(Default)]
struct GameBatch<'a> {
    games: Vec<(Scoresheet, Reviewer<'a>)>,
    searches: usize,
}

impl<'a> GameBatch<'a> {
    fn push(&mut self, sheet: Scoresheet, reviewer: Reviewer<'a>, progress: &Progress) {
        let turns = sheet.game.choices().len();
        progress.bar.inc_length(turns as u64);

        // A game without turns counts too, so that a file of them is not held in memory.
        self.searches += turns.max(1);
        self.games.push((sheet, reviewer));
    }

    fn review(self, engines: &EnginePool, progress: &Progress) -> Vec<GameReview> {
        let on_turn = || progress.bar.inc(1);
        let reviews = self.games.into_par_iter().map(|(sheet, reviewer)| GameReview::new(&reviewer, sheet, &on_turn));
        engines.install(|| reviews.collect())
    }
}

#[derive(Default)]
struct SuiteScore {
    solved: u64,
    /// The positions that have `bm`, `am` or `dm`.
    tested: u64,
}

impl SuiteScore {
    fn count(&mut self, is_solved: Option<bool>) {
        let Some(is_solved) = is_solved else { return };
        self.tested += 1;
        if is_solved {
            self.solved += 1;
        }
    }

    fn add(&mut self, other: Self) {
        self.solved += other.solved;
        self.tested += other.tested;
    }
}

//! `hensoku analyse --pgn` and `--epd`

use super::CommandResult;
use super::files::{Output, Progress, create, non_empty};
use super::position::{EvalArgument, GameArguments};
use crate::json::to_json;
use crate::review::{EnginePool, GameReview, PositionReview, Reviewer, Svg, sparkline};
use clap::Args;
use hensoku_core::game::Game;
use hensoku_core::pgn::{Epd, Scoresheet};
use hensoku_engine::eval::AnyEvaluator;
use hensoku_play::files::{FileError, evaluator_for, games_in, positions_in};
use rayon::prelude::*;
use std::fs::File;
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
    pub engines: &'a EnginePool,
    pub is_json: bool,
}

impl FileReview<'_> {
    pub fn run(&self) -> CommandResult {
        if self.files.pgn.is_some() { self.review_games() } else { self.review_suite() }
    }

    fn review_games(&self) -> CommandResult {
        let mut replayer = self.game.replayer()?;
        let eval_file = self.eval.file()?;
        let games = non_empty("game", self.input, games_in(self.input)?)?;

        let inputs = self.inputs();
        let inputs: Vec<&Path> = inputs.iter().map(PathBuf::as_path).collect();
        let mut output = Output::open(self.files.out.as_deref(), &inputs, self.is_json)?;
        let mut graphs = None;
        if let Some(path) = &self.files.svg {
            let mut in_use = inputs.clone();
            in_use.extend(self.files.out.as_deref());
            graphs = Some(GraphFile::new(create(path, &in_use)?, path)?);
        }

        let mut progress = Progress::new("turns", Some(0));
        let mut batch = GameBatch::default();
        let mut last_evaluator: Option<AnyEvaluator> = None;
        for text in games {
            let Some(sheet) = progress.replay(self.input, text?, &mut replayer) else { continue };

            // A run of games in one variant loads its network once.
            let evaluator = match last_evaluator {
                Some(evaluator) if evaluator.is_for(&sheet.game.variant) => evaluator,
                _ => evaluator_for(&sheet.game.variant, eval_file.as_ref())?,
            };
            last_evaluator = Some(evaluator.clone());

            batch.push(sheet, self.engines.reviewer(evaluator)?, &progress);
            if batch.searches >= self.batch_size() {
                let reviews = std::mem::take(&mut batch).review(self.engines, &progress);
                self.write_games(&reviews, &mut output, &mut graphs, &progress)?;
            }
        }
        self.write_games(&batch.review(self.engines, &progress), &mut output, &mut graphs, &progress)?;

        output.close()?;
        progress.finish("game")
    }

    fn write_games(
        &self,
        reviews: &[GameReview],
        output: &mut Output,
        graphs: &mut Option<GraphFile>,
        progress: &Progress,
    ) -> Result<(), FileError> {
        for review in reviews {
            let text = if self.is_json { to_json(&review.as_json()) } else { review.annotated().to_string() };
            progress.bar.suspend(|| output.add(text))?;
            if let Some(graphs) = graphs {
                graphs.add(review)?;
            }
            progress.tell(sparkline(review));
        }
        Ok(())
    }

    fn review_suite(&self) -> CommandResult {
        let start = self.game.start()?;
        let reviewer = self.engines.reviewer(self.eval.evaluator(&start)?)?;
        let mut positions = non_empty("position", self.input, positions_in(self.input)?)?;

        let inputs = self.inputs();
        let inputs: Vec<&Path> = inputs.iter().map(PathBuf::as_path).collect();
        let mut output = Output::open(self.files.out.as_deref(), &inputs, self.is_json)?;
        let mut progress = Progress::new("positions", None);
        let mut score = SuiteScore::default();
        loop {
            let batch: Vec<Epd> = positions.by_ref().take(self.batch_size()).collect::<Result<_, _>>()?;
            if batch.is_empty() {
                break;
            }
            score.add(self.review_positions(&batch, &reviewer, &start, &mut output, &mut progress)?);
        }

        if score.tested > 0 {
            let summary = format!("Solved: {}/{}", score.solved, score.tested);
            if self.is_json {
                progress.tell(summary);
            } else {
                progress.bar.suspend(|| output.add(summary))?;
            }
        }

        output.close()?;
        progress.finish("position")
    }

    /// Searches some lines of a suite side by side, and writes the results in order.
    fn review_positions(
        &self,
        batch: &[Epd],
        reviewer: &Reviewer,
        start: &Game,
        output: &mut Output,
        progress: &mut Progress,
    ) -> Result<SuiteScore, FileError> {
        let review_one = |epd| {
            let result = PositionReview::new(reviewer, start, epd);
            progress.bar.inc(1);
            result
        };
        let results: Vec<_> = self.engines.install(|| batch.par_iter().with_max_len(1).map(review_one).collect());

        let mut score = SuiteScore::default();
        for (epd, result) in batch.iter().zip(results) {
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
            progress.bar.suspend(|| output.add(text))?;
            score.count(review.is_solved);
        }
        Ok(score)
    }

    /// Every file that is read, none of which an output may replace.
    fn inputs(&self) -> Vec<PathBuf> {
        let mut paths = self.game.files.inputs();
        paths.push(self.input.into());
        paths.extend(self.eval.eval_file.clone());
        paths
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

/// The file that `--svg` names.
struct GraphFile<'a> {
    svg: Svg<File>,
    path: &'a Path,
}

impl<'a> GraphFile<'a> {
    fn new(file: File, path: &'a Path) -> Result<Self, FileError> {
        let svg = Svg::new(file).map_err(FileError::to("write", path))?;
        Ok(Self { svg, path })
    }

    fn add(&mut self, review: &GameReview) -> Result<(), FileError> {
        self.svg.add(review).map_err(FileError::to("write", self.path))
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

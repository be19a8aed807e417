//! `hensoku analyse --pgn` and `--epd`

use super::Done;
use super::files::{Output, Progress, at_least_one, create};
use super::position::{EvalArgument, GameArguments};
use crate::review::{GameReview, Reviewer, Svg, Trial, sparkline};
use clap::Args;
use hensoku_core::pgn::Scoresheet;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_play::files::FileError;
use hensoku_play::files::evaluator_for;
use hensoku_play::files::{games_in, positions_in};
use rayon::ThreadPool;
use rayon::prelude::*;
use std::path::{Path, PathBuf};

/// Results are written in order, after so many searches for each thread.
const BATCH: usize = 8;

type Crew<'a> = (&'a Reviewer, &'a ThreadPool);

type Choice<'a> = (&'a GameArguments, &'a EvalArgument);

#[derive(Args)]
pub struct Files {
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

impl Files {
    pub fn input(&self) -> Option<&Path> {
        self.pgn.as_deref().or(self.epd.as_deref())
    }

    pub fn review(&self, (game, eval): Choice, crew: Crew, is_json: bool) -> Done {
        let inputs: Vec<&Path> = self
            .input()
            .into_iter()
            .chain(eval.eval_file.as_deref())
            .chain(game.files.paths.iter().map(PathBuf::as_path))
            .collect();
        match self.pgn {
            Some(_) => self.review_games((game, eval), &inputs, crew, is_json),
            None => self.review_suite((game, eval), &inputs, crew, is_json),
        }
    }

    fn review_games(&self, (variant, eval): Choice, inputs: &[&Path], (reviewer, pool): Crew, is_json: bool) -> Done {
        let (mut replayer, eval_file) = (variant.replayer()?, eval.file()?);
        let games = at_least_one("game", inputs[0], games_in(inputs[0])?)?;
        let mut output = Output::open(self.out.as_deref(), inputs, is_json)?;
        let mut svg = None;
        if let Some(path) = &self.svg {
            let file = create(path, &[inputs, self.out.as_deref().as_slice()].concat())?;
            svg = Some((Svg::new(file).map_err(FileError::to("write", path))?, path));
        }
        let mut work_off = |batch: &mut Vec<(Scoresheet, AnyEvaluator)>, progress: &Progress| -> Done {
            let review = |(sheet, evaluator)| {
                GameReview::new(&reviewer.with_evaluator(evaluator), sheet, &|| progress.bar.inc(1))
            };
            for review in pool.install(|| batch.par_drain(..).map(review).collect::<Vec<_>>()) {
                progress
                    .bar
                    .suspend(|| if is_json { output.add(review.as_json()) } else { output.add(review.annotated()) })?;
                svg.iter_mut().try_for_each(|(svg, path)| svg.add(&review).map_err(FileError::to("write", path)))?;
                progress.tell(sparkline(&review));
            }
            Ok(())
        };
        let (mut progress, mut batch, mut searches) = (Progress::new("turns", Some(0)), Vec::new(), 0);
        let mut last_evaluator: Option<AnyEvaluator> = None;
        progress.each_game(inputs[0], games, &mut replayer, |sheet, progress| {
            let evaluator = match last_evaluator.take() {
                Some(evaluator) if evaluator.serves(&sheet.game.variant) => evaluator,
                _ => evaluator_for(&sheet.game.variant, eval_file.as_ref())?,
            };
            last_evaluator = Some(evaluator.clone());
            let turns = sheet.game.choices().len();
            progress.bar.inc_length(turns as u64);
            searches = if batch.is_empty() { 0 } else { searches } + turns.max(1);
            batch.push((sheet, evaluator));
            if searches >= BATCH * pool.current_num_threads() { work_off(&mut batch, progress) } else { Ok(()) }
        })?;
        work_off(&mut batch, &progress)?;
        output.close()?;
        progress.finish("game")
    }

    fn review_suite(&self, (game, eval): Choice, inputs: &[&Path], (reviewer, pool): Crew, is_json: bool) -> Done {
        let start = game.start()?;
        let reviewer = &reviewer.with_evaluator(eval.evaluator(&start)?);
        let path = inputs[0];
        let mut lines = at_least_one("position", path, positions_in(path)?)?;
        let (mut output, mut progress) =
            (Output::open(self.out.as_deref(), inputs, is_json)?, Progress::new("positions", None));
        let (mut solved, mut tested) = (0, 0);
        loop {
            let batch = lines.by_ref().take(BATCH * pool.current_num_threads()).collect::<Result<Vec<_>, _>>()?;
            if batch.is_empty() {
                break;
            }
            let trials = batch.into_par_iter().with_max_len(1).map(|epd| (epd.line, Trial::new(reviewer, &start, epd)));
            for (line, trial) in pool.install(|| trials.inspect(|_| progress.bar.inc(1)).collect::<Vec<_>>()) {
                let Ok(trial) = trial.inspect_err(|cause| progress.report(path, format_args!("line {line}: {cause}")))
                else {
                    continue;
                };
                trial
                    .warnings
                    .iter()
                    .for_each(|words| progress.tell(format_args!("warning: {}: line {line}: {words}", path.display())));
                progress
                    .bar
                    .suspend(|| if is_json { output.add(trial.as_json()) } else { output.add(trial.as_text()) })?;
                (solved, tested) =
                    (solved + u64::from(trial.is_solved == Some(true)), tested + u64::from(trial.is_solved.is_some()));
            }
        }
        match format!("Solved: {solved}/{tested}") {
            _ if tested == 0 => {}
            score if is_json => progress.tell(score),
            score => progress.bar.suspend(|| output.add(score))?,
        }
        output.close()?;
        progress.finish("position")
    }
}

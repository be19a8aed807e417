//! `hensoku solve --stipulation`, for one problem or for a file of them.

use super::Solve;
use crate::cli::files::{Progress, non_empty};
use crate::cli::{CommandResult, interrupt_flag};
use hensoku_core::game::Game;
use hensoku_core::pgn::{Epd, Replayer};
use hensoku_core::variant::Catalogue;
use hensoku_core::words::one_line;
use hensoku_engine::search::thread_pool;
use hensoku_engine::solve::Budget;
use hensoku_engine::solve::problem::{
    self, FairyPiece, Gap, MAX_LINES, PieceError, Solution, Stipulation, fairy_pieces_in, with_pieces,
};
use hensoku_play::files::positions_in;
use hensoku_play::output::say;
use rayon::ThreadPool;
use std::error::Error;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

// The opcodes of a problem.
const STIPULATION: &str = "stip";
const DIRECT_MATE: &str = "dm";
const VARIANT: &str = "variant";
const PIECES: &str = "pieces";
const NAME: &str = "id";

#[derive(Debug, thiserror::Error)]
#[error("it has no stipulation; give one with the opcode {STIPULATION}, or for all lines with --stipulation")]
struct NoStipulation;

/// A line of a file, ready to be solved.
struct Task {
    heading: String,
    game: Game,
    stipulation: Stipulation,
    /// What had to be dropped from the FEN.
    warnings: Vec<String>,
}

/// The start of a game with the pieces that are `given`, and with those that a FEN names by their usual letters.
pub fn with_fairy_pieces(
    start: Game,
    catalogue: &Catalogue,
    fen: Option<&str>,
    given: &[FairyPiece],
) -> Result<Game, PieceError> {
    let mut pieces = given.to_vec();
    // A FEN that reads as it is has no new men, though it has other letters if it is a web address.
    if let Some(fen) = fen.filter(|fen| start.clone().set_fen(fen).is_err()) {
        pieces.extend(fairy_pieces_in(fen, &start.variant));
    }
    if pieces.is_empty() {
        return Ok(start);
    }
    Ok(Game::new(with_pieces(catalogue, &start.variant, &pieces)?))
}

impl Solve {
    pub(super) fn solve_problem(
        &self,
        game: &Game,
        stipulation: Stipulation,
        budget: &Budget,
        pool: &ThreadPool,
    ) -> CommandResult {
        let with_play = self.lines || stipulation.has_short_play();
        let solution = pool.install(|| problem::solve(game, stipulation, with_play, budget))?;

        let answers = answer_lines(game, &solution);
        for line in answers.iter().chain(&solution.text(game)) {
            say!("{line}");
        }
        match solution.gap {
            Some(Gap::Answers) => {
                say!("The list is incomplete: the search was stopped before it had tried everything.")
            }
            Some(Gap::TooManyAnswers) => say!("The list is incomplete: there are more than {MAX_LINES} solutions."),
            Some(Gap::Play) => say!("Some play is left out: the search was stopped, or it has over {MAX_LINES} lines."),
            None if answers.is_empty() => say!("There is no solution to {stipulation}."),
            None if !with_play => say!("--lines shows the set play, the tries and the variations."),
            None => {}
        }
        Ok(())
    }

    pub(super) fn solve_file(&self, path: &Path) -> CommandResult {
        let catalogue = self.position.game.files.catalogue()?;
        let mut replayer = self.position.game.replayer()?;
        let pool = thread_pool(self.threads.unwrap_or(0))?;
        let stop = interrupt_flag()?;

        let lines = non_empty("problem", path, positions_in(path)?)?;
        let mut progress = Progress::new("problems", None);
        for epd in lines.take_while(|_| !stop.load(Relaxed)) {
            let epd = match epd {
                Ok(epd) => epd,
                Err(error) if error.kind() == ErrorKind::FileTooLarge => {
                    progress.report(path, error.cause());
                    continue;
                }
                Err(error) => return Err(error.into()),
            };

            let budget = self.budget(stop)?;
            let solved = self.task(&epd, &catalogue, &mut replayer).and_then(|task| {
                for warning in &task.warnings {
                    progress.warn(path, format_args!("line {}: {warning}", epd.line));
                }
                progress.bar.suspend(|| {
                    say!("{}", task.heading);
                    let solved = self.solve_problem(&task.game, task.stipulation, &budget, &pool);
                    say!("");
                    solved
                })
            });
            if let Err(error) = solved {
                progress.report(path, format_args!("line {}: {error}", epd.line));
            }
            progress.bar.inc(1);
        }
        progress.finish("problem")
    }

    fn task(&self, epd: &Epd, catalogue: &Catalogue, replayer: &mut Replayer) -> Result<Task, Box<dyn Error>> {
        let own = epd.get(STIPULATION).map(String::from).or_else(|| Some(format!("#{}", epd.get(DIRECT_MATE)?)));
        let stipulation = own.map(|text| text.parse()).transpose()?.or(self.stipulation).ok_or(NoStipulation)?;

        let own_pieces = epd.get(PIECES).unwrap_or_default().split_whitespace().map(str::parse);
        let mut pieces = own_pieces.collect::<Result<Vec<FairyPiece>, _>>()?;
        pieces.extend_from_slice(&self.pieces);

        let start = replayer.start_of(epd.get(VARIANT))?;
        let name = epd.get(NAME).map_or(format!("line {}", epd.line), one_line);
        let heading = format!("problem {name}: {stipulation} in {}", start.variant.name());
        let mut game = with_fairy_pieces(start, catalogue, Some(&epd.fen), &pieces)?;
        let warnings = game.set_fen(&epd.fen)?;
        Ok(Task { heading, game, stipulation, warnings })
    }
}

/// A line for each key or solution, in alphabetical order.
fn answer_lines(game: &Game, solution: &Solution) -> Vec<String> {
    let word = if solution.stipulation.has_keys() { "key" } else { "solution" };
    let line =
        |steps: Vec<_>| steps.into_iter().fold(word.to_string(), |line, step| line + " " + &game.step_text(step));
    let mut lines: Vec<String> = solution.answers().into_iter().map(line).collect();
    lines.sort();
    lines
}

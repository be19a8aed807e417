//! Solving the editor's position, and showing the lines of the solution.

use super::{Diagram, EditorError};
use crate::drawing::{PagePosition, position_for_page};
use crate::gesture::trail_names;
use hensoku_core::game::{Game, with_history};
use hensoku_core::position::Step;
use hensoku_core::variant::Catalogue;
use hensoku_engine::deadline::{Deadline, TimeSource};
use hensoku_engine::search::ensure_room;
use hensoku_engine::solve::problem::{self, Gap, MAX_LINES, Solution, Stipulation, Unsolvable, ensure_solvable};
use hensoku_engine::solve::{self, Budget, Phrase, Word};
use serde::{Deserialize, Serialize};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

const MAX_TIME: Duration = Duration::from_secs(300);
/// A stipulation takes its memory only as it needs it.
const MEGABYTES: usize = 256;
const MATE_MEGABYTES: usize = 32;
const MAX_MATE_TURNS: u8 = 100;
const MAX_SHOWN_LINES: usize = 2000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Problem {
    diagram: Diagram,
    stipulation: String,
    /// Asks for the play even of a long problem.
    #[serde(default)]
    with_play: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageSolution {
    /// How many answers there are, and what the list lacks.
    summary: String,
    lines: Vec<Vec<PageWord>>,
    /// Only the keys have been looked for.
    lacks_play: bool,
}

/// A [`Word`] in names. A turn that goes by is `None`.
#[derive(Serialize)]
struct PageWord {
    text: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    steps: Vec<Option<String>>,
}

/// A line of a solution, to be shown on the board.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Preview {
    diagram: Diagram,
    steps: Vec<Option<String>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PreviewedPosition {
    position: PagePosition,
    /// The cells of each of its steps.
    last_turn: Vec<Vec<String>>,
}

/// What a solver has found.
struct Findings {
    answers: usize,
    gap: Option<Gap>,
    lines: Vec<Phrase>,
    lacks_play: bool,
}

impl Diagram {
    fn solvable_game(&self, catalogue: &Catalogue) -> Result<Game, EditorError> {
        let (mut game, _) = self.start(catalogue)?;
        let reading = self.fen.as_ref().map(|fen| game.set_fen(fen)).transpose();
        // This comes first, since no FEN would mend it.
        ensure_solvable(&game)?;
        reading?;
        Ok(game)
    }
}

impl Problem {
    /// Works on the current rayon pool, until it is done, stopped or out of time.
    pub fn solve(&self, catalogue: &Catalogue, stop: &AtomicBool) -> Result<PageSolution, EditorError> {
        let game = self.diagram.solvable_game(catalogue)?;
        let stipulation: Stipulation = self.stipulation.parse()?;
        ensure_room(MEGABYTES)?;
        let budget = Budget { megabytes: MEGABYTES, deadline: Deadline::start(TimeSource::Wall, Some(MAX_TIME), stop) };

        let with_play = self.with_play || stipulation.has_short_play();
        let findings = match problem::solve(&game, stipulation, with_play, &budget) {
            Ok(solution) => Findings::of(&game, &solution, with_play),
            Err(Unsolvable::Sides | Unsolvable::LongTurns) => self.direct_mates(&game, stipulation, budget)?,
            Err(error) => return Err(error.into()),
        };
        Ok(findings.for_page(&game, stipulation))
    }

    /// As `solve --mate` finds them. Long turns have so many defences that the play always waits for a request.
    fn direct_mates(&self, game: &Game, stipulation: Stipulation, budget: Budget) -> Result<Findings, EditorError> {
        if !stipulation.is_direct_mate() {
            return Err(EditorError::OnlyDirectMates);
        }
        if stipulation.moves() > MAX_MATE_TURNS {
            return Err(EditorError::TooManyTurns(MAX_MATE_TURNS));
        }
        if let Some(outcome) = game.outcome() {
            return Err(EditorError::GameOver(outcome.to_string()));
        }

        let budget = Budget { megabytes: MATE_MEGABYTES, ..budget };
        let mut mates = solve::mates(game, stipulation.moves(), self.with_play, &budget);
        mates.keys.sort_by_cached_key(|key| game.turn_text(&key.steps));
        Ok(Findings {
            answers: mates.keys.len(),
            gap: (!mates.is_complete).then_some(Gap::Answers),
            lines: mates.keys.iter().flat_map(|key| key.phrases(game)).collect(),
            lacks_play: !self.with_play && stipulation.moves() > 1,
        })
    }
}

impl Findings {
    fn of(game: &Game, solution: &Solution, with_play: bool) -> Self {
        let lines = solution.phrases(game);
        Self { answers: solution.answers().len(), gap: solution.gap, lines, lacks_play: !with_play }
    }

    fn for_page(mut self, game: &Game, stipulation: Stipulation) -> PageSolution {
        let unshown = self.lines.len().saturating_sub(MAX_SHOWN_LINES);
        if unshown > 0 {
            self.lines.truncate(MAX_SHOWN_LINES);
            self.lines.push(Phrase::plain(format!("and {unshown} more lines")));
        }

        let step_text = |step| (step != Step::NONE).then(|| game.step_text(step));
        let page_word =
            |word: Word| PageWord { text: word.text, steps: word.steps.into_iter().map(step_text).collect() };
        PageSolution {
            summary: self.summary(stipulation),
            lacks_play: self.lacks_play && self.answers > 0,
            lines: self.lines.into_iter().map(|line| line.words.into_iter().map(page_word).collect()).collect(),
        }
    }

    fn summary(&self, stipulation: Stipulation) -> String {
        let answer = if stipulation.has_keys() { "key" } else { "solution" };
        let count = match self.answers {
            0 => "no solution".into(),
            1 => format!("one {answer}"),
            count => format!("{count} {answer}s"),
        };
        match self.gap {
            None => format!("{stipulation} has {count}."),
            Some(Gap::Answers) => format!("The time ran out before all was tried. So far, {stipulation} has {count}."),
            Some(Gap::TooManyAnswers) => format!("{stipulation} has more than {MAX_LINES} solutions."),
            Some(Gap::Play) => format!("{stipulation} has {count}. Some play is left out, since there is too much."),
        }
    }
}

impl Preview {
    pub fn show(&self, catalogue: &Catalogue) -> Result<PreviewedPosition, EditorError> {
        let mut game = self.diagram.solvable_game(catalogue)?;
        for text in &self.steps {
            match text {
                Some(text) => game.play_text(text)?,
                None if can_pass(&game) => game.play(&[Step::NONE]),
                None => return Err(EditorError::NoPass),
            }
        }

        let last_turn = game.steps_in(game.start_of_last_turn()..game.played());
        let trails = last_turn.into_iter().map(|step| trail_names(game.variant.spec(), step));
        let last_turn = trails.filter(|cells| !cells.is_empty()).collect();
        Ok(PreviewedPosition { position: position_for_page(&game), last_turn })
    }
}

/// Whether the other side can be given the move, as it is for a threat, for set play and in a series.
fn can_pass(game: &Game) -> bool {
    let has_room = game.ensure_room().is_ok();
    with_history!(game.history(), history => {
        let rules = &history.rules;
        let pos = &history.now;
        has_room && !rules.is_over(pos) && !rules.in_check(&rules.pass(pos), pos.turn.seat)
    })
}

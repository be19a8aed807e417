//! Positions, steps and turns as text.

use super::{AnyCourse, Record, diagram};
use crate::game::fen::FenError;
use crate::game::{StepError, StepText};
use crate::position::{Step, Tag};

impl Record {
    /// Starts afresh from a FEN, and returns the warnings about it. After an error the record is as it was.
    pub fn set_fen(&mut self, text: &str) -> Result<Vec<String>, FenError> {
        let mut warnings = Vec::new();
        with!(&mut self.course, course => course.start_from(course.game().read_fen(text, &mut warnings)?));
        Ok(warnings)
    }

    pub fn fen(&self) -> String {
        with!(&self.course, course => course.game().fen(&course.now))
    }

    pub fn diagram(&self) -> String {
        with!(&self.course, course => diagram::draw(course.game(), &course.now, None))
    }

    /// The same for a terminal, with the cells of some steps picked out.
    pub fn coloured_diagram(&self, steps: &[Step]) -> String {
        let cells = |step: &Step| {
            [step.is_move().then(|| step.from()), (step.is_move() || step.tag() == Tag::Drop).then(|| step.to())]
        };
        let recent = steps.iter().flat_map(cells).flatten().collect();
        with!(&self.course, course => diagram::draw(course.game(), &course.now, Some(recent)))
    }

    /// Who has to do what, in a sentence.
    pub fn situation(&self) -> String {
        let (turn, seat) = (self.turn(), self.variant.spec().board.army_name(self.seat_to_act()));
        match self.outcome() {
            Some(outcome) => format!("The game is over: {outcome}"),
            None if turn.actor.is_none() => format!("{seat} to roll."),
            None if turn.is_placing => format!("{seat} to place {} men.", turn.left()),
            None if turn.seat != self.seat_to_act() => format!("{seat} to accept or refuse."),
            None if turn.length > 1 => {
                format!("{seat} to move, with {} of {} moves left in the turn.", turn.left(), turn.length)
            }
            None => format!("{seat} to move."),
        }
    }

    /// Plays steps that are separated by spaces or commas. After an error the record is as it was.
    pub fn play_text(&mut self, text: &str) -> Result<(), StepError> {
        with!(&mut self.course, course => course.play_text(text))
    }

    pub fn read_step(&self, text: &str) -> Result<Step, StepError> {
        with!(&self.course, course => course.game().read_step(&course.now, text))
    }

    pub fn step_text(&self, step: Step) -> String {
        with!(&self.course, course => course.game().step_text(step).to_string())
    }

    /// A legal step in SAN.
    pub fn san(&self, step: Step) -> StepText {
        with!(&self.course, course => course.game().san(&course.now, step))
    }

    /// Each turn of a line in SAN, with its steps joined by commas.
    pub fn san_turns(&self, steps: &[Step]) -> Vec<String> {
        let mut record = self.clone();
        let mut write = |&step: &Step| {
            let text = record.san(step);
            record.play(&[step]);
            text.to_string()
        };
        self.turns(steps).iter().map(|turn| turn.iter().map(&mut write).collect::<Vec<_>>().join(",")).collect()
    }

    /// `O-O` or `O-O-O`, if the step castles.
    pub fn castling_sign(&self, step: Step) -> Option<&'static str> {
        with!(&self.course, course => course.game().castling_sign(step))
    }

    /// Each turn of a line, with its steps joined by commas.
    pub fn turn_texts(&self, steps: &[Step]) -> Vec<String> {
        self.turns(steps).iter().map(|turn| self.turn_text(turn)).collect()
    }

    pub fn turn_text(&self, steps: &[Step]) -> String {
        steps.iter().map(|&step| self.step_text(step)).collect::<Vec<_>>().join(",")
    }
}

//! Positions, steps and turns as text.

use super::{Game, with_history};
use crate::position::Step;
use crate::ruleset::fen::FenError;
use crate::ruleset::{StepError, StepText};

impl Game {
    /// Starts afresh from a FEN, and returns the warnings about it. After an error the record is as it was.
    pub fn set_fen(&mut self, text: &str) -> Result<Vec<String>, FenError> {
        let mut warnings = Vec::new();
        with_history!(&mut self.history, history => history.start_from(history.rules.read_fen(text, &mut warnings)?));
        Ok(warnings)
    }

    pub fn fen(&self) -> String {
        with_history!(&self.history, history => history.rules.fen(&history.now))
    }

    /// Who has to do what, in a sentence.
    pub fn situation(&self) -> String {
        let (turn, seat) = (self.turn(), self.variant.spec().board.army_name(self.seat_to_act()));
        match self.outcome() {
            Some(outcome) => format!("The game is over: {outcome}"),
            None if turn.actor.is_none() => format!("{seat} to roll."),
            None if turn.is_placing => format!("{seat} to place {} men.", turn.left()),
            None if turn.seat != self.seat_to_act() => {
                let answers: Vec<String> = self.steps().into_iter().map(|step| self.step_text(step)).collect();
                format!("{seat} to {}.", crate::words::list(&answers, "or"))
            }
            None if turn.length > 1 => {
                format!("{seat} to move, with {} of {} moves left in the turn.", turn.left(), turn.length)
            }
            None => format!("{seat} to move."),
        }
    }

    /// Plays steps that are separated by spaces or commas. After an error the record is as it was.
    pub fn play_text(&mut self, text: &str) -> Result<(), StepError> {
        with_history!(&mut self.history, history => history.play_text(text))
    }

    pub fn read_step(&self, text: &str) -> Result<Step, StepError> {
        with_history!(&self.history, history => history.rules.read_step(&history.now, text))
    }

    pub fn step_text(&self, step: Step) -> String {
        with_history!(&self.history, history => history.rules.step_text(step).to_string())
    }

    /// A legal step in SAN.
    pub fn san(&self, step: Step) -> StepText {
        with_history!(&self.history, history => history.rules.san(&history.now, step))
    }

    /// Each turn of a line in SAN, with its steps joined by commas.
    pub fn san_turns(&self, steps: &[Step]) -> Vec<String> {
        let mut game = self.clone();
        let mut write = |&step: &Step| {
            let text = game.san(step);
            game.play(&[step]);
            text.to_string()
        };
        self.turns(steps).iter().map(|turn| turn.iter().map(&mut write).collect::<Vec<_>>().join(",")).collect()
    }

    /// `O-O` or `O-O-O`, if the step castles.
    pub fn castling_sign(&self, step: Step) -> Option<&'static str> {
        with_history!(&self.history, history => history.rules.castling_sign(step))
    }

    /// Each turn of a line, with its steps joined by commas.
    pub fn turn_texts(&self, steps: &[Step]) -> Vec<String> {
        self.turns(steps).iter().map(|turn| self.turn_text(turn)).collect()
    }

    pub fn turn_text(&self, steps: &[Step]) -> String {
        steps.iter().map(|&step| self.step_text(step)).collect::<Vec<_>>().join(",")
    }
}

//! Positions, steps and turns as text.

use super::{Game, with_history};
use crate::position::Step;
use crate::ruleset::fen::FenError;
use crate::ruleset::{StepError, StepText};
use crate::words::list;

impl Game {
    /// Starts afresh from a FEN, and returns the warnings about it. After an error the game is as it was.
    pub fn set_fen(&mut self, text: &str) -> Result<Vec<String>, FenError> {
        let mut warnings = Vec::new();
        with_history!(&mut self.history, history => history.start_from(history.rules.read_fen(text, &mut warnings)?));
        Ok(warnings)
    }

    /// The present position as a FEN.
    pub fn fen(&self) -> String {
        with_history!(&self.history, history => history.rules.fen(&history.now))
    }

    /// Who has to do what, in a sentence.
    pub fn situation(&self) -> String {
        if let Some(outcome) = self.outcome() {
            return format!("The game is over: {outcome}");
        }

        let turn = self.turn();
        let seat = self.variant.spec().board.army_name(turn.to_act());
        if turn.actor.is_none() {
            format!("{seat} to roll.")
        } else if turn.is_placing {
            format!("{seat} to place {} men.", turn.left())
        } else if turn.to_act() != turn.seat {
            // A seat acts in another's turn only to answer a provisional move.
            let answers: Vec<String> = self.steps().into_iter().map(|step| self.step_text(step)).collect();
            format!("{seat} to {}.", list(&answers, "or"))
        } else if let Some(duty) = self.duty() {
            format!("{seat} to {}.", duty.deed)
        } else if self.moves_in_turn() > 1 {
            format!("{seat} to move, with {} of {} moves left in the turn.", turn.left(), self.moves_in_turn())
        } else {
            format!("{seat} to move.")
        }
    }

    /// Plays steps that are separated by spaces or commas. After an error the game is as it was.
    pub fn play_text(&mut self, text: &str) -> Result<(), StepError> {
        with_history!(&mut self.history, history => history.play_text(text))
    }

    /// Reads a legal step, in SAN or in coordinate notation.
    pub fn read_step(&self, text: &str) -> Result<Step, StepError> {
        with_history!(&self.history, history => history.rules.read_step(&history.now, text))
    }

    /// A step in coordinate notation, such as `e2e4`.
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
        let mut texts = Vec::new();
        for turn in self.turns(steps) {
            let mut words = Vec::new();
            for &step in turn {
                words.push(game.san(step).to_string());
                game.play(&[step]);
            }
            texts.push(words.join(","));
        }
        texts
    }

    /// `O-O` or `O-O-O`, if the step castles.
    pub fn castling_sign(&self, step: Step) -> Option<&'static str> {
        with_history!(&self.history, history => history.rules.castling_sign(step))
    }

    /// Each turn of a line in coordinate notation, with its steps joined by commas.
    pub fn turn_texts(&self, steps: &[Step]) -> Vec<String> {
        self.turns(steps).iter().map(|turn| self.turn_text(turn)).collect()
    }

    /// The steps of one turn in coordinate notation, joined by commas.
    pub fn turn_text(&self, steps: &[Step]) -> String {
        steps.iter().map(|&step| self.step_text(step)).collect::<Vec<_>>().join(",")
    }
}

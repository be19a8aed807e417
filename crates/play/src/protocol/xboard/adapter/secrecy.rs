//! What keeps a person who has seen the engine's hidden men from playing on against them.

use crate::protocol::xboard::game_file::steps_of;
use crate::sitting::Sitting;
use hensoku_core::game::Game;
use hensoku_core::position::Step;

#[derive(Default)]
pub struct Secrecy {
    /// How many steps came before the engine's first hidden one.
    first_hidden: Option<usize>,
    /// The game as it stood when the person saw everything.
    shown_steps: Option<Vec<Step>>,
}

impl Secrecy {
    /// If all the engine's steps have been taken back, what the person has seen no longer matters.
    pub fn before_play(&mut self, sitting: &Sitting) {
        let game = sitting.truth();
        let is_hidden = sitting.viewer().is_some_and(|viewer| viewer != game.seat_to_act());
        if is_hidden && !self.has_hidden_steps(game) {
            *self = Self { first_hidden: Some(game.played()), shown_steps: None };
        }
    }

    /// The end of a game or of a set-up shows everything.
    pub fn watch(&mut self, sitting: &Sitting) {
        if sitting.viewer().is_none() {
            self.show(sitting.truth());
        }
    }

    pub fn show(&mut self, game: &Game) {
        if self.first_hidden.is_some() && self.shown_steps.is_none() {
            self.shown_steps = Some(steps_of(game));
        }
    }

    /// Whether the engine has made steps that are hidden at present.
    pub fn is_guarding(&self, sitting: &Sitting) -> bool {
        self.has_hidden_steps(sitting.truth()) && sitting.viewer().is_some()
    }

    /// Whether the person has seen what should be hidden now, or has changed an array after seeing the engine's.
    pub fn is_spoilt(&self, sitting: &Sitting) -> bool {
        let Some(shown_steps) = &self.shown_steps else { return false };
        let game = sitting.truth();
        self.is_guarding(sitting) || (self.has_hidden_steps(game) && !steps_of(game).starts_with(shown_steps))
    }

    fn has_hidden_steps(&self, game: &Game) -> bool {
        self.first_hidden.is_some_and(|first| first < game.played())
    }
}

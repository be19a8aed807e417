//! XBoard's list of plies, kept in step with the true game.

use super::screen::{Ply, Screen};
use hensoku_core::game::Game;
use hensoku_core::position::Step;

#[derive(Clone)]
pub struct Frame {
    pub ply: Ply,
    screen: Screen,
    /// How many true steps stand if the ply is taken back.
    played: usize,
    /// It is the first ply of something that a person has done.
    pub is_persons: bool,
}

pub struct Tape {
    start: Screen,
    frames: Vec<Frame>,
    /// What has been taken back, latest last, with its steps. XBoard sends the plies again to go forward.
    undone: Vec<(Frame, Vec<Step>)>,
}

impl Tape {
    pub fn new(start: Screen) -> Self {
        Self { start, frames: Vec::new(), undone: Vec::new() }
    }

    pub fn screen(&self) -> &Screen {
        self.frames.last().map_or(&self.start, |frame| &frame.screen)
    }

    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    pub fn push(&mut self, ply: Ply, played: usize, is_persons: bool) {
        self.frames.push(Frame { ply, screen: self.screen().after(ply).0, played, is_persons });
        self.undone.clear();
    }

    /// Takes back the last ply, and the steps that go with it.
    pub fn undo(&mut self, game: &mut Game) -> Option<Frame> {
        let frame = self.frames.pop()?;
        self.undone.push((frame.clone(), game.steps_in(frame.played..game.played())));
        game.go_back_to(frame.played);
        Some(frame)
    }

    /// Plays a ply again if it is the one that was last taken back.
    pub fn redo(&mut self, game: &mut Game, ply: Ply) -> bool {
        let is_it = |(frame, _): &mut (Frame, _)| frame.ply == ply && frame.played == game.played();
        let Some((frame, steps)) = self.undone.pop_if(is_it) else { return false };
        game.play(&steps);
        self.frames.push(frame);
        true
    }
}

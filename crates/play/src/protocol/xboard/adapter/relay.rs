//! How one engine's plies tell another the true steps, when XBoard relays nothing else.
//!
//! A step is sent as the plies that draw it, and a step that draws nothing is implied by the next. Where that could be
//! misread, the step is first pointed out: a pointer is dropped and erased on two squares that give its number.

use super::layout::Layout;
use super::redraw::redraw;
use super::screen::{ERASER, POINTER, Ply, Screen, Square};
use hensoku_core::game::Game;
use hensoku_core::position::Step;

/// One or two steps, and the plies that stand for them.
#[derive(Clone)]
pub struct Code {
    pub steps: Vec<Step>,
    pub plies: Vec<Ply>,
}

/// All that the seat to act can send. The first code that is complete is the one that is read.
pub struct Codebook {
    codes: Vec<Code>,
}

impl Codebook {
    pub fn new(layout: &Layout, game: &Game, screen: &Screen) -> Self {
        let mut codes = plain_codes(layout, game, screen);
        codes.extend(pointed_codes(layout, game, screen));
        Self { codes }
    }

    pub fn has_code_starting(&self, plies: &[Ply]) -> bool {
        self.codes.iter().any(|code| code.plies.starts_with(plies))
    }

    /// The steps that some plies stand for, once they are complete.
    pub fn decode(&self, plies: &[Ply]) -> Option<&[Step]> {
        self.codes.iter().find(|code| code.plies == plies).map(|code| &code.steps[..])
    }

    /// The code for the first one or two of some steps.
    pub fn encode(&self, steps: &[Step]) -> Option<&Code> {
        self.codes.iter().find(|code| steps.starts_with(&code.steps) && self.is_read_as_meant(code))
    }

    fn is_read_as_meant(&self, code: &Code) -> bool {
        let is_read_early = (1..code.plies.len()).any(|length| self.decode(&code.plies[..length]).is_some());
        !is_read_early && self.decode(&code.plies) == Some(&code.steps)
    }
}

/// Each step as it is drawn. One that draws nothing has a code with each step that can follow it.
fn plain_codes(layout: &Layout, game: &Game, screen: &Screen) -> Vec<Code> {
    let mut later = game.clone();
    let mut codes = Vec::new();
    for step in game.steps() {
        let plies = draw(layout, screen, &mut later, step);
        if !plies.is_empty() {
            codes.push(Code { steps: vec![step], plies });
            continue;
        }

        later.play(&[step]);
        for sequel in later.steps() {
            let plies = draw(layout, screen, &mut later, sequel);
            if !plies.is_empty() {
                codes.push(Code { steps: vec![step, sequel], plies });
            }
        }
        later.go_back_to(game.played());
    }
    codes
}

/// Each step after its pointer, for as many as there are pairs of empty squares.
fn pointed_codes(layout: &Layout, game: &Game, screen: &Screen) -> Vec<Code> {
    let empty: Vec<Square> = screen.empty_squares().filter(|square| !square.is_stuck()).collect();
    let pairs = empty.iter().flat_map(|&to| empty.iter().map(move |&from| (from, to))).filter(|(from, to)| from != to);
    // XBoard forgets a double step when it passes, so what follows a pointer is drawn afresh.
    let screen_after_pointer = screen.after(Ply::Pass).after(Ply::Pass);

    let mut later = game.clone();
    let mut codes = Vec::new();
    for (step, (from, to)) in game.steps().into_iter().zip(pairs) {
        let mut plies = vec![
            Ply::Drop { letter: POINTER, to: from },
            Ply::Pass,
            Ply::Move { from, to, suffix: Some(ERASER) },
            Ply::Pass,
        ];
        plies.extend(draw(layout, &screen_after_pointer, &mut later, step));
        codes.push(Code { steps: vec![step], plies });
    }
    codes
}

/// The plies that would show a step. The game is left as it was.
fn draw(layout: &Layout, screen: &Screen, game: &mut Game, step: Step) -> Vec<Ply> {
    let played = game.played();
    game.play(&[step]);
    let plies = redraw(screen, &layout.open_screen(game));
    game.go_back_to(played);
    plies
}

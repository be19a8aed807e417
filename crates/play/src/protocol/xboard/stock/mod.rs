//! The adapter for games that XBoard cannot follow. It keeps a model of the screen, and sends the plies that make it true.
//!
//! It leans on how XBoard 4.9.1 behaves with legality testing off, which the protocol does not promise: plies out of turn,
//! a suffix that erases, and `Illegal move` to take back any ply.

mod gesture;
mod layout;
mod person;
mod redraw;
mod relay;
mod screen;
mod sight;
mod tape;
mod words;

use super::wire::{self, Notation};
use crate::output::say;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::piece::Flag;
use hensoku_core::position::Step;
use hensoku_core::ruleset::fen;
pub use layout::Layout;
pub use person::targets;
use redraw::redraw;
use screen::{Ply, Screen, Spot};
use tape::Tape;

pub struct Adapter {
    layout: Layout,
    tape: Tape,
    /// The side of the person, or `None` against another engine.
    pub person: Option<Army>,
    /// What the other engine can send, and how much of it has come.
    incoming: Option<(Vec<relay::Code>, Vec<Ply>)>,
    /// The steps that each answer to the open question stands for.
    question: Vec<(String, Vec<Step>)>,
    /// The person's illegal tries since the last move.
    failed: Vec<Step>,
}

impl Adapter {
    /// Sets up the start of a game on the screen.
    pub fn new(layout: Layout, start: &Game) -> Self {
        say!("{}", layout.setup(start));
        let tape = Tape::new(layout.screen(start.variant.spec(), &start.men(), Army::WHITE));
        Self { layout, tape, person: Some(Army::WHITE), incoming: None, question: Vec::new(), failed: Vec::new() }
    }

    pub fn plies(&self) -> usize {
        self.tape.frames().len()
    }

    /// XBoard counts every ply towards a session of the clock.
    pub fn move_number(&self) -> u16 {
        let is_whites = self.colour_to_move() == Army::WHITE;
        ((self.plies() + usize::from(is_whites)) / 2 + 1) as u16
    }

    pub fn colour_to_move(&self) -> Army {
        self.tape.screen().colour_to_move
    }

    /// The side from which something is being hidden.
    pub fn in_the_dark(&self, game: &Game) -> Option<Army> {
        self.person.filter(|_| game.has_secrets() && game.outcome().is_none())
    }

    /// As much of the game as the person knows, or `None` if that leaves nothing to think about.
    pub fn known(&self, game: &Game) -> Option<Game> {
        match self.in_the_dark(game) {
            Some(side) => game.view_for(side, &self.failed).ok().filter(|_| game.side_to_act() == side),
            None => Some(game.clone()),
        }
    }

    fn wanted(&self, game: &Game) -> Screen {
        let Some(side) = self.in_the_dark(game) else { return sight::open_screen(&self.layout, game) };
        let mut screen = sight::private_screen(&self.layout, game, side);
        self.placed(game).for_each(|(letter, square)| screen.set(square, Spot::Man(side, letter)));
        screen
    }

    /// Plays legal steps of the engine's, and shows each.
    pub fn play(&mut self, game: &mut Game, mut steps: &[Step]) {
        while let Some(&step) = steps.first() {
            let codes = self.person.is_none().then(|| relay::codes(&self.layout, game, self.tape.screen()));
            let code = codes.as_ref().and_then(|codes| relay::encode(codes, steps));
            let (played, count) = (game.played(), code.map_or(1, |code| code.0.len()));
            game.play(code.map_or(&[step], |code| &code.0));
            let plies = code.map_or_else(|| redraw(self.tape.screen(), &self.wanted(game)), |code| code.1.clone());
            self.send(&plies, played, game, false);
            steps = &steps[count..];
        }
    }

    /// Makes the screen true. Against an engine it is so already, or else that engine has plies still to send.
    pub fn refresh(&mut self, game: &Game) {
        if self.person.is_some() {
            self.send(&redraw(self.tape.screen(), &self.wanted(game)), game.played(), game, false);
        }
    }

    /// Sends the plies for the steps since so many had been `played`.
    fn send(&mut self, plies: &[Ply], played: usize, game: &Game, is_persons: bool) {
        for (index, &ply) in plies.iter().enumerate() {
            say!("move {}", self.tape.screen().write_ply(ply));
            self.tape.push(ply, if index == 0 { played } else { game.played() }, is_persons && index == 0);
        }
    }

    /// Takes in a ply that XBoard has drawn. `may_draw` says whether it would now accept plies from the engine.
    pub fn hear(&mut self, game: &mut Game, text: &str, may_draw: bool) -> Result<(), String> {
        let ply = self.tape.screen().read_ply(text).ok_or("that is no move on these squares")?;
        self.question.clear();
        match self.person {
            _ if !may_draw && self.tape.redo(game, ply) => Ok(()),
            None => self.follow(game, ply),
            Some(_) => self.obey_gesture(game, ply, may_draw),
        }
    }

    fn follow(&mut self, game: &mut Game, ply: Ply) -> Result<(), String> {
        let (codes, mut plies) =
            self.incoming.take().unwrap_or_else(|| (relay::codes(&self.layout, game, self.tape.screen()), vec![]));
        plies.push(ply);
        if !codes.iter().any(|code| code.1.starts_with(&plies)) {
            return Err("no legal step is drawn so".into());
        }
        self.tape.push(ply, game.played(), false);
        match relay::decode(&codes, &plies) {
            Some(steps) => game.play(steps),
            None => self.incoming = Some((codes, plies)),
        }
        Ok(())
    }

    /// XBoard has taken back a ply. Returns whether it was the first of something that the person did.
    pub fn undo(&mut self, game: &mut Game) -> Option<bool> {
        (self.incoming, self.question, self.failed) = Default::default();
        self.tape.undo(game).map(|frame| frame.is_persons)
    }

    /// XBoard has taken back two plies. Takes back the rest, as far as the person's last gesture.
    pub fn take_back(&mut self, game: &mut Game) {
        let mut is_done = [self.undo(game), self.undo(game)].contains(&Some(true));
        while let Some(frame) = self.tape.frames().last().filter(|_| !is_done) {
            say!("{}", wire::illegal_move("taken back", &self.tape.screen().write_ply(frame.ply)));
            is_done = self.undo(game) == Some(true);
        }
    }

    /// Whether a FEN has the men that are on the screen, and if so whether it stands for a pass.
    pub fn is_pass(&self, fen: &str) -> Option<bool> {
        let screen = self.tape.screen().read_fen(fen).filter(|screen| screen.has_men_of(self.tape.screen()))?;
        Some(screen.colour_to_move != self.colour_to_move())
    }

    /// Starts afresh from a FEN of XBoard's, and returns the same position in the engine's own notation.
    pub fn set_board(&mut self, game: &Game, text: &str) -> Result<String, String> {
        let spec = game.variant.spec();
        let screen = self.tape.screen().read_fen(text).ok_or("it is not the size of this game's board")?;
        if spec.has_teams {
            return Err("the colours do not say which partner a man belongs to".into());
        }
        let mut men = Vec::new();
        for square in screen.squares() {
            let Spot::Man(army, letter) = screen.at(square) else { continue };
            let found = self.layout.cell(square).zip(self.layout.man(army, letter));
            let ((cell, is_on_second_board), man) =
                found.ok_or_else(|| format!("this game has no such man on {}", screen.name(square)))?;
            men.push((cell, man.with(Flag::SecondBoard, is_on_second_board)));
        }
        let fen = Notation::XBoard.read_fen(game, text);
        let rest = &fen[fen.find(['[', ' ']).unwrap_or(fen.len())..];
        let fen = fen::write_rows(spec, |cell| men.iter().find(|man| man.0 == cell).map(|man| man.1)) + rest;
        (self.tape, self.incoming) = (Tape::new(screen), None);
        Ok(fen)
    }
}

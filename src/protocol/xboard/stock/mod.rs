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

use super::wire::Notation;
use crate::board::Army;
use crate::game::fen;
use crate::output::say;
use crate::piece::Flag;
use crate::position::Step;
use crate::record::Record;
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
    pub fn new(layout: Layout, start: &Record) -> Self {
        say!("{}", layout.setup(start));
        let tape = Tape::new(layout.screen(start.variant.spec(), &start.men(), Army::WHITE));
        Self { layout, tape, person: Some(Army::WHITE), incoming: None, question: Vec::new(), failed: Vec::new() }
    }

    pub fn plies(&self) -> usize {
        self.tape.frames().len()
    }

    pub fn colour_to_move(&self) -> Army {
        self.tape.screen().colour_to_move
    }

    /// The side from which something is being hidden.
    pub fn in_the_dark(&self, record: &Record) -> Option<Army> {
        self.person.filter(|_| record.has_secrets() && record.outcome().is_none())
    }

    /// As much of the game as the person knows, or `None` if that leaves nothing to think about.
    pub fn known(&self, record: &Record) -> Option<Record> {
        match self.in_the_dark(record) {
            Some(side) => record.view_for(side, &self.failed).ok().filter(|_| record.side_to_act() == side),
            None => Some(record.clone()),
        }
    }

    fn wanted(&self, record: &Record) -> Screen {
        let Some(side) = self.in_the_dark(record) else { return sight::open_screen(&self.layout, record) };
        let mut screen = sight::private_screen(&self.layout, record, side);
        self.placed(record).for_each(|(letter, square)| screen.set(square, Spot::Man(side, letter)));
        screen
    }

    /// Plays legal steps of the engine's, and shows each.
    pub fn play(&mut self, record: &mut Record, mut steps: &[Step]) {
        while let Some(&step) = steps.first() {
            let codes = self.person.is_none().then(|| relay::codes(&self.layout, record, self.tape.screen()));
            let code = codes.as_ref().and_then(|codes| relay::encode(codes, steps));
            let (played, count) = (record.played(), code.map_or(1, |code| code.0.len()));
            record.play(code.map_or(&[step], |code| &code.0));
            let plies = code.map_or_else(|| redraw(self.tape.screen(), &self.wanted(record)), |code| code.1.clone());
            self.send(&plies, played, record, false);
            steps = &steps[count..];
        }
    }

    /// Makes the screen true. Against an engine it is so already, or else that engine has plies still to send.
    pub fn refresh(&mut self, record: &Record) {
        if self.person.is_some() {
            self.send(&redraw(self.tape.screen(), &self.wanted(record)), record.played(), record, false);
        }
    }

    /// Sends the plies for the steps since so many had been `played`.
    fn send(&mut self, plies: &[Ply], played: usize, record: &Record, is_persons: bool) {
        for (index, &ply) in plies.iter().enumerate() {
            say!("move {}", self.tape.screen().write_ply(ply));
            self.tape.push(ply, if index == 0 { played } else { record.played() }, is_persons && index == 0);
        }
    }

    /// Takes in a ply that XBoard has drawn. `may_draw` says whether it would now accept plies from the engine.
    pub fn hear(&mut self, record: &mut Record, text: &str, may_draw: bool) -> Result<(), String> {
        let ply = self.tape.screen().read_ply(text).ok_or("that is no move on these squares")?;
        self.question.clear();
        match self.person {
            _ if !may_draw && self.tape.redo(record, ply) => Ok(()),
            None => self.follow(record, ply),
            Some(_) => self.obey_gesture(record, ply, may_draw),
        }
    }

    fn follow(&mut self, record: &mut Record, ply: Ply) -> Result<(), String> {
        let (codes, mut plies) =
            self.incoming.take().unwrap_or_else(|| (relay::codes(&self.layout, record, self.tape.screen()), vec![]));
        plies.push(ply);
        if !codes.iter().any(|code| code.1.starts_with(&plies)) {
            return Err("no legal step is drawn so".into());
        }
        self.tape.push(ply, record.played(), false);
        match relay::decode(&codes, &plies) {
            Some(steps) => record.play(steps),
            None => self.incoming = Some((codes, plies)),
        }
        Ok(())
    }

    /// XBoard has taken back a ply. Returns whether it was the first of something that the person did.
    pub fn undo(&mut self, record: &mut Record) -> Option<bool> {
        (self.incoming, self.question, self.failed) = Default::default();
        self.tape.undo(record).map(|frame| frame.is_persons)
    }

    /// XBoard has taken back two plies. Takes back the rest, as far as the person's last gesture.
    pub fn take_back(&mut self, record: &mut Record) {
        let mut is_done = [self.undo(record), self.undo(record)].contains(&Some(true));
        while let Some(frame) = self.tape.frames().last().filter(|_| !is_done) {
            say!("Illegal move (taken back): {}", self.tape.screen().write_ply(frame.ply));
            is_done = self.undo(record) == Some(true);
        }
    }

    /// Whether a FEN has the men that are on the screen, and if so whether it stands for a pass.
    pub fn is_pass(&self, fen: &str) -> Option<bool> {
        let screen = self.tape.screen().read_fen(fen).filter(|screen| screen.has_men_of(self.tape.screen()))?;
        Some(screen.colour_to_move != self.colour_to_move())
    }

    /// Starts afresh from a FEN of XBoard's, and returns the same position in the engine's own notation.
    pub fn set_board(&mut self, record: &Record, text: &str) -> Result<String, String> {
        let spec = record.variant.spec();
        let screen = self.tape.screen().read_fen(text).ok_or("it is not the size of this game's board")?;
        if spec.has_teams {
            return Err("the colours do not say which partner a man belongs to".into());
        }
        let mut men = Vec::new();
        for square in screen.squares() {
            let Spot::Man(army, letter) = screen.at(square) else { continue };
            let found = self.layout.cell(square).zip(self.layout.man(army, letter));
            let ((cell, is_across), man) =
                found.ok_or_else(|| format!("this game has no such man on {}", screen.name(square)))?;
            men.push((cell, man.with(Flag::Across, is_across)));
        }
        let fen = Notation::XBoard.read_fen(record, text);
        let rest = &fen[fen.find(['[', ' ']).unwrap_or(fen.len())..];
        let fen = fen::write_rows(spec, |cell| men.iter().find(|man| man.0 == cell).map(|man| man.1)) + rest;
        (self.tape, self.incoming) = (Tape::new(screen), None);
        Ok(fen)
    }
}

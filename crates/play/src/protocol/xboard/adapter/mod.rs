//! The adapter for games that XBoard cannot follow. It keeps a model of the screen, and sends the plies that make the
//! screen show what the sitting lets the person see.
//!
//! It leans on how XBoard 4.9.1 behaves with legality testing off, which the protocol does not promise: plies out of
//! turn, a suffix that erases, and `Illegal move` to take back any ply.

mod drags;
mod error;
mod highlights;
mod layout;
mod messages;
mod person;
mod pictures;
mod ply_list;
mod proposal;
mod redraw;
mod relay;
mod screen;
mod screen_text;
mod secrecy;

use super::dialect::{self, Notation};
use crate::output::say;
use crate::protocol::error::XBoardError;
use crate::sitting::{Bookmark, Sitting};
use hensoku_core::board::{Army, Region};
use hensoku_core::game::Game;
use hensoku_core::piece::Flag;
use hensoku_core::position::Step;
use hensoku_core::ruleset::fen;
use person::Answer;
use ply_list::{Origin, PlyList};
use redraw::redraw;
use relay::Codebook;
use screen::{Contents, Ply, Screen};
use secrecy::Secrecy;

pub use error::{LayoutError, PlyError, PositionError};
pub use highlights::highlight_targets;
pub use layout::Layout;
pub use screen::{MAX_FILES_WITH_HANDS, MAX_SIZE};
pub use screen_text::PASS;

/// Serves a person if the sitting has one, and otherwise another engine that draws in the same way.
pub struct Adapter {
    layout: Layout,
    plies: PlyList,
    /// A step of the other engine's, of which only some plies have come.
    incoming: Option<IncomingStep>,
    /// The answers to the open question.
    answers: Vec<Answer>,
    pub secrecy: Secrecy,
}

struct IncomingStep {
    codebook: Codebook,
    plies: Vec<Ply>,
}

impl Adapter {
    /// Sets up the start of a game on the screen.
    pub fn new(layout: Layout, start: &Game) -> Self {
        say!("{}", layout.setup_line(start));
        let screen = layout.screen(start, &start.men(), Army::WHITE);
        Self { layout, plies: PlyList::new(screen), incoming: None, answers: Vec::new(), secrecy: Secrecy::default() }
    }

    /// What XBoard shows.
    fn screen(&self) -> &Screen {
        self.plies.screen()
    }

    /// What it should show.
    fn wanted_screen(&self, sitting: &Sitting) -> Screen {
        let game = sitting.truth();
        match sitting.viewer() {
            Some(viewer) => self.layout.screen(game, &sitting.men_seen_by(viewer), game.side_to_act()),
            None => self.layout.open_screen(game),
        }
    }

    /// The plies that would make the screen true.
    fn corrections(&self, sitting: &Sitting) -> Vec<Ply> {
        redraw(self.screen(), &self.wanted_screen(sitting))
    }

    pub fn has_plies(&self) -> bool {
        self.plies.count() > 0
    }

    /// XBoard counts every ply towards a session of the clock.
    pub fn move_number(&self) -> u16 {
        let plies = self.plies.count();
        let moves_made = if self.colour_to_move() == Army::WHITE { plies.div_ceil(2) } else { plies / 2 };
        moves_made as u16 + 1
    }

    pub fn colour_to_move(&self) -> Army {
        self.screen().colour_to_move
    }

    /// Plays legal steps of the engine's, and shows each.
    pub fn play(&mut self, sitting: &mut Sitting, mut steps: &[Step]) {
        self.secrecy.before_play(sitting);
        while !steps.is_empty() {
            let before = sitting.bookmark();
            let code = match sitting.persons_side() {
                Some(_) => None,
                None => Codebook::new(&self.layout, sitting.truth(), self.screen()).encode(steps).cloned(),
            };
            let (played_now, rest) = steps.split_at(code.as_ref().map_or(1, |code| code.steps.len()));
            sitting.play(played_now);

            let plies = code.map_or_else(|| self.corrections(sitting), |code| code.plies);
            self.send(&plies, before, Origin::Other, sitting);
            steps = rest;
        }
    }

    /// Makes the screen true. Against an engine it is so already, or else that engine has plies still to send.
    pub fn refresh(&mut self, sitting: &Sitting) {
        self.secrecy.watch(sitting);
        if sitting.persons_side().is_some() {
            self.send(&self.corrections(sitting), sitting.bookmark(), Origin::Other, sitting);
        }
    }

    /// Sends the plies that draw what has happened since `before`. The first stands for all of it.
    fn send(&mut self, plies: &[Ply], before: Bookmark, origin: Origin, sitting: &Sitting) {
        let Some((&first, rest)) = plies.split_first() else { return };
        self.send_ply(first, before, origin);
        for &ply in rest {
            self.send_ply(ply, sitting.bookmark(), Origin::Other);
        }
    }

    fn send_ply(&mut self, ply: Ply, before: Bookmark, origin: Origin) {
        say!("move {}", self.screen().write_ply(ply));
        self.plies.push(ply, before, origin);
    }

    /// Makes XBoard take back its last ply.
    fn retract(&self, ply: Ply, reason: &str) {
        say!("{}", dialect::illegal_move(reason, &self.screen().write_ply(ply)));
    }

    /// Takes in a ply that XBoard has drawn. `may_draw` says whether it would now accept plies from the engine.
    pub fn receive(&mut self, sitting: &mut Sitting, text: &str, may_draw: bool) -> Result<(), PlyError> {
        let ply = self.screen().read_ply(text).ok_or(PlyError::Unreadable)?;
        self.answers.clear();
        if !may_draw && self.plies.redo(sitting, ply) {
            return Ok(());
        }
        match sitting.persons_side() {
            Some(_) => self.receive_from_person(sitting, ply, may_draw),
            None => self.receive_from_engine(sitting, ply),
        }
    }

    fn receive_from_engine(&mut self, sitting: &mut Sitting, ply: Ply) -> Result<(), PlyError> {
        let mut incoming = self.incoming.take().unwrap_or_else(|| IncomingStep {
            codebook: Codebook::new(&self.layout, sitting.truth(), self.screen()),
            plies: Vec::new(),
        });
        incoming.plies.push(ply);
        if !incoming.codebook.has_code_starting(&incoming.plies) {
            return Err(PlyError::NoCode);
        }

        self.plies.push(ply, sitting.bookmark(), Origin::Other);
        match incoming.codebook.decode(&incoming.plies) {
            Some(steps) => sitting.play(steps),
            None => self.incoming = Some(incoming),
        }
        Ok(())
    }

    /// XBoard has taken back a ply. Returns where that came from, if there was one.
    fn undo(&mut self, sitting: &mut Sitting) -> Option<Origin> {
        self.incoming = None;
        self.answers.clear();
        self.secrecy.watch(sitting);
        self.plies.undo(sitting)
    }

    /// XBoard has taken back so many plies.
    pub fn undo_plies(&mut self, sitting: &mut Sitting, count: usize) -> Result<(), XBoardError> {
        for _ in 0..count {
            self.undo(sitting).ok_or(XBoardError::NothingToTakeBack)?;
        }
        Ok(())
    }

    /// XBoard has taken back two plies. Takes back the rest, as far as the person's last gesture.
    pub fn take_back_gesture(&mut self, sitting: &mut Sitting) {
        let undone = [self.undo(sitting), self.undo(sitting)];
        if undone.contains(&Some(Origin::Gesture)) {
            return;
        }
        while let Some(ply) = self.plies.last() {
            self.retract(ply, "taken back");
            if self.undo(sitting) == Some(Origin::Gesture) {
                return;
            }
        }
    }

    /// The colour to move in a FEN, if that has just the men that are on the screen.
    pub fn colour_in_fen_of_screen(&self, fen: &str) -> Option<Army> {
        let screen = self.screen().read_fen(fen)?;
        screen.has_men_of(self.screen()).then_some(screen.colour_to_move)
    }

    /// Starts afresh from a FEN of XBoard's, and returns the same position in the engine's own notation.
    pub fn set_board(&mut self, game: &Game, xboards_fen: &str) -> Result<String, PositionError> {
        let spec = game.variant.spec();
        let screen = self.screen().read_fen(xboards_fen).ok_or(PositionError::WrongSize)?;
        if spec.has_teams {
            return Err(PositionError::Teams);
        }

        let mut men = Vec::new();
        let mut walls = Region::default();
        for square in screen.squares() {
            let Contents::Man(colour, letter) = screen.at(square) else { continue };
            let unknown = || PositionError::UnknownMan { square: screen.name(square) };
            let place = self.layout.place_at(square).ok_or_else(unknown)?;
            if spec.has_walls && screen.at(square) == self.layout.pictures.wall() {
                walls |= Region::one(place.cell);
                continue;
            }
            let man = self.layout.pictures.man(colour, letter).ok_or_else(unknown)?;
            men.push((place.cell, man.with(Flag::SecondBoard, place.is_on_second_board)));
        }
        let rows =
            fen::write_rows(spec, walls, |wanted| men.iter().find(|&&(cell, _)| cell == wanted).map(|&(_, man)| man));
        let fen = Notation::XBoard.read_fen(game, xboards_fen);
        let after_rows = &fen[fen.find(['[', ' ']).unwrap_or(fen.len())..];

        self.plies = PlyList::new(screen);
        self.incoming = None;
        self.secrecy = Secrecy::default();
        Ok(rows + after_rows)
    }
}

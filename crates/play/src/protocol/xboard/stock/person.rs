//! The adapter's dealings with a person: targets, gestures and questions. All come from what the person may know.

use super::gesture::{self, Gesture, gestures, highlight};
use super::layout::Layout;
use super::redraw::redraw;
use super::screen::{Ply, Spot, Square};
use super::{Adapter, sight};
use crate::output::say;
use crate::protocol::wire;
use crate::sitting::Arrangement;
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_core::words::{list, quoted};

/// The `highlight` line that answers `lift`, in a game that XBoard follows by itself.
pub fn targets(game: &Game, lifted: &str) -> Option<String> {
    let layout = Layout::of(game.variant.spec()).ok()?;
    let screen = sight::open_screen(&layout, game);
    let (from, _) = screen.read_square(lifted).filter(|&(from, _)| layout.cell(from).is_some())?;
    Some(highlight(&screen, &gestures(&layout, game), |gesture| gesture.squares.0 == Some(from)))
}

impl Adapter {
    pub fn show_targets(&self, game: &Game, lifted: &str) {
        let screen = self.tape.screen();
        let Some(((from, _), known)) = screen.read_square(lifted).zip(self.known(game)) else { return };
        let gestures = || if self.is_arranging(game) { Vec::new() } else { gestures(&self.layout, &known) };
        let line = match self.letter_lifted(from) {
            Some(letter) if self.is_arranging(game) => {
                format!("highlight {}", screen.rows(|to| self.arrange(game, (letter, to)).ok().map(|_| 'Y')))
            }
            Some(letter) => highlight(screen, &gestures(), |gesture| gesture.is_drop_of(letter)),
            None => highlight(screen, &gestures(), |gesture| gesture.squares.0 == Some(from)),
        };
        say!("{line}");
    }

    pub fn allow_anything(&self) {
        let screen = self.tape.screen();
        say!("highlight {}", screen.rows(|square| (screen.at(square) == Spot::Empty).then_some('Y')));
    }

    /// The letter of a man that is picked up from a hand.
    fn letter_lifted(&self, from: Square) -> Option<char> {
        let screen = self.tape.screen();
        let place = if from.file > 0 { from.rank } else { screen.ranks - 1 - from.rank };
        self.layout.letter_in_hand(place).filter(|_| !(0..screen.files).contains(&from.file))
    }

    /// Marks the men that may move, where a roll or a partner decides that.
    pub fn mark_movers(&self, game: &Game) {
        let (spec, screen) = (game.variant.spec(), self.tape.screen());
        if (spec.has_chance || spec.has_teams) && !game.has_secrets() {
            let movers: Vec<_> = gestures(&self.layout, game).iter().map(|gesture| gesture.squares.0).collect();
            say!("highlight {}", screen.rows(|square| movers.contains(&Some(square)).then_some('g')));
        }
    }

    pub(super) fn obey_gesture(&mut self, game: &mut Game, ply: Ply, may_draw: bool) -> Result<(), String> {
        if !may_draw && self.is_filler(game, ply) {
            self.tape.push(ply, game.played(), false);
            return Ok(());
        }
        if may_draw && self.person != Some(game.side_to_act()) {
            return Err("it is not your turn".into());
        }
        // Whoever enters the hidden side's moves as well has no secrets from it.
        let known = self.known(game).unwrap_or_else(|| game.clone());
        if self.is_arranging(game) {
            let Ply::Drop(letter, to) = ply else { return Err("take a man from your hand".into()) };
            let array = self.arrange(game, (letter, to))?;
            self.tape.push(ply, game.played(), true);
            game.play(&array);
            return Ok(());
        }
        match &gesture::meanings(&self.layout, gestures(&self.layout, &known), ply)[..] {
            [] => Err(self.objection(&known, ply)),
            [gesture] => self.carry_out(game, &gesture.steps, Some(ply), may_draw),
            [gesture, ..] if !may_draw => self.carry_out(game, &gesture.steps, Some(ply), false),
            gestures => {
                self.retract(ply);
                self.ask_which(&known, gestures);
                Ok(())
            }
        }
    }

    /// Where the engine cannot draw, a person may pass, or put the screen right by hand.
    fn is_filler(&self, game: &Game, ply: Ply) -> bool {
        ply == Ply::Pass || redraw(self.tape.screen(), &self.wanted(game)).first() == Some(&ply)
    }

    fn retract(&self, ply: Ply) {
        say!("{}", wire::illegal_move("to be shown again", &self.tape.screen().write_ply(ply)));
    }

    /// Plays what the person has chosen. XBoard's own drawing of it stays if that is the shorter way to a true screen.
    fn carry_out(&mut self, game: &mut Game, steps: &[Step], ply: Option<Ply>, may_draw: bool) -> Result<(), String> {
        let played = game.played();
        if let Some(&attempt) = steps.first().filter(|_| self.in_the_dark(game) == Some(game.side_to_act())) {
            game.play_text(&game.step_text(attempt)).map_err(|_| {
                self.failed.push(attempt);
                "the umpire does not allow that"
            })?;
        } else {
            game.play(steps);
        }
        self.failed.clear();
        let (screen, wanted) = (self.tape.screen(), self.wanted(game));
        let afresh = redraw(screen, &wanted);
        let is_kept = |&ply: &Ply| {
            let (after, is_sure) = screen.after(ply);
            !may_draw || is_sure && redraw(&after, &wanted).len() < afresh.len()
        };
        if let Some(ply) = ply.filter(is_kept) {
            self.tape.push(ply, played, true);
        } else {
            ply.into_iter().for_each(|ply| self.retract(ply));
            self.send(&afresh, played, game, true);
        }
        Ok(())
    }

    fn ask_which(&mut self, known: &Game, gestures: &[Gesture]) {
        let mut choices = Vec::new();
        for (number, gesture) in (1..).zip(gestures) {
            self.question.push((number.to_string(), gesture.steps.clone()));
            choices.push(format!("{number} {}", self.describe(known, gesture.steps[gesture.steps.len() - 1])));
        }
        say!("askuser answer Type {}", list(&choices, "or"));
    }

    /// Asks about a proposed move, if there is one. To answer it with a move accepts it too.
    pub fn ask_about_proposal(&mut self, game: &Game) {
        if let Some([acceptance, refusal]) = sight::answers(game) {
            let answers = [("y", refusal), ("yes", refusal), ("n", acceptance), ("no", acceptance), ("", acceptance)];
            self.question = answers.map(|(word, step)| (word.into(), vec![step])).into();
            say!("askuser answer Do you refuse this move? Type y or n");
        }
    }

    pub fn take_answer(&mut self, game: &mut Game, text: &str) -> Result<(), String> {
        let answer = self.question.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).cloned();
        let (_, steps) = answer.ok_or_else(|| format!("{} is not one of the answers", quoted(text)))?;
        self.question.clear();
        self.carry_out(game, &steps, None, true)
    }

    pub(super) fn is_arranging(&self, game: &Game) -> bool {
        game.turn().is_placing && self.in_the_dark(game) == Some(game.side_to_act())
    }

    /// The men of a secret array that is not yet whole. The rules take an array in a fixed order, and a person in any.
    pub(super) fn placed(&self, game: &Game) -> impl Iterator<Item = (char, Square)> {
        let frames = if self.is_arranging(game) { self.tape.frames() } else { &[] };
        frames.iter().filter_map(|frame| match frame.ply {
            Ply::Drop(letter, to) if frame.is_persons => Some((letter, to)),
            _ => None,
        })
    }

    /// Adds a man to those, and returns the array once it is whole.
    fn arrange(&self, game: &Game, man: (char, Square)) -> Result<Vec<Step>, String> {
        let (mut later, side) = (game.clone(), game.side_to_act());
        later.place_anyhow(|other| other == side);
        let any_array = later.steps_in(game.played()..later.played());
        let step =
            |(letter, to)| Some(Step::drop(self.layout.man(Army::WHITE, letter)?.kind(), self.layout.cell(to)?.0));
        let steps: Vec<Step> =
            self.placed(game).chain([man]).map(step).collect::<Option<_>>().ok_or("there is no such man")?;
        let count = |among: &[Step]| among.iter().filter(|step| step.kind() == steps[steps.len() - 1].kind()).count();
        if count(&steps) > count(&any_array) || self.tape.screen().at(man.1) != Spot::Empty {
            return Err("take a man from your hand, and put it on an empty square".into());
        }
        Arrangement::new(any_array).change(game, &game.turn_text(&steps)).map_err(|reason| self.relabel(game, &reason))
    }
}

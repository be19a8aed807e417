//! What a person's plies and answers do to the sitting. They are read against what the person may know.

use super::drags::{Drag, meanings};
use super::ply_list::Origin;
use super::redraw::redraw;
use super::screen::{Contents, Ply, Square};
use super::{Adapter, PlyError, proposal};
use crate::output::say;
use crate::sitting::{ArrangementError, Sitting};
use hensoku_core::board::Army;
use hensoku_core::game::Game;
use hensoku_core::position::Step;
use hensoku_core::words::list;

/// Why XBoard is told to take back a ply that is legal.
const REDRAW_REASON: &str = "to be shown again";

/// Something that a person may type in reply to a question.
pub struct Answer {
    text: String,
    steps: Vec<Step>,
}

impl Adapter {
    pub(super) fn receive_from_person(
        &mut self,
        sitting: &mut Sitting,
        ply: Ply,
        may_draw: bool,
    ) -> Result<(), PlyError> {
        // Where the engine cannot draw, a person may pass, or put the screen right by hand.
        if !may_draw && (ply == Ply::Pass || self.corrections(sitting).first() == Some(&ply)) {
            self.plies.push(ply, sitting.bookmark(), Origin::Other);
            return Ok(());
        }
        // To try the hidden side's moves would tell where its men are.
        let has_one_side = may_draw || self.secrecy.is_guarding(sitting);
        if has_one_side && !sitting.has_person_at(sitting.truth().seat_to_act()) {
            return Err(PlyError::OutOfTurn);
        }
        if sitting.is_set_up_due() {
            return self.place(sitting, ply);
        }

        // Whoever enters the hidden side's moves as well has no secrets from it.
        let known = sitting.knowledge().unwrap_or_else(|_| sitting.truth().clone());
        match &meanings(&self.layout, &known, ply)[..] {
            [] => Err(self.objection(&known, ply)),
            drags @ [_, _, ..] if may_draw => {
                self.retract(ply, REDRAW_REASON);
                self.ask_which(&known, drags);
                Ok(())
            }
            [drag, ..] => self.play_drag(sitting, drag, ply, may_draw),
        }
    }

    /// XBoard's own drawing of the ply stays if that is the shorter way to a true screen, or if nothing else can be drawn.
    fn play_drag(&mut self, sitting: &mut Sitting, drag: &Drag, ply: Ply, may_draw: bool) -> Result<(), PlyError> {
        let before = sitting.bookmark();
        play_or_try(sitting, &drag.steps())?;

        let wanted = self.wanted_screen(sitting);
        let afresh = redraw(self.screen(), &wanted);
        let is_shorter =
            self.screen().sure_after(ply).is_some_and(|drawn| redraw(&drawn, &wanted).len() < afresh.len());
        if is_shorter || !may_draw {
            self.plies.push(ply, before, Origin::Gesture);
        } else {
            self.retract(ply, REDRAW_REASON);
            self.send(&afresh, before, Origin::Gesture, sitting);
        }
        Ok(())
    }

    fn ask_which(&mut self, known: &Game, drags: &[Drag]) {
        let mut choices = Vec::new();
        for (number, drag) in (1..).zip(drags) {
            self.answers.push(Answer { text: number.to_string(), steps: drag.steps() });
            choices.push(format!("{number} for {}", self.distinguish(known, drag.step)));
        }
        say!("askuser answer Type {}", list(&choices, "or"));
    }

    /// Asks about a proposed move, if there is one. To answer it with a move accepts it too.
    pub fn ask_about_proposal(&mut self, game: &Game) {
        let Some(due) = proposal::due_answers(game) else { return };
        let answer = |text: &str, step| Answer { text: text.into(), steps: vec![step] };
        self.answers = vec![
            answer("y", due.cancel),
            answer("yes", due.cancel),
            answer("n", due.confirm),
            answer("no", due.confirm),
            answer("", due.confirm),
        ];
        say!("askuser answer Do you refuse this move? Type y or n");
    }

    pub fn take_answer(&mut self, sitting: &mut Sitting, text: &str) -> Result<(), PlyError> {
        let answer = self.answers.iter().find(|answer| answer.text.eq_ignore_ascii_case(text));
        let steps = answer.ok_or_else(|| PlyError::UnknownAnswer { text: text.into() })?.steps.clone();
        self.answers.clear();

        let before = sitting.bookmark();
        play_or_try(sitting, &steps)?;
        self.send(&self.corrections(sitting), before, Origin::Gesture, sitting);
        Ok(())
    }

    /// Adds a man to the person's secret array.
    fn place(&mut self, sitting: &mut Sitting, ply: Ply) -> Result<(), PlyError> {
        let Ply::Drop { letter, to } = ply else { return Err(PlyError::NotADrop) };
        let drop = self.drop_step(letter, to)?;
        let before = sitting.bookmark();
        sitting.place(drop).map_err(|error| match error {
            ArrangementError::NoneLeft => PlyError::BadPlacement,
            error => PlyError::Illegal { reason: self.relabel(sitting.truth(), &error.to_string()) },
        })?;
        self.plies.push(ply, before, Origin::Gesture);
        Ok(())
    }

    pub(super) fn can_place(&self, sitting: &Sitting, letter: char, to: Square) -> bool {
        self.drop_step(letter, to).is_ok_and(|drop| sitting.can_place(drop))
    }

    fn drop_step(&self, letter: char, to: Square) -> Result<Step, PlyError> {
        let man = self.layout.pictures.man(Army::WHITE, letter).ok_or(PlyError::UnknownMan)?;
        let cell = self.layout.cell_at(to).ok_or(PlyError::UnknownMan)?;
        if self.screen().at(to) != Contents::Empty {
            return Err(PlyError::BadPlacement);
        }
        Ok(Step::drop(man.kind(), cell))
    }
}

/// Plays what a person has chosen. If that was chosen from a view, the umpire has to allow it.
fn play_or_try(sitting: &mut Sitting, steps: &[Step]) -> Result<(), PlyError> {
    if sitting.viewer() == Some(sitting.truth().seat_to_act()) {
        return sitting.try_step(steps[0]).map_err(|_| PlyError::FailedTry);
    }
    sitting.play(steps);
    Ok(())
}

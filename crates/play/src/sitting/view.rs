//! What the people at a sitting may see, and what they can do.

use super::{Sitting, SittingError, candidate_steps};
use hensoku_core::board::{Army, Cell};
use hensoku_core::game::Game;
use hensoku_core::piece::Man;
use hensoku_core::position::Step;
use hensoku_core::ruleset::Secrets;

impl Sitting {
    /// The end of a game reveals everything.
    pub(super) fn hides_men(&self) -> bool {
        self.game.has_secrets() && self.outcome().is_none()
    }

    /// The seat whose view is shown, while something is hidden.
    pub fn viewer(&self) -> Option<Army> {
        if self.hides_men() { self.foremost_person() } else { None }
    }

    /// What the people may see. A secret array that is being made is shown whole.
    pub fn view(&self) -> Result<Game, SittingError> {
        let Some(viewer) = self.viewer() else { return Ok(self.game.clone()) };
        let mut view = self.game.view_for(viewer, &self.failed_tries)?;
        if let Some(arrangement) = &self.arrangement {
            view.play(arrangement.steps());
        }
        Ok(view)
    }

    /// What they may see of the game when so many steps had been played. A secret set-up has no past to show.
    pub fn view_after(&self, played: usize) -> Result<Game, SittingError> {
        if played >= self.game.played() {
            return self.view();
        }
        match self.viewer() {
            None => Ok(self.game.truncated(played)),
            Some(_) if self.game.turn().is_placing => self.view(),
            Some(viewer) => Ok(self.game.truncated(played).view_for(viewer, &[])?),
        }
    }

    /// The game that a hint or an analysis may search now.
    pub fn knowledge(&self) -> Result<Game, SittingError> {
        self.knowledge_after(self.game.played())
    }

    /// The same when so many steps had been played. If something is hidden, the choice has to be the person's own.
    pub fn knowledge_after(&self, played: usize) -> Result<Game, SittingError> {
        let Some(viewer) = self.viewer() else { return self.view_after(played) };
        let known = if self.is_arranging() {
            self.game.view_for(self.game.seat_to_act(), &[])?
        } else {
            self.view_after(played)?
        };
        if known.seat_to_act() != viewer {
            return Err(SittingError::AnalysingHiddenSide);
        }
        Ok(known)
    }

    /// The men that a seat may see, for a board on which a secret array is placed a man at a time. Before a secret
    /// set-up, the enemy's fixed men are no secret.
    pub(crate) fn men_seen_by(&self, viewer: Army) -> Vec<(Cell, Man)> {
        let mut men = self.game.men();
        men.retain(|(_, man)| man.army() == viewer);
        if self.game.variant.spec().secrets == Secrets::Array {
            men.extend(self.game.truncated(0).men().into_iter().filter(|(_, man)| man.army() != viewer));
        }
        if let Some(arrangement) = &self.arrangement
            && viewer == self.game.seat_to_act()
        {
            men.extend(
                arrangement.chosen().iter().filter_map(|drop| Some((drop.to(), Man::new(viewer, drop.kind()?)))),
            );
        }
        men
    }

    /// What a person can do now, given the present view: the legal steps, or under an umpire the likely tries. In a
    /// secret set-up they are moves, and each exchanges what stands on two cells.
    pub(crate) fn offered_steps(&self, view: &Game) -> Vec<Step> {
        if self.outcome().is_some() || self.is_engine_due() {
            return Vec::new();
        }
        if let Some(arrangement) = &self.arrangement {
            return arrangement.exchanges(&self.game);
        }
        let mut steps = candidate_steps(view);
        steps.retain(|&step| !self.has_failed(step));
        steps
    }

    /// What a person can type now: steps in SAN, unless something is hidden.
    pub fn choices(&self) -> Vec<String> {
        let Ok(view) = self.view() else { return Vec::new() };
        let is_secret = self.viewer().is_some();
        let write = |step| if is_secret { view.step_text(step) } else { view.san(step).to_string() };
        self.offered_steps(&view).into_iter().map(write).collect()
    }
}

//! Trying other moves in a room, and editing its tree. In a variation a person moves for every seat, with no clock.

use super::clocks::Clocks;
use super::line::LineId;
use super::tree::{MAIN_LINE, Tree};
use super::{ActionError, MAX_STEPS, Room};
use crate::sitting::Sitting;
use hensoku_core::game::Game;
use hensoku_core::position::{Step, Tag};
use hensoku_core::words::one_line;

const MAX_UNDOS: usize = 20;
/// In bytes.
pub(super) const MAX_COMMENT: usize = 10_000;
/// A PGN with deeper variations could not be read back.
pub(super) const MAX_DEPTH: usize = 200;

/// The variation that the page has gone into.
#[derive(Clone)]
pub(super) struct Variation {
    pub id: LineId,
    pub sitting: Sitting,
}

/// All that an edit can change.
pub(super) struct Snapshot {
    tree: Tree,
    main: Sitting,
    variation: Option<Variation>,
    clocks: Option<Clocks>,
    stated_result: Option<String>,
    /// The point that was shown.
    at: usize,
}

/// A sitting at which a person has every seat.
pub(super) fn study_of(game: Game) -> Sitting {
    let seats = game.variant.spec().board.armies().collect();
    Sitting::new(game, seats)
}

fn all_steps(game: &Game) -> Vec<Step> {
    game.steps_in(0..game.played())
}

/// `at` is the point that the page shows, on the present line. Those that return a point have it show that one.
impl Room {
    pub(super) fn line(&self) -> LineId {
        self.variation.as_ref().map_or(MAIN_LINE, |variation| variation.id)
    }

    /// Plays in an earlier position, or at the end of a variation. No step is lost by it.
    pub(super) fn try_steps(&mut self, text: &str, at: usize) -> Result<usize, ActionError> {
        self.ensure_no_secrets(at)?;
        let is_at_end = at == self.sitting().truth().played();
        let mut study = study_of(self.sitting().truth().truncated(at));
        study.submit(text)?;
        let mut reached = study.truth().played();
        if reached == at {
            return Ok(at);
        }
        if reached > MAX_STEPS {
            return Err(ActionError::LineTooLong);
        }

        let mut line = self.line();
        if is_at_end {
            self.tree.line_mut(line).catch_up(study.truth());
        } else if self.tree.lineage(line).len() > MAX_DEPTH {
            return Err(ActionError::TooDeep);
        } else {
            line = self.tree.graft(line, at, study.truth());
        }
        self.undos.clear();
        self.enter(line);

        // Nobody can act before a roll, so one that the line has already is passed.
        reached += self.tree.steps(line)[reached..].iter().take_while(|step| step.tag() == Tag::Roll).count();
        Ok(reached)
    }

    pub(super) fn visit(&mut self, id: LineId) -> Result<(), ActionError> {
        let lineage = self.tree.main.lineage(id).ok_or(ActionError::Stale)?;
        if let Some(earliest) = lineage.get(1) {
            self.ensure_no_secrets(earliest.start)?;
        }
        self.enter(id);
        Ok(())
    }

    /// Puts the present variation in the place of the line that it branches from.
    pub(super) fn promote(&mut self, at: usize) -> Result<(), ActionError> {
        let id = self.line();
        let parent = self.tree.parent_of(id).ok_or(ActionError::NoVariation)?;
        let mut tree = self.tree.clone();
        tree.line_mut(parent).promote(id);
        if tree.main.depth() > MAX_DEPTH {
            return Err(ActionError::TooDeep);
        }

        // PGN has no result for a variation, so a comment keeps it.
        if parent == MAIN_LINE && self.main.outcome().is_some() {
            let demoted = tree.line_mut(id);
            let comment = format!("{} {}", demoted.comment_at(demoted.end()), self.main.result());
            demoted.set_comment(demoted.end(), comment.trim().into());
        }
        self.remember(at);
        self.tree = tree;
        self.follow_main_line();
        self.enter(parent);
        Ok(())
    }

    /// Deletes the turn that has led to a point, and all after it.
    pub(super) fn delete(&mut self, at: usize) -> Result<usize, ActionError> {
        if at == 0 {
            return Err(ActionError::NothingToDelete);
        }
        let start = self.sitting().truth().truncated(at).start_of_last_turn();
        self.ensure_no_secrets(start)?;
        self.cut(start, at);
        Ok(start)
    }

    pub(super) fn take_back(&mut self, at: usize) -> Result<usize, ActionError> {
        if at < self.sitting().truth().played() {
            return Err(ActionError::TakeBackFromEarlier);
        }
        let mut earlier = self.sitting().clone();
        earlier.take_back_or_set_up_afresh()?;
        let line_start = self.tree.owner(self.line(), at).start;
        let start = earlier.truth().played().max(line_start);
        self.cut(start, at);
        Ok(start)
    }

    pub(super) fn comment(&mut self, text: &str, at: usize) -> Result<(), ActionError> {
        if self.main.viewer().is_some() {
            return Err(ActionError::CommentWhileHidden);
        }
        if text.len() > MAX_COMMENT {
            return Err(ActionError::CommentTooLong);
        }
        self.remember(at);
        let owner = self.tree.owner(self.line(), at).id;
        self.tree.line_mut(owner).set_comment(at, one_line(text));
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Result<usize, ActionError> {
        let snapshot = self.undos.pop().ok_or(ActionError::NothingToUndo)?;
        self.tree = snapshot.tree;
        self.main = snapshot.main;
        self.variation = snapshot.variation;
        self.clocks = snapshot.clocks;
        self.stated_result = snapshot.stated_result;
        self.searcher.forget();
        Ok(snapshot.at)
    }

    /// After the engine's turn. An undo may take that back only to restore steps of the main line.
    pub(super) fn drop_outrun_undos(&mut self) {
        let steps = all_steps(self.main.truth());
        self.undos.retain(|snapshot| !steps.starts_with(&all_steps(snapshot.main.truth())));
    }

    /// Whoever could try moves among hidden men, or go back to them after the end, would play knowing too much.
    fn ensure_no_secrets(&self, point: usize) -> Result<(), ActionError> {
        if self.main.truth().truncated(point.min(self.main.truth().played())).has_secrets() {
            return Err(ActionError::Secrets);
        }
        Ok(())
    }

    fn cut(&mut self, point: usize, at: usize) {
        self.remember(at);
        let line = self.tree.cut(self.line(), point);
        self.follow_main_line();
        self.enter(line);
    }

    fn remember(&mut self, at: usize) {
        // An undo would bring back the view of another seat.
        if self.main.viewer().is_some() {
            return;
        }
        if self.undos.len() == MAX_UNDOS {
            self.undos.remove(0);
        }
        if let Some(clocks) = &mut self.clocks {
            clocks.stop();
        }
        self.undos.push(Snapshot {
            tree: self.tree.clone(),
            main: self.main.clone(),
            variation: self.variation.clone(),
            clocks: self.clocks.clone(),
            stated_result: self.stated_result.clone(),
            at,
        });
    }

    fn enter(&mut self, id: LineId) {
        self.variation = (id != MAIN_LINE).then(|| {
            let mut game = self.main.truth().truncated(0);
            game.play(&self.tree.steps(id));
            Variation { id, sitting: study_of(game) }
        });
    }

    /// Brings the game and its clocks to the end of the tree's main line, if an edit has changed that.
    fn follow_main_line(&mut self) {
        let steps = self.tree.steps(MAIN_LINE);
        let old_steps = all_steps(self.main.truth());
        if steps == old_steps {
            return;
        }
        let shared = steps.iter().zip(&old_steps).take_while(|(new, old)| new == old).count();
        self.main.go_back_to(shared);
        self.main.play(&steps[shared..]);
        self.stated_result = None;
        self.searcher.forget();
        if let Some(clocks) = &mut self.clocks {
            clocks.go_back_to(shared);
        }
    }
}

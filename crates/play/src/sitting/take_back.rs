//! Going back in a sitting: by a person's turn, or to a bookmark and forward again.

use super::{Arrangement, Sitting, SittingError};
use hensoku_core::position::Step;

/// A moment of a sitting, which may be in the middle of a secret set-up.
#[derive(Clone)]
pub(crate) struct Bookmark {
    played: usize,
    arrangement: Option<Arrangement>,
}

/// What going back to a bookmark has undone.
pub(crate) struct TakenBack {
    /// The number of steps that were left.
    start: usize,
    steps: Vec<Step>,
    arrangement: Option<Arrangement>,
}

impl Sitting {
    /// Goes back to the last choice that began a person's turn. A roll before it stands.
    pub fn take_back(&mut self) -> Result<(), SittingError> {
        let start = (self.game.choices().into_iter().map(|turn| turn.start))
            .rfind(|&start| self.has_person_at(self.game.truncated(start).seat_to_act()))
            .ok_or(SittingError::NothingToTakeBack)?;
        self.rewind(start)
    }

    /// [`Self::take_back`], which against the engine may also undo a secret set-up that has been revealed.
    pub(crate) fn take_back_or_set_up_afresh(&mut self) -> Result<(), SittingError> {
        match self.take_back() {
            Err(SittingError::AlreadyRevealed) if self.can_set_up_afresh() => {
                self.go_back_to(0);
                Ok(())
            }
            result => result,
        }
    }

    /// Drops all but so many steps, unless a person would then play on with a secret that has been revealed.
    pub(crate) fn rewind(&mut self, played: usize) -> Result<(), SittingError> {
        let has_seen_all = !self.persons.is_empty() && !self.hides_men();
        if has_seen_all && self.game.truncated(played).has_secrets() {
            return Err(SittingError::AlreadyRevealed);
        }
        self.go_back_to(played);
        Ok(())
    }

    /// Drops all but so many steps.
    pub(crate) fn go_back_to(&mut self, played: usize) {
        let arrays = self.arrays_since(played);
        *self.edit() = self.game.truncated(played);
        self.former_arrays = arrays;
    }

    pub(crate) fn bookmark(&self) -> Bookmark {
        Bookmark { played: self.game.played(), arrangement: self.arrangement.clone() }
    }

    pub(crate) fn return_to(&mut self, bookmark: &Bookmark) -> TakenBack {
        let taken_back = TakenBack {
            start: bookmark.played,
            steps: self.game.steps_in(bookmark.played..self.game.played()),
            arrangement: self.arrangement.take(),
        };
        self.edit().go_back_to(bookmark.played);
        self.arrangement = bookmark.arrangement.clone();
        taken_back
    }

    /// Whether the game stands where something was taken back.
    pub(crate) fn can_redo(&self, taken_back: &TakenBack) -> bool {
        self.game.played() == taken_back.start
    }

    pub(crate) fn redo(&mut self, taken_back: TakenBack) {
        debug_assert!(self.can_redo(&taken_back));
        self.play(&taken_back.steps);
        self.arrangement = taken_back.arrangement;
    }
}

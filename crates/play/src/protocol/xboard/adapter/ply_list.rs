//! XBoard's list of plies, kept in step with the sitting.

use super::screen::{Ply, Screen};
use crate::sitting::{Bookmark, Sitting, TakenBack};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// The first ply of something that a person has done.
    Gesture,
    Other,
}

struct DrawnPly {
    ply: Ply,
    origin: Origin,
    screen_after: Screen,
    /// Where the sitting stands if the ply is taken back.
    before: Bookmark,
}

struct UndonePly {
    drawn: DrawnPly,
    taken_back: TakenBack,
}

pub struct PlyList {
    start: Screen,
    drawn: Vec<DrawnPly>,
    /// The last to be undone is last. XBoard sends the plies again to go forward.
    undone: Vec<UndonePly>,
}

impl PlyList {
    pub fn new(start: Screen) -> Self {
        Self { start, drawn: Vec::new(), undone: Vec::new() }
    }

    /// The screen after the last ply.
    pub fn screen(&self) -> &Screen {
        self.drawn.last().map_or(&self.start, |drawn| &drawn.screen_after)
    }

    pub fn count(&self) -> usize {
        self.drawn.len()
    }

    pub fn last(&self) -> Option<Ply> {
        self.drawn.last().map(|drawn| drawn.ply)
    }

    pub fn push(&mut self, ply: Ply, before: Bookmark, origin: Origin) {
        self.drawn.push(DrawnPly { ply, origin, screen_after: self.screen().after(ply), before });
        self.undone.clear();
    }

    /// Takes back the last ply, and all in the sitting that goes with it.
    pub fn undo(&mut self, sitting: &mut Sitting) -> Option<Origin> {
        let drawn = self.drawn.pop()?;
        let origin = drawn.origin;
        let taken_back = sitting.return_to(&drawn.before);
        self.undone.push(UndonePly { drawn, taken_back });
        Some(origin)
    }

    /// Plays a ply again if it is the one that was last taken back, and returns whether it was.
    pub fn redo(&mut self, sitting: &mut Sitting, ply: Ply) -> bool {
        let is_next = |undone: &mut UndonePly| undone.drawn.ply == ply && sitting.can_redo(&undone.taken_back);
        let Some(undone) = self.undone.pop_if(is_next) else { return false };
        sitting.redo(undone.taken_back);
        self.drawn.push(undone.drawn);
        true
    }
}

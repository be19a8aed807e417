//! The search stack: a frame for each node of the current path, and the way from one to the next.

use super::history::{Butterfly, Continuations, PieceTo};
use super::score::{Score, Window};
use super::see;
use super::worker::Worker;
use crate::eval::MAX_EVAL;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::Hooks;

/// The most steps from the root.
pub const MAX_PLY: usize = 200;
/// Room for the longest path, and a power of two, so that a mask can stand in for a bounds check.
pub const FRAMES: usize = 256;
/// Frames before the root, so that looking back needs no test.
const PADDING: usize = 5;

/// What the search remembers about one node of the current path.
#[derive(Clone, Default)]
#[repr(align(64))]
pub struct Frame {
    /// The corrected static evaluation, if the position has one.
    pub eval: Option<Score>,
    /// The step being searched, which is `Step::NONE` for a null move.
    pub step: Step,
    pub piece_to: PieceTo,
    /// What that step wins at once.
    pub gain: i16,
    /// How far the step is reduced, if it hands the turn to the other camp.
    pub reduction: u8,
    /// The step's place in butterfly history, if it is quiet and hands the turn to the other camp.
    pub quiet_step: Option<Butterfly>,
    /// The killer move: the quiet step that last caused a cutoff at this ply.
    pub killer: Step,
    /// The cutoffs at this ply since the node two steps back was reached.
    pub cutoff_count: u8,
    /// The step that a search for a singular extension leaves out.
    pub excluded: Step,
    /// Turns that have ended since the root.
    pub height: i32,
    /// The height after the last null move. No repetition reaches across it.
    pub null_move_height: Option<i32>,
    /// The step being searched is the best reply of the root's opponents, so the next of them has no choice.
    pub has_spent_reply: bool,
    /// The principal variation (PV) from here.
    pub pv: Vec<Step>,
}

impl<const W: usize> Worker<'_, W> {
    /// Where the frame so many plies further down the path is kept.
    #[inline]
    fn frame_index(&self, plies: isize) -> usize {
        (PADDING + self.ply).wrapping_add_signed(plies) % FRAMES
    }

    #[inline]
    pub fn frame(&self) -> &Frame {
        self.frame_before(0)
    }

    #[inline]
    pub fn frame_mut(&mut self) -> &mut Frame {
        self.frame_after_mut(0)
    }

    #[inline]
    pub fn frame_before(&self, plies: usize) -> &Frame {
        debug_assert!(plies <= PADDING);
        &self.frames[self.frame_index(-plies.cast_signed())]
    }

    #[inline]
    pub fn frame_after_mut(&mut self, plies: usize) -> &mut Frame {
        &mut self.frames[self.frame_index(plies.cast_signed())]
    }

    #[inline]
    pub fn parent_frame_mut(&mut self) -> &mut Frame {
        &mut self.frames[self.frame_index(-1)]
    }

    #[inline]
    pub fn child_frame(&self) -> &Frame {
        &self.frames[self.frame_index(1)]
    }

    /// What continuation history pairs the steps with, of the node so many plies back.
    #[inline]
    pub fn continuations(&self, plies_back: usize) -> Continuations {
        [1, 2, 4].map(|plies| self.frame_before(plies_back + plies).piece_to)
    }

    #[inline]
    pub fn last_two_steps(&self) -> [PieceTo; 2] {
        [1, 2].map(|plies| self.frame_before(plies).piece_to)
    }

    /// Searches the position after a step with `search`. Window and score flip only if the other camp is to act.
    #[inline(always)]
    pub fn descend(
        &mut self,
        pos: &Position<W>,
        step: Step,
        after: &Position<W>,
        window: Window,
        search: impl FnOnce(&mut Self, Window) -> Score,
    ) -> Score {
        let flips = self.flips(pos, after);
        self.push_frame(pos, step, after);
        let score = search(self, if flips { window.flipped() } else { window });
        self.pop_frame();
        if flips { -score } else { score }
    }

    /// Notes a step in this frame, and goes to the next.
    ///
    /// This is what counts a node: a position that a step was made to reach, however often it is then searched.
    #[inline(always)]
    pub fn push_frame(&mut self, pos: &Position<W>, step: Step, after: &Position<W>) {
        let is_null_move = step == Step::NONE;
        let mut piece_to = PieceTo::default();
        let mut gain = 0;
        if !is_null_move {
            self.count_node();
            piece_to = PieceTo::of(pos, step);
            if self.is_predictable {
                gain = see::gain(self.evaluator, pos, step).clamp(-MAX_EVAL, MAX_EVAL);
            }
        }

        if self.rules.has_hook(Hooks::REPETITION | Hooks::TIEBREAK) {
            self.path.record(self.ply, pos, step);
        }

        let frame = self.frame_mut();
        frame.step = step;
        frame.piece_to = piece_to;
        frame.gain = gain as i16;
        frame.reduction = 0;
        frame.quiet_step = None;
        let height = if after.is_in_turn_of(pos) { frame.height } else { frame.height + 1 };
        let null_move_height = if is_null_move { Some(height) } else { frame.null_move_height };

        self.ply += 1;
        let child = self.frame_mut();
        child.height = height;
        child.null_move_height = null_move_height;
    }

    #[inline]
    pub fn pop_frame(&mut self) {
        debug_assert!(self.ply > 0);
        self.ply -= 1;
    }

    /// Makes `steps` the PV of this node. The child's PV follows them if it was they that `led_to_child`.
    pub fn update_pv(&mut self, steps: &[Step], led_to_child: bool) {
        let [frame, child, ..] = &mut self.frames[PADDING + self.ply..] else { return };
        frame.pv.clear();
        frame.pv.extend(steps);
        if led_to_child {
            frame.pv.extend(&child.pv);
        }
    }
}

//! How threads share the root's turns. Each searches its own part first, and then finds the replies to the others'
//! turns in the transposition table.

use crate::search::score::{Score, Window};
use crate::search::tt::{Bound, NO_EVAL, TtEntry};
use crate::search::worker::Worker;
use hensoku_core::position::{Position, Step, mix64};

/// Keeps these entries apart from those of chance nodes.
const REPLY_SALT: u64 = 1 << 63;

impl<const W: usize> Worker<'_, W> {
    /// The ranks of a node's turns, in the order in which this thread searches them. So many are `wanted`.
    pub(super) fn ranks_in_order(&self, wanted: usize) -> impl Iterator<Item = usize> + use<W> {
        let threads = if self.frame().height == 0 { self.shared.threads } else { 1 };
        let own = self.thread_id as usize % threads;
        // The others' turns are taken from the last, so that a thread which is early does not repeat their present work.
        let others = (0..wanted).rev().filter(move |rank| rank % threads != own);
        (own..wanted).step_by(threads).chain(others).chain(wanted..)
    }

    /// The key under which threads share the value of a reply to the root's turn. Widths grow with each iteration, so
    /// no value outlasts its own.
    pub(super) fn reply_key(&self, pos: &Position<W>, turns: i32) -> Option<u64> {
        let is_shared = self.shared.threads > 1 && self.frame().height == 1;
        is_shared.then(|| self.tt_key(pos) ^ mix64(REPLY_SALT | (u64::from(self.iteration) << 8) | turns as u64))
    }

    /// What another thread has found, unless a PV would have to go through it.
    pub(super) fn shared_score(&self, key: u64, window: Window) -> Option<Score> {
        let entry = self.tt_probe(key).filter(|entry| entry.cuts_off(window))?;
        (self.rules.spec.has_chance || entry.score >= window.beta).then_some(entry.score)
    }

    pub(super) fn share_score(&self, key: u64, score: Score, window: Window, turns: i32) {
        if !self.is_stopped() {
            let bound = Bound::of(score, window);
            self.tt_store(key, TtEntry { step: Step::NONE, score, eval: NO_EVAL, depth: turns, bound, was_pv: false });
        }
    }
}

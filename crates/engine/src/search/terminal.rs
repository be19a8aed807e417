//! What every kind of node does first, and the scores that need no search: endings, draws and repetitions.

use super::score::{self, Score, Window, loss_in, win_in};
use super::stack::MAX_PLY;
use super::worker::Worker;
use hensoku_core::cpu::rarely;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Hooks, Outcome, Shortcuts, WHOLE};
use std::ops::ControlFlow::{self, Break, Continue};

/// How many turns back a repetition is looked for where any step can be undone.
const LONGEST_CYCLE: usize = 64;
/// The fewest turns after which a position can come again.
const SHORTEST_CYCLE: usize = 2;

impl<const W: usize> Worker<'_, W> {
    /// Begins a node. Breaks with its score if that needs no search, and otherwise continues with its TT key.
    /// It may narrow the window.
    #[inline(always)]
    pub(super) fn enter_node(&mut self, pos: &Position<W>, window: &mut Window) -> ControlFlow<Score, u64> {
        let key = self.tt_key(pos);
        self.frame_mut().pv.clear();
        self.frame_mut().has_spent_reply = false;
        self.frame_after_mut(1).killer = Step::NONE;
        self.seldepth = self.seldepth.max(self.ply);

        if rarely(self.is_stopped()) {
            return Break(0);
        }
        if rarely(self.ply <= 1) {
            if self.ply == 0 {
                return Continue(key);
            }
            if let Some(score) = self.proved_score() {
                return Break(score);
            }
        }

        // The others may play on, but for the root's seat the game is lost.
        if self.rules.is_multiplayer() && pos.seats().is_out(self.root_seat()) {
            return Break(win_in(self.frame().height));
        }
        if rarely(self.rules.is_between_turns(pos) && self.is_draw(pos, key ^ self.salt)) {
            return Break(self.drawn_score(pos));
        }
        if rarely(self.shared.tables.is_some())
            && let Some(score) = self.table_score(pos)
        {
            return Break(score);
        }
        if rarely(self.ply >= MAX_PLY - 1) {
            return Break(self.evaluate(pos));
        }

        // Mate-distance pruning: nothing from here on is better than a win on the spot, or worse than such a loss.
        let height = self.frame().height;
        let max_beta = win_in(height) + 1;
        window.alpha = window.alpha.max(loss_in(height) - 1);
        window.beta = window.beta.min(max_beta);
        if rarely(window.alpha >= window.beta) {
            return Break(window.alpha.min(max_beta));
        }
        Continue(key)
    }

    /// The score of a position with no legal step.
    pub(super) fn terminal_score(&self, pos: &Position<W>) -> Score {
        self.outcome_score(pos, self.rules.ending(pos))
    }

    /// The score of a position that `is_draw`.
    fn drawn_score(&self, pos: &Position<W>) -> Score {
        if !self.rules.has_step(pos) {
            return self.terminal_score(pos);
        }
        if self.rules.has_hook(Hooks::REPETITION | Hooks::TIEBREAK) {
            return self.decided_draw_score(pos);
        }
        self.draw_score(pos)
    }

    /// The score of a game that ends in this position.
    pub(super) fn outcome_score(&self, pos: &Position<W>, outcome: Outcome) -> Score {
        let mut height = self.frame().height;
        if pos.turn.made > 0 {
            // A turn that has begun counts in full.
            height += 1;
        }

        if self.rules.is_multiplayer() {
            let share = outcome.share(self.root_seat());
            let is_decisive = share == 0 || share == WHOLE;
            return self.for_camp(pos, if is_decisive { score::of_share(share, height, false) } else { 0 });
        }
        let share = outcome.share(pos.turn.to_act());
        if share == WHOLE / 2 {
            return self.draw_score(pos);
        }
        score::of_share(share, height, self.rules.spec.has_chance)
    }

    /// The score of a draw, with contempt.
    #[inline]
    fn draw_score(&self, pos: &Position<W>) -> Score {
        let contempt = self.rules.spec.profile.contempt;
        if contempt == 0 || self.is_exact || self.ply == 0 { 0 } else { self.for_camp(pos, -contempt) }
    }

    /// Notes the key of a position between turns, and says whether it is drawn by repetition, by no progress (the
    /// fifty-move rule) or for want of material.
    #[inline(always)]
    fn is_draw(&mut self, pos: &Position<W>, key: u64) -> bool {
        let here = self.task.earlier_turns.len() + self.frame().height as usize;
        self.turn_keys[here] = if rarely(self.has_fleeting_slots) { self.rules.repetition_key(pos) } else { key };

        let reversible = if self.may_use(Shortcuts::IRREVERSIBLE) { pos.halfmove_clock.into() } else { LONGEST_CYCLE };
        (reversible >= SHORTEST_CYCLE && self.is_repetition(here, reversible))
            || self.rules.lacks_progress(pos)
            || self.rules.is_dead(pos)
    }

    /// Whether the position at `here` in `turn_keys` repeats one of the `reversible` turns before it.
    #[inline(always)]
    fn is_repetition(&self, here: usize, reversible: usize) -> bool {
        let frame = self.frame();
        let root = self.task.earlier_turns.len();
        let since_null_move = frame.null_move_height.map_or(here, |height| (frame.height - height) as usize);
        let span = since_null_move.min(reversible);

        let Some(times) = self.rules.spec.repetitions.map(u32::from) else { return false };
        let mut occurrences = 1;
        let mut back = SHORTEST_CYCLE;
        while back <= span {
            if self.turn_keys[here - back] == self.turn_keys[here] {
                // One earlier occurrence is enough if the search chose it, since it could choose it again.
                occurrences += if here - back > root { times } else { 1 };
            }
            back += if self.rules.is_multiplayer() { 1 } else { 2 };
        }
        occurrences >= times
    }
}

//! Where to try the duck. The opponent moves it again after the reply, so its cell matters to nothing but that turn.
//! Once a reply has answered one cell, it answers all others that do not hinder it, and those need no search.

use crate::search::params;
use crate::search::score::{FORCED, Score};
use crate::search::tt::Bound;
use crate::search::worker::Worker;
use hensoku_core::board::Cells;
use hensoku_core::cpu::rarely;
use hensoku_core::position::{MoveClass, Position, Step, Tag};
use hensoku_core::ruleset::Hooks;

impl<const W: usize> Worker<'_, W> {
    /// Whether the seat has moved, and has yet to build its wall. Such a position has no evaluation.
    #[inline(always)]
    pub fn is_wall_due(&self, pos: &Position<W>) -> bool {
        rarely(pos.turn.made > 0) && self.rules.spec.has_split_moves
    }

    #[inline(always)]
    pub fn is_duck_due(&self, pos: &Position<W>) -> bool {
        self.is_wall_due(pos) && self.rules.spec.profile.has_duck
    }

    /// The cells on which the duck could do better than where it stands in `after`, which has been searched to `score`.
    #[inline(never)]
    pub fn better_duck_cells(&self, after: &Position<W>, score: Score, depth: i32) -> Cells<W> {
        let minds_check = after.royal(after.turn.seat).is_some() || self.rules.has_hook(Hooks::CHECKERS);
        if self.is_exact || minds_check {
            return Cells::ALL;
        }

        // Without a reply, the opponent was content to stand still. But a loss has to be proved for every cell.
        let is_lost = score <= -FORCED;
        let unknown = Cells::ALL.when(is_lost);
        let Some(reply) = self.best_step_in_tt(after, is_lost) else { return unknown };
        let is_odd = after.of_class(MoveClass::Odd).contains(reply.from());
        if (reply.is_move() && is_odd) || reply.tag() == Tag::Castle {
            return Cells::ALL;
        }

        let crossed = self.rules.tables.sliders.between(reply.from(), reply.to()).when(reply.is_move());
        let way = crossed | Cells::one(reply.to());
        if !is_lost && depth < params::DUCK_TAKEN_CELL_MIN_DEPTH {
            return way;
        }

        // The duck has to move, so it also denies the opponent its own cell.
        let replied = self.rules.make_step(after, reply);
        way | self.best_step_in_tt(&replied, is_lost).map_or(unknown, |wall| Cells::one(wall.to()))
    }

    fn best_step_in_tt(&self, pos: &Position<W>, must_win: bool) -> Option<Step> {
        let entry = self.tt_probe(self.tt_key(pos))?;
        let is_convincing = !must_win || (entry.score >= FORCED && entry.bound != Bound::Upper);
        let is_candidate = || self.rules.is_candidate(pos, &self.rules.scope(pos), entry.step);
        (entry.step != Step::NONE && is_convincing && is_candidate()).then_some(entry.step)
    }
}

//! Any number of seats as two camps: the root's, and all who are against it.
//!
//! With two seats or two teams that is exact. With three, it is the paranoid view that the others play together,
//! which best-reply search softens: of two opponents in a row only one chooses, and the other plays its likeliest step.

use super::exchange;
use super::node::Node;
use super::picker::Picker;
use super::score::{self, CERTAIN, Score, WIN};
use super::worker::{Worker, side};
use hensoku_core::board::Army;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::{Scope, WHOLE};

/// In centipawns: what a capture must win for one of three players to make it.
const WORTH_A_TRADE: Score = 50;

impl<const W: usize> Worker<'_, W> {
    #[inline(always)]
    fn root_seat(&self) -> Army {
        side(self.task.root)
    }

    #[inline(always)]
    fn is_with_root(&self, seat: Army) -> bool {
        self.rules.spec.side_of(seat) == self.rules.spec.side_of(self.root_seat())
    }

    /// Whether the other camp is to act after a step.
    #[inline(always)]
    pub(super) fn flips(&self, pos: &Position<W>, after: &Position<W>) -> bool {
        match self.rules.is_crowded() {
            true => self.is_with_root(side(pos)) != self.is_with_root(side(after)),
            false => side(after) != side(pos),
        }
    }

    /// Whether the next seat is in the same camp as the one to move.
    #[inline(always)]
    pub(super) fn has_ally_next(&self, pos: &Position<W>) -> bool {
        self.rules.is_crowded() && self.is_with_root(pos.turn.seat) == self.is_with_root(self.rules.next_seat(pos))
    }

    /// Whether one of two opponents is to move, and is taken to look after itself.
    #[inline(always)]
    fn is_selfish(&self, pos: &Position<W>) -> bool {
        self.rules.is_crowded()
            && self.rules.spec.profile.has_selfish_seats
            && !self.is_exact
            && self.rules.seat_count(pos) == 3
            && !self.is_with_root(pos.turn.seat)
    }

    /// Whether an opponent's capture wins nothing. It would harm the root, but only the third player would gain.
    #[inline(always)]
    pub(super) fn is_spiteful(&self, pos: &Position<W>, capture: Step) -> bool {
        self.is_selfish(pos) && !exchange::wins(self.evaluator, pos, capture, WORTH_A_TRADE)
    }

    /// Whether an opponent's step lets the other capture the root's king, and so command two armies against it.
    #[inline(always)]
    pub(super) fn makes_king(&self, pos: &Position<W>, after: &Position<W>) -> bool {
        self.is_selfish(pos)
            && !self.is_with_root(after.turn.seat)
            && self.rules.checkers(after, self.root_seat()).intersects(self.rules.men_of(after, after.turn.seat))
    }

    pub(super) fn has_other_choice(&self, pos: &Position<W>, scope: &Scope<W>) -> bool {
        self.rules.any_step(pos, scope, |step| !self.makes_king(pos, &self.rules.make_step(pos, step)))
    }

    /// Centipawns for the camp to act.
    #[inline(always)]
    pub(super) fn centipawns(&self, pos: &Position<W>) -> Score {
        match self.rules.is_crowded() {
            true => self.for_camp(pos, self.evaluator.evaluate_for(pos, self.root_seat())),
            false => self.evaluator.evaluate(pos) * if side(pos) == pos.turn.seat { 1 } else { -1 },
        }
    }

    /// The score of a position with no legal step.
    pub(super) fn ending(&self, pos: &Position<W>) -> Score {
        let (outcome, height) = (self.rules.ending(pos), self.frame().height + i32::from(pos.turn.made > 0));
        if !self.rules.is_crowded() {
            return match outcome.share(side(pos)) {
                share if share == WHOLE / 2 => self.draw(pos),
                share => score::of_share(share, height, self.rules.spec.has_chance),
            };
        }
        let share = outcome.share(self.root_seat());
        self.for_camp(pos, if share % WHOLE == 0 { score::of_share(share, height, false) } else { 0 })
    }

    #[inline(always)]
    pub(super) fn draw(&self, pos: &Position<W>) -> Score {
        let contempt = self.rules.spec.profile.contempt;
        if contempt == 0 || self.is_exact || self.ply == 0 { 0 } else { self.for_camp(pos, -contempt) }
    }

    /// The score if the root's seat is out, though the others play on.
    #[inline(always)]
    pub(super) fn knock_out(&self, pos: &Position<W>) -> Option<Score> {
        (self.rules.is_crowded() && pos.seats().is_out(self.root_seat())).then(|| WIN - self.frame().height)
    }

    /// Best-reply search: an opponent whose ally has had the choice plays its likeliest step, at no cost in depth.
    pub(super) fn play_along(&mut self, node: &Node<W>) -> Score {
        let (pos, rules) = (node.pos, self.rules);
        let mut picker = Picker::new(self, node.hit.map_or(Step::NONE, |hit| hit.step));
        let mut chosen = None;
        while let Some(step) = picker.next(self, pos, &node.scope) {
            let after = rules.make_step(pos, step);
            if rules.allows(pos, &node.scope, step, &after) {
                chosen = Some(step);
                if !(self.is_noisy(pos, step) && self.is_spiteful(pos, step)) {
                    break;
                }
            }
        }
        picker.finish(self);
        let Some(step) = chosen else { return self.ending(pos) };
        let after = rules.play(pos, step);
        let score = self.descend((pos, step, &after), node.window, |worker, window| {
            worker.search(&after, window, node.depth, !node.expects_cut)
        });
        self.adopt_line(&[step], true);
        // A win for the root against one step is no proof.
        score.max(-CERTAIN)
    }

    #[inline(always)]
    fn for_camp(&self, pos: &Position<W>, for_root: Score) -> Score {
        if self.is_with_root(side(pos)) { for_root } else { -for_root }
    }
}

//! What makes the search of a game for three less paranoid.
//!
//! Best-reply search (BRS): of two opponents in a row only one chooses, and the other, the bystander, plays its
//! likeliest step. Opponents may also be taken to be selfish: neither harms itself for the sake of the other.

use super::alpha_beta::Node;
use super::move_picker::MovePicker;
use super::params;
use super::score::{CERTAIN, Score};
use super::see;
use super::worker::Worker;
use hensoku_core::position::{Position, Step};
use hensoku_core::ruleset::Scope;

impl<const W: usize> Worker<'_, W> {
    /// Whether the seat to move is an opponent whose ally has had the choice. The smallest boards seat only two.
    #[inline]
    pub(super) fn is_bystander(&self) -> bool {
        W > 1 && self.frame_before(1).has_spent_reply
    }

    /// Searches only the bystander's likeliest step, at no cost in depth.
    #[inline(never)]
    pub(super) fn bystander_node(&mut self, node: &Node<W>) -> Score {
        let pos = node.pos;
        let Some(step) = self.likeliest_step(node) else { return self.terminal_score(pos) };
        let after = self.rules.play(pos, step);
        let score = self.descend(pos, step, &after, node.window, |worker, window| {
            worker.search(&after, window, node.depth, !node.is_cut_node)
        });
        self.update_pv(&[step], true);
        // A win for the root against one step is no proof.
        score.max(-CERTAIN)
    }

    /// The move picker's first legal step that is not spiteful, or else its last.
    fn likeliest_step(&mut self, node: &Node<W>) -> Option<Step> {
        let pos = node.pos;
        let mut picker = MovePicker::new(self, node.tt_move());
        let mut chosen = None;
        while let Some(step) = picker.next(self, pos, &node.scope) {
            let after = self.rules.make_step(pos, step);
            if !self.rules.allows(pos, &node.scope, step, &after) {
                continue;
            }
            chosen = Some(step);
            if !(self.is_noisy(pos, step) && self.is_spiteful(pos, step)) {
                break;
            }
        }
        picker.finish(self);
        chosen
    }

    /// Whether one of two opponents is to move, and is taken to look after itself.
    #[inline(always)]
    fn is_selfish(&self, pos: &Position<W>) -> bool {
        self.rules.is_multiplayer()
            && self.rules.spec.profile.has_selfish_seats
            && !self.is_exact
            && self.rules.seat_count(pos) == 3
            && !self.is_with_root(pos.turn.seat)
    }

    /// Whether an opponent's capture wins nothing. It would harm the root, but only the third player would gain.
    #[inline(always)]
    pub(super) fn is_spiteful(&self, pos: &Position<W>, capture: Step) -> bool {
        self.is_selfish(pos) && !see::at_least(self.evaluator, pos, capture, params::SEE_SELFISH_THRESHOLD)
    }

    /// Whether an opponent's step lets the other capture the root's king, and so command two armies against it.
    #[inline(always)]
    pub(super) fn is_kingmaking(&self, pos: &Position<W>, after: &Position<W>) -> bool {
        self.is_selfish(pos)
            && !self.is_with_root(after.turn.seat)
            && self.rules.checkers(after, self.root_seat()).intersects(self.rules.men_of(after, after.turn.seat))
    }

    #[cold]
    pub(super) fn can_avoid_kingmaking(&self, pos: &Position<W>, scope: &Scope<W>) -> bool {
        self.rules.any_step(pos, scope, |step| !self.is_kingmaking(pos, &self.rules.make_step(pos, step)))
    }
}

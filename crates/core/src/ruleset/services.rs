//! Questions and actions that several rules, or rules and front ends, share.

use super::{Hooks, Outcome, Ruleset, Scope, SlotForm, Tokens};
use crate::board::{Army, Cell, Cells};
use crate::cpu::{rarely, tuned};
use crate::piece::Kinds;
use crate::position::{MoveClass, Position, Slot};

impl<const W: usize> Ruleset<W> {
    /// Whether a seat has no man, on the board or in hand, besides those on `cells`.
    #[inline(always)]
    pub fn has_only(&self, pos: &Position<W>, seat: Army, cells: Cells<W>) -> bool {
        !self.men_of(pos, seat).intersects(!cells) && !pos.holds_men(seat)
    }

    /// Where the man stands whose loss would lose: the royal one, or one of a vital kind.
    #[inline(always)]
    pub fn king_of(&self, pos: &Position<W>, army: Army) -> Option<Cell> {
        let mut vital = self.spec.profile.vital;
        if !rarely(vital != Kinds::NONE) {
            return pos.royal(army);
        }
        vital.find_map(|kind| pos.of_kind(self.move_classes(), kind, pos.army(army)).first())
    }

    /// The outcome that a slot records as the set of seats that share the point.
    #[inline(always)]
    pub fn decided(&self, pos: &Position<W>, winners: Slot, [won, drawn]: [&'static str; 2]) -> Option<Outcome> {
        (pos.slot(winners) != 0).then(|| {
            let shares = |side: Army| {
                self.spec.board.armies().any(|seat| self.spec.side_of(seat) == side && pos.has_seat_in(winners, seat))
            };
            Outcome::among(
                self.spec.sides(),
                shares,
                if shares(Army::WHITE) == shares(Army::BLACK) { drawn } else { won },
            )
        })
    }

    #[inline(always)]
    pub fn is_provisional(&self, pos: &Position<W>) -> bool {
        self.rules_with(Hooks::INTERCEPT).iter().any(|rule| rule.is_provisional(pos)) && !pos.turn.is_placing
    }

    /// Each army's tokens, and the name of their field.
    pub fn layers(&self, pos: &Position<W>) -> impl Iterator<Item = (Army, &'static str, Tokens)> {
        self.spec.each_slot().filter_map(|(slot, spec)| match spec.form {
            SlotForm::Tokens { army, .. } => Some((army, spec.name, Tokens(pos.slot(slot)))),
            _ => None,
        })
    }

    /// Leaves only captures in the scope, if one is legal.
    pub fn compel_captures(&self, pos: &Position<W>, scope: &mut Scope<W>) {
        let can_capture = tuned(
            #[inline(always)]
            || self.plainly_captures(pos, scope),
        );
        if can_capture.unwrap_or_else(|| self.has_step_in(pos, &scope.captures())) {
            *scope = Scope { compelled: true, ..scope.captures() };
        }
    }

    /// Whether a scope has a legal capture, if what its men attack is enough to tell.
    #[inline(always)]
    fn plainly_captures(&self, pos: &Position<W>, scope: &Scope<W>) -> Option<bool> {
        let is_unusual =
            scope.has_doubts() || scope.movers.intersects(pos.of_class(MoveClass::Odd)) || self.is_crowded();
        if is_unusual || !pos.ep_targets.is_empty() || scope.spared.is_some() || self.has_hook(Hooks::PROMOTIONS) {
            return None;
        }
        let (mut free, mut victims) = (scope.movers, scope.targets.victims);
        if let Some(royal) = scope.royal {
            (free, victims) = (free & !scope.threats.pinned & !Cells::one(royal), victims & scope.threats.check_mask);
        }
        if self.tables.attack_any(pos, free, victims) {
            return Some(true);
        }
        let bound = scope.movers ^ free;
        (bound.is_empty() || !self.tables.attack_any(pos, bound, scope.targets.victims)).then_some(false)
    }

    /// Leaves only the moves and drops of some kinds in the scope.
    pub fn narrow_to_kinds(&self, pos: &Position<W>, scope: &mut Scope<W>, kinds: Kinds) {
        scope.movers = self.of_kinds(pos, kinds, scope.movers);
        scope.droppable = kinds;
    }

    /// Lets the opponent's double steps lapse in mid-turn. The mover's own stay on record.
    pub fn close_en_passant(&self, pos: &mut Position<W>) {
        let own = self.men_of(pos, pos.turn.seat);
        pos.ep_targets.retain(|ep_target| own.contains(ep_target.victim));
    }

    /// Forfeits the rest of the turn if the opponent is in check.
    pub fn end_turn_on_check(&self, pos: &mut Position<W>) {
        if pos.turn.left() > 0 && self.in_check(pos, pos.turn.seat.opponent()) {
            pos.turn.made = pos.turn.length;
        }
    }
}

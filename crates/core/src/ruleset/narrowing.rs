//! Ways to narrow a scope, or to cast doubt on it, that rules share.

use super::{Hooks, Ruleset, Scope};
use crate::board::Cells;
use crate::cpu::tuned;
use crate::piece::{Flag, Kinds};
use crate::position::{MoveClass, Position};

impl<const W: usize> Ruleset<W> {
    /// Leaves only the moves and drops of some kinds in the scope.
    pub fn narrow_to_kinds(&self, pos: &Position<W>, scope: &mut Scope<W>, kinds: Kinds) {
        scope.movers = self.of_kinds(pos, kinds, scope.movers);
        scope.droppable = kinds;
    }

    /// Leaves only captures in the scope, if one is legal.
    pub fn compel_captures(&self, pos: &Position<W>, scope: &mut Scope<W>) {
        let by_attacks = tuned(
            #[inline(always)]
            || self.can_capture_by_attacks(pos, scope),
        );
        if by_attacks.unwrap_or_else(|| self.has_step_in(pos, &scope.captures())) {
            *scope = Scope { compelled: true, ..scope.captures() };
        }
    }

    /// Whether a scope has a legal capture, or `None` if what its men attack is not enough to tell.
    #[inline(always)]
    fn can_capture_by_attacks(&self, pos: &Position<W>, scope: &Scope<W>) -> Option<bool> {
        let needs_generator = scope.has_doubts()
            || scope.movers.intersects(pos.of_class(MoveClass::Odd))
            || self.is_multiplayer()
            || !pos.ep_targets.is_empty()
            || scope.spared.is_some()
            || self.has_hook(Hooks::PROMOTIONS);
        if needs_generator {
            return None;
        }

        let mut free = scope.movers;
        let mut victims = scope.targets.victims;
        if let Some(royal) = scope.royal {
            free &= !scope.threats.pinned & !Cells::one(royal);
            victims &= scope.threats.check_mask;
        }
        if self.tables.regular_attacks(pos, pos.turn.seat, free).intersects(victims) {
            return Some(true);
        }

        // A capture by the royal man or by a pinned one may or may not be legal.
        let bound = scope.movers ^ free;
        if bound.any() && self.tables.regular_attacks(pos, pos.turn.seat, bound).intersects(scope.targets.victims) {
            return None;
        }
        Some(false)
    }

    /// Casts doubt on every step that could give check by itself.
    pub fn doubt_checks(&self, pos: &Position<W>, scope: &mut Scope<W>) {
        if self.has_hook(Hooks::CHECKERS) {
            scope.doubt_all();
            return;
        }
        let Some(royal) = pos.royal(pos.turn.seat.opponent()) else { return };
        let has_odd_movers = scope.movers.intersects(pos.of_class(MoveClass::Odd));
        if self.has_hook(Hooks::EFFECT | Hooks::DROPS | Hooks::MOVES | Hooks::FORMS) || has_odd_movers {
            scope.doubt_all();
            return;
        }

        let (from, to) = tuned(
            #[inline(always)]
            || self.tables.checking_cells(pos, royal, scope.movers),
        );
        scope.doubt_from |= from;
        scope.doubt_to |= to;
    }

    /// `doubt_checks` for a rule that vetoes every check. Then most checks are ruled out without being played.
    pub fn forbid_checks(&self, pos: &Position<W>, scope: &mut Scope<W>) {
        let doubt_to = scope.doubt_to;
        self.doubt_checks(pos, scope);
        if scope.doubt_to == Cells::ALL || self.has_hook(Hooks::SHIELDS) {
            return;
        }

        scope.spared = pos.royal(pos.turn.seat.opponent());
        scope.doubt_to = doubt_to;
        // Castling is in doubt only if something is, so a king that may castle is put in doubt.
        let unmoved_royals = pos.flagged(Flag::Unmoved) & pos.flagged(Flag::Royal);
        scope.doubt_from |= scope.threats.pinned | unmoved_royals;
    }
}

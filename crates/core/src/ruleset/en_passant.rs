//! En passant: which double steps go on record, how they are taken, and when they lapse.

use super::{Hooks, Ruleset};
use crate::board::{Cell, Cells};
use crate::piece::Man;
use crate::position::{EpTarget, Position, Step, Tag, Turn};

impl<const W: usize> Ruleset<W> {
    /// Whether a double step is worth recording. Unless more can happen in this turn, a captor must be in place.
    #[inline(always)]
    pub(super) fn may_be_taken_en_passant(&self, pos: &Position<W>, step: Step, mover: Man) -> bool {
        let crossed = step.via();
        let captors = self.tables.ep_captors[crossed] & self.foes_of(pos, pos.turn.seat);
        let may_meet_captor = captors.any()
            || self.has_hook(Hooks::EFFECT | Hooks::POSTPONE | Hooks::EN_PASSANT)
            || self.spec.late_en_passant;
        may_meet_captor && self.spec.en_passant[mover.army()].contains(crossed)
    }

    /// Gives the pseudo-legal captures en passant that `movers` can make on `victims`.
    pub(super) fn en_passant(&self, pos: &Position<W>, movers: Cells<W>, victims: Cells<W>, put: &mut dyn FnMut(Step)) {
        let ep_targets = pos.ep_targets.as_slice().iter().filter(|ep_target| victims.contains(ep_target.victim));
        if let Some(rule) = self.rules_with(Hooks::EN_PASSANT).first() {
            for &ep_target in ep_targets {
                rule.en_passant(self, pos, movers, ep_target, put);
            }
            return;
        }

        let views = self.views(pos);
        let can_touch = |from: Cell, victim: Cell| match views {
            Some(views) => views.iter().any(|view| view.men.contains(from) && view.touchable.contains(victim)),
            None => true,
        };
        for &EpTarget { crossed, victim } in ep_targets {
            if pos.occupied().contains(crossed) {
                continue;
            }
            for from in self.tables.ep_captors[crossed] & movers {
                let ep_attacks = self.tables.move_table(pos.at(from)).ep_attacks[from];
                if !ep_attacks.contains(crossed) || !can_touch(from, victim) {
                    continue;
                }
                let capture = Step::new(Tag::EnPassant, from, crossed, victim);
                if self.spec.piece(pos.at(from).kind()).promotion.skips_en_passant {
                    put(capture);
                } else {
                    self.promote(pos, capture, put);
                }
            }
        }
    }

    /// Lets the opponent's double steps lapse in mid-turn. The mover's own stay on record.
    pub fn close_en_passant(&self, pos: &mut Position<W>) {
        let own = self.men_of(pos, pos.turn.seat);
        pos.ep_targets.retain(|ep_target| own.contains(ep_target.victim));
    }

    /// Forgets double steps that cannot be taken in the turn that begins, since they must not tell positions apart.
    pub(super) fn prune_ep_targets(&self, pos: &mut Position<W>) {
        let movers = self.men_of(pos, pos.turn.seat);
        if self.is_multiplayer() {
            // Each opponent has a turn in which to capture.
            pos.ep_targets.retain(|ep_target| !movers.contains(ep_target.victim));
            return;
        }

        let foes = self.foes_of(pos, pos.turn.seat);
        let is_one_plain_move = pos.turn == Turn::of(pos.turn.seat);
        let mut takeable = foes.when(self.spec.late_en_passant);
        self.en_passant(pos, movers, foes, &mut |capture| {
            if !is_one_plain_move || self.is_legal(pos, capture) {
                takeable |= Cells::one(capture.capture_cell());
            }
        });
        pos.ep_targets.retain(|ep_target| takeable.contains(ep_target.victim));
    }
}

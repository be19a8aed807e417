//! Which steps may give check, in a game with odd men or with rules that limit moves and checks.

use super::Sieves;
use hensoku_core::board::{Cell, Cells};
use hensoku_core::cpu::tuned;
use hensoku_core::piece::Man;
use hensoku_core::position::{MoveClass, Position, Step, Tag};
use hensoku_core::ruleset::{Hooks, Scope};

impl<const W: usize> Sieves<'_, W> {
    /// Of the candidates from `base` on, keeps those after which some man may attack the enemy king.
    pub(super) fn retain_checks(
        &self,
        pos: &Position<W>,
        scope: &Scope<W>,
        king: Cell,
        list: &mut Vec<Step>,
        base: usize,
    ) {
        tuned(
            #[inline(always)]
            || {
                let triggers = self.triggers(pos, king);
                let mut kept = base;
                for index in base..list.len() {
                    let step = list[index];
                    list[kept] = step;
                    kept +=
                        usize::from(self.is_opaque(pos, scope, step) || self.attacks_after(pos, step, king, triggers));
                }
                list.truncate(kept);
            },
        );
    }

    /// The cells that a step has to leave or enter for another man to attack the king afterwards.
    #[inline(always)]
    fn triggers(&self, pos: &Position<W>, king: Cell) -> Cells<W> {
        let tables = &self.rules.tables;
        let men = pos.army(pos.turn.seat);
        let odd = men & pos.of_class(MoveClass::Odd) & tables.odd_attack_origins[king];
        let has_odd_threat = odd.iter().any(|from| tables.move_table(pos.at(from)).threats[from].contains(king));

        // An attack that a rule takes for no check can become one by any step.
        if has_odd_threat || tables.checkers(pos, king, men, pos.occupied()).any() {
            return Cells::ALL;
        }
        self.lines[king] & pos.occupied()
    }

    /// Whether a step may do more than bring one man to its target and remove others.
    #[inline(always)]
    fn is_opaque(&self, pos: &Position<W>, scope: &Scope<W>, step: Step) -> bool {
        let is_simple = match step.tag() {
            Tag::Move => step.via() == 0,
            Tag::DoubleStep | Tag::EnPassant | Tag::Via | Tag::Drop => true,
            _ => false,
        };
        let may_have_effect = || scope.doubts(step) || pos.occupied().contains(step.to());
        !is_simple || (self.rules.has_hook(Hooks::EFFECT) && may_have_effect())
    }

    #[inline(always)]
    fn attacks_after(&self, pos: &Position<W>, step: Step, king: Cell, triggers: Cells<W>) -> bool {
        let tables = &self.rules.tables;
        let seat = pos.turn.seat;
        let target = Cells::one(step.to());
        let passed = Cells::one(step.via()).when(step.tag() != Tag::Move);
        let vacated = (Cells::one(step.from()) | passed | self.rules.swept(pos, step)).when(step.is_move());
        let blockers = (pos.occupied() & !vacated) | target;

        let man = step.kind().map_or(pos.at(step.from()), |kind| Man::new(seat, kind));
        let is_in_range = tables.move_table(man).threats[step.to()].contains(king);
        if self.rules.spec.piece(man.kind()).glares
            || (is_in_range && self.attacks(man, step.to(), blockers).contains(king))
        {
            return true;
        }
        (vacated | target).intersects(triggers) && tables.checkers(pos, king, pos.army(seat) & !vacated, blockers).any()
    }
}

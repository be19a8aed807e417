//! A man that has captured goes on capturing.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: NARROW, SETTLE),
    keeps: all_of!(Shortcuts: PRUNING, IRREVERSIBLE, BARE_KINGS, DEAD_MATERIAL),
    owns: &[Aspect::Turn],
    needs: &[Aspect::PlainMoves],
    house: &[
        "Each step must leave the own king safe. A check or a promotion ends the turn, and only its first step can be en passant.",
    ],
    ..Declaration::new("chain", build)
};

struct Chain {
    captor: Slot,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    spec.explain("A man that has captured goes on capturing, in the same turn, for as long as it has a legal capture.");
    Ok(Arc::new(Chain { captor: spec.reserve_slot(settings, "chain", SlotForm::Cell)? }))
}

impl<const W: usize> Rule<W> for Chain {
    fn resume(&self, rules: &Ruleset<W>, pos: &mut Position<W>) -> Result<(), String> {
        let is_chaining = pos.cell_in(self.captor).is_some();
        if is_chaining && !rules.has_step(pos) || !is_chaining && pos.turn.length > 1 {
            return Err("a turn goes on only while the man named by chain= has a capture".into());
        }
        pos.turn.await_one_more(is_chaining);
        Ok(())
    }

    fn narrow(&self, _: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        if let Some(captor) = pos.cell_in(self.captor) {
            *scope = Scope { movers: scope.movers & Cells::one(captor), compelled: true, ..scope.captures() };
        }
    }

    fn settle(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        if made.victim.is_some() && made.step.kind().is_none() && !rules.in_check(pos, pos.turn.seat.opponent()) {
            rules.close_en_passant(pos);
            pos.set_cell_in(self.captor, Some(made.step.to()));
            pos.turn.await_one_more(true);
            if rules.has_step(pos) {
                return;
            }
        }
        pos.set_cell_in(self.captor, None);
        pos.turn.made = pos.turn.length;
    }

    fn objection(&self, rules: &Ruleset<W>, pos: &Position<W>) -> String {
        format!(
            "the man on {} must go on capturing",
            rules.spec.board.name(pos.cell_in(self.captor).unwrap_or_default())
        )
    }
}

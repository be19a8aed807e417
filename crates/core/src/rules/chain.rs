//! A man that has captured goes on capturing.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: NARROW, SETTLE),
    keeps: all_of!(Shortcuts: PRUNING, IRREVERSIBLE, BARE_KINGS, DEAD_MATERIAL),
    owns: &[Aspect::Turn],
    needs: &[Aspect::PlainMoves],
    house_rules: &[
        "Each capture of a chain must leave the mover's king safe. A check or a promotion ends the turn, and only the \
         first capture can be en passant.",
    ],
    ..Declaration::new("chain", build)
};

struct Chain {
    /// The cell of the man that has to go on capturing.
    captor: Slot,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    spec.explain("A man that has captured goes on capturing, in the same turn, for as long as it can.");
    let captor = spec.reserve_slot(settings, "chain", SlotForm::Cell)?;
    Ok(Arc::new(Chain { captor }))
}

impl<const W: usize> Rule<W> for Chain {
    fn resume(&self, rules: &Ruleset<W>, pos: &mut Position<W>) -> Result<(), InvalidState> {
        let is_chaining = pos.cell_in(self.captor).is_some();
        let is_valid = if is_chaining { rules.has_step(pos) } else { pos.turn.length <= 1 };
        if !is_valid {
            return Err(InvalidState::new("a turn goes on only while the man named by chain= has a capture"));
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
        let is_promotion = made.step.kind().is_some();
        // A step's legality does not depend on what may follow it, so a look ahead goes no further than one step.
        let is_look_ahead = pos.nesting > 0;
        if made.victim.is_some() && !is_promotion && !is_look_ahead && !rules.in_check(pos, pos.turn.seat.opponent()) {
            rules.close_en_passant(pos);
            pos.set_cell_in(self.captor, Some(made.step.to()));
            pos.turn.await_one_more(true);
            let mut nested = *pos;
            nested.nesting += 1;
            if rules.can_go_on(&nested) {
                return;
            }
        }
        pos.set_cell_in(self.captor, None);
        pos.turn.made = pos.turn.length;
    }

    fn objection(&self, rules: &Ruleset<W>, pos: &Position<W>) -> String {
        let captor = pos.cell_in(self.captor).unwrap_or_default();
        format!("the man on {} must go on capturing", rules.spec.board.name(captor))
    }
}

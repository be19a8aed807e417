//! Some drops may not give check, or may not mate, as a pawn's in shogi.

use super::prelude::*;
use crate::movegen::FAMILIES;

pub const RULE: Declaration = Declaration {
    settings: &["pieces", "may_check"],
    hooks: Hooks::DROP_CELLS,
    keeps: Shortcuts::all(),
    needs: &[Aspect::Check],
    looks_orthodox: true,
    ..Declaration::new("quiet_drops", build)
};

struct QuietDrops {
    kinds: Kinds,
    /// Only a mate is forbidden.
    may_check: bool,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let kinds = spec.read_kinds_or_all(settings, "pieces")?;
    let may_check = settings.read_or("may_check", false, Setting::switch)?;

    let deed = if may_check { "checkmate" } else { "check" };

    if settings.get("pieces").is_some() {
        for kind in kinds {
            spec.explain_piece(kind, format!("It may not be dropped to give {deed}."));
        }
    } else {
        spec.explain(format!("No man may be dropped to give {deed}."));
    }
    Ok(Arc::new(QuietDrops { kinds, may_check }))
}

impl QuietDrops {
    #[inline(never)]
    fn forbids<const W: usize>(&self, rules: &Ruleset<W>, pos: &Position<W>, drop: Step) -> bool {
        let defender = pos.turn.seat.opponent();
        let mut after = rules.make_step(pos, drop);
        if !rules.in_check(&after, defender) {
            return false;
        }
        // An answer is not itself searched for mate, or this could go on for as long as there are men in hand.
        after.nesting += 1;
        !self.may_check || (pos.nesting == 0 && after.turn.seat == defender && !rules.has_step(&after))
    }
}

/// The cells on which a dropped man could bring about a check on `king`, by itself or as a hopper's hurdle.
fn checking_cells<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, man: Man, king: Cell) -> Cells<W> {
    let tables = &rules.tables;
    if rules.has_hook(Hooks::SIGHT) {
        return Cells::ALL;
    }
    let as_hurdle = tables.tricky_ways(pos, king, pos.army(man.army())).entering;
    if tables.pawn == Some(man.kind()) {
        return as_hurdle | tables.pawns[man.army()].attackers[king];
    }

    let lines = (0..FAMILIES.len()).fold(Cells::NONE, |lines, family| lines | tables.sliders.open(family, king));
    let leaps = (0..MoveClass::LEAPS.len()).fold(Cells::NONE, |leaps, index| leaps | tables.leaps(index, king));
    let threats = &tables.move_table(man).threats;
    as_hurdle | (lines | leaps | tables.odd_attack_origins[king]).select(|cell| threats[cell].contains(king))
}

impl<const W: usize> Rule<W> for QuietDrops {
    fn drop_cells(&self, rules: &Ruleset<W>, pos: &Position<W>, kind: Kind, cells: Cells<W>) -> Cells<W> {
        if !self.kinds.contains(kind) {
            return cells;
        }
        let seat = pos.turn.seat;
        let Some(king) = pos.royal(seat.opponent()) else { return cells };

        let suspects = cells & checking_cells(rules, pos, Man::new(seat, kind), king);
        cells ^ suspects.select(|cell| self.forbids(rules, pos, Step::drop(kind, cell)))
    }

    fn hindrance(&self, rules: &Ruleset<W>, pos: &Position<W>, attempt: Attempt) -> Option<String> {
        let Attempt::Drop { kind, to } = attempt else { return None };
        let deed = if self.may_check { "mate" } else { "give check" };
        let is_forbidden = self.drop_cells(rules, pos, kind, Cells::one(to)).is_empty();
        is_forbidden.then(|| format!("a {} that is dropped may not {deed}", rules.spec.piece(kind).name))
    }
}

//! Pieces that face a direction may turn.

use super::prelude::*;
use crate::words::list;

pub const RULE: Declaration = Declaration {
    settings: &["in_place", "on_arrival"],
    hooks: all_of!(Hooks: NARROW, MOVES, VARY),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    abolishes: &[Aspect::PlainMoves],
    seats_many: true,
    ..Declaration::new("turning", build)
};

struct Turning {
    in_place: Kinds,
    on_arrival: Kinds,
    /// Some man can promote to a kind that turns on arrival.
    has_births: bool,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let mut read = |key: &str, when: &str, example: &str| {
        let kinds: Kinds = settings.read_or(key, vec![], |setting| spec.read_kinds(setting))?.into_iter().collect();
        if let Some(kind) = kinds.into_iter().find(|&kind| spec.piece(kind).facings.notches == 1) {
            return Err(settings.require(key)?.error(format!("the {} has no facings", spec.piece(kind).name)));
        }
        for notches in [4, 8] {
            let names = spec.names_of(kinds.filter(|&kind| spec.piece(kind).facings.notches == notches).collect());
            let unit = if notches == 4 { "quarter turns" } else { "eighths of a turn" };
            let prose = format!(
                "A {} may turn {when} ({example}). The number counts {unit} clockwise, and is the smallest that gives the new moves.",
                list(&names, "or")
            );
            spec.prose.extend((!names.is_empty()).then_some(prose));
        }
        Ok(kinds)
    };
    let (in_place, on_arrival) =
        (read("in_place", "instead of moving", "e1e1/1")?, read("on_arrival", "as it arrives", "d3d4/3")?);
    let has_births = spec.pieces.iter().flat_map(|piece| piece.promotion.kinds).any(|kind| on_arrival.contains(kind));
    spec.has_dead_positions = false;
    Ok(Arc::new(Turning { in_place, on_arrival, has_births }))
}

fn turns<const W: usize>(rules: &Ruleset<W>, kind: Kind, step: Step, put: &mut dyn FnMut(Step)) {
    (1..rules.spec.piece(kind).facings.distinct).for_each(|notches| put(step.with_notches(notches)));
}

impl<const W: usize> Rule<W> for Turning {
    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        let is_turner = |man: Man| self.in_place.contains(man.kind()) || self.on_arrival.contains(man.kind());
        let may_turn =
            |man: Man| is_turner(man) || self.has_births && rules.tables.move_table(man).promotion_zone.any();
        scope.doubt_from |=
            (scope.movers & pos.of_class(MoveClass::Odd) & !scope.doubt_from).select(|cell| may_turn(pos.at(cell)));
        if self.has_births {
            let (pawns, near) = (pos.of_class(MoveClass::Pawn), rules.tables.pawns[pos.turn.seat].near_promotion);
            scope.doubt_from |= scope.movers & pawns & (near | !pos.army(pos.turn.seat));
        }
    }

    fn moves(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        for cell in (scope.movers & pos.of_class(MoveClass::Odd)).when(scope.quiets) {
            if self.in_place.contains(pos.at(cell).kind()) {
                turns(rules, pos.at(cell).kind(), Step::plain(cell, cell), put);
            }
        }
    }

    fn vary(&self, rules: &Ruleset<W>, pos: &Position<W>, step: Step, put: &mut dyn FnMut(Step)) {
        let kind = step.kind().unwrap_or(pos.at(step.from()).kind());
        if step.tag() == Tag::Move && step.from() != step.to() && self.on_arrival.contains(kind) {
            turns(rules, kind, step, put);
        }
    }
}

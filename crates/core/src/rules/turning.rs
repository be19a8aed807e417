//! Pieces that face a direction may turn.

use super::prelude::*;
use crate::definition::Read;
use crate::english::number;

pub const RULE: Declaration = Declaration {
    settings: &["in_place", "on_arrival"],
    hooks: all_of!(Hooks: NARROW, MOVES, VARY),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    abolishes: &[Aspect::PlainMoves],
    allows_many_armies: true,
    ..Declaration::new("turning", build)
};

struct Turning {
    /// The kinds that may turn instead of moving.
    in_place: Kinds,
    /// The kinds that may turn as they arrive.
    on_arrival: Kinds,
    /// Some man can promote to a kind that turns on arrival.
    turns_on_promotion: bool,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let in_place = read_turners(settings, "in_place", spec)?;
    let on_arrival = read_turners(settings, "on_arrival", spec)?;
    let turns_on_promotion =
        spec.pieces.iter().flat_map(|piece| piece.promotion.kinds).any(|kind| on_arrival.contains(kind));

    spec.has_dead_positions = false;
    explain(spec, in_place, on_arrival);
    Ok(Arc::new(Turning { in_place, on_arrival, turns_on_promotion }))
}

fn read_turners(settings: &Setting, key: &str, spec: &Spec) -> Read<Kinds> {
    let Some(setting) = settings.get(key) else { return Ok(Kinds::NONE) };
    let kinds: Kinds = spec.read_kinds(setting)?.into_iter().collect();
    for kind in kinds {
        let piece = spec.piece(kind);
        if piece.facings.notches == 1 {
            return Err(setting.error(format!("the {} has no facings", piece.name)));
        }
    }
    Ok(kinds)
}

fn explain(spec: &mut Spec, in_place: Kinds, on_arrival: Kinds) {
    for kind in spec.kinds() {
        let when = match (in_place.contains(kind), on_arrival.contains(kind)) {
            (true, true) => "instead of moving, or as it arrives",
            (true, false) => "instead of moving",
            (false, true) => "as it arrives",
            (false, false) => continue,
        };
        let ways = number(spec.piece(kind).facings.notches.into());
        spec.explain_piece(kind, format!("It may turn to any of {ways} directions {when}."));
    }
    spec.explain("A man that faces a direction moves the way that it points, and may turn.");
    spec.explain_notation(
        "A turn is written after the move, as in d3d4/3, or e1e1/1 in place. The number counts notches clockwise, and \
         is the smallest that gives the new moves.",
    );
}

/// Gives a step once with each turn that changes the kind's moves.
fn put_turns<const W: usize>(rules: &Ruleset<W>, kind: Kind, step: Step, put: &mut dyn FnMut(Step)) {
    for notches in 1..rules.spec.piece(kind).facings.distinct {
        put(step.with_notches(notches));
    }
}

impl Turning {
    #[inline]
    fn may_turn<const W: usize>(&self, rules: &Ruleset<W>, man: Man) -> bool {
        self.in_place.contains(man.kind())
            || self.on_arrival.contains(man.kind())
            || (self.turns_on_promotion && rules.tables.move_table(man).promotion_zone.any())
    }
}

impl<const W: usize> Rule<W> for Turning {
    fn narrow(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        let odd = scope.movers & pos.of_class(MoveClass::Odd) & !scope.doubt_from;
        scope.doubt_from |= odd.select(|cell| self.may_turn(rules, pos.at(cell)));

        if self.turns_on_promotion {
            // The table is for the seat's own army, so pawns of any other that it commands are always in doubt.
            let seat = pos.turn.seat;
            let may_promote = rules.tables.pawns[seat].near_promotion | !pos.army(seat);
            scope.doubt_from |= scope.movers & pos.of_class(MoveClass::Pawn) & may_promote;
        }
    }

    fn moves(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        if !scope.quiets {
            return;
        }
        for cell in scope.movers & pos.of_class(MoveClass::Odd) {
            let kind = pos.at(cell).kind();
            if self.in_place.contains(kind) {
                put_turns(rules, kind, Step::plain(cell, cell), put);
            }
        }
    }

    fn vary(&self, rules: &Ruleset<W>, pos: &Position<W>, step: Step, put: &mut dyn FnMut(Step)) {
        let kind = step.kind().unwrap_or(pos.at(step.from()).kind());
        if step.tag() == Tag::Move && step.from() != step.to() && self.on_arrival.contains(kind) {
            put_turns(rules, kind, step, put);
        }
    }
}

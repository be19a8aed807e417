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

fn build(settings: &Entry, game: &mut Blueprint) -> Built {
    let mut read = |key: &str, when: &str, example: &str| {
        let kinds: Kinds = settings.read_or(key, vec![], |entry| game.read_kinds(entry))?.into_iter().collect();
        if let Some(kind) = kinds.into_iter().find(|&kind| game.piece(kind).facings.notches == 1) {
            return Err(settings.require(key)?.error(format!("the {} has no facings", game.piece(kind).name)));
        }
        for notches in [4, 8] {
            let names = game.names_of(kinds.filter(|&kind| game.piece(kind).facings.notches == notches).collect());
            let unit = if notches == 4 { "quarter turns" } else { "eighths of a turn" };
            let prose = format!(
                "A {} may turn {when} ({example}). The number counts {unit} clockwise, and is the smallest that gives the new moves.",
                list(&names, "or")
            );
            game.prose.extend((!names.is_empty()).then_some(prose));
        }
        Ok(kinds)
    };
    let (in_place, on_arrival) =
        (read("in_place", "instead of moving", "e1e1/1")?, read("on_arrival", "as it arrives", "d3d4/3")?);
    let has_births = game.pieces.iter().flat_map(|piece| piece.promotion.kinds).any(|kind| on_arrival.has(kind));
    game.has_dead_positions = false;
    Ok(Arc::new(Turning { in_place, on_arrival, has_births }))
}

fn turns<const W: usize>(game: &Game<W>, kind: Kind, step: Step, put: &mut dyn FnMut(Step)) {
    (1..game.spec.piece(kind).facings.distinct).for_each(|notches| put(step.with_notches(notches)));
}

impl<const W: usize> Rule<W> for Turning {
    fn narrow(&self, game: &Game<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        let is_turner = |man: Man| self.in_place.has(man.kind()) || self.on_arrival.has(man.kind());
        let may_turn = |man: Man| is_turner(man) || self.has_births && game.tables.gait(man).promotion_zone.any();
        scope.doubt_from |=
            (scope.movers & pos.way(Way::Odd) & !scope.doubt_from).select(|cell| may_turn(pos.at(cell)));
        if self.has_births {
            let (pawns, near) = (pos.way(Way::Pawn), game.tables.pawns[pos.turn.seat].near_promotion);
            scope.doubt_from |= scope.movers & pawns & (near | !pos.army(pos.turn.seat));
        }
    }

    fn moves(&self, game: &Game<W>, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        for cell in (scope.movers & pos.way(Way::Odd)).when(scope.quiets) {
            if self.in_place.has(pos.at(cell).kind()) {
                turns(game, pos.at(cell).kind(), Step::plain(cell, cell), put);
            }
        }
    }

    fn vary(&self, game: &Game<W>, pos: &Position<W>, step: Step, put: &mut dyn FnMut(Step)) {
        let kind = step.kind().unwrap_or(pos.at(step.from()).kind());
        if step.tag() == Tag::Move && step.from() != step.to() && self.on_arrival.has(kind) {
            turns(game, kind, step, put);
        }
    }
}

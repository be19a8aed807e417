//! The king and the met may each leap as their first move, as in Cambodian chess.

use super::prelude::*;
use crate::board::Vector;
use crate::movegen::STRAIGHT;
use crate::words::list;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: NARROW, MOVES, EFFECT),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS, DEAD_MATERIAL),
    needs: &[Aspect::Check, Aspect::PlainMoves],
    ..Declaration::new("first_leap", build)
};

const KING_LEAPS: &[Vector] = &[[-2, 1, 0], [2, 1, 0]];
const MET_LEAPS: &[Vector] = &[[0, 2, 0]];

struct FirstLeap {
    /// The king and the met.
    leapers: Kinds,
    rooks: Kinds,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    if !spec.board.is_flat_square() {
        return Err(settings.error("the rule first_leap needs a flat board of squares"));
    }
    let kings = spec.kinds().filter(|&kind| spec.piece(kind).royal);
    let leapers: Kinds = kings.chain(spec.kinds_moving_as("F")).collect();
    spec.rights_by_file = leapers;

    for kind in leapers {
        let leap = if spec.piece(kind).royal {
            "On its first move, unless in check, it may leap like a knight to the next rank, without capturing. It loses \
             that right when an enemy rook moves onto its rank or file."
        } else {
            "On its first move it may leap two cells forward, without capturing."
        };
        spec.explain_piece(kind, leap);
    }
    spec.explain(format!("The {} each have a leap for their first move.", list(&spec.names_of(leapers), "and the")));
    Ok(Arc::new(FirstLeap { leapers, rooks: spec.kinds_moving_as("R") }))
}

impl FirstLeap {
    /// Those of the scope's movers that have yet to move.
    fn unmoved<const W: usize>(&self, pos: &Position<W>, scope: &Scope<W>) -> Cells<W> {
        (pos.flagged(Flag::Unmoved) & scope.movers).select(|cell| self.leapers.contains(pos.at(cell).kind()))
    }
}

impl<const W: usize> Rule<W> for FirstLeap {
    fn narrow(&self, _: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        scope.doubt_from |= self.unmoved(pos, scope);
    }

    fn moves(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, put: &mut dyn FnMut(Step)) {
        let board = &rules.spec.board;
        for from in self.unmoved(pos, scope) {
            let man = pos.at(from);
            let leaps = match (man.is(Flag::Royal), scope.in_check()) {
                (true, true) => continue,
                (true, false) => KING_LEAPS,
                (false, _) => MET_LEAPS,
            };
            // A king that leaps anyway must not be given the same move twice.
            let targets = scope.targets.vacant & !rules.reach(pos, from).moves;
            for &leap in leaps {
                if let Some(to) = board.offset(from, board.facing(man.army(), leap))
                    && targets.contains(to)
                {
                    put(Step::plain(from, to));
                }
            }
        }
    }

    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        let step = made.step;
        if step.is_move()
            && self.rooks.contains(made.before.at(step.from()).kind())
            && let Some(king) = pos.royal(pos.turn.seat.opponent())
            && rules.tables.sliders.open(STRAIGHT, step.to()).contains(king)
        {
            pos.set_flag(king, Flag::Unmoved, false);
        }
    }

    fn hindrance(&self, rules: &Ruleset<W>, pos: &Position<W>, attempt: Attempt) -> Option<String> {
        let Attempt::Move { from, to } = attempt else { return None };
        let board = &rules.spec.board;
        let man = pos.at(from);
        let leaps = if man.is(Flag::Royal) { KING_LEAPS } else { MET_LEAPS };
        let is_leap = |&leap: &Vector| board.offset(from, board.facing(man.army(), leap)) == Some(to);
        if !self.leapers.contains(man.kind()) || !leaps.iter().any(is_leap) {
            return None;
        }
        let words = if !man.is(Flag::Unmoved) {
            "it has lost the right to its first-move leap"
        } else if pos.occupied().contains(to) {
            "it leaps only to an empty cell"
        } else {
            "it may not leap out of check"
        };
        Some(words.into())
    }

    fn spends(&self, rules: &Ruleset<W>, pos: &Position<W>, step: Step) -> Option<&'static str> {
        let man = pos.at(step.from());
        let may_leap =
            step.is_move() && step.tag() != Tag::Castle && man.is(Flag::Unmoved) && self.leapers.contains(man.kind());
        (may_leap && !rules.moves_so(pos, step.from(), step.to())).then_some("the leap of its first move")
    }
}

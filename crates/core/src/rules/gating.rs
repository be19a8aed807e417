//! A piece that moves for the first time may bring a man from the hand onto the cell that it leaves.

use super::prelude::*;
use crate::movegen::Each;
use crate::position::Gate;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: VARY, FORMS),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS, DEAD_MATERIAL, KNOWN_ENDINGS),
    needs: &[Aspect::PlainMoves],
    ..Declaration::new("gating", build)
};

struct Gating;

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    spec.give_hands(settings)?;
    if spec.pieces.len() > Gate::KINDS {
        return Err(settings.error(format!("gating allows at most {} kinds of piece", Gate::KINDS)));
    }
    spec.has_gates = true;
    spec.rights_by_file = spec.kinds().filter(|&kind| !spec.piece(kind).pawn).collect();
    spec.explain(
        "When a piece leaves its starting cell for the first time, a man from the hand may enter on that cell as \
         part of the same move.",
    );
    spec.explain_detail(
        "In castling, a man from the hand enters on the king's cell or on the rook's. A move must be legal without \
         the man that enters.",
    );
    spec.explain_notation(
        "The letter of the man that enters follows the move: b1c3h. In castling it is e1g1h for the king's cell, \
         and h1e1h for the rook's.",
    );
    Ok(Arc::new(Gating))
}

/// The mover's men that can gate.
fn gates<const W: usize>(pos: &Position<W>) -> Cells<W> {
    let seat = pos.turn.seat;
    let unmoved = (pos.flagged(Flag::Unmoved) & pos.army(seat)).when(pos.holds_men(seat));
    unmoved & !pos.of_class(MoveClass::Pawn)
}

/// The men in hand that may enter on a cell.
#[inline(always)]
fn gates_on<const W: usize>(rules: &Ruleset<W>, pos: &Position<W>, cell: Cell) -> impl Iterator<Item = Gate> {
    let seat = pos.turn.seat;
    let may_enter = move |gate: &Gate| rules.drop_zone(Man::new(seat, gate.kind)).contains(cell);
    pos.held(seat).map(move |(kind, _)| Gate { kind, cell }).filter(may_enter)
}

/// Passes on the gated forms of the steps that it is given, and not the steps themselves.
struct Gated<'a, const W: usize> {
    rules: &'a Ruleset<W>,
    pos: &'a Position<W>,
    sink: &'a mut dyn Sink<W>,
}

impl<const W: usize> Sink<W> for Gated<'_, W> {
    fn one(&mut self, step: Step) {
        let left = match step.tag() {
            Tag::Move if step.is_plain() => Cells::<W>::one(step.from()),
            Tag::Castle => {
                let taken = Cells::one(step.to()) | Cells::one(self.rules.rook_target(step));
                (Cells::one(step.from()) | Cells::one(step.via())) & !taken
            }
            _ => return,
        };
        for cell in left {
            for gate in gates_on(self.rules, self.pos, cell) {
                self.sink.one(step.with_gate(gate));
            }
        }
    }

    #[inline(always)]
    fn spread(&mut self, step: Step, targets: Cells<W>) {
        if targets.any() && step.is_plain() {
            for gate in gates_on(self.rules, self.pos, step.from()) {
                self.sink.spread(step.with_gate(gate), targets);
            }
        }
    }
}

impl<const W: usize> Rule<W> for Gating {
    fn vary(&self, rules: &Ruleset<W>, pos: &Position<W>, step: Step, put: &mut dyn FnMut(Step)) {
        if step.is_move()
            && gates(pos).contains(step.from())
            && rules.leaves_royal_safe(pos, &rules.make_step(pos, step))
        {
            Gated { rules, pos, sink: &mut Each(put) }.one(step);
        }
    }

    fn proven_forms(&self, rules: &Ruleset<W>, pos: &Position<W>, scope: &Scope<W>, sink: &mut dyn Sink<W>) {
        let movers = scope.movers & gates(pos);
        if movers.any() {
            rules.proven_moves(pos, &Scope { movers, ..*scope }, &mut Gated { rules, pos, sink });
        }
    }

    fn hindrance(&self, rules: &Ruleset<W>, _: &Position<W>, attempt: Attempt) -> Option<String> {
        if !matches!(attempt, Attempt::Drop { .. }) || rules.has_hook(Hooks::DROPS) {
            return None;
        }
        Some("it enters only on the cell that a piece leaves by its first move, so move that piece".into())
    }
}

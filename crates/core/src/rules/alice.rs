//! There are two boards, and a man that moves passes to the other.

use super::prelude::*;
use crate::ruleset::View;

pub const RULE: Declaration = Declaration {
    settings: &["capture_across"],
    hooks: all_of!(Hooks: VIEWS, EFFECT, VETO),
    keeps: all_of!(Shortcuts: TACTICS, BARE_KINGS),
    owns: &[Aspect::Attacks],
    ..Declaration::new("alice", build)
};

struct Alice {
    /// A man captures and gives check on either board.
    capture_across: bool,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    let capture_across = settings.read_or("capture_across", false, Setting::switch)?;
    spec.flags.push(Flag::SecondBoard);
    spec.explain(
        "There are two boards, and all men start on the first. A man moves on the board where it stands, and then \
         passes to the same cell of the other, which must be empty.",
    );
    spec.explain_detail("No cell is ever occupied on both boards. Castling transfers both king and rook.");
    if capture_across {
        spec.en_passant = Default::default();
        spec.explain(
            "Only men on its own board stand in a man's way, but it captures, and gives check, on either board.",
        );
        spec.explain_house_rule("There is no en passant, and castling is barred by attacks from either board.");
    } else {
        spec.profile.twist().captors_change_boards = true;
        spec.explain("A man captures and gives check only on its own board.");
        spec.explain_detail(
            "The mover's king must be safe after the transfer, and a king that moves must also be safe on its target \
         before it. En passant is open to a pawn on the board where the double step arrived.",
        );
    }
    Ok(Arc::new(Alice { capture_across }))
}

/// Passes the man on a cell to the other board, if an earlier effect has left one there.
fn transfer<const W: usize>(pos: &mut Position<W>, cell: Cell) {
    if pos.men().contains(cell) {
        pos.set_flag(cell, Flag::SecondBoard, !pos.at(cell).is(Flag::SecondBoard));
    }
}

impl<const W: usize> Rule<W> for Alice {
    fn views(&self, _: &Ruleset<W>, pos: &Position<W>) -> [View<W>; 2] {
        let second = pos.flagged(Flag::SecondBoard);
        let view = |board| View {
            men: board,
            solid: board,
            touchable: board | Cells::ALL.when(self.capture_across),
            ..View::PLAIN
        };
        [view(!second), view(second)]
    }

    fn effect(&self, rules: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        if made.step.tag() == Tag::Castle {
            transfer(pos, rules.rook_target(made.step));
        }
        transfer(pos, made.step.to());
    }

    fn vetoes(&self, rules: &Ruleset<W>, before: &Position<W>, step: Step, after: &Position<W>) -> bool {
        if !step.is_move() || !before.at(step.from()).is(Flag::Royal) {
            return false;
        }
        // Across the boards the transfer cannot hide an attack, except on a king that castles.
        if self.capture_across && step.tag() != Tag::Castle {
            return false;
        }
        let seat = before.turn.seat;
        let blockers = before.occupied() ^ Cells::one(step.from());
        after.royal(seat).is_some() && rules.checkers_on(before, seat, step.from(), step.to(), blockers).any()
    }

    fn objection(&self, _: &Ruleset<W>, _: &Position<W>) -> String {
        "the king must be safe on its target before it changes board".into()
    }

    fn hindrance(&self, rules: &Ruleset<W>, pos: &Position<W>, attempt: Attempt) -> Option<String> {
        let Attempt::Move { from, to } = attempt else { return None };
        let is_across =
            pos.men().contains(to) && pos.at(to).is(Flag::SecondBoard) != pos.at(from).is(Flag::SecondBoard);
        if !is_across || self.capture_across || !rules.moves_so(pos, from, to) {
            return None;
        }
        Some(format!("{} stands there on the other board", rules.occupant_in_words(pos, to)))
    }
}

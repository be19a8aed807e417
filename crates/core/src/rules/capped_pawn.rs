//! White marks a pawn, and has to mate with it.

use super::prelude::*;

pub const RULE: Declaration = Declaration {
    hooks: all_of!(Hooks: VERDICT, NARROW, OWN_STEPS, PROMOTIONS, EFFECT, BEGIN_TURN, EVAL_TERM),
    keeps: all_of!(Shortcuts: PRUNING, IRREVERSIBLE),
    owns: &[Aspect::NoMove],
    needs: &[Aspect::Check],
    house_rules: &[
        "The marked pawn attacks the last rank although it may not enter it.",
        "A mate counts if the marked pawn gives check, alone or not.",
    ],
    ..Declaration::new("capped_pawn", build)
};

/// For each attack on the marked pawn.
const ATTACK: i32 = -80;
/// For each rank that the pawn has advanced, times the black men that can hunt it.
const EXPOSURE: i32 = -3;
/// The mate needs the king in front of the pawn, and a pawn that still has a move to give it with.
const MIN_KING_LEAD: i32 = 2;
/// For each rank by which the black king's lead falls short of that.
const MISSING_LEAD: i32 = -150;
/// For each step between the pawn and a king that is far enough ahead.
const KING_DISTANCE: i32 = -25;

struct CappedPawn {
    mark: Step,
    /// 1 once the marked pawn has been captured.
    fallen: Slot,
}

fn build(settings: &Setting, spec: &mut Spec) -> Built {
    spec.flags.push(Flag::Marked);
    spec.explain(
        "Before the first move, White marks one of its pawns. White wins only by a mate that this pawn gives, and \
         loses by giving any other mate, or if the pawn is captured.",
    );
    spec.explain_detail("The marked pawn never promotes. Black wins by mate as usual, and stalemate is a draw.");
    spec.explain_notation("A pawn is marked by markg2.");
    let fallen = spec.reserve_slot(settings, "fallen", SlotForm::Number { max: 1 })?;
    let mark = spec.reserve_verb("mark", VerbForm::WordAndCell);
    Ok(Arc::new(CappedPawn { mark, fallen }))
}

impl CappedPawn {
    /// Whether White has yet to mark a pawn, and is to move.
    fn is_due<const W: usize>(&self, pos: &Position<W>) -> bool {
        pos.turn.seat == Army::WHITE && pos.flagged(Flag::Marked).is_empty() && pos.slot(self.fallen) == 0
    }
}

impl<const W: usize> Rule<W> for CappedPawn {
    fn resume(&self, rules: &Ruleset<W>, pos: &mut Position<W>) -> Result<(), InvalidState> {
        let marked = pos.flagged(Flag::Marked);
        if marked.count() + pos.slot(self.fallen) > 1 || marked.intersects(!pos.army(Army::WHITE)) {
            return Err(InvalidState::new("only one man, of White's, can be marked"));
        }
        self.begin_turn(rules, pos, None);
        Ok(())
    }

    /// The mark comes even before a roll.
    fn begin_turn(&self, _: &Ruleset<W>, pos: &mut Position<W>, _: Option<Turn>) {
        if self.is_due(pos) {
            pos.turn.actor = Some(Army::WHITE);
        }
    }

    fn narrow(&self, _: &Ruleset<W>, pos: &Position<W>, scope: &mut Scope<W>) {
        if self.is_due(pos) {
            scope.hold_men();
        }
    }

    fn add_steps(&self, rules: &Ruleset<W>, pos: &Position<W>, sink: &mut dyn Sink<W>) {
        if self.is_due(pos) {
            sink.spread(self.mark, pos.army(Army::WHITE).select(|cell| rules.is_pawn(pos.at(cell))));
        }
    }

    fn perform(&self, rules: &Ruleset<W>, pos: &mut Position<W>, step: Step) {
        if step.with_to(0) == self.mark {
            pos.set_flag(step.to(), Flag::Marked, true);
            rules.begin_turn(pos, Army::WHITE, None);
        }
    }

    fn promotions(&self, rules: &Ruleset<W>, pos: &Position<W>, step: Step, choices: &mut Choices) {
        let man = pos.at(step.from());
        if man.is(Flag::Marked) {
            choices.kinds = Kinds::NONE;
            choices.may_stay = rules.tables.move_table(man).optional_zone.contains(step.to());
        }
    }

    fn effect(&self, _: &Ruleset<W>, pos: &mut Position<W>, made: &Made<W>) {
        if made.before.flagged(Flag::Marked).any() && pos.flagged(Flag::Marked).is_empty() {
            pos.set_slot(self.fallen, 1);
        }
    }

    fn verdict(&self, _: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        (pos.slot(self.fallen) == 1).then(|| Outcome::loss(Army::WHITE, "marked pawn captured"))
    }

    fn stuck(&self, rules: &Ruleset<W>, pos: &Position<W>) -> Option<Outcome> {
        if self.is_due(pos) {
            return Some(Outcome::loss(Army::WHITE, "no pawn to mark"));
        }
        let checkers = rules.checkers(pos, Army::BLACK);
        let is_wrong_mate = checkers.any() && !checkers.intersects(pos.flagged(Flag::Marked));
        is_wrong_mate.then(|| Outcome::loss(Army::WHITE, "mate by another man"))
    }

    /// White keeps the pawn out of danger, and later brings it and the black king together.
    fn eval_term(&self, rules: &Ruleset<W>, pos: &Position<W>, seat: Army) -> i32 {
        let Some(pawn) = (pos.flagged(Flag::Marked) & pos.army(seat)).first() else { return 0 };
        let Some(king) = pos.royal(Army::BLACK) else { return 0 };
        let board = &rules.spec.board;

        let foes = rules.foes_of(pos, seat);
        let hunters = foes.count() as i32 - 1;
        let attacks = rules.tables.attackers(pos, pawn, foes, pos.occupied()).count() as i32;
        let danger = ATTACK * attacks + EXPOSURE * hunters * board.rank(pawn);

        let lead = board.rank(king) - board.rank(pawn);
        let approach = if lead < MIN_KING_LEAD {
            MISSING_LEAD * (MIN_KING_LEAD - lead)
        } else {
            KING_DISTANCE * board.distance(pawn, king)
        };
        danger + approach / (1 + hunters)
    }

    fn objection(&self, _: &Ruleset<W>, _: &Position<W>) -> String {
        "White must first mark a pawn, as in markg2".into()
    }

    fn duty(&self, _: &Ruleset<W>, pos: &Position<W>) -> Option<Duty> {
        self.is_due(pos).then(|| Duty { deed: "mark a pawn".into(), cell: "the pawn that is to give mate".into() })
    }

    fn tell_end(&self, end: &End<W>) -> Option<String> {
        let deed = if end.pos.slot(self.fallen) == 1 {
            "lost the marked pawn"
        } else if self.is_due(end.pos) {
            "has no pawn to mark"
        } else {
            "gave mate, but not with the marked pawn"
        };
        Some(format!("{} {deed}", end.loser()))
    }
}
